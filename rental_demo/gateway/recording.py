"""Save the answers of a live rehearsal, and give them again in replay mode.

A recording is a folder with one JSON file for each notebook, so kernels never share a file.
An answer is filed under a digest of what the model was asked. The request itself is not stored.
"""

import datetime
import json
import secrets
from collections import Counter
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from rental_demo.base.mask import NOTE, Mask
from rental_demo.base.wire import Json, blocks, digest, to_json, turns
from rental_demo.gateway import sse
from rental_demo.settings import SetupError

VERSION = 1
ASKED = ("system", "tools", "tool_choice", "max_tokens", "output_config", "stop_sequences")


class Answer(BaseModel):
    date: datetime.date
    status: int = Field(ge=200, le=599)
    body: Json

    @model_validator(mode="after")
    def _can_be_sent(self) -> "Answer":
        try:
            if self.body.get("type") == "message":
                list(sse.events(self.body))
        except (LookupError, TypeError) as error:
            raise ValueError(f"a message is incomplete ({error})") from None
        return self


class File(BaseModel):
    model_config = ConfigDict(extra="forbid")
    version: Literal[1]
    answers: dict[str, list[Answer]]


class Recording:
    def __init__(self, folder: Path, lesson: str, mask: Mask, replay: bool) -> None:
        self._path = folder / f"{lesson}.json"
        self._mask = mask
        self._seen: Counter[str] = Counter()
        self._answers: dict[str, list[Answer]] = {}
        try:
            if not replay:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"Cannot record in {folder}: {error.strerror}.") from None
        files = sorted(folder.glob("[!.]*.json" if replay else self._path.name))
        if replay and not files:
            raise SetupError(
                f"Replay mode found no recording in {folder}. Set RENTAL_DEMO_RECORDING to the "
                "folder that your instructor gave you, or use practice mode."
            )
        for path in sorted(files, key=lambda path: path == self._path):  # this lesson's file wins
            self._answers |= _read(path)

    def key(self, request: Json, from_agent_sdk: bool) -> str:
        """The same for the same question, on any machine and on any day."""
        steady = self._mask.request(request, from_agent_sdk)
        asked = {name: _essence(steady.get(name)) for name in ASKED}
        said = [sorted(map(digest, _essence(blocks(m.get("content"))))) for m in turns(steady)]
        return digest([asked, said])

    def add(self, key: str, status: int, body: Json) -> None:
        """The first answer in this kernel replaces older ones. Later answers queue behind it."""
        answer = Answer(date=datetime.date.today(), status=status, body=self._mask.hide(body))
        if self._path.exists():
            self._answers = _read(self._path)
        self._answers[key] = [*(self._answers.get(key, []) if self._seen[key] else []), answer]
        self._seen[key] += 1
        text = to_json(File(version=1, answers=self._answers).model_dump(mode="json"), indent=1)
        draft = self._path.with_suffix(f".{secrets.token_hex(4)}.tmp")
        draft.write_text(text, encoding="utf-8")
        draft.replace(self._path)  # so that a crash leaves the old file whole

    def find(self, key: str) -> Answer | None:
        if not (answers := self._answers.get(key)):
            return None
        answer = answers[self._seen[key] % len(answers)]
        self._seen[key] += 1
        return answer.model_copy(update={"body": self._mask.reveal(answer.body)})


def _essence(value: Any) -> Any:
    """Leave out what the SDKs move around from one request to the next."""
    if isinstance(value, list):
        return [_essence(v) for v in value if not (isinstance(v, dict) and v.get("text") == NOTE)]
    if isinstance(value, dict):
        return {key: _essence(item) for key, item in value.items() if key != "cache_control"}
    return value


def _read(path: Path) -> dict[str, list[Answer]]:
    try:
        data = json.loads(path.read_bytes())
        if isinstance(data, dict) and isinstance(v := data.get("version"), int) and v > VERSION:
            raise SetupError(f"{path} has format version {v}. Upgrade rental-demo to read it.")
        return File.model_validate(data).answers
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (OSError, ValueError, RecursionError) as error:
        problem = str(error)
    raise SetupError(f"The recording {path} is damaged ({problem}). Copy or record it again.")
