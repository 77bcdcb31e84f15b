"""The exercise of lesson 06."""

from typing import Any

from mcp.types import CallToolResult
from pydantic import ValidationError

from rental_demo.base.language import tr, translatable
from rental_demo.exercises.checking import Exercise, Wrong, call, expect

TRIALS: list[list[int | None]] = [[40, 10, 75], [0, None, 20, None], [None, 5, 5], [None] * 3, []]


async def _rain(answer: Any) -> str:
    for points in TRIALS:
        result = _as_served(await call(answer, list(points)))
        expect(
            not result.is_error,
            tr("Leave out is_error. The call worked, and `missing` tells Claude about the gaps."),
        )
        data: Any = result.structured_content
        expect(isinstance(data, dict), tr('Put a dict under "structuredContent".'))
        wanted = {
            "series": ("precipitation_probability", tr("It says what the numbers are.")),
            "unit": ("%", tr("A number with no unit invites a guess.")),
            "points": (points, tr("Keep each value and each None: its place gives its hour.")),
            "missing": (points.count(None), tr("Count only None: 0 is a real reading.")),
        }
        for key, (value, why) in wanted.items():
            said = tr("{key} should be {value}. {why}", key=key, value=repr(value), why=why)
            expect(data.get(key) == value, said)
    return tr("Everything that Claude needs is in the part that reaches it.")


def _as_served(result: Any) -> CallToolResult:
    """Read a result just as the lesson's `serve` does."""
    try:
        return CallToolResult.model_validate(result)
    except ValidationError:
        raise Wrong(tr('A result is a dict with a list of blocks under "content".')) from None


EXERCISE = Exercise(
    _rain,
    [
        translatable(
            'Return a dict with "content" (a list, which may be empty) and "structuredContent".'
        ),
        translatable("points.count(None) counts the gaps. A chance of 0 is not a gap."),
    ],
    """
    def rain_result(points):
        data = {"series": "precipitation_probability", "unit": "%", "points": points}
        data["missing"] = points.count(None)
        return {"content": [], "structuredContent": data}
    """,
)
