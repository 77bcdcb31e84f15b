"""Exercise 10 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

from rental_demo.exercises import exercise
from rental_demo.models import MODELS

answers = Answers(10)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('{"type": "tool", "name": name}', '{"type": "auto"}', "only talks"),
        ('{"type": "tool", "name": name}', '{"type": "any"}', "It should return"),
        ("anthropic.BadRequestError", "anthropic.APIError", "not a refusal"),
        ('reply = send({"type": "auto"})', "return None", "refuses forcing, but calls"),
        ('{"type": "auto"}', '{"type": "any"}', "BadRequestError"),
        (" and block.name == name", "", "calls both tools"),
        ('reply.stop_reason != "tool_use"', "False", "max_tokens"),
        ('block.type == "tool_use" and ', "", "AttributeError"),
        ("try:", 'try:\n            send({"type": "none"})', "One request is enough"),
        (
            '    reply = send({"type": "auto"})',
            '    reply = [send({"type": "auto"}) for _ in "ab"][-1]',
            "more than 2",
        ),
        ('{"type": "auto"}', '"auto"', "400"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "anthropic.BadRequestError:",
            "anthropic.APIStatusError as error:\n"
            '            if "tool_choice" not in error.api_message:\n                raise',
        ),
        ('!= "tool_use"', '== "max_tokens"'),
        ('"name": name}', '"name": name, "disable_parallel_tool_use": True}'),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)


@pytest.mark.parametrize(("one_call", "state"), [(True, "right"), (False, "wrong")])
def test_a_copy_that_asks_for_choice_for_is_judged_on_that(one_call, state):
    def choice_for(model, name):
        choice = {"type": "tool", "name": name} if MODELS[model].forcing else {"type": "auto"}
        return choice | {"disable_parallel_tool_use": one_call}

    assert exercise(10).check(choice_for).state == state
