"""The exercise of lesson 06."""

from typing import Any

from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.trials import as_result


async def _rain(answer: Any) -> str:
    for points in list[list[int | None]]([[10, 40, 75], [0, None, 20, None], []]):
        result = as_result(await run(f"for {points}", answer, list(points)))
        data = result.get("structuredContent")
        expect(isinstance(data, dict), 'Put a dict under "structuredContent", beside "content".')
        wanted = {
            "series": ("precipitation_probability", "It says what the numbers are."),
            "unit": ("%", "A number with no unit invites a guess."),
            "points": (points, "Keep each None: its place says which hour it is."),
            "missing": (points.count(None), "Count only None: 0 is a real reading."),
        }
        for key, (value, why) in wanted.items():
            found = result["structuredContent"].get(key)
            expect(found == value, f"For {points}, {key} is {found!r}, not {value!r}. {why}")
    return "Everything that Claude needs is in the part that reaches it."


EXERCISE = Exercise(
    _rain,
    [
        'Return a dict with two keys: "content" (a list, which may be empty) and '
        '"structuredContent".',
        "points.count(None) counts the gaps. A chance of 0 is not a gap.",
    ],
    """
    def rain_result(points):
        data = {"series": "precipitation_probability", "unit": "%", "points": points}
        data["missing"] = points.count(None)
        return {"content": [], "structuredContent": data}
    """,
)
