"""Read tools of any kind as Messages API definitions, for `review` and `evaluate`."""

from collections.abc import Iterable
from typing import Any

from rental_demo.base.sdk import input_schema
from rental_demo.base.wire import Json
from rental_demo.tools import Tool


def definitions(tools: Iterable[Any]) -> list[Json]:
    """Takes dicts, `Tool`s, the Agent SDK's `@tool` objects and `@beta_tool` functions."""
    if isinstance(tools, dict | str) or not isinstance(tools, Iterable):
        raise TypeError("Give a list of tools, even for one: [my_tool].")
    return [_definition(tool) for tool in tools]


def _definition(tool: Any) -> Json:
    if isinstance(tool, dict):
        return tool
    if isinstance(tool, Tool):
        return tool.definition
    if hasattr(tool, "to_dict"):
        return dict(tool.to_dict())
    if hasattr(tool, "handler"):
        schema = input_schema(tool)
        return {"name": tool.name, "description": tool.description, "input_schema": schema}
    raise TypeError(f"{tool!r} is not a tool. Give a definition dict, a Tool or a @tool object.")
