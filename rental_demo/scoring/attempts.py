"""Try one tool call under some permission options, inside a scratch folder of its own."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claude_agent_sdk import ResultMessage, create_sdk_mcp_server, query, tool

from rental_demo.base.language import tr, translatable
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, deferred_names, text_of, to_json
from rental_demo.display.html import View, Viewable, box, small, stack, words
from rental_demo.lab import current

# Every reply is staged, even in live mode, so these are the only calls that can ever be made.
CALLS: dict[str, tuple[str, Json]] = {
    "your tool": ("mcp__shop__opening_hours", {}),
    "read": ("Read", {"file_path": "notes.txt"}),
    "write": ("Write", {"file_path": "new.txt", "content": "Hello"}),
    "cat": ("Bash", {"command": "cat notes.txt"}),
    "rm": ("Bash", {"command": "rm notes.txt"}),
    "find -delete": ("Bash", {"command": "find . -name notes.txt -delete"}),
}
OUTCOMES = (
    translatable("ran"),
    translatable("denied"),
    translatable("not available"),
    translatable("failed"),
)
WATCHED = ("mcp__shop__opening_hours", "Bash", "Glob", "Grep", "Read", "Write")


@tool("opening_hours", "Give the shop's opening hours.", {})
async def opening_hours(args: Json) -> Json:
    return {"content": [{"type": "text", "text": "07:00 to 21:00"}]}


@dataclass(repr=False)
class Attempt(Viewable):
    call: str
    visible: list[str]  # every tool on the wire, or named there as deferred
    outcome: str  # one of OUTCOMES
    received: str
    files: list[str]  # what the folder holds afterwards; it starts with notes.txt

    def view(self) -> View:
        names = ", ".join(name for name in WATCHED if name in self.visible) or tr("none")
        if set(self.visible) - set(WATCHED):
            names = tr("{names} and others", names=names)
        outcome = stack([words(tr(self.outcome)), small(shorten(self.received, 110))])
        return stack(
            [
                box(tr("Visible"), words(names, mono=True)),
                box(tr("Staged call"), words(self.call, mono=True), "model"),
                box(tr("Outcome"), outcome, "good" if self.outcome == "ran" else "bad"),
                box(tr("Folder now"), words(", ".join(self.files) or tr("empty"), mono=True)),
            ]
        )


async def attempt(call: str, *, user_settings: Json | None = None, **options: Any) -> Attempt:
    """Stage one of CALLS. `user_settings` stands in for the user's ~/.claude/settings.json."""
    if call not in CALLS:
        raise ValueError(f"{call!r} is not one of the calls: {', '.join(CALLS)}.")
    lab, (name, arguments) = current(), CALLS[call]
    with tempfile.TemporaryDirectory(dir=lab.folder, ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "notes.txt").write_text("The spare keys are in drawer 3.", encoding="utf-8")
        if user_settings:
            (folder / "settings.json").write_text(to_json(user_settings), encoding="utf-8")
            options["env"] = {"CLAUDE_CONFIG_DIR": scratch}
        servers = {"shop": create_sdk_mcp_server("shop", tools=[opening_hours])}
        with lab.stage(name, arguments) as stage:
            settings = lab.options(stage, **options | {"mcp_servers": servers, "cwd": folder})
            messages = [message async for message in query(prompt="Try it.", options=settings)]
        files = sorted(path.name for path in folder.glob("*.txt"))

    request, received = stage.exchanges[0].request, stage.received()[0]
    visible = [t["name"] for t in request.get("tools", []) if not t.get("defer_loading")]
    visible += deferred_names(request)
    denied = any(m.permission_denials for m in messages if isinstance(m, ResultMessage))
    outcome = "failed" if received.get("is_error") else "ran"
    outcome = "not available" if name not in visible else "denied" if denied else outcome
    text = text_of(received["content"]).replace(scratch, ".").replace(".\\", "./")
    text = re.sub(r"</?tool_use_error>", "", text).split(". ")[0]
    shown = ", ".join(map(repr, arguments.values()))
    return Attempt(
        f"{name}({shown})", visible, outcome, text.splitlines()[0] if text else "", files
    )
