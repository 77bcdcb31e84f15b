"""The tool loop from lesson 01, finished: every stop reason, a cap on turns, and no crashes."""

from collections.abc import Callable, Sequence
from typing import Any

from anthropic import AsyncAnthropic
from anthropic.types import Message

from rental_demo.approval import Gate
from rental_demo.base.wire import Json
from rental_demo.tools import Result, Tool, by_name, failure, unknown

MOST_TOKENS = 16_000  # the client refuses much more than this without streaming


class LoopError(Exception):
    """The model did not reach an answer."""


async def run_loop(
    client: AsyncAnthropic,
    messages: list[Json],
    tools: Sequence[Tool],
    *,
    gate: Gate | None = None,
    max_turns: int = 10,
    on_message: Callable[[Json], None] = lambda message: None,
    **request: Any,
) -> str:
    """Go on until the model answers, adding each turn to `messages`. Return the answer.

    `request` goes to `messages.create`: model, system and so on. With no gate, every call runs.
    """
    named = by_name(tools)
    request = {"max_tokens": 2000, "tools": [tool.definition for tool in tools], **request}
    request["messages"] = messages

    async def run(call: Json) -> Result:
        if gate:
            return await gate.run(call["name"], call["input"], call["id"])
        if call["name"] not in named:
            return failure(call["name"], unknown(call["name"], named))
        return await named[call["name"]].run(call["input"])

    for _ in range(max_turns):
        reply: Message = await client.messages.create(**request)
        if reply.stop_reason == "max_tokens" and request["max_tokens"] < MOST_TOKENS:
            request["max_tokens"] = min(request["max_tokens"] * 2, MOST_TOKENS)
            continue  # the last call may be half written, so run nothing and ask again
        if reply.stop_reason not in ("tool_use", "pause_turn", "end_turn", "stop_sequence"):
            raise LoopError(f"The model stopped with {reply.stop_reason!r}, so nothing was run.")

        content: list[Json] = [block.to_dict() for block in reply.content]
        if content:
            messages.append({"role": "assistant", "content": content})
            on_message(messages[-1])
        if reply.stop_reason in ("end_turn", "stop_sequence"):
            return "".join(block.text for block in reply.content if block.type == "text")

        if calls := [block for block in content if block["type"] == "tool_use"]:
            # Every call has a result from the start, so an interrupted history is still valid.
            interrupted = Result("The run was interrupted. Do not assume that this worked.", True)
            results = [_result_block(call, interrupted) for call in calls]
            messages.append({"role": "user", "content": results})
            for index, call in enumerate(calls):
                results[index] = _result_block(call, await run(call))
                on_message({"role": "user", "content": [results[index]]})
    raise LoopError(f"No answer after {max_turns} turns. Raise max_turns if the task needs more.")


def _result_block(call: Json, result: Result) -> Json:
    block: Json = {"type": "tool_result", "tool_use_id": call["id"], "content": result.text}
    return block | {"is_error": True} if result.is_error else block
