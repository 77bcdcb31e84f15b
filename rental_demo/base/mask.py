"""Swap what belongs to one machine or one run for placeholders, in traces and recordings."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rental_demo.base.wire import Json, blocks

NOTE = "[the Agent SDK's own notes on this machine and session]"
SDK_NOTES = ("<system-reminder>", "x-anthropic-billing-header")
CHANGING = [
    (re.compile(r"<scratch>[\\/]claude[\\/][^\s\]\"']*"), "<a file on this machine>"),
    (re.compile(r"<scratch>(\\[\w.-]+)+"), lambda path: path[0].replace("\\", "/")),
]


def map_text(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of some JSON, with every string changed."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, dict):
        return {key: map_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_text(item, change) for item in value]
    return value


class Mask:
    def __init__(self, url: str, scratch: Path, *secrets: str) -> None:
        port = url.rpartition(":")[2]
        self._secrets = [secret for secret in secrets if len(secret) >= 8]
        self._local = {
            f"127.0.0.1:{port}": "127.0.0.1:PORT",
            f"localhost:{port}": "localhost:PORT",
            str(scratch): "<scratch>",
        }
        # Only whole paths: a home folder named /app must not change the text "/apple".
        folders = {str(Path.cwd()): "<folder>", str(Path.home()): "<home>"}
        self._folders = {path: name for path, name in folders.items() if Path(path).name}
        paths = "|".join(map(re.escape, self._folders)) or "(?!)"
        self._folder = re.compile(rf"(?:{paths})(?![\w-])")

    def hide(self, value: Any) -> Any:
        return map_text(value, self._hide)

    def reveal(self, value: Any) -> Any:
        """Put this run's values in place of the placeholders."""

        def fill(text: str) -> str:
            for real, placeholder in (self._local | self._folders).items():
                text = text.replace(placeholder, real)
            return text

        return map_text(value, fill)

    def _hide(self, text: str) -> str:
        if text.startswith(SDK_NOTES):
            return NOTE
        for secret in self._secrets:
            text = text.replace(secret, "<key>")
        for real, placeholder in self._local.items():
            text = text.replace(real, placeholder)
        if "<scratch>" in text:
            for pattern, replacement in CHANGING:
                text = pattern.sub(replacement, text)  # type: ignore[call-overload]
        return self._folder.sub(self._name_folder, text)

    def _name_folder(self, path: re.Match[str]) -> str:
        before = path.string[path.start() - 1 : path.start()]
        return path[0] if before.isalnum() else self._folders[path[0]]

    def request(self, request: Json, from_agent_sdk: bool) -> Json:
        """A request as it would look on any machine."""
        steady: Json = self.hide(request)
        if from_agent_sdk:
            steady["metadata"] = NOTE
            for message in blocks(steady.get("messages")):
                if message.get("role") == "system":
                    message["content"] = NOTE
            for tool in blocks(steady.get("tools")):
                if not str(tool.get("name")).startswith("mcp__"):
                    tool.update(description="[built in]", input_schema="[built in]")
        return steady
