"""Wrap the practice model's decision in a Messages API reply, with estimated token counts."""

from typing import Any

from rental_demo.api_rules.thinking import sign
from rental_demo.base.wire import ApiError, Json, blocks, turns
from rental_demo.models import CONTEXT_TOKENS, MODELS
from rental_demo.practice.model import respond
from rental_demo.practice.model.talk.request import loaded_tools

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
    content = thinking(request) + respond(request)
    answer = message(request, content, "tool_use" if blocks(content, "tool_use") else "end_turn")
    if (tokens := answer["usage"]["input_tokens"]) > CONTEXT_TOKENS:
        raise ApiError(f"prompt is too long: {tokens} tokens > {CONTEXT_TOKENS} maximum")

    _stop_at_sequence(answer, request.get("stop_sequences", []))
    _stop_at_limit(answer, request["max_tokens"])
    # A cut may leave a block with no text, which the API would refuse to take back.
    answer["content"] = [block for block in answer["content"] if block.get("text") != ""]
    answer["usage"]["output_tokens"] = min(estimate(answer["content"]), request["max_tokens"])
    if answer["stop_reason"] == "max_tokens":
        answer["usage"]["output_tokens"] = request["max_tokens"]
    return answer


def _stop_at_sequence(answer: Json, sequences: list[str]) -> None:
    for index, block in enumerate(answer["content"]):
        text = block.get("text", "")
        if stop := min((stop for stop in sequences if stop in text), key=text.index, default=None):
            kept = [*answer["content"][:index], block | {"text": text[: text.index(stop)]}]
            answer |= {"content": kept, "stop_reason": "stop_sequence", "stop_sequence": stop}
            return


def _stop_at_limit(answer: Json, room: int) -> None:
    for index, block in enumerate(answer["content"]):
        if (needed := estimate(block.get("text", block))) > room:
            if "text" in block:
                block["text"] = block["text"][: room * CHARACTERS_PER_TOKEN]
            if "input" in block:
                block["input"] = {}
            kept = answer["content"][: index + 1 if room else index]
            answer |= {"content": kept, "stop_reason": "max_tokens", "stop_sequence": None}
            return
        room -= needed


def thinking(request: Json) -> list[Json]:
    """What comes first in a reply, if the model thinks."""
    if not _thinks(request):
        return []
    return [{"type": "thinking", "thinking": "", "signature": sign(request)}]


def _thinks(request: Json) -> bool:
    """A model that always thinks does so here. The others do only when a person asks for it."""
    asked = request.get("thinking", {}).get("type")
    if request.get("tool_choice", {}).get("type") in ("any", "tool") or asked == "between_tools":
        return False
    if (model := MODELS.get(request["model"])) and model.thinking == "always":
        return True
    by_agent_sdk = len(turns(request)) < len(request["messages"])  # which always asks
    return asked in ("adaptive", "enabled") and not by_agent_sdk
