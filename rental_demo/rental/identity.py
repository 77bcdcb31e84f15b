"""Give a tool the customer's identity from the program, so that the model has no say in it."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rental_demo.base.wire import Json
from rental_demo.rental.fleet import Fleet
from rental_demo.tools import AnyTool, Tool, as_tool

PHONE_FIELD = "so_dien_thoai"


def make_for(maker: Any, fleet: Fleet, phone: str) -> Tool:
    """One customer's tool, from `maker(fleet, phone)`, `maker(fleet)` or a tool that is ready."""
    if callable(maker) and not hasattr(maker, "input_schema"):  # a @beta_tool is callable too
        maker = maker(fleet, phone) if takes_phone(maker) else maker(fleet)
    return signed_in(maker, phone)


def takes_phone(maker: Callable[..., Any]) -> bool:
    later = list(inspect.signature(maker).parameters.values())[1:2]
    return any(part.name == "phone" or part.default is part.empty for part in later)


def signed_in(given: AnyTool, phone: str) -> Tool:
    """The tool without its phone field. Its handler and preview get `phone` in that field."""
    tool = as_tool(given)
    fields = dict(tool.input_schema.get("properties", {}))
    if fields.pop(PHONE_FIELD, None) is None:
        return tool
    required = [name for name in tool.input_schema.get("required", []) if name != PHONE_FIELD]

    def with_phone(function: Callable[[Json], Any]) -> Callable[[Json], Any]:
        return lambda args: function(args | {PHONE_FIELD: phone})

    extra = dict(tool.extra)
    if examples := extra.get("input_examples"):  # the API refuses one that the schema does not fit
        extra["input_examples"] = [{k: e[k] for k in e if k != PHONE_FIELD} for e in examples]
    return replace(
        tool,
        extra=extra,
        input_schema=tool.input_schema | {"properties": fields, "required": required},
        handler=with_phone(tool.handler),
        preview=with_phone(tool.preview) if tool.preview else None,
    )
