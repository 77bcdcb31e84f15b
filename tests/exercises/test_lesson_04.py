"""Exercise 4 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(4, constants=["HOURS"])


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (", is_error=True)", ') | {"isError": True}', "ignores isError"),
        (" Valid values: {known}.", "", "List the cities"),
        ("city not in HOURS", "False", "KeyError"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('f"No branch in {city}. Valid values: {known}."', "json.dumps([city, list(HOURS)])"),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
