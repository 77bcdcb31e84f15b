"""Prove that this machine can run the course. Each failure says what to do."""

import asyncio
import platform
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from rental_demo.base.language import tr, translatable
from rental_demo.base.sdk import has_bundled_cli
from rental_demo.base.text import shorten
from rental_demo.base.wire import text_of
from rental_demo.display.html import View, Viewable, box, stack, words
from rental_demo.gateway.stage import Stage
from rental_demo.lab import current, start

if TYPE_CHECKING:
    from rental_demo.tools import Tool

SAMPLE = "Đà Lạt"
PACKAGES = ("anthropic", "claude-agent-sdk", "jupyterlab", "ipykernel", "ipywidgets")
REINSTALL = translatable("Install again: delete the .venv folder, and start as you did at first.")
NO_CLI = translatable(
    "It comes for macOS, x64 Windows and 64-bit Linux, but not Alpine. On ARM Windows, use an x64 "
    "Python. See docs/install.md, or use Binder."
)
NO_BASH = translatable(
    "Only lesson 08 needs it. On Windows, install Git for Windows, which has Git Bash, "
    "and open a new terminal."
)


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
            box(tr("FAILED"), words(f"{name}\n{shorten(problem, 500)}\n{advice}"), "bad")
            if problem
            else box(tr("OK"), words(name), "good")
            for name, problem, advice in self.checks
        )


def versions() -> str:
    listed = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}; {listed}"
    )


def check_kernel() -> Check:
    """Start a real kernel, and see that it runs this Python and can show a widget."""
    name = tr("A Jupyter kernel starts and shows a widget")
    try:
        from nbformat.v4 import new_code_cell, new_notebook

        from rental_demo.commands.runner import execute
        from rental_demo.display.still import WIDGET_VIEW

        notebook = new_notebook(cells=[new_code_cell("import ipywidgets\nipywidgets.Button()")])
        same_python = f"import sys; print(sys.prefix == {sys.prefix!a})"
        problem, printed = execute(notebook, Path.cwd(), {}, same_python)
        if printed.strip() == "False":
            advice = tr("Find it with `jupyter kernelspec list` and remove it.")
            return Check(name, tr("The python3 kernel belongs to another installation."), advice)
        if not problem and WIDGET_VIEW not in str(notebook.cells[0].outputs):
            problem = tr("The kernel sent no widget.")
    except Exception as error:
        problem = repr(error)
    return Check(
        name, problem, f"{tr('Let Python use 127.0.0.1 in your firewall.')} {tr(REINSTALL)}"
    )


async def check_setup() -> Report:
    """The checks that work inside a notebook as well."""
    lab = current()
    plan = [
        (tr("Python and the packages are recent enough"), _packages, tr(REINSTALL)),
        (tr("JupyterLab has the widget extension"), _widgets, tr(REINSTALL)),
        (
            tr("A whole tool call through the Messages API"),
            _messages_call,
            tr("Check your firewall."),
        ),
        (tr("The Agent SDK has its bundled CLI"), _cli, tr(NO_CLI)),
    ]
    if has_bundled_cli():  # without it these would fail too, and their advice would mislead
        plan += [
            (
                tr("A whole tool call through the Agent SDK"),
                _agent_call,
                tr("Check your antivirus's log."),
            ),
            (tr("The Agent SDK can run a Bash command"), _bash, tr(NO_BASH)),
        ]
    otherwise = tr("Or go on in practice mode.")
    if lab.mode == "live":
        plan.append((tr("Your key works with {model}", model=lab.model), _model, otherwise))
    elif lab.mode == "local":
        plan.append((tr("{model} answers", model=lab.model), _model, otherwise))
    checks = []
    for name, check, advice in plan:
        try:
            await asyncio.wait_for(
                check(), 300 if check is _model else 60
            )  # a model may load first
            checks.append(Check(name))
        except Exception as error:
            problem = getattr(error, "api_message", None) or str(error) or repr(error)
            checks.append(Check(name, problem, advice))
    return Report(checks)


async def _packages() -> None:
    for name, oldest in {
        "anthropic": (2, 25),
        "claude-agent-sdk": (0, 2),
        "ipykernel": (7, 4),
    }.items():
        if tuple(map(int, version(name).split(".")[:2])) < oldest:
            raise RuntimeError(tr("{name} {version} is too old.", name=name, version=version(name)))


async def _widgets() -> None:
    from jupyter_core.paths import jupyter_path

    folders = jupyter_path("labextensions", "@jupyter-widgets", "jupyterlab-manager")
    if not any(Path(folder).is_dir() for folder in folders):
        raise RuntimeError(tr("jupyterlab_widgets is missing, so buttons would not appear."))


async def _cli() -> None:
    if not has_bundled_cli():
        raise RuntimeError(tr("This copy of claude-agent-sdk has no CLI inside it."))


async def _messages_call() -> None:
    from anthropic import AsyncAnthropic

    from rental_demo.loop import run_loop

    lab, question = current(), [{"role": "user", "content": "Test."}]
    with lab.stage("echo", {"text": SAMPLE}) as stage:
        async with AsyncAnthropic(base_url=stage.url) as client:
            await run_loop(client, question, [_echo()], model=lab.model)
    _expect_echo(stage)


async def _agent_call() -> None:
    from claude_agent_sdk import query

    from rental_demo.chat import as_server

    lab, servers = current(), {"test": as_server([_echo()], "test")}
    with lab.stage("echo", {"text": SAMPLE}) as stage:
        options = lab.options(stage, mcp_servers=servers, allowed_tools=["mcp__test"])
        async for _ in query(prompt="Test.", options=options):
            pass
    _expect_echo(stage)


async def _bash() -> None:
    from rental_demo.scoring.attempts import attempt

    tried = await attempt("cat", tools=["Bash"], allowed_tools=["Bash"])
    if tried.outcome != "ran":
        raise RuntimeError(tried.received)


def _echo() -> "Tool":
    from rental_demo.tools import Tool

    return Tool("echo", "Echo.", {"type": "object"}, lambda a: a["text"], read_only=True)


def _expect_echo(stage: Stage) -> None:
    if (received := [text_of(result["content"]) for result in stage.received()]) != [SAMPLE]:
        raise RuntimeError(tr("The tool's result arrived as {received}.", received=received))


async def _model() -> None:
    from anthropic import AsyncAnthropic

    async with AsyncAnthropic() as client:
        await client.messages.create(
            model=current().model, max_tokens=16, messages=[{"role": "user", "content": "Hi"}]
        )


@click.command()
def doctor() -> None:
    """Prove that this machine can run the course, or say what to fix."""
    click.echo(versions())
    kernel = check_kernel()
    start()
    report = asyncio.run(check_setup())
    report.checks.insert(1, kernel)
    click.echo(report)
    sys.exit(0 if report.ok else 1)
