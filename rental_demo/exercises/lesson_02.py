"""The exercise of lesson 02."""

import re
from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json, text_of
from rental_demo.exercises.checking import Exercise, expect, trial
from rental_demo.exercises.trials import call_tool, try_schema
from rental_demo.lab import current
from rental_demo.practice import weather
from rental_demo.tools import definitions

DA_NANG = {"latitude": 16.05, "longitude": 108.2}
OSLO = {"latitude": 59.9, "longitude": 10.7}
UNIT = re.compile(r"(?i)(km|kilomet\w+) ?(/|per|an|p)? ?(h|giờ)|kph")


async def _wind(tool: Any) -> str:
    for place, event in ((DA_NANG, ""), (OSLO, "weather_calm")):
        await _try_reading(tool, place, event)

    refused = await _ask(tool, {"latitude": 522.0, "longitude": 0.0})
    expect(
        refused.get("is_error"), tr("For latitude 522 the service gives an error. Set is_error.")
    )
    expect(
        re.search(r"90|522", text_of(refused["content"])),
        tr("Pass on the service's reason, so that the model can correct its call."),
    )
    missing = await _ask(tool, OSLO, "weather_null")
    text = text_of(missing["content"])
    expect(
        text and (missing.get("is_error") or not re.search(r"None|null|(?<![\d.])0\b", text)),
        tr("This time the speed was null. Say that there is no reading, and give no value."),
    )

    no_place = tr("The schema must require the place.")
    try_schema(definitions([tool])[0]["input_schema"], [OSLO], [({}, no_place)])
    trial("description", repr(tool.description))
    expect(re.search("(?i)wind|gió", tool.description), tr("The description must mention wind."))
    return tr("It reports the wind with its unit, and survives an error body and a null.")


async def _ask(tool: Any, place: Json, event: str = "") -> Json:
    with current().staged_weather(event):  # real weather may change, fail, or need the network
        return await call_tool(tool, place)


async def _try_reading(tool: Any, place: Json, event: str) -> None:
    query = {name: str(value) for name, value in place.items()} | {"current": "wind_speed_10m"}
    speed = weather.forecast(query, event)[1]["current"]["wind_speed_10m"]
    result = await _ask(tool, place, event)
    text = text_of(result["content"])
    numbers = [float(n.replace(",", ".")) for n in re.findall(r"\d+(?:[.,]\d+)?", text)]
    reported = not result.get("is_error") and any(abs(n - speed) <= 0.5 for n in numbers)
    expect(
        reported or speed,
        tr("On a calm day the speed is 0, which is a real reading. Test with `is None`."),
    )
    expect(
        reported, tr("Here the wind is {speed} km/h. Give that as a normal result.", speed=speed)
    )
    expect(UNIT.search(text), tr("Say km/h. With no unit, or another one, the model is misled."))


EXERCISE = Exercise(
    _wind,
    [
        translatable("Copy the last get_temperature. Ask forecast() for current='wind_speed_10m'."),
        translatable(
            "An error body has 'error' and 'reason', but no 'current'. Test for that first."
        ),
        translatable("The speed may be None. Test with `is None`, because 0 is a real reading."),
    ],
    """
    @tool("get_wind_speed", "Get the current wind speed at a location.", PLACE)
    async def get_wind_speed(args):
        data = await forecast(args, current="wind_speed_10m")
        if data.get("error"):
            return text_result(data["reason"], is_error=True)
        speed = data["current"]["wind_speed_10m"]
        if speed is None:
            return text_result("There is no wind reading for this place.", is_error=True)
        return text_result(f"The wind speed is {speed} km/h.")
    """,
)
