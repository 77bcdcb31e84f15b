"""Exercise 11 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(11)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("range(5)", "range(500)", "more than 5"),
        ("messages.append(reply.to_param())", "pass", "each paused reply"),
        ("append(reply.to_param())", "extend([reply.to_param(), messages[0]])", "user message"),
        ('!= "pause_turn"', '== "end_turn"', "not paused"),
        (
            "messages.append(reply.to_param())",
            "messages = [*messages, reply.to_param()][:2]",
            "each paused",
        ),
        ("range(5)", "range(4)", "too soon"),
        ("return reply", "return messages", "last reply"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "messages.append(reply.to_param())",
            'messages = [*messages, {"role": "assistant", "content": reply.content}]',
        ),
        ("messages.append(reply.to_param())", "messages = [messages[0], reply.to_param()]"),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
