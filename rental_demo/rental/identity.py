"""Give a tool the customer's identity from the program, so that the model has no say in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rental_demo.base.wire import Json
from rental_demo.tools import Tool

PHONE_FIELD = "so_dien_thoai"


def signed_in(tool: Tool, phone: str) -> Tool:
    """The tool without its phone field. Its handler and preview get `phone` in that field."""
    fields = dict(tool.input_schema.get("properties", {}))
    if fields.pop(PHONE_FIELD, None) is None:
        return tool
    required = [name for name in tool.input_schema.get("required", []) if name != PHONE_FIELD]

    def with_phone(function: Callable[[Json], Any]) -> Callable[[Json], Any]:
        return lambda args: function(args | {PHONE_FIELD: phone})

    return replace(
        tool,
        input_schema=tool.input_schema | {"properties": fields, "required": required},
        handler=with_phone(tool.handler),
        preview=with_phone(tool.preview) if tool.preview else None,
    )
