"""`rental-demo review`: check the tool definitions in a JSON file."""

import json
from pathlib import Path

import click

from rental_demo.scoring import reviewing


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def review(file: Path) -> None:
    """Check the tool definitions in a JSON file."""
    tools = json.loads(file.read_bytes())
    found = reviewing.review(tools["tools"] if isinstance(tools, dict) else tools)
    click.echo(found)
    raise SystemExit(bool(found.refused))
