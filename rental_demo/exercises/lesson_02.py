"""The exercise of lesson 02."""

import re
from typing import Any

import httpx

from rental_demo.base.wire import text_of
from rental_demo.exercises.checking import Exercise, expect
from rental_demo.exercises.trials import call_tool, try_schema
from rental_demo.lab import current
from rental_demo.scoring.definitions import definitions


async def _wind(tool: Any) -> str:
    lab = current()
    for place in ({"latitude": 16.05, "longitude": 108.2}, {"latitude": 59.9, "longitude": 10.7}):
        text = text_of((await call_tool(tool, place))["content"])
        try_schema(definitions([tool])[0]["input_schema"], [place], [({}, "a call with no place")])
        async with httpx.AsyncClient() as http:
            reply = await http.get(lab.weather_url, params=place | {"current": "wind_speed_10m"})
        speed = reply.raise_for_status().json()["current"]["wind_speed_10m"]
        expect(
            any(abs(float(n) - speed) <= 0.5 for n in re.findall(r"\d+(?:\.\d+)?", text)),
            f"For {place} the wind is {speed} km/h, but your tool said {text!r}.",
        )
        expect(
            re.search(r"(?i)km|kph|kilomet", text),
            f"{text!r} must say km/h. With no unit, or another one, the model is misled.",
        )
    expect("wind" in tool.description.lower(), "The description must say that this is about wind.")
    refused = await call_tool(tool, {"latitude": 522.0, "longitude": 0.0})
    expect(refused.get("is_error"), "For latitude 522 the service gives an error. Set is_error.")
    with lab.staged_weather("weather_calm"):
        calm = await call_tool(tool, place)
    with lab.staged_weather("weather_null"):
        missing = await call_tool(tool, place)
    expect(
        not calm.get("is_error") and "0" in text_of(calm["content"]),
        "On a calm day the speed is 0, which is a real reading. Test with `is None`.",
    )
    expect(
        missing.get("is_error")
        or not re.search(r"None|(?<![\d.])0\b", text_of(missing["content"])),
        "When the speed is null, say that there is no reading. The model may repeat None or 0.",
    )
    return "It reports the wind with its unit, and survives an error body and a null."


EXERCISE = Exercise(
    _wind,
    [
        "Copy the last get_temperature. Ask forecast() for current='wind_speed_10m'.",
        "An error body has 'error' and 'reason', but no 'current'. Test for that first.",
        "The speed may be None. Test with `is None`, because 0 is a real reading.",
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
