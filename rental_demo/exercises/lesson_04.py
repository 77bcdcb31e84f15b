"""The exercise of lesson 04."""

import json
from contextlib import suppress
from typing import Any

from rental_demo.base.text import fold
from rental_demo.base.wire import text_of, to_json
from rental_demo.exercises.checking import Exercise, expect
from rental_demo.exercises.trials import call_tool


async def _hours(tool: Any) -> str:
    hours = {"Đà Lạt": "07:00", "Huế": "08:00", "Hà Nội": "06:00"}
    for city, opens in hours.items():
        result = await call_tool(tool, {"city": city})
        worked = not result.get("is_error") and opens in text_of(result["content"])
        expect(worked, f"{city} has a branch, so give its hours as a normal result.")
    for city in ("Paris", "Oslo"):
        result = await call_tool(tool, {"city": city})
        text = text_of(result["content"])
        with suppress(ValueError):  # JSON may spell an accent as an escape
            text = to_json(json.loads(text))
        text = fold(text)
        expect(result.get("is_error"), f"For {city}, set is_error, or it reads as an answer.")
        expect(fold(city) in text, f"Name the value that failed ({city}): calls may be parallel.")
        expect(
            all(fold(known) in text for known in hours),
            "List the cities that do work, so that the model can try again or tell the customer.",
        )
    return "Your error says what failed and what would work."


EXERCISE = Exercise(
    _hours,
    [
        "Test `city not in HOURS` before you look the city up.",
        "Return text_result(..., is_error=True). ', '.join(HOURS) lists the cities.",
    ],
    """
    @tool("opening_hours", "Give the opening hours of a branch.", {"city": str})
    async def opening_hours(args):
        city = args["city"]
        if city not in HOURS:
            known = ", ".join(HOURS)
            return text_result(f"No branch in {city}. Valid values: {known}.", is_error=True)
        return text_result(HOURS[city])
    """,
)
