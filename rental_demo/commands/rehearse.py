"""`rental-demo rehearse`: run the lessons as they will be taught."""

import sys
from pathlib import Path

import click

from rental_demo.commands import lessons, runner


@click.command()
@runner.NOTEBOOKS
@click.option("--record", type=click.Path(file_okay=False, path_type=Path), help="Record to here.")
@click.option("--mode", type=click.Choice(["live", "replay", "practice"]), default="live")
def rehearse(notebooks: tuple[Path, ...], record: Path | None, mode: str) -> None:
    """For instructors: run every lesson with your own key, and report requests and tokens.

    It costs money. No notebook is changed.
    """
    if record and mode != "live":
        raise click.UsageError("Only live mode can be recorded. Leave out --mode.")
    results = runner.rehearse(lessons.find(notebooks), mode, record, click.echo)
    click.echo(runner.usage_table(results, mode))
    sys.exit(any(result.error for result in results))
