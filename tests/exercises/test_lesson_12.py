"""Exercise 12 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(12)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("len(cars) > 10 * page", "len(shown) == 10", "next_page should be None"),
        ('{"plate": car["plate"], "model": car["model"]}', "car", "Leave out the id"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
