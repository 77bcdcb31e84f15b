"""`rental-demo refresh`: store the outputs of the lessons."""

import sys
from pathlib import Path
from typing import Any

import click

from rental_demo.base.files import write_whole
from rental_demo.base.language import VARIABLE
from rental_demo.commands import lessons, runner
from rental_demo.commands.offline import offline
from rental_demo.display.still import WIDGET_VIEW
from rental_demo.settings import SetupError


@click.command()
@runner.NOTEBOOKS
def refresh(notebooks: tuple[Path, ...]) -> None:
    """For authors: run the lessons in practice mode and store clean outputs.

    With no path, it does every lesson in every language.
    """
    paths = list(dict.fromkeys(lessons.find(notebooks or runner.editions())))
    failed = False
    with offline() as environment:
        environment[VARIABLE] = "en"  # another edition chooses its own, in its first cell
        errors = runner.two_at_once(lambda path: _refresh(path, environment), paths)
        for name, error in zip(runner.names(paths), errors, strict=True):
            click.echo(f"{name}: {error or 'stored'}")
            failed = failed or bool(error)
    sys.exit(failed)


def _refresh(path: Path, environment: dict[str, str]) -> str:
    """Give an error, or "". After an error the file is as it was."""
    try:
        before, notebook = path.read_bytes(), runner.read(path)
        error, _ = runner.execute(notebook, path.parent, environment)
        if error:
            return error
        content = runner.as_bytes(_cleaned(notebook))
        if path.read_bytes() != before:
            return "it was saved while it ran. Your edit is kept. Refresh it again."
        if content != before:
            write_whole(path, content)
    except (OSError, SetupError) as problem:
        return f"not stored. {problem}"
    return ""


def _cleaned(notebook: Any) -> Any:
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # without a kernel it is an error
    return notebook
