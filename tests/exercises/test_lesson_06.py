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
        ("structuredContent", "structured_content", "structuredContent"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
