"""The API's rules for what a message may hold: no empty text, and each block in its own role."""

from collections.abc import Iterator, Mapping

from rental_demo.base.wire import Json, blocks, text_of

ROLES = {
    "tool_use": "assistant",
    "server_tool_use": "assistant",
    "thinking": "assistant",
    "redacted_thinking": "assistant",
    "tool_result": "user",
    "image": "user",
}


def content_problems(request: Json, headers: Mapping[str, str]) -> Iterator[str]:
    newer = headers.get("anthropic-version", "") >= "2026-10-21"
    roles = ROLES | ({"document": "user"} if newer else {})
    if request.get("system"):
        yield from (f"system: {problem}" for problem in _text_problems(blocks(request["system"])))
    for index, message in enumerate(request["messages"]):
        at, role, content = f"messages.{index}", message["role"], message.get("content")
        if role == "system" and index == 0 and content:
            yield f"{at}: use the top-level 'system' parameter for the first system prompt"
        if content:
            yield from (f"{at}: {problem}" for problem in _text_problems(blocks(content)))
        elif role == "user":
            yield f"{at}: user messages must have non-empty content"
        elif role == "assistant" and index < len(request["messages"]) - 1:
            yield (
                f"{at}: all messages must have non-empty content "
                "except for the optional final assistant message"
            )
        for block in blocks(content):
            if (owner := roles.get(block["type"], role)) != role:
                yield f"{at}: `{block['type']}` blocks can only be in `{owner}` messages"
            if newer and role == "user" and block["type"] == "text" and block.get("citations"):
                yield f"{at}: text blocks in `user` messages cannot have citations"

    last = request["messages"][-1]
    if last["role"] == "assistant" and text_of(blocks(last["content"])[-1:])[-1:].isspace():
        yield "messages: final assistant content cannot end with trailing whitespace"
    if not all(stop.strip() for stop in request.get("stop_sequences", [])):
        yield "stop_sequences: each stop sequence must contain non-whitespace"


def _text_problems(content: list[Json]) -> Iterator[str]:
    texts = [block["text"] for block in blocks(content, "text")]
    if not all(texts):
        yield "text content blocks must be non-empty"
    # Claude itself sometimes puts a block of mere white space beside others, so that passes.
    elif len(texts) == len(content) and "".join(texts).isspace():
        yield "text content blocks must contain non-whitespace text"
