"""Wrap the practice model's decision in a Messages API reply, with estimated token counts."""

from typing import Any

from rental_demo.api_rules.thinking import sign
from rental_demo.base.wire import ApiError, Json, blocks, turns
from rental_demo.models import CONTEXT_TOKENS
from rental_demo.practice.model import respond
from rental_demo.practice.model.reading import loaded_tools

CHARACTERS_PER_TOKEN = 4
IMAGE_TOKENS = 1500


def estimate(value: Any) -> int:
    """A rough token count for some JSON. Real counts come only from the real API."""
    return -(-_characters(value) // CHARACTERS_PER_TOKEN)


def _characters(value: Any) -> int:
    if isinstance(value, dict):
        if value.get("type") == "image" and "source" in value:
            return IMAGE_TOKENS * CHARACTERS_PER_TOKEN
        return sum(len(key) + 4 + _characters(item) for key, item in value.items())
    if isinstance(value, list):
        return sum(map(_characters, value))
    return len(str(value)) + 2


def input_tokens(request: Json) -> int:
    return estimate([request.get("system", ""), loaded_tools(request), request["messages"]])


def message(request: Json, content: list[Json], stop_reason: str) -> Json:
    if found := blocks(content, "tool_search_tool_result"):  # what a search loads is read too
        request = request | {
            "messages": [*request["messages"], {"role": "system", "content": found}]
        }
    refusal = {"type": "refusal", "category": None, "explanation": None}
    return {
        "id": f"msg_practice_{len(turns(request)):02}",
        "type": "message",
        "role": "assistant",
        "model": request["model"],
        "content": content,
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "stop_details": refusal if stop_reason == "refusal" else None,
        "usage": {"input_tokens": input_tokens(request), "output_tokens": estimate(content)},
    }


def reply(request: Json) -> Json:
    """The answer to a request that has passed the rules."""
    content = respond(request)
    if _thinks(request):
        signature = sign(request, request["messages"])
        content.insert(0, {"type": "thinking", "thinking": "", "signature": signature})
    answer = message(request, content, "tool_use" if blocks(content, "tool_use") else "end_turn")
    if (tokens := answer["usage"]["input_tokens"]) > CONTEXT_TOKENS:
        raise ApiError(f"prompt is too long: {tokens} tokens > {CONTEXT_TOKENS} maximum")

    room = request["max_tokens"]
    for index, block in enumerate(content):
        text = block.get("text", "")
        stops = [stop for stop in request.get("stop_sequences", []) if stop and stop in text]
        if stop := min(stops, key=text.index, default=None):
            block["text"] = text[: text.index(stop)]
            answer |= {"stop_reason": "stop_sequence", "stop_sequence": stop}
        if (needed := estimate(block.get("text", block))) > room:
            block |= {"text": text[: room * CHARACTERS_PER_TOKEN]} if text else {}
            block |= {"input": {}} if "input" in block else {}
            answer |= {"stop_reason": "max_tokens", "stop_sequence": None}
            answer["usage"]["output_tokens"] = request["max_tokens"]
        if stop or needed > room:
            del content[index + bool(room) :]
            break
        room -= needed
    return answer


def _thinks(request: Json) -> bool:
    """Only on request, and not for the Agent SDK, which rewrites its notes as it goes."""
    asked = request.get("thinking", {}).get("type") in ("adaptive", "enabled")
    forced = request.get("tool_choice", {}).get("type") in ("any", "tool")
    return asked and not forced and len(turns(request)) == len(request["messages"])
