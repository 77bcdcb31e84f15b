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
        ("HOURS[city]", "str(HOURS)", "only the hours"),
        ("HOURS[city]", "HOURS[city][:5]", "give its hours"),
        ("HOURS[city]", 'HOURS["Huế"]', "give its hours"),
        ("in {city}", "in Paris", "Name the city"),
        (", is_error=True", "", "Set is_error"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('f"No branch in {city}. Valid values: {known}."', "json.dumps([city, list(HOURS)])"),
        ("HOURS[city]", 'f"{city}: {HOURS[city]}"'),
        ("{known}", "{HOURS}"),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
