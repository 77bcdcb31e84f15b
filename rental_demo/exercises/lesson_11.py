"""The exercise of lesson 11."""

from typing import Any

from anthropic.types import Message

from rental_demo.base.wire import blocks_in
from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.trials import (
    QUESTION,
    accepted,
)
from rental_demo.gateway.cues import Cue, staged
from rental_demo.practice import api


async def _finish_turn(answer: Any) -> str:
    for pauses in (0, 1, 3, 1000):
        await _try_pauses(answer, pauses)
    return "It resumes a paused turn, adds nothing of its own, and knows when to give up."


async def _try_pauses(answer: Any, pauses: int) -> None:
    replies: list[Message] = []

    def send(messages: Any) -> Message:
        expect(
            len(replies) < 5, "It sent more than 5 requests. Each one costs money, so stop at 5."
        )
        expect(len(replies) <= pauses, "It asked again after the turn had ended.")
        request = accepted(messages=messages)
        expect(
            [m["role"] for m in request["messages"]].count("user") == 1,
            "It added a user message. To resume, the history must end with the paused reply.",
        )
        expect(
            len(blocks_in(request["messages"], "server_tool_use")) == len(replies),
            "Send back every paused reply, once. Without it the server starts its work again.",
        )
        cue = "pause_turn" if len(replies) < pauses else "end_turn"
        replies.append(Message.model_validate(api.message(request, *staged(Cue(cue), request))))
        return replies[-1]

    last = await run(f"when the turn paused {pauses} times", answer, send, [dict(QUESTION)])
    expect(
        len(replies) == min(pauses + 1, 5),
        f"It stopped after {len(replies)} requests, while the turn was still unfinished.",
    )
    expect(last is replies[-1], "Return the last reply, so the caller can read its stop_reason.")


EXERCISE = Exercise(
    _finish_turn,
    [
        "Use `for _ in range(5)`, and leave the loop when stop_reason is not pause_turn.",
        "After a pause, append reply.to_param() to messages, and nothing else.",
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
