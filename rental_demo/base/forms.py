"""Read a tool in any of the forms that people write, and put its results in the API's blocks."""

import json
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from inspect import isawaitable
from typing import Any, NamedTuple

from pydantic_core import ValidationError, to_jsonable_python

from rental_demo.base import sdk
from rental_demo.base.language import tr
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, blocks, text_of, to_json

Content = str | list[Json]  # text, or the blocks of a `tool_result`
RESULT_BLOCKS = ("text", "image", "document", "search_result", "tool_reference")
SERVER_TOOLS = ("web_search_", "web_fetch_", "code_execution_", "tool_search_")


class Reading(NamedTuple):
    form: str  # "Messages", "MCP", "OpenAI", "@tool" or "@beta_tool"
    definition: Json  # as the Messages API takes it, with any mistakes left in
    read_only: bool = False
    call: Callable[[Json], Awaitable[tuple[Content, bool]]] | None = None  # content, is_error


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
        return Reading("MCP", _definition(tool, schema), read_only)
    if "input_schema" not in tool and (tool.get("type") == "function" or "parameters" in tool):
        function = found if isinstance(found := tool.get("function"), dict) else tool
        schema = function.get("parameters") or {"type": "object", "properties": {}}
        return Reading("OpenAI", _definition(function, schema))
    return Reading("Messages", tool)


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
    return _content(value), False


async def _call_agent(tool: Any, arguments: Json) -> tuple[Content, bool]:
    returned = await tool.handler(arguments)
    found = [_from_mcp(block) for block in sdk.tool_content(returned.get("content", []))]
    return _content(found) if found else "", bool(returned.get("is_error"))


def is_anthropic_tool_error(error: Exception) -> bool:
    """If Anthropic's SDK is not loaded, nobody can have raised its ToolError."""
    tools = sys.modules.get("anthropic.lib.tools")
    return tools is not None and isinstance(error, tools.ToolError)


def as_text(value: Any) -> str:
    """Text as it is. Data as JSON, with dates, dataclasses and pydantic models written out."""
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=partial(to_jsonable_python, fallback=repr))


def _content(value: Any) -> Content:
    value = list(value) if isinstance(value, tuple | Iterator) else value
    if not (isinstance(value, list) and value and all(map(_is_block, value))):
        return as_text(value)
    if all(block.keys() == {"type", "text"} for block in value):
        return text_of(value)
    return [block for block in value if block.get("text") != ""]  # the API refuses empty text


def _is_block(value: Any) -> bool:
    """A row of data may have a "type" too, but not the field that holds a block's content."""
    is_typed = isinstance(value, dict) and value.get("type") in RESULT_BLOCKS
    return is_typed and bool(value.keys() & {"text", "source", "tool_name"})


def _from_mcp(block: Json) -> Json:
    if block["type"] != "image":
        return block
    source = {"type": "base64", "media_type": block["mimeType"], "data": block["data"]}
    return {"type": "image", "source": source}


def mcp_result(content: Content, is_error: bool) -> Json:
    """A result as an MCP server sends it: `CallToolResult.model_validate` takes this."""
    return {"content": [_to_mcp(block) for block in blocks(content)], "isError": is_error}


def _to_mcp(block: Json) -> Json:
    source = found if isinstance(found := block.get("source"), dict) else {}
    if source.get("type") != "base64":
        return {"type": "text", "text": block.get("text", source.get("data", to_json(block)))}
    if block["type"] == "image":
        return {"type": "image", "data": source["data"], "mimeType": source["media_type"]}
    file = {"uri": "tool://document", "blob": source["data"], "mimeType": source["media_type"]}
    return {"type": "resource", "resource": file}
