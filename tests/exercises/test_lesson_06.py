"""Exercise 6 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(6)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("points.count(None)", "sum(not p for p in points)", "Count only None"),
        ('"content": []', '"content": [], "is_error": None in points', "Leave out is_error"),
        ('"content": []', '"content": [], "isError": True', "Leave out is_error"),
        ('"points": points', '"points": [p or 0 for p in points]', "each None"),
        ('"content": [], ', "", 'under "content"'),
        ("points.count(None)", "None in points", "missing should be 2"),
        ('"structuredContent"', '"data"', "structuredContent"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("structuredContent", "structured_content"),
        ('"content": []', '"content": [{"type": "text", "text": "Rain"}], "is_error": False'),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
