"""Prove that this machine can run the course. Each failure says what to do."""

import asyncio
import platform
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from rental_demo.lab import current
from rental_demo.text import shorten
from rental_demo.views.html import View, Viewable, box, stack, words
from rental_demo.wire import text_of

PACKAGES = ("anthropic", "claude-agent-sdk", "jupyterlab", "ipykernel", "ipywidgets")
REINSTALL = "Install again in a new environment: run `uv sync --reinstall` in the project's folder."


class Check(NamedTuple):
    name: str
    problem: str = ""
    advice: str = ""


@dataclass(repr=False)
class Report(Viewable):
    checks: list[Check]

    @property
    def ok(self) -> bool:
        return not any(check.problem for check in self.checks)

    def view(self) -> View:
        return stack(
            box("FAILED", words(f"{name}\n{shorten(problem, 500)}\n{advice}"), "bad")
            if problem
            else box("OK", words(name), "good")
            for name, problem, advice in self.checks
        )


def versions() -> str:
    listed = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return f"Python {platform.python_version()} on {platform.system()}; {listed}"


def check_kernel() -> Check:
    """Start a real kernel, and see that it runs this Python and can show a widget."""
    name = "A Jupyter kernel starts and shows a widget"
    try:
        from nbformat.v4 import new_code_cell, new_notebook

        from rental_demo.commands.runner import execute
        from rental_demo.views.widget import WIDGET_VIEW

        notebook = new_notebook(cells=[new_code_cell("import ipywidgets\nipywidgets.Button()")])
        same_python = f"import sys; print(sys.prefix == {sys.prefix!a})"
        problem, printed = execute(notebook, Path.cwd(), {}, same_python)
        if printed.strip() == "False":
            advice = "Find it with `jupyter kernelspec list` and remove it."
            return Check(name, "The python3 kernel belongs to another installation.", advice)
        if not problem and WIDGET_VIEW not in str(notebook.cells[0].outputs):
            problem = "The kernel sent no widget."
    except Exception as error:
        problem = repr(error)
    return Check(name, problem, f"Let Python use 127.0.0.1 in your firewall. {REINSTALL}")


async def check_setup() -> Report:
    """The checks that work inside a notebook as well."""
    lab = current()
    plan = [
        ("Python and the packages are recent enough", _packages, REINSTALL),
        ("JupyterLab has the widget extension", _widgets, REINSTALL),
        ("The Agent SDK has its bundled CLI", _cli, f"It needs a 64-bit system. {REINSTALL}"),
        ("A whole tool call through the Messages API", _call("messages"), "Check your firewall."),
        ("A whole tool call through the Agent SDK", _call("agent"), "Check your antivirus's log."),
    ]
    if lab.mode == "live":
        plan.append((f"Your key works with {lab.model}", _key, "Or go on in practice mode."))
    checks = []
    for name, check, advice in plan:
        try:
            await asyncio.wait_for(check(), 60)
            checks.append(Check(name))
        except Exception as error:
            problem = getattr(error, "api_message", None) or str(error) or repr(error)
            checks.append(Check(name, problem, advice))
        finally:
            lab.gateway.cues.replies.clear()
    return Report(checks)


async def _packages() -> None:
    for name, oldest in {
        "anthropic": (2, 25),
        "claude-agent-sdk": (0, 2),
        "ipykernel": (7, 4),
    }.items():
        if tuple(map(int, version(name).split(".")[:2])) < oldest:
            raise RuntimeError(f"{name} {version(name)} is too old.")


async def _widgets() -> None:
    from jupyter_core.paths import jupyter_path

    folders = jupyter_path("labextensions", "@jupyter-widgets", "jupyterlab-manager")
    if not any(Path(folder).is_dir() for folder in folders):
        raise RuntimeError("jupyterlab_widgets is missing, so buttons would not appear.")


async def _cli() -> None:
    import claude_agent_sdk

    bundled = Path(claude_agent_sdk.__file__).parent / "_bundled"
    if not any((bundled / name).is_file() for name in ("claude", "claude.exe")):
        raise RuntimeError("This copy of claude-agent-sdk has no CLI inside it.")


def _call(sdk: str) -> Callable[[], Awaitable[None]]:
    """The replies are staged, so this tests the machine and not the model."""

    async def check() -> None:
        from rental_demo.approval import Gate
        from rental_demo.chat import SDKS
        from rental_demo.tools import Tool

        lab = current()
        echo = Tool("echo", "Echo.", {"type": "object"}, lambda a: a["text"], read_only=True)
        chat = SDKS[sdk](Gate([echo]), "You test a machine.")
        lab.cue(tool="echo", input={"text": "Đà Lạt"})
        lab.cue("end_turn")
        try:
            await chat.say("Test.")
        finally:
            await chat.close()
        if (received := [text_of(result["content"]) for result in lab.received()]) != ["Đà Lạt"]:
            raise RuntimeError(f"The tool's result arrived as {received}.")

    return check


async def _key() -> None:
    from anthropic import AsyncAnthropic

    async with AsyncAnthropic() as client:
        await client.messages.create(
            model=current().model, max_tokens=16, messages=[{"role": "user", "content": "Hi"}]
        )
