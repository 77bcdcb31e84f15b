"""Exercise 13 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(13)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("total <= 2_000_000", "total < 2_000_000", "2,000,000"),
        ("else None", "else Decision(False)", "so staff decide"),
        ('request.tool != "xe_dat"', "False", "other than xe_dat"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
