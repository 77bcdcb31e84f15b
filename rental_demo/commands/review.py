"""`rental-demo review`: check the tool definitions in a JSON file."""

import json
from typing import Any, BinaryIO

import click

from rental_demo.base.language import tr
from rental_demo.scoring import reviewing

MAX_BYTES = 32 * 1024 * 1024  # the API takes no larger request


@click.command()
@click.argument("file", type=click.File("rb"))
def review(file: BinaryIO) -> None:
    """Check the tool definitions in a JSON file, or in standard input if FILE is -.

    The file holds a list of tools, one tool, a request, or an MCP server's answer to tools/list.
    The exit status is 1 if the API would refuse a tool, and 2 if the file cannot be read.
    """
    found = reviewing.review(_tools(_json(file)))
    click.echo(found)
    raise SystemExit(1 if found.refused else 0)


def _json(file: BinaryIO) -> Any:
    if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise click.UsageError(tr("The file is over 32 MB, which is more than the API takes."))
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise click.UsageError(tr("The file is not valid JSON: {error}", error=error)) from None


def _tools(value: Any) -> list[Any]:
    if isinstance(value, dict):
        value = value.get("result", value)  # a whole JSON-RPC message
    if isinstance(value, dict):
        if value.get("nextCursor"):
            click.echo(tr("This file is one page of a longer list of tools."), err=True)
        value = value.get("tools", [value] if value.keys() & {"name", "function"} else [])
    if not (isinstance(value, list) and value):
        raise click.UsageError(tr('The file has no tools. Give a list, or {"tools": [...]}.'))
    for index, tool in enumerate(value):
        if not isinstance(tool, dict):
            raise click.UsageError(tr("Item {index} of the list is not an object.", index=index))
    return value
