"""Name a request by what it asks, so that a recording can find its answer on any machine."""

from collections.abc import Container
from typing import Any, NamedTuple

from rental_demo.base.mask import Mask, without_sdk_notes
from rental_demo.base.wire import Json, blocks, digest, text_of

NOT_ASKED = ("messages", "stream", "metadata", "cache_control")  # they do not change the answer
WORDING = ("text", "thinking", "redacted_thinking")


class Question(NamedTuple):
    settings: str  # a digest of the model, the tools, the system prompt and all else
    exact: str  # of the messages
    outline: str  # of the messages, without the words of replies that came from the recording


def question(request: Json, from_agent_sdk: bool, mask: Mask, said: Container[str]) -> Question:
    """`said` holds the `wording` of each recorded answer."""
    request = mask.anywhere(without_sdk_notes(request) if from_agent_sdk else request)
    settings = {name: _uncached(value) for name, value in request.items() if name not in NOT_ASKED}
    exact, outline, calls = "", "", dict[str, int]()
    for message in blocks(request.get("messages")):
        role = message.get("role")
        if role == "system" and from_agent_sdk:
            continue
        content = _numbered(_uncached(blocks(message.get("content"))), calls)
        exact = digest([exact, role, content])
        if role == "assistant" and wording(outline, content) in said:
            content = [block for block in content if block.get("type") not in WORDING]
        outline = digest([outline, role, content])
    return Question(digest(settings), exact, outline)


def wording(outline: str, content: Any) -> str:
    """A name for these words, as the reply to a conversation with this outline."""
    return digest([outline, text_of(content)])


def _uncached(value: Any) -> Any:
    """The Agent SDK moves its cache marks from one request to the next."""
    if not isinstance(value, list):
        return value
    return [
        {
            key: _uncached(part) if key == "content" else part
            for key, part in item.items()
            if key != "cache_control"
        }
        if isinstance(item, dict)
        else item
        for item in value
    ]


def _numbered(content: list[Json], calls: dict[str, int]) -> list[Json]:
    """Call ids are random, and parallel results come in any order. Use each call's place."""
    for block in blocks(content, "tool_use"):
        block["id"] = calls.setdefault(str(block.get("id")), len(calls))
    for block in (results := blocks(content, "tool_result")):
        block["tool_use_id"] = calls.get(str(block.get("tool_use_id")), -1)
    in_order = iter(sorted(results, key=lambda result: result["tool_use_id"]))
    return [next(in_order) if block.get("type") == "tool_result" else block for block in content]
