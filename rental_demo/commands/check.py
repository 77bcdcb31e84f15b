"""`rental-demo check`: say which exercises are right, for one learner or for a class."""

import shutil
import site
import tempfile
from pathlib import Path

import click

from rental_demo.base.language import tr
from rental_demo.commands import lessons, runner, submissions, tally
from rental_demo.commands.offline import offline
from rental_demo.display.html import table
from rental_demo.exercises import LESSONS
from rental_demo.settings import SetupError

CELL_SECONDS = 60
MARKS = {"unattempted": ".", "wrong": "x", "right": "ok"}  # from worst to best
States = dict[int, str]


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[DIR]")
def check(folders: tuple[Path, ...]) -> None:
    """Run the saved notebooks in DIR, and say which exercises are right.

    If DIR holds a folder for each learner, it prints a table. It changes no file, but it does run
    the code in the notebooks.
    """
    workshop = lessons.WORKSHOP
    learners = submissions.learners(folders or [workshop if workshop.is_dir() else Path()])
    if not learners:
        raise SetupError(tr("No notebooks were found there."))
    notice = tr(
        "This runs the code in the notebooks, in practice mode and on copies. "
        "Check only notebooks that you trust."
    )
    click.echo(notice, err=True)
    paths = [path for notebooks in learners.values() for path in notebooks]
    found = _run_all(paths)
    results = {
        name: _best([found[path] for path in notebooks])
        for name, notebooks in zip(runner.names([*learners]), learners.values(), strict=True)
    }
    click.echo(_table(results) if len(results) > 1 else _line(*results.values()))


def _run_all(paths: list[Path]) -> dict[Path, States]:
    found = {}
    with (
        offline() as environment,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
    ):
        # What a cell saves under ~ is thrown away too. Packages installed there must still load.
        environment |= {"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}
        outcomes = runner.two_at_once(lambda path: _run_one(path, environment), paths)
        for path, name, (states, error) in zip(paths, runner.names(paths), outcomes, strict=True):
            found[path] = states
            if error:
                click.echo(f"{name}: {_printable(error)}", err=True)
    return found


def _run_one(path: Path, environment: dict[str, str]) -> tuple[States, str]:
    try:
        notebook = runner.read(path)
        numbers = submissions.exercises_in(notebook)
        if not numbers or submissions.is_untouched(notebook):
            return {}, ""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            copy = Path(scratch, "above", "notebooks")  # so that ../ is in the scratch folder too
            shutil.copytree(path.parent, copy, ignore=submissions.not_to_copy)
            result = tally.run(notebook, copy, environment, keep_going=True, seconds=CELL_SECONDS)
    except (OSError, SetupError) as problem:
        return {}, str(problem)
    never_checked = "wrong" if result.error else "unattempted"
    return {n: result.verdicts.get(str(n), never_checked) for n in numbers}, result.error


def _printable(text: str) -> str:
    """A learner's text must not move the cursor, or pass for a line of the result."""
    return "".join(char if char.isprintable() else " " for char in text)


def _best(attempts: list[States]) -> States:
    """A learner may have several copies of a lesson."""
    return {
        number: max((a.get(number, "unattempted") for a in attempts), key=list(MARKS).index)
        for number in LESSONS
    }


def _line(states: States) -> str:
    def listed(state: str) -> str:
        return ", ".join(str(number) for number in states if states[number] == state) or "-"

    return tr(
        "{score} of {total} right. Right: {right}. Wrong: {wrong}. Untried: {untried}.",
        score=list(states.values()).count("right"),
        total=len(states),
        right=listed("right"),
        wrong=listed("wrong"),
        untried=listed("unattempted"),
    )


def _table(results: dict[str, States]) -> str:
    rows: list[list[object]] = [
        [_printable(name), *map(MARKS.get, states.values()), list(states.values()).count("right")]
        for name, states in results.items()
    ]
    solved = [sum(states[number] == "right" for states in results.values()) for number in LESSONS]
    headings = [tr("Learner"), *map(str, LESSONS), tr("Right")]
    shown = table(headings, [*rows, [tr("Right"), *solved, ""]])
    return f"{shown}\n{tr('ok: right   x: wrong   .: untried')}"
