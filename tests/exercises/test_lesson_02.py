"""Exercise 2 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(2, constants=["PLACE", "lab"])


def test_the_solution_passes(lab):
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('data.get("error")', "False", "KeyError"),
        ("speed is None", "False", "null"),
        (" km/h", "", "no unit"),
        ("km/h", "mph", "must say km/h"),
        ("speed is None", "not speed", "calm day"),
        ("{speed} km/h", "5 km/h", "the wind is"),
    ],
)
def test_mistakes_fail(lab, old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("km/h", "kilometres per hour"),
    ],
)
def test_other_right_answers_pass(lab, old, new):
    answers.passes(old, new)
