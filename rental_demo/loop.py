"""The tool loop from lesson 01, finished: every stop reason, a cap on turns, and no crashes."""

from collections.abc import Callable, Iterable
from typing import Any

from anthropic import Anthropic, AsyncAnthropic
from anthropic.types import Message

from rental_demo.approval import Gate
from rental_demo.base.language import tr
from rental_demo.base.wire import Json
from rental_demo.tools import AnyTool, Result, failure, runnable, unknown

MOST_TOKENS = 16_000  # the client refuses much more than this without streaming
INTERRUPTED = Result("The run was interrupted. Do not assume that this worked.", is_error=True)


class LoopError(Exception):
    """The model did not reach an answer."""


async def run_loop(
    client: AsyncAnthropic,
    messages: list[Json],
    tools: Iterable[AnyTool],
    *,
    gate: Gate | None = None,
    max_turns: int = 10,
    on_message: Callable[[Json], None] = lambda message: None,
    **request: Any,
) -> str:
    """Go on until the model answers, adding each turn to `messages`. Return the answer.

    `request` goes to `messages.create`: model, system and so on. With no gate, every call runs.
    """
    if isinstance(client, Anthropic):
        raise TypeError(tr("run_loop needs an AsyncAnthropic() client, not Anthropic()."))
    named = runnable(tools)
    if gate:
        gate.expect(named.values())
    request = {"max_tokens": 2000, "tools": [t.definition for t in named.values()], **request}
    request["messages"] = messages
    worked: list[str] = []

    async def run(call: Json) -> Result:
        if call["name"] not in named:
            return failure(call["name"], unknown(call["name"], named))
        if gate:
            return await gate.run(call["name"], call["input"], call["id"])
        return await named[call["name"]].run(call["input"])

    for _ in range(max_turns):
        reply: Message = await client.messages.create(**request)
        if reply.stop_reason == "max_tokens" and request["max_tokens"] < MOST_TOKENS:
            request["max_tokens"] = min(request["max_tokens"] * 2, MOST_TOKENS)
            continue  # the last call may be half written, so run nothing and ask again
        if reply.stop_reason not in ("tool_use", "pause_turn", "end_turn", "stop_sequence"):
            problem = tr("The model stopped with {reason}.", reason=repr(reply.stop_reason))
            raise LoopError(problem + _not_undone(worked))

        # A reply may be empty, and the API would refuse to get empty text back.
        said = [b for b in reply.content or [] if b.type != "text" or (b.text or "").strip()]
        content: list[Json] = [block.to_dict() for block in said]
        if content:
            messages.append({"role": "assistant", "content": content})
            on_message(messages[-1])

        if calls := [block for block in content if block["type"] == "tool_use"]:
            # Every call has a result from the start, so an interrupted history is still valid.
            results = [INTERRUPTED.block(call["id"]) for call in calls]
            messages.append({"role": "user", "content": results})
            for index, call in enumerate(calls):
                result = await run(call)
                results[index] = result.block(call["id"])
                if not result.is_error:
                    worked.append(call["name"])
                on_message({"role": "user", "content": [results[index]]})
        elif reply.stop_reason != "pause_turn":
            return "".join(block.text for block in said if block.type == "text")

    problem = tr("No answer after {n} turns. Raise max_turns if the task needs more.", n=max_turns)
    raise LoopError(problem + _not_undone(worked))


def _not_undone(worked: list[str]) -> str:
    names = ", ".join(dict.fromkeys(worked))
    return " " + tr("These tools had already run: {names}.", names=names) if names else ""
