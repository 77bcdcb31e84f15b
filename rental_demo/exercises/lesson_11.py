"""The exercise of lesson 11."""

from typing import Any

from anthropic.types import Message
from pydantic_core import to_jsonable_python

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import blocks, blocks_in
from rental_demo.exercises.checking import Exercise, call, expect, trial
from rental_demo.exercises.trials import QUESTION, accepted
from rental_demo.gateway.cues import Cue, staged
from rental_demo.practice import api

MOST_REQUESTS = 5
PAUSE = "pause_turn"
# The stop reason of each reply in turn.
TRIALS = [
    ["end_turn"],
    [PAUSE, "end_turn"],
    [PAUSE, PAUSE, PAUSE, "end_turn"],
    [PAUSE, "tool_use"],
    [PAUSE, "refusal"],
    ["max_tokens"],
    [PAUSE] * (MOST_REQUESTS + 1),
]


async def _finish_turn(answer: Any) -> str:
    for stops in TRIALS:
        await _try_stops(answer, stops)
    return tr("It resumes a paused turn, adds nothing of its own, and knows when to give up.")


async def _try_stops(answer: Any, stops: list[str]) -> None:
    replies: list[Message] = []
    given = tr("The replies stop with: {reasons}", reasons=", ".join(stops))

    def send(messages: Any) -> Message:
        trial(given, tr("Request {number}: {messages}", number=len(replies) + 1, messages=messages))
        expect(
            len(replies) < MOST_REQUESTS,
            tr("It sent more than 5 requests. Each one costs money, so stop at 5."),
        )
        expect(len(replies) < len(stops), tr("It asked again, though the turn was not paused."))
        expect(
            [m for m in blocks(to_jsonable_python(messages)) if m.get("role") == "user"]
            == [QUESTION],
            tr("Keep the question, and add no user message. The paused reply must come last."),
        )
        request = accepted(messages=messages)
        sent = [block["id"] for block in blocks_in(request["messages"], "server_tool_use")]
        paused = [f"srvtoolu_{number}" for number in range(len(replies))]
        expect(
            sent in (paused, paused[-1:]),  # Anthropic's own example keeps only the latest
            tr("Send back each paused reply, once. Without it the server starts its work again."),
        )
        stop = stops[len(replies)]
        cue = Cue(calls=[("xe_tim", {})]) if stop == "tool_use" else Cue(stop)
        content, _ = staged(cue, request)
        for search in blocks(content, "server_tool_use"):
            search["id"] = f"srvtoolu_{len(replies)}"
        replies.append(Message.model_validate(api.message(request, content, stop)))
        return replies[-1]

    last = await call(answer, send, [dict(QUESTION)], shown="send, messages")
    trial(given, tr("After request {number}: {value}", number=len(replies), value=repr(last)))
    expect(
        len(replies) == min(len(stops), MOST_REQUESTS),
        tr("It stopped too soon, while the turn was still unfinished."),
    )
    expect(last == replies[-1], tr("Return the last reply, so the caller can read stop_reason."))


EXERCISE = Exercise(
    _finish_turn,
    [
        translatable(
            "Use `for _ in range(5)`, and leave the loop when stop_reason is not pause_turn."
        ),
        translatable("After a pause, append reply.to_param() to messages, and nothing else."),
    ],
    """
    def finish_turn(send, messages):
        for _ in range(5):
            reply = send(messages)
            if reply.stop_reason != "pause_turn":
                break
            messages.append(reply.to_param())
        return reply
    """,
)
