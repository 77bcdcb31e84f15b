"""The Messages API's JSON: how to read its blocks, and how to write its replies and errors."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


class ApiError(Exception):
    """A refusal, to be sent in the API's error envelope."""

    def __init__(
        self, message: str, status: int = 400, *, retry: bool = False, code: str = ""
    ) -> None:
        super().__init__(message)
        self.status = status
        self.retry = retry
        self.body: Json = {
            "type": "error",
            "error": {"type": ERROR_TYPES.get(status, "api_error"), "message": message},
            "request_id": "req_gateway",
        }
        if code:
            self.body["error"]["details"] = {"error_code": code}


def blocks(content: Any, kind: str = "") -> list[Json]:
    """Content is a string or a list of blocks. Give the list, or its blocks of one type."""
    if isinstance(content, str):
        content = [{"type": "text", "text": content}]
    found = [b for b in content if isinstance(b, dict)] if isinstance(content, list) else []
    return [b for b in found if b.get("type") == kind] if kind else found


def blocks_in(messages: Iterable[Json], kind: str = "") -> list[Json]:
    """The blocks of many messages, in order."""
    return [block for message in messages for block in blocks(message.get("content"), kind)]


def text_of(content: Any) -> str:
    """All the text in some content."""
    return "\n".join(str(block.get("text", "")) for block in blocks(content, "text"))


def turns(request: Json) -> list[Json]:
    """The user's and the assistant's messages. The Agent SDK puts system notes between them."""
    return [m for m in blocks(request.get("messages")) if m.get("role") != "system"]


def offered_tools(request: Json) -> list[Json]:
    """A request's tools, without the placeholder that the Agent SDK adds."""
    return [t for t in blocks(request.get("tools")) if t.get("name") != "DeferredToolPlaceholder"]


def deferred_names(request: Json) -> list[str]:
    """The Agent SDK lists deferred tools in its system notes, one name on each line."""
    notes = text_of(blocks_in(m for m in request["messages"] if m["role"] == "system"))
    lists = re.findall(r"deferred tools.*\n((?:[\w-]+(?:\n|$))+)", notes)
    return [name for names in lists for name in names.split()]


def own_blocks(message: Json) -> list[Json]:
    """A message's blocks without the Agent SDK's reminders, which go before a prompt or after a
    tool's result. The prompt itself comes last, and is kept whatever it starts with."""
    found = blocks(message.get("content"))
    prompt = [] if blocks(found, "tool_result") else found[-1:]
    others = found[: len(found) - len(prompt)]
    return [b for b in others if not str(b.get("text")).startswith("<system-reminder>\n")] + prompt


def typed_text(message: Json) -> str:
    """What a person wrote in a user message."""
    return text_of(own_blocks(message))


def about_account(body: Json) -> bool:
    """Is this error about credit or a usage limit? The API sends those as a 400 too."""
    return bool(re.search(r"(?i)credit balance|usage limit", str(body.get("error"))))


def short_name(tool_name: str) -> str:
    """'mcp__weather__get_temperature' -> 'get_temperature'."""
    return tool_name.split("__", 2)[-1] if tool_name.startswith("mcp__") else tool_name


def to_json(value: Any, indent: int | None = None) -> str:
    """JSON that keeps accents readable."""
    return json.dumps(value, ensure_ascii=False, indent=indent, default=repr)


def digest(value: Any) -> str:
    """A short name for some JSON, the same on every machine."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def tool_calls(request: Json, calls: Iterable[tuple[str, Json]], maker: str) -> list[Json]:
    """`tool_use` blocks, numbered on from the calls already in the conversation."""
    first = len(blocks_in(turns(request), "tool_use")) + 1
    return [
        {
            "type": "tool_use",
            "id": f"toolu_{maker}_{number:02}",
            "name": name,
            "input": arguments,
            "caller": {"type": "direct"},
        }
        for number, (name, arguments) in enumerate(calls, first)
    ]
