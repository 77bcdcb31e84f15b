"""The exercise of lesson 04."""

import json
from contextlib import suppress
from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.base.text import fold
from rental_demo.base.wire import text_of, to_json
from rental_demo.exercises.checking import Exercise, expect
from rental_demo.exercises.trials import call_tool

HOURS = {"Đà Lạt": {"07:00", "21:00"}, "Huế": {"08:00", "18:00"}, "Hà Nội": {"06:00", "22:00"}}


async def _hours(tool: Any) -> str:
    for city, own in HOURS.items():
        result = await call_tool(tool, {"city": city})
        text = text_of(result["content"])
        given = {time for times in HOURS.values() for time in times if time in text}
        expect(
            given >= own and not result.get("is_error"),
            tr("{city} has a branch, so give its hours as a normal result.", city=city),
        )
        expect(
            given == own,
            tr("Give only the hours of {city}, or the model may pick wrong ones.", city=city),
        )
    for city, other in (("Paris", "Oslo"), ("Oslo", "Paris")):
        result = await call_tool(tool, {"city": city})
        text = text_of(result["content"])
        with suppress(ValueError):  # JSON may spell an accent as an escape
            text = to_json(json.loads(text))
        text = fold(text)
        expect(result.get("is_error"), tr("Set is_error, or this reads as an answer."))
        expect(
            fold(city) in text and fold(other) not in text,
            tr("Name the city that failed. The model may have made several calls at once."),
        )
        expect(
            all(fold(known) in text for known in HOURS),
            tr("List the cities that work, so that the model can try again or tell the customer."),
        )
    return tr("Your error says what failed and what would work.")


EXERCISE = Exercise(
    _hours,
    [
        translatable("Test `city not in HOURS` before you look the city up."),
        translatable("Return text_result(..., is_error=True). ', '.join(HOURS) lists the cities."),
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
