"""The API's rules for a conversation: every call gets one result, in the right place."""

from collections.abc import Iterator
from itertools import groupby

from rental_demo.api_rules.images import image_problems
from rental_demo.base.wire import Json, blocks, blocks_in, turns
from rental_demo.models import Model


def history_problems(request: Json, model: Model) -> Iterator[str]:
    # Neighbours with the same role count as one message.
    merged = [(r, blocks_in(group)) for r, group in groupby(turns(request), lambda m: m["role"])]
    if not merged:
        yield "messages: at least one user message is required"
        return
    names = {tool.get("name") for tool in request.get("tools", [])}
    waiting: list[str] = []  # the calls of the message before
    running: set[str] = set()  # calls whose result said that more is to come
    for index, (role, content) in enumerate(merged):
        at = f"messages.{index}"
        if role == "user":
            yield from _answer_problems(index, content, waiting, running, names)
        waiting = [call["id"] for call in blocks(content, "tool_use")]
        if len(set(waiting)) < len(waiting):
            yield f"{at}.content: `tool_use` ids must be unique"
    if waiting:
        yield _unanswered(len(merged) - 1, waiting)

    role, content = merged[-1]
    paused = bool(blocks(content, "server_tool_use"))
    if role == "assistant" and model.generation >= 4.6 and not paused:
        yield (
            "This model does not support assistant message prefill. "
            "The conversation must end with a user message."
        )
    yield from _server_problems(merged)
    yield from image_problems([content for _, content in merged])


def _unanswered(index: int, ids: list[str]) -> str:
    return (
        f"messages.{index}: `tool_use` ids were found without `tool_result` blocks immediately "
        f"after: {', '.join(ids)}. Each `tool_use` block must have a corresponding `tool_result` "
        "block in the next message."
    )


def _answer_problems(
    index: int, content: list[Json], waiting: list[str], running: set[str], names: set[str]
) -> Iterator[str]:
    expected, answered, leading = set(waiting), set[str](), set[str]()
    for position, block in enumerate(content):
        if block["type"] != "tool_result":
            continue
        at, call = f"messages.{index}.content.{position}", block["tool_use_id"]
        if call not in expected and call not in running:
            yield (
                f"{at}: unexpected `tool_use_id` found in `tool_result` blocks: {call}. Each "
                "`tool_result` block must have a corresponding `tool_use` block in the previous "
                "message."
            )
        if call in answered and call not in running:
            yield (
                f"{at}: each tool_use must have a single result. "
                f"Found multiple `tool_result` blocks with id: {call}"
            )
        if position == len(answered) or call in running:
            leading.add(call)
        answered.add(call)
        (running.add if block.get("status") == "running" else running.discard)(call)
        yield from (f"{at}.tool_result: {problem}" for problem in _result_problems(block, names))
    if missing := [call for call in waiting if call not in leading]:
        yield _unanswered(index - 1, missing)


def _result_problems(result: Json, names: set[str]) -> Iterator[str]:
    content = blocks(result.get("content"))
    if "status" in result and "is_error" in result:
        yield "`status` and `is_error` cannot be used together"
    if result.get("status") == "running" and "wait" not in names:
        yield "`status` can be `running` only while the wait tool is provided"
    if result.get("is_error") and not result.get("content"):
        yield "content cannot be empty if `is_error` is true"
    if result.get("is_error") and any(block["type"] != "text" for block in content):
        yield "all content must be type `text` if `is_error` is true"
    for reference in blocks(content, "tool_reference"):
        if reference["tool_name"] not in names:
            yield f"Tool reference '{reference['tool_name']}' not found in available tools"


def _server_problems(merged: list[tuple[str, list[Json]]]) -> Iterator[str]:
    """A server's call may wait for a pause or for the client's results, but not past new words."""
    waiting: dict[str, str] = {}  # the name of each call, by its id
    for index, (role, content) in enumerate(merged):
        for position, block in enumerate(content):
            kind = block["type"]
            if kind in ("server_tool_use", "mcp_tool_use"):
                waiting[block["id"]] = block["name"]
            elif kind.endswith("_tool_result") and waiting.pop(block["tool_use_id"], None) is None:
                yield (
                    f"messages.{index}.content.{position}: unexpected `tool_use_id` found in "
                    f"`{kind}` blocks: {block['tool_use_id']}. Each `{kind}` block must have a "
                    "corresponding `server_tool_use` block before it."
                )
            elif role == "user" and kind != "tool_result" and waiting:
                call, name = waiting.popitem()
                yield (
                    f"messages.{index - 1}: `{name}` tool use with id `{call}` was found without "
                    f"a corresponding `{name}_tool_result` block"
                )
