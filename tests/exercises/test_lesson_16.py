"""Exercise 16 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(16)


def test_right_answers_pass():
    answers.passes()
    answers.passes("<= timedelta(hours=24)", "< timedelta(days=1)")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (' or decision["arguments"] != arguments', "", "other arguments"),
        (
            '["arguments"] != arguments',
            '["arguments"]["ma_bao_gia"] != "BG-123456"',
            "other arguments",
        ),
        (
            'now - decision["at"] <= timedelta(hours=24)',
            '(now - decision["at"]).seconds < 86400',
            "more than 24",
        ),
        ('else "defer"', 'else "deny"', "ask staff again"),
        ('return "deny"', 'return "deny" if (now - decision["at"]).days < 1 else "defer"', "final"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)
