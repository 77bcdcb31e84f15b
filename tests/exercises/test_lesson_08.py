"""Exercise 8 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(8)


def test_the_solution_passes(lab):
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("mcp__shop__*", "mcp__*", "denied"),
        ('"tools": ["Read", "Grep"], ', "", "Grep"),
        ('["Read", "Grep"]', '("Read", "Grep")', "as a list"),
        ('"Grep"', '"Grep", "Bash"', "can also see Bash"),
        (
            '{"tools"',
            '{"permission_mode": "bypassPermissions", "tools"',
            "Leave out permission_mode",
        ),
    ],
)
def test_mistakes_fail(lab, old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('{"tools"', '{"setting_sources": [], "verbatim_prompts": True, "tools"'),
    ],
)
def test_other_right_answers_pass(lab, old, new):
    answers.passes(old, new)
