"""Exercise 9 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(9)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"strict": True', '"strict": False', "Set strict"),
        ('"format": "date", ', "", "no format"),
        ('"additionalProperties": False,', "", "review()"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
