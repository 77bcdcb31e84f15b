"""Read recordings of format 1. They hold no requests, so their digests cannot be converted."""

import json
import re
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from rental_demo.base.mask import NOTE, SHOWN, Mask, map_text, without_sdk_notes
from rental_demo.base.wire import Json, about_account, blocks, digest, turns
from rental_demo.gateway.recording_files import Answer, known_version, readable
from rental_demo.models import MODELS

ASKED = ("system", "tools", "tool_choice", "max_tokens", "output_config", "stop_sequences")


class File(BaseModel):
    model_config = ConfigDict(extra="forbid")
    version: Literal[1]
    answers: dict[str, list[Answer]]


class Version1:
    def __init__(self, paths: list[Path], mask: Mask) -> None:
        """Where two files answer the same question, the later one wins."""
        self._mask = mask
        self._folders = {str(p): f"<{name}>" for name, p in mask.folders.items() if p.name}
        self._answers: dict[str, list[Answer]] = {}
        for path in paths:
            with readable(path):
                data = known_version(json.loads(path.read_bytes()), path)
                self._answers |= File.model_validate(data).answers

    def messages(self, request: Json, from_agent_sdk: bool, usual_model: str) -> list[Answer]:
        model = str(request.get("model"))
        suffix = "" if model == usual_model else f"-{model}"
        found = self._find(self._key(request, from_agent_sdk) + suffix)
        return [answer for answer in found if _could_be_from(model, answer)]

    def count(self, request: Json) -> list[Answer]:
        return self._find(self._key(request, False) + "-count")

    def weather(self, query: Json) -> list[Answer]:
        return self._find(f"weather-{digest(query)}")

    def _find(self, key: str) -> list[Answer]:
        return [
            answer.model_copy(update={"body": map_text(answer.body, self._reveal)})
            for answer in self._answers.get(key, [])
            if not about_account(answer.body)
        ]

    def _key(self, request: Json, from_agent_sdk: bool) -> str:
        request = without_sdk_notes(request) if from_agent_sdk else request
        steady = map_text(self._mask.hide(request), self._hide)
        asked = {name: _essence(steady.get(name)) for name in ASKED}
        said = [sorted(map(digest, _essence(blocks(m.get("content"))))) for m in turns(steady)]
        return digest([asked, said])

    def _hide(self, text: str) -> str:
        if text.startswith(("<system-reminder>", "x-anthropic-billing-header")):
            return NOTE
        for path, placeholder in self._folders.items():
            text = re.sub(rf"(?<![^\W_]){re.escape(path)}(?![\w-])", placeholder, text)
        return text

    def _reveal(self, text: str) -> str:
        places = {real: SHOWN[name] for name, real in self._mask.lab.items()} | self._folders
        for real, placeholder in places.items():
            text = text.replace(placeholder, real)
        return text


def _could_be_from(model: str, answer: Answer) -> bool:
    """The digest leaves the usual model out, but a reply names the model that wrote it."""
    asked, wrote = (re.sub(r"-\d{8}$", "", str(name)) for name in (model, answer.body.get("model")))
    return wrote == asked or wrote not in MODELS


def _essence(value: Any) -> Any:
    if isinstance(value, list):
        return [_essence(v) for v in value if not (isinstance(v, dict) and v.get("text") == NOTE)]
    if isinstance(value, dict):
        return {key: _essence(item) for key, item in value.items() if key != "cache_control"}
    return value
