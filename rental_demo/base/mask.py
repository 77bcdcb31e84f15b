"""Swap what belongs to one machine or one run for placeholders, in traces and recordings."""

import re
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

from rental_demo.base.wire import Json, blocks, own_blocks

NOTE = "[the Agent SDK's own notes on this machine and session]"
SHOWN = {"gateway": "127.0.0.1:PORT", "localhost": "localhost:PORT", "scratch": "<scratch>"}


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
        self.lab = {
            "gateway": f"127.0.0.1:{port}",
            "localhost": f"localhost:{port}",
            "scratch": str(scratch),
        }
        self.folders = {"folder": Path.cwd(), "home": Path.home()}
        # A path as short as /data names nobody, and in a model's words may mean something else.
        private = {name: str(path) for name, path in self.folders.items() if len(path.parts) > 2}
        self._shown = _swapper({real: SHOWN[name] for name, real in self.lab.items()})
        self._packed = _swapper({real: f"${{{n}}}" for n, real in (private | self.lab).items()})
        self._inside_scratch = re.compile(re.escape(str(scratch)) + r"[\\/][^\s\]\"']*")

    def hide(self, value: Any) -> Any:
        """For a trace: without the key, and with this lab's port and folder as placeholders."""
        return map_text(value, lambda text: self._shown(self._steady(self._keyless(text))))

    def pack(self, value: Any) -> Any:
        """For a recording. A "$" is doubled, so no text can be mistaken for a placeholder."""
        return map_text(value, lambda text: self._packed(self._keyless(text).replace("$", "$$")))

    def unpack(self, value: Any) -> Any:
        """Undo `pack`, with this run's port and folders."""
        here = self.lab | self.folders
        return map_text(value, lambda text: Template(text).safe_substitute(here))

    def anywhere(self, value: Any) -> Any:
        """To compare with a recording: the same on any machine, and in any run."""
        return self.pack(map_text(value, self._steady))

    def _keyless(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "<key>")
        return text

    def _steady(self, text: str) -> str:
        """The CLI gives its own files random names, and Windows leans its slashes the other way."""
        scratch = self.lab["scratch"]

        def steady(path: re.Match[str]) -> str:
            rest = path[0].removeprefix(scratch).replace("\\", "/")
            return "<a file on this machine>" if rest.startswith("/claude/") else scratch + rest

        return self._inside_scratch.sub(steady, text)


def _swapper(swaps: dict[str, str]) -> Callable[[str], str]:
    """Only whole values are swapped: port 4321 is not part of 43210, nor /a/b of /a/box."""
    longest_first = sorted(swaps, key=len, reverse=True)
    whole = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?![\w-])")
    return lambda text: whole.sub(lambda found: swaps[found[0]], text)


def without_sdk_notes(request: Json) -> Json:
    """An Agent SDK request without what its CLI says about this machine and about its own tools."""

    def message(sent: Json) -> Json:
        if sent.get("role") == "system":
            return sent | {"content": NOTE}
        is_prompt = sent.get("role") == "user" and isinstance(sent.get("content"), list)
        return sent | {"content": own_blocks(sent)} if is_prompt else sent

    def system(block: Json) -> Json:
        is_header = str(block.get("text")).startswith("x-anthropic-billing-header")
        return block | {"text": NOTE} if is_header else block

    def tool(sent: Json) -> Json:
        built_in = {"description": "[built in]", "input_schema": "[built in]"}
        return sent if str(sent.get("name")).startswith("mcp__") else sent | built_in

    parts = {"messages": message, "system": system, "tools": tool}
    changed = {
        name: list(map(parts[name], blocks(request[name]))) for name in parts if name in request
    }
    return request | changed | {"metadata": NOTE}
