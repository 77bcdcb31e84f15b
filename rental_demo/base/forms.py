"""Read a tool in any of the forms that people write."""

import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from inspect import isawaitable
from typing import Any, NamedTuple

from pydantic_core import ValidationError

from rental_demo.base import sdk
from rental_demo.base.language import tr
from rental_demo.base.results import Content, as_content, from_mcp
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json

OUTPUT_FIELD = re.compile("output|response|return")
SERVER_TOOLS = ("web_search_", "web_fetch_", "code_execution_", "tool_search_")


class Reading(NamedTuple):
    form: str  # "Messages", "MCP", "OpenAI", "@tool" or "@beta_tool"
    definition: Json  # as the Messages API takes it, with any mistakes left in
    read_only: bool = False
    call: Callable[[Json], Awaitable[tuple[Content, bool]]] | None = None  # content, is_error
    ignored: tuple[str, ...] = ()  # fields that are in the wrong place, and so were left out


def each(tools: Any) -> list[Any]:
    """The tools in a list, or in what an MCP client's `list_tools()` gave."""
    tools = getattr(tools, "tools", tools)
    if isinstance(tools, dict | str) or hasattr(tools, "name") or not isinstance(tools, Iterable):
        raise TypeError(tr("Give a list of tools, even for one: [my_tool]."))
    return list(tools)


def read(tool: Any) -> Reading:
    """Forms are told apart by their shape, so that neither SDK has to be imported."""
    if isinstance(tool, dict):
        return _read_json(tool)
    if not isinstance(tool, type):
        if hasattr(tool, "to_dict") and hasattr(tool, "call"):
            return Reading("@beta_tool", dict(tool.to_dict()), call=partial(_call_beta, tool))
        if hasattr(tool, "handler") and hasattr(tool, "annotations"):
            schema = sdk.input_schema(tool)
            definition = _definition(vars(tool), schema)
            read_only = getattr(tool.annotations, "read_only_hint", None) is True
            return Reading("@tool", definition, read_only, partial(_call_agent, tool))
        if hasattr(tool, "model_dump") and hasattr(tool, "input_schema"):
            return _read_json(tool.model_dump(by_alias=True))
    problem = tr(
        "{thing} is not a tool. Give a @beta_tool, a @tool or a Tool, or a definition in the form "
        "of the Messages API, MCP or OpenAI.",
        thing=shorten(repr(tool), 80),
    )
    raise TypeError(problem)


def _read_json(tool: Json) -> Reading:
    dumped = {"input_schema", "output_schema", "meta"} <= tool.keys()  # MCP's `model_dump()`
    if dumped or ("inputSchema" in tool and "input_schema" not in tool):
        hints = found if isinstance(found := tool.get("annotations"), dict) else {}
        read_only = hints.get("readOnlyHint", hints.get("read_only_hint")) is True
        schema = tool["input_schema" if dumped else "inputSchema"]
        return Reading("MCP", _definition(tool, schema), read_only, ignored=_stray(tool))
    if "input_schema" not in tool and (tool.get("type") == "function" or "parameters" in tool):
        return _read_openai(tool)
    return Reading("Messages", tool)


def _read_openai(tool: Json) -> Reading:
    function = found if isinstance(found := tool.get("function"), dict) else tool
    schema, ignored = function.get("parameters"), _stray(function)
    # It may have no `parameters`. But a schema of its input under another name is a mistake.
    others = [field for key, field in function.items() if not OUTPUT_FIELD.match(str(key))]
    if not (schema or any(isinstance(field, dict) and "properties" in field for field in others)):
        schema = {"type": "object", "properties": {}}
    if function is not tool:
        ignored += _stray(tool, "strict", "parameters", "description")
    return Reading("OpenAI", _definition(function, schema), ignored=ignored)


def _stray(fields: Json, *more: str) -> tuple[str, ...]:
    keywords = ("properties", "required", "additionalProperties", *more)
    return tuple(key for key in keywords if fields.get(key) is not None)


def _definition(fields: Json, schema: Any) -> Json:
    kept = [key for key in ("name", "description", "strict") if fields.get(key) is not None]
    return {key: fields[key] for key in kept} | {"input_schema": schema}


def runs_on_server(definition: Json) -> bool:
    return str(definition.get("type")).startswith(SERVER_TOOLS)


async def _call_beta(tool: Any, arguments: Json) -> tuple[Content, bool]:
    try:
        value = tool.call(arguments)
        value = await value if isawaitable(value) else value
    except ValueError as error:
        if isinstance(error.__cause__, ValidationError):  # the model can correct its arguments
            return str(error), True
        raise
    return as_content(value), False


async def _call_agent(tool: Any, arguments: Json) -> tuple[Content, bool]:
    result = await tool.handler(arguments)
    return from_mcp(result.get("content", []), bool(result.get("is_error")))
