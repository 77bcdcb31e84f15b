"""The weather stand-in honours a parameter or refuses it, and never passes over one."""

import pytest

from rental_demo.practice.weather import PARAMETERS, forecast

ASKED = {
    "latitude": "16.5",
    "longitude": "107.6",
    "current": "temperature_2m,wind_speed_10m",
    "hourly": "temperature_2m",
    "daily": "temperature_2m_max",
}
DATES = {"start_date": "2027-01-08", "end_date": "2027-01-10"}
OTHER_VALUES = DATES | {
    "latitude": "21",
    "longitude": "2",
    "current": "relative_humidity_2m",
    "hourly": "precipitation_probability",
    "daily": "wind_speed_10m_mean",
    "timezone": "auto",
    "timeformat": "unixtime",
    "temperature_unit": "fahrenheit",
    "wind_speed_unit": "ms",
    "forecast_hours": "3",
    "forecast_days": "2",
    "past_days": "1",
}


def ask(event="", **changes):
    status, body = forecast(ASKED | changes, event)
    assert status == 200, body
    return body


@pytest.mark.parametrize("name", PARAMETERS)
def test_each_parameter_changes_the_answer_and_refuses_nonsense(name):
    others = DATES if name in DATES else {}
    assert ask(**others | {name: OTHER_VALUES[name]}) != ask()
    assert forecast(ASKED | others | {name: "plenty"})[0] == 400


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"models": "gfs_seamless"}, "The practice service has no 'models'"),
        ({"current_weather": "true"}, "has no 'current_weather'. It has latitude, longitude, curr"),
        ({"daily": "temperature_2m"}, "It has temperature_2m_max"),
        ({"hourly": "temperature_2m_max"}, "has no 'temperature_2m_max'"),
        ({"forecast_days": "1.5"}, "whole number"),
        ({"forecast_hours": "3", "forecast_days": "17"}, "range of 0 to 16"),
        ({"start_date": "2027-01-08"}, "Both"),
        (DATES | {"forecast_days": "1"}, "mutually exclusive"),
        (DATES | {"end_date": "2027-01-07"}, "End-date"),
        (DATES | {"end_date": "2027-01-20"}, "from 2026-10-04 to 2027-01-19"),
    ],
)
def test_a_refusal_says_why(changes, reason):
    status, body = forecast(ASKED | changes)
    assert (status, body["error"]) == (400, True) and reason in body["reason"]


def test_a_day_sums_up_its_own_hours():
    body = ask(daily="temperature_2m_max,temperature_2m_min", timezone="auto", **DATES)
    hours, days = body["hourly"], body["daily"]
    assert days["time"] == ["2027-01-08", "2027-01-09", "2027-01-10"]
    assert (hours["time"][0], len(hours["time"])) == ("2027-01-08T00:00", 72)
    assert days["temperature_2m_max"][0] == max(hours["temperature_2m"][:24])
    assert days["temperature_2m_min"][0] == min(hours["temperature_2m"][:24])
    assert body["daily_units"]["temperature_2m_max"] == "°C"
    assert ask(past_days="1", forecast_days="1")["daily"]["time"] == ["2027-01-03", "2027-01-04"]
    assert ask("weather_null")["daily"]["temperature_2m_max"][1] is None


@pytest.mark.parametrize(
    ("unit", "label", "in_kmh"), [("ms", "m/s", 3.6), ("mph", "mp/h", 1.609), ("kn", "kn", 1.852)]
)
def test_wind_in_another_unit(unit, label, in_kmh):
    body, usual = ask(wind_speed_unit=unit), ask()["current"]["wind_speed_10m"]
    assert body["current_units"]["wind_speed_10m"] == label
    assert body["current"]["wind_speed_10m"] == pytest.approx(usual / in_kmh, abs=0.06)


def test_unix_time_is_the_same_in_every_zone():
    assert ask(timeformat="unixtime", timezone="auto")["current"]["time"] == 1_799_046_000
