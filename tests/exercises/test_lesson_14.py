"""Exercise 14 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(14)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("strict=True", "read_only=True", "without approval"),
        ('booking["phone"] != customer["phone"]', "False", "another customer"),
        ('booking["cancelled"]', "False", "already cancelled"),
        ("preview=lambda args: staff_facts(find(args)),", "", "preview"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("staff_facts(find(args))", "__import__('asyncio').sleep(0, staff_facts(find(args)))"),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
