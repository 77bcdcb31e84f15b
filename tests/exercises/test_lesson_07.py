"""Exercise 7 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

answers = Answers(7)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("await asyncio.to_thread(count_cars, ", "count_cars(", "one by one"),
        ('f"{cars} cars"', "cars", "Use str()"),
        ("ToolAnnotations(readOnlyHint=True)", '{"readOnlyHint": True}', "not as a dict"),
        (", annotations=read_only", "", "without readOnlyHint"),
        ('f"{cars} cars"', 'f"{cars or None} cars"', "gave 0"),
        (
            'text_result(f"{cars} cars")',
            'text_result(f"{cars} cars") | {"is_error": True}',
            "normal result",
        ),
        ("readOnlyHint", "idempotentHint", "without readOnlyHint"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("asyncio.to_thread(", "asyncio.get_running_loop().run_in_executor(None, "),
    ],
)
def test_other_right_answers_pass(old, new):
    answers.passes(old, new)
