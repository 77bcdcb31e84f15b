"""The exercise of lesson 01."""

from typing import Any

from anthropic.types import ToolUseBlock

from rental_demo.base.wire import Json, text_of
from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.trials import (
    QUESTION,
    accepted,
)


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
        accepted(messages=[QUESTION, *turn])
        expect(
            bool(result.get("is_error")) == fails,
            f"For {what}, is_error should be {fails}. It tells the model whether the call worked.",
        )
        expect(
            wanted in text_of(result.get("content")),
            f"For {what}, the content should include {wanted!r}. The model sees nothing else.",
        )
    return "Every call gets a result that the API accepts, whatever the tool does."


EXERCISE = Exercise(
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
)
