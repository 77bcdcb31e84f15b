"""The files of a recording.

Each sitting appends to a file of its own, one JSON line for each answer. So two writers never
meet, nothing is rewritten, and a crash can cut short only the line that was being written.
"""

import datetime
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError, model_validator

from rental_demo.base.language import tr
from rental_demo.base.wire import Json
from rental_demo.gateway import sse
from rental_demo.gateway.question import Question
from rental_demo.settings import SetupError

VERSION = 2


class Answer(BaseModel):
    date: datetime.date
    status: int = Field(ge=200, le=599)
    body: Json
    source: str = "live"  # or "local", when the model was not Claude

    @model_validator(mode="after")
    def _can_be_sent(self) -> "Answer":
        try:
            if self.body.get("type") == "message":
                list(sse.events(self.body))
        except (LookupError, TypeError) as error:
            raise ValueError(f"a message is incomplete ({error})") from None
        return self


class Line(Answer):
    version: int
    lesson: str
    model: str
    question: Question


class Writer:
    def __init__(self, folder: Path, lesson: str) -> None:
        now = datetime.datetime.now(datetime.UTC)
        self.path = folder / f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}-{lesson}.jsonl"
        self._saved, self._unsaved = 0, b""

    def keep(self, line: Json) -> None:
        self._unsaved += (
            json.dumps(line, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
        )

    def save(self) -> None:
        """Raises OSError. What could not be written is kept, and goes out with the next line."""
        if self._unsaved:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.truncate(min(self._saved, file.tell()))  # drop what a failed write left
                file.write(self._unsaved)
            self._saved, self._unsaved = self.path.stat().st_size, b""


def read_lines(path: Path) -> list[Line]:
    with readable(path):
        *whole, last = path.read_bytes().split(b"\n")
        found = [json.loads(line) for line in whole if line.strip()]
        with suppress(ValueError):  # a last line with no end may have been cut short
            found.append(json.loads(last))
        return [Line.model_validate(known_version(line, path)) for line in found]


def known_version(data: object, path: Path) -> object:
    if isinstance(data, dict) and isinstance(v := data.get("version"), int) and v > VERSION:
        raise SetupError(
            tr(
                "{path} has format version {version}. Upgrade rental-demo to read it.",
                path=path,
                version=v,
            )
        )
    return data


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """Turn a failure to read this file into advice."""
    try:
        yield
    except (OSError, ValueError, RecursionError) as error:
        problem = str(error)
        if isinstance(error, ValidationError):
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise SetupError(
            tr(
                "The recording {path} is damaged ({problem}). Copy or record it again.",
                path=path,
                problem=problem,
            )
        ) from None
