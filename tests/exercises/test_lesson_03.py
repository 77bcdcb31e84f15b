"""Exercise 3 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(3)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"integer"', '"number"', "whole number"),
        ('"days"]', '"days", "child_seat"]', "a right call"),
        ('"ban_tai"]', '"ban_tai", "van"]', "an unknown type"),
        (', "maximum": 30', "", "outside 1 to 30"),
        (
            '"enum": ["4_cho", "7_cho", "ban_tai"]',
            '"pattern": "4_cho|7_cho|ban_tai"',
            "unknown type",
        ),
        ('"minimum": 1, "maximum": 30', '"enum": [1, 3, 30]', "a right call"),
        ('"integer"', '["integer", "string"]', "whole number"),
        ('{"type": "boolean"}', '{"const": True}', "a right call"),
        ('"boolean"', '"bool"', "not valid JSON Schema"),
        ('"car_type", "days"]', '"days"]', "car_type must be required"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"maximum": 30', '"exclusiveMaximum": 31'),
        ('"required"', '"additionalProperties": False, "required"'),
        ('"type": "string", ', ""),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
