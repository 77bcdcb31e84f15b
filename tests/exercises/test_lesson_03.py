"""Exercise 3 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(3)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"integer"', '"number"', "part of a day"),
        ('"days"]', '"days", "child_seat"]', "a right call"),
        ('"ban_tai"]', '"ban_tai", "van"]', "an unknown type"),
        (', "maximum": 30', "", "too many days"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
