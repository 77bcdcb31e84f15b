"""Exercise 2 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

import rental_demo
from rental_demo.exercises import exercise

answers = Answers(2, constants=["CERTIFICATES", "PLACE", "lab"])


def test_the_solution_passes(lab):
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('data.get("error")', "False", "KeyError"),
        ("speed is None", "False", "null"),
        (" km/h", "", "Say km/h"),
        ("km/h", "mph", "Say km/h"),
        ("speed is None", "not speed", "calm day"),
        ("{speed} km/h", "5 km/h", "the wind is"),
        ('data["reason"]', '"It failed."', "service's reason"),
        ("km/h", "km", "Say km/h"),
        ("{speed} km/h", "{speed or 10} km/h", "calm day"),
        (
            '"There is no wind reading for this place.", is_error=True',
            '"The speed is null."',
            "was null",
        ),
        ('km/h.")', 'km/h.", is_error=True)', "normal result"),
    ],
)
def test_mistakes_fail(lab, old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("km/h", "kilometres per hour"),
        ("{speed} km/h", "{speed:.0f}kph"),
        ("km/h", "km/giờ"),
        ('place.", is_error=True', 'place."'),
    ],
)
def test_other_right_answers_pass(lab, old, new):
    answers.passes(old, new)


def test_the_check_uses_made_up_weather_in_live_mode(upstream, monkeypatch):
    monkeypatch.setenv("RENTAL_DEMO_WEATHER_URL", f"{upstream.url}/no-weather-here")
    lab = rental_demo.start("live")
    source = exercise(2).source
    assert Answers(2, constants=["CERTIFICATES", "PLACE"]).check(source, lab=lab).state == "right"
