"""Put what a tool returns in the API's blocks, and those in MCP's."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from rental_demo.base import sdk
from rental_demo.base.wire import Json, blocks, text_of, to_json

Content = str | list[Json]  # text, or the blocks of a `tool_result`
RESULT_BLOCKS = ("text", "image", "document", "search_result", "tool_reference")
MCP_FIELDS = {
    "isError", "structuredContent", "resultType", "_meta",
    "is_error", "structured_content", "result_type", "meta",
}  # fmt: skip
MCP_BLOCKS = {
    "text": {"text"},
    "image": {"data", "mimeType"},
    "audio": {"data"},
    "resource": {"resource"},
    "resource_link": {"uri"},
}


def is_anthropic_tool_error(error: Exception) -> bool:
    """If Anthropic's SDK is not loaded, nobody can have raised its ToolError."""
    tools = sys.modules.get("anthropic.lib.tools")
    return tools is not None and isinstance(error, tools.ToolError)


def as_text(value: Any) -> str:
    """Text as it is. Data as JSON, with dates, dataclasses and pydantic models written out."""
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=partial(to_jsonable_python, fallback=repr))


def from_handler(value: Any) -> tuple[Content, bool]:
    """The content, and whether it is an error. A handler may pass on an MCP server's result."""
    is_object = hasattr(value, "structured_content") and hasattr(value, "model_dump")
    result = value.model_dump(mode="json", by_alias=True) if is_object else value
    if not _is_mcp_result(result):
        return as_text(value), False
    data = result.get("structuredContent", result.get("structured_content"))
    content = result["content"] or blocks("" if data is None else as_text(data))
    return from_mcp(content, bool(result.get("isError") or result.get("is_error")))


def _is_mcp_result(value: Any) -> bool:
    """Data may have a "content" too, but not with these fields and these blocks alone."""
    content = value.get("content") if isinstance(value, dict) else None
    if not (isinstance(content, list) and all(map(_is_mcp_block, content))):
        return False
    others = value.keys() - {"content"}
    return (others != {"meta"} and others <= MCP_FIELDS) if others else bool(content)


def _is_mcp_block(value: Any) -> bool:
    fields = MCP_BLOCKS.get(str(value.get("type"))) if isinstance(value, dict) else None
    return fields is not None and fields <= value.keys()


def from_mcp(content: list[Json], is_error: bool) -> tuple[Content, bool]:
    found = [_api_block(block) for block in sdk.tool_content(content)]
    if is_error:  # the API takes only text in an error, and never none
        return text_of(found) or "It failed.", True
    return as_content(found) if found else "", False


def as_content(value: Any) -> Content:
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


def _api_block(block: Json) -> Json:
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
