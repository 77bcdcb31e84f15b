"""Exercises on the Messages API's loop. The practice API's own rules judge each request."""

from typing import Any

from anthropic.types import Message, ToolUseBlock
from pydantic_core import to_jsonable_python

from rental_demo.exercises.checking import Exercise, Wrong, expect, run
from rental_demo.gateway.cues import staged
from rental_demo.models import DEFAULT_MODEL, MODELS
from rental_demo.practice import api, rules
from rental_demo.wire import ApiError, Json, blocks_in, text_of

QUESTION = {"role": "user", "content": "Hello"}


def accepted(situation: str, **parts: Any) -> Json:
    """The request with these parts, if the API would take it."""
    request = {"model": DEFAULT_MODEL, "max_tokens": 100, "messages": [QUESTION]}
    request |= to_jsonable_python(parts, exclude_none=True)
    try:
        rules.check(request, {})
    except ApiError as error:
        raise Wrong(f"{situation}, the API would answer 400: {error}") from None
    return request


async def _safe_result(answer: Any) -> str:
    def count_cars(city: str) -> int:
        if city != "Huế":
            raise ValueError(f"No branch in {city}")
        return 12

    def crash() -> None:
        raise RuntimeError

    functions = {"greet": lambda name: f"Hello {name}", "count_cars": count_cars, "crash": crash}
    trials: list[tuple[str, str, Json, bool, str]] = [
        ("a tool that returns text", "greet", {"name": "Lan"}, False, "Hello Lan"),
        ("a tool that returns a number", "count_cars", {"city": "Huế"}, False, "12"),
        ("a tool that raises", "count_cars", {"city": "Oslo"}, True, "No branch in Oslo"),
        ("an exception with no message", "crash", {}, True, ""),
        ("a name that is not in functions", "fly", {}, True, "fly"),
    ]
    for number, (what, name, given, fails, wanted) in enumerate(trials):
        call = ToolUseBlock(type="tool_use", id=f"toolu_{number}", name=name, input=given)
        result = await run(f"for {what}, and that would end the loop", answer, call, functions)
        expect(isinstance(result, dict), f"Return a tool_result dict. It returned {result!r}.")
        turn = [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]
        accepted(f"For {what}", messages=[QUESTION, *turn])
        expect(
            bool(result.get("is_error")) == fails,
            f"For {what}, is_error should be {fails}. It tells the model whether the call worked.",
        )
        expect(
            wanted in text_of(result.get("content")),
            f"For {what}, the content should include {wanted!r}. The model sees nothing else.",
        )
    return "Every call gets a result that the API accepts, whatever the tool does."


async def _choice_for(answer: Any) -> str:
    tools = [{"name": name, "input_schema": {"type": "object"}} for name in ("xe_tim", "xe_dat")]
    for index, (model, facts) in enumerate(MODELS.items()):
        name = tools[index % 2]["name"]
        choice = await run(f"for {model}", answer, model, name)
        expect(isinstance(choice, dict), f"Return a tool_choice dict. It returned {choice!r}.")
        accepted(f"For {model}", model=model, tools=tools, tool_choice=choice)
        if facts.forcing:
            forced = (choice["type"], choice.get("name")) == ("tool", name)
            expect(forced, f"{model} accepts forcing, so force {name}. Nothing else makes it sure.")
        else:
            expect(choice["type"] == "auto", f"With {choice}, {model} could never call the tool.")
        expect(
            choice.get("disable_parallel_tool_use"),
            f"For {model}, the reply could still hold several calls. Limit it to one.",
        )
    return f"It gives an accepted tool_choice for all {len(MODELS)} models in the table."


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
        request = accepted("When it asked again", messages=messages)
        expect(
            [m["role"] for m in request["messages"]].count("user") == 1,
            "It added a user message. To resume, the history must end with the paused reply.",
        )
        expect(
            len(blocks_in(request["messages"], "server_tool_use")) == len(replies),
            "Send back every paused reply, once. Without it the server starts its work again.",
        )
        cue = "pause_turn" if len(replies) < pauses else "end_turn"
        replies.append(Message.model_validate(api.message(request, *staged(cue, request))))
        return replies[-1]

    last = await run(f"when the turn paused {pauses} times", answer, send, [dict(QUESTION)])
    expect(
        len(replies) == min(pauses + 1, 5),
        f"It stopped after {len(replies)} requests, while the turn was still unfinished.",
    )
    expect(last is replies[-1], "Return the last reply, so the caller can read its stop_reason.")


EXERCISES = {
    1: Exercise(
        _safe_result,
        [
            "Start from result_for in this lesson. Put the lookup and the call inside try.",
            'In the except part, return the same block with "is_error": True.',
            "content must be a string, and not empty for an error. Use str(value) and repr(error).",
        ],
        """
        def safe_result(call, functions):
            block = {"type": "tool_result", "tool_use_id": call.id}
            try:
                return block | {"content": str(functions[call.name](**call.input))}
            except Exception as error:
                return block | {"content": f"{call.name} failed: {error!r}", "is_error": True}
        """,
    ),
    10: Exercise(
        _choice_for,
        [
            "MODELS[model].forcing is True when a model accepts a forced choice.",
            "disable_parallel_tool_use goes inside the tool_choice dict, in both cases.",
        ],
        """
        def choice_for(model, name):
            one_call = {"disable_parallel_tool_use": True}
            if MODELS[model].forcing:
                return {"type": "tool", "name": name} | one_call
            return {"type": "auto"} | one_call
        """,
    ),
    11: Exercise(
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
    ),
}
