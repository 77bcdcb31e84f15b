"""Exercise 1 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(1)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("str(functions[call.name](**call.input))", "functions[call.name](**call.input)", "400"),
        (', "is_error": True', "", "is_error should be True"),
        ('f"{call.name} failed: {error!r}"', "str(error)", "cannot be empty"),
        ("except Exception", "except ValueError", "raised"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
