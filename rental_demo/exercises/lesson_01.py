"""The exercise of lesson 01."""

from typing import Any

from anthropic.types import ToolUseBlock

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json, text_of
from rental_demo.exercises.checking import Exercise, call, expect
from rental_demo.exercises.trials import QUESTION, accepted

# The tool, its arguments, whether the call fails, and words that the model must get to read.
TRIALS: list[tuple[str, Json, bool, str]] = [
    ("greet", {"name": "Lan"}, False, "Hello Lan"),
    ("count_cars", {"city": "Huế"}, False, "12"),
    ("count_cars", {"city": "Vinh"}, False, "0"),
    ("refuse", {"city": "Oslo"}, True, "No branch in Oslo"),
    ("count_cars", {"city": "Paris"}, True, "Paris"),  # a KeyError, though the name is known
    ("count_cars", {"town": "Huế"}, True, "town"),
    ("crash", {}, True, ""),
    ("fly", {}, True, "fly"),
]


async def _safe_result(answer: Any) -> str:
    greeted = []

    def greet(name: str) -> str:
        greeted.append(name)
        return f"Hello {name}"

    def count_cars(city: str) -> int:
        return {"Huế": 12, "Vinh": 0}[city]

    def refuse(city: str) -> None:
        raise ValueError(f"No branch in {city}")

    def crash() -> None:
        raise RuntimeError

    functions = {function.__name__: function for function in (greet, count_cars, refuse, crash)}
    for number, (name, given, fails, wanted) in enumerate(TRIALS):
        block = ToolUseBlock(type="tool_use", id=f"toolu_{number}", name=name, input=given)
        shown = f"call(name={name!r}, input={given}), functions({', '.join(functions)})"
        result = await call(answer, block, functions, shown=shown)
        expect(isinstance(result, dict), tr("Return a tool_result block, as a dict."))
        turn = [{"role": "assistant", "content": [block]}, {"role": "user", "content": [result]}]
        accepted(messages=[QUESTION, *turn])
        expect(
            bool(result.get("is_error")) == fails,
            tr(
                "is_error should be {flag}. It tells the model whether the call failed.", flag=fails
            ),
        )
        expect(
            wanted in text_of(result.get("content")),
            tr(
                "The content should include {words}. The model sees nothing else.",
                words=repr(wanted),
            ),
        )
        expect(len(greeted) == 1, tr("Run the function exactly once. It might book a car."))
    return tr("Every call gets a result that the API accepts, whatever the tool does.")


EXERCISE = Exercise(
    _safe_result,
    [
        translatable("Put the lookup and the call inside try: functions[call.name](**call.input)."),
        translatable('In the except part, return the same block with "is_error": True.'),
        translatable(
            "content must be a string, and not empty for an error. Use str(value) and repr(error)."
        ),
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
