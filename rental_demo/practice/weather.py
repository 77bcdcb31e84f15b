"""A weather service with Open-Meteo's requests, replies and errors. Its numbers are made up."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from statistics import mean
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
# The choices of each parameter. The first is the default.
TEMPERATURES = {"celsius": ("°C", 1, 0), "fahrenheit": ("°F", 9 / 5, 32)}  # unit, factor, offset
SPEEDS = {
    "kmh": ("km/h", 1, 0),
    "ms": ("m/s", 1 / 3.6, 0),
    "mph": ("mp/h", 1 / 1.609344, 0),
    "kn": ("kn", 1 / 1.852, 0),
}
TIME_FORMATS = ("iso8601", "unixtime")
SUMMARIES: dict[str, Callable[[list[float]], float]] = {"max": max, "min": min, "mean": mean}
DAILY = [f"{name}_{summary}" for name in VARIABLES for summary in SUMMARIES]
PARAMETERS = (
    "latitude", "longitude", "current", "hourly", "daily", "timezone", "timeformat",
    "temperature_unit", "wind_speed_unit", "forecast_hours", "forecast_days",
    "past_days", "start_date", "end_date",
)  # fmt: skip
MOST_DAYS, MOST_PAST_DAYS = 16, 92


def forecast(query: Mapping[str, str], event: str = "") -> tuple[int, Json]:
    """The status and body for `GET /v1/forecast`. `event` is a weather cue."""
    try:
        return 200, _forecast(query, event)
    except ValueError as error:
        return 400, {"error": True, "reason": str(error)}


def _forecast(query: Mapping[str, str], event: str) -> Json:
    _offered(query, PARAMETERS)  # to pass over one would give a wrong answer that looks right
    latitude = _number(query, "latitude", -90, 90, "°")
    longitude = _number(query, "longitude", -180, 180, "°")
    now = NOW.astimezone(_zone(query.get("timezone", "GMT"), latitude, longitude))
    clock = _choice(query, "timeformat", TIME_FORMATS)
    units = {name: (unit, 1.0, 0) for name, (unit, _) in VARIABLES.items()} | {
        "temperature_2m": TEMPERATURES[_choice(query, "temperature_unit", TEMPERATURES)],
        "wind_speed_10m": SPEEDS[_choice(query, "wind_speed_unit", SPEEDS)],
    }
    days = _days(query, now.replace(hour=0, minute=0))
    hours = [hour for day in days for hour in _hours(day, 24)]
    if "forecast_hours" in query:
        hours = _hours(now.replace(minute=0), _whole(query, "forecast_hours", 0, 24 * MOST_DAYS))

    def value(name: str, time: datetime) -> float:
        if name in DAILY:
            name, _, summary = name.rpartition("_")
            number = SUMMARIES[summary]([value(name, hour) for hour in _hours(time, 24)])
        elif (event, name) == ("weather_calm", "wind_speed_10m"):
            number = 0.0
        else:
            sun_hour = time.astimezone(UTC).hour + longitude / 15
            number = VARIABLES[name][1](latitude, math.cos((sun_hour - 15.5) * math.pi / 12))
            number = number * units[name][1] + units[name][2]
        return round(number) if units[name][0] == "%" else round(number, 1)

    def stamp(time: datetime, form: str = "%Y-%m-%dT%H:%M") -> str | int:
        return int(time.timestamp()) if clock == "unixtime" else time.strftime(form)

    body: Json = {
        "latitude": latitude,
        "longitude": longitude,
        "generationtime_ms": 0.1,
        "utc_offset_seconds": int((now.utcoffset() or timedelta()).total_seconds()),
        "timezone": str(now.tzinfo),
        "timezone_abbreviation": now.tzname(),
        "elevation": 0.0,
    }
    unit = {name: units[name][0] for name in VARIABLES}
    unit |= {name: unit[name.rpartition("_")[0]] for name in DAILY}
    nulls = event == "weather_null"
    if names := _offered(query.get("current", "").split(","), VARIABLES):
        body["current_units"] = {"time": clock, "interval": "seconds"}
        body["current_units"] |= {name: unit[name] for name in names}
        body["current"] = {"time": stamp(now), "interval": 900}
        body["current"] |= {name: None if nulls else value(name, now) for name in names}
    series = [("hourly", VARIABLES, hours, "%Y-%m-%dT%H:%M"), ("daily", DAILY, days, "%Y-%m-%d")]
    for key, known, times, form in series:
        if names := _offered(query.get(key, "").split(","), known):
            body[f"{key}_units"] = {"time": clock} | {name: unit[name] for name in names}
            body[key] = {"time": [stamp(time, form) for time in times]} | {
                name: [None if nulls and i % 2 else value(name, t) for i, t in enumerate(times)]
                for name in names
            }
    return body


def _offered(names: Iterable[str], known: Collection[str]) -> list[str]:
    for name in (asked := [name for name in names if name]):
        if name not in known:
            raise ValueError(f"The practice service has no {name!r}. It has {', '.join(known)}.")
    return asked


def _hours(first: datetime, count: int) -> list[datetime]:
    return [first + timedelta(hours=hour) for hour in range(count)]


def _days(query: Mapping[str, str], today: datetime) -> list[datetime]:
    """The midnight that begins each day asked for."""
    first = -_whole(query, "past_days", 0, MOST_PAST_DAYS)
    last = _whole(query, "forecast_days", 7, MOST_DAYS) - 1
    if query.keys() & {"start_date", "end_date"}:
        spans = ("past_days", "forecast_days", "forecast_hours")
        for name in (span for span in spans if query.get(span, "0") != "0"):
            both = "'start_date' and 'end_date'"
            raise ValueError(f"Parameter '{name}' is mutually exclusive with {both}")
        first, last = (_days_ahead(query, name, today) for name in ("start_date", "end_date"))
        if last < first:
            raise ValueError("End-date must be larger or equals than start-date")
    return [today + timedelta(days=ahead) for ahead in range(first, last + 1)]


def _days_ahead(query: Mapping[str, str], name: str, today: datetime) -> int:
    try:
        ahead = (datetime.strptime(query[name], "%Y-%m-%d").date() - today.date()).days
    except (KeyError, ValueError):
        raise ValueError("Both 'start_date' and 'end_date' must be set, as YYYY-MM-DD") from None
    if not -MOST_PAST_DAYS <= ahead < MOST_DAYS:
        low, high = (today.date() + timedelta(days=n) for n in (-MOST_PAST_DAYS, MOST_DAYS - 1))
        raise ValueError(f"Parameter '{name}' is out of allowed range from {low} to {high}")
    return ahead


def _choice(query: Mapping[str, str], name: str, choices: Collection[str]) -> str:
    if (chosen := query.get(name, next(iter(choices)))) not in choices:
        raise ValueError(f"{name} must be {' or '.join(choices)}. Given: {chosen}.")
    return chosen


def _whole(query: Mapping[str, str], name: str, default: int, high: int) -> int:
    if name not in query:
        return default
    if not (number := _number(query, name, 0, high)).is_integer():
        raise ValueError(f"Parameter '{name}' must be a whole number.")
    return int(number)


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
