"""The API's rules for thinking. Only signatures made here can be verified; others pass."""

from collections.abc import Iterator

from rental_demo.base.wire import Json, blocks, digest, text_of
from rental_demo.models import Model

PREFIX = "practice."


def sign(request: Json, messages: list[Json]) -> str:
    """A signature for an empty thinking block, bound to everything that came before it."""
    tools = [{k: v for k, v in t.items() if k != "cache_control"} for t in request.get("tools", [])]
    said = [
        [text_of([b]), b.get("input"), text_of(b.get("content"))]
        for message in messages
        for b in blocks(message["content"])
        if b["type"] != "thinking"
    ]
    binding = digest([text_of(request.get("system")), tools, said])
    return f"{PREFIX}{binding}.{digest(binding)}"


def thinking_problems(request: Json, model: Model) -> Iterator[str]:
    asked = request.get("thinking", {}).get("type")
    if (asked == "enabled" and model.generation >= 5) or (
        asked == "disabled" and model.thinking == "always"
    ):
        yield f'"thinking.type.{asked}" is not supported for this model.'

    latest = None
    for index, message in enumerate(request["messages"]):
        thoughts = blocks(message["content"], "thinking")
        if len({thought["signature"] for thought in thoughts}) < len(thoughts):
            yield (
                f"messages.{index}: `thinking` or `redacted_thinking` blocks in the latest "
                "assistant message cannot be modified."
            )
        for thought in thoughts:
            signature = thought["signature"]
            binding, _, seal = signature.removeprefix(PREFIX).partition(".")
            ours = signature.startswith(PREFIX)
            if not signature or (ours and (seal != digest(binding) or thought["thinking"])):
                yield f"messages.{index}.content: Invalid `signature` in `thinking` block"
            if ours:
                latest = index, signature

    if latest and model.generation >= 5.5:
        index, signature = latest
        if signature != sign(request, request["messages"][:index]):
            yield f"messages.{index}.content: The block is bound to a different conversation."
