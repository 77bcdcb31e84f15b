"""A weather service with Open-Meteo's requests, replies and errors. Its numbers are made up."""

import math
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from rental_demo.base.wire import Json
from rental_demo.practice.places import PLACES

NOW = datetime(2027, 1, 4, 7, tzinfo=UTC)  # 14:00 in Vietnam, on the rental world's "today"

# name: (unit, value from the latitude and the "heat of the day", which runs from -1 to 1)
VARIABLES: dict[str, tuple[str, Callable[[float, float], float]]] = {
    "temperature_2m": ("°C", lambda lat, heat: round(27 - abs(lat + 10) ** 2 / 160 + 4 * heat, 1)),
    "precipitation_probability": (
        "%",
        lambda lat, heat: round(max(0, heat) ** 3 * (60 + lat % 30)),
    ),
    "relative_humidity_2m": ("%", lambda lat, heat: round(70 + lat % 10 - 15 * heat)),
    "wind_speed_10m": ("km/h", lambda lat, heat: round(8 + lat % 7 + 4 * heat, 1)),
}


def forecast(query: Mapping[str, str], event: str = "") -> tuple[int, Json]:
    """The status and body for `GET /v1/forecast`. `event` is a weather cue."""
    try:
        return 200, _forecast(query, event)
    except ValueError as error:
        return 400, {"error": True, "reason": str(error)}


def _forecast(query: Mapping[str, str], event: str) -> Json:
    nulls = event == "weather_null"
    latitude = _number(query, "latitude", -90, 90, "°")
    longitude = _number(query, "longitude", -180, 180, "°")
    now = NOW.astimezone(_zone(query.get("timezone", "GMT"), latitude, longitude))
    if (scale := query.get("temperature_unit", "celsius")) not in ("celsius", "fahrenheit"):
        raise ValueError(f"temperature_unit must be celsius or fahrenheit. Given: {scale}.")
    if "forecast_hours" in query:
        first, hours = now.replace(minute=0), _number(query, "forecast_hours", 0, 384)
    else:
        days = _number({"forecast_days": "7", **query}, "forecast_days", 0, 16)
        first, hours = now.replace(hour=0, minute=0), 24 * days
    times = [first + timedelta(hours=hour) for hour in range(int(hours))]

    def value(name: str, time: datetime) -> float:
        if (event, name) == ("weather_calm", "wind_speed_10m"):
            return 0.0
        sun_hour = time.astimezone(UTC).hour + longitude / 15
        number = VARIABLES[name][1](latitude, math.cos((sun_hour - 15.5) * math.pi / 12))
        return round(number * 9 / 5 + 32, 1) if unit(name) == "°F" else number

    def unit(name: str) -> str:
        if name not in VARIABLES:
            raise ValueError(
                f"The practice service has no {name!r}. It has {', '.join(VARIABLES)}."
            )
        return VARIABLES[name][0].replace("°C", "°F" if scale == "fahrenheit" else "°C")

    body: Json = {
        "latitude": latitude,
        "longitude": longitude,
        "generationtime_ms": 0.1,
        "utc_offset_seconds": int((now.utcoffset() or timedelta()).total_seconds()),
        "timezone": str(now.tzinfo),
        "timezone_abbreviation": now.tzname(),
        "elevation": 0.0,
    }
    if names := [name for name in query.get("current", "").split(",") if name]:
        body["current_units"] = {"time": "iso8601", "interval": "seconds"}
        body["current_units"] |= {name: unit(name) for name in names}
        body["current"] = {"time": f"{now:%Y-%m-%dT%H:%M}", "interval": 900}
        body["current"] |= {name: None if nulls else value(name, now) for name in names}
    if names := [name for name in query.get("hourly", "").split(",") if name]:
        body["hourly_units"] = {"time": "iso8601"} | {name: unit(name) for name in names}
        body["hourly"] = {"time": [f"{time:%Y-%m-%dT%H:%M}" for time in times]} | {
            name: [None if nulls and i % 2 else value(name, t) for i, t in enumerate(times)]
            for name in names
        }
    return body


def _number(query: Mapping[str, str], name: str, low: int, high: int, sign: str = "") -> float:
    try:
        number = float(query[name])
    except (KeyError, ValueError):
        raise ValueError(f"Parameter '{name}' must be a number.") from None
    if not low <= number <= high:
        label = name.capitalize()
        raise ValueError(f"{label} must be in range of {low} to {high}{sign}. Given: {number}.")
    return number


def _zone(name: str, latitude: float, longitude: float) -> tzinfo:
    if name == "auto":
        distance, name = min(
            (math.dist((latitude, longitude), (p.latitude, p.longitude)), p.timezone)
            for p in PLACES
        )
        if distance > 5:
            return timezone(timedelta(hours=round(longitude / 15)))
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("Invalid timezone") from None
