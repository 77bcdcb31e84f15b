"""Try one tool call under some permission options, inside a scratch folder of its own."""

import asyncio
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claude_agent_sdk import ResultMessage, create_sdk_mcp_server, query, tool
from ipywidgets import HTML, Dropdown, VBox

from rental_demo.lab import current
from rental_demo.practice.model.reading import deferred_names
from rental_demo.text import shorten
from rental_demo.views.html import View, Viewable, box, page, small, stack, words
from rental_demo.views.widget import Live
from rental_demo.wire import Json, text_of, to_json

# Every reply is staged, even in live mode, so these are the only calls that can ever be made.
CALLS: dict[str, tuple[str, Json]] = {
    "your tool": ("mcp__shop__opening_hours", {}),
    "read": ("Read", {"file_path": "notes.txt"}),
    "write": ("Write", {"file_path": "new.txt", "content": "Hello"}),
    "cat": ("Bash", {"command": "cat notes.txt"}),
    "rm": ("Bash", {"command": "rm notes.txt"}),
    "find -delete": ("Bash", {"command": "find . -name notes.txt -delete"}),
}
WATCHED = ("mcp__shop__opening_hours", "Bash", "Glob", "Grep", "Read", "Write")
CHOICES: dict[str, list[Any]] = {
    "tools": [[], ["Read", "Grep"], ["Bash"], ["Read", "Write", "Bash"]],
    "allowed_tools": [[], ["mcp__shop__*"], ["mcp__*"], ["Bash"], ["Write"]],
    "disallowed_tools": [[], ["Bash"], ["Bash(rm *)"], ["mcp__shop__opening_hours"]],
}


@tool("opening_hours", "Give the shop's opening hours.", {})
async def opening_hours(args: Json) -> Json:
    return {"content": [{"type": "text", "text": "07:00 to 21:00"}]}


@dataclass(repr=False)
class Attempt(Viewable):
    call: str
    visible: list[str]  # every tool on the wire, or named there as deferred
    outcome: str  # "ran", "denied", "not available" or "failed"
    received: str
    files: list[str]  # what the folder holds afterwards; it starts with notes.txt

    def view(self) -> View:
        names = ", ".join(name for name in WATCHED if name in self.visible) or "none"
        names += " and others" if set(self.visible) - set(WATCHED) else ""
        outcome = stack([words(self.outcome), small(shorten(self.received, 110))])
        return stack(
            [
                box("Visible", words(names, mono=True)),
                box("Staged call", words(self.call, mono=True), "model"),
                box("Outcome", outcome, "good" if self.outcome == "ran" else "bad"),
                box("Folder now", words(", ".join(self.files) or "empty", mono=True)),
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
        settings = lab.options(**options | {"mcp_servers": servers, "cwd": folder})
        lab.cue(tool=name, input=arguments)
        lab.cue("end_turn")
        try:
            messages = [message async for message in query(prompt="Try it.", options=settings)]
        finally:
            lab.gateway.cues.replies.clear()
        files = sorted(path.name for path in folder.glob("*.txt"))

    request, received = lab.exchanges[0].request, lab.received()[0]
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


async def playground() -> Live:
    """Dropdowns for the options. Each change makes a new attempt."""
    loop, one_at_a_time, result = asyncio.get_running_loop(), asyncio.Lock(), HTML()
    menus = {
        name: Dropdown(
            options=[(repr(choice), i) for i, choice in enumerate(choices)], description=name
        )
        for name, choices in CHOICES.items()
    }
    call = Dropdown(options=list(CALLS), description="call")

    async def update() -> View:
        async with one_at_a_time:
            options = {name: CHOICES[name][menu.value] for name, menu in menus.items()}
            try:
                view = (await attempt(call.value, **options)).view()
            except Exception as error:  # in a background task it would be invisible
                view = box("Error", words(repr(error)), "bad")
            result.value = page(view.html)
            return view

    for menu in (*menus.values(), call):
        menu.style.description_width, menu.layout.width = "120px", "420px"
        menu.observe(lambda _: asyncio.run_coroutine_threadsafe(update(), loop), "value")
    still = stack([small("Run this cell to get dropdowns for the options."), await update()])
    return Live(VBox([*menus.values(), call, result]), still)
