"""`rental-demo refresh`: store the outputs of the lessons."""

import sys
from pathlib import Path

import click

from rental_demo.commands import lessons, runner


@click.command()
@runner.NOTEBOOKS
def refresh(notebooks: tuple[Path, ...]) -> None:
    """For authors: run the lessons in practice mode and store clean outputs."""
    results = runner.refresh(lessons.find(notebooks))
    for result in results:
        click.echo(f"{result.path.name}: {result.error or 'stored'}")
    sys.exit(any(result.error for result in results))
