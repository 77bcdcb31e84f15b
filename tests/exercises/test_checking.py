"""What every exercise shares: verdicts, trials, time limits and help."""

import asyncio
import threading
import time
from dataclasses import replace

import pytest
from helpers import eventually

from rental_demo.exercises import LESSONS, Exercise, call, exercise, expect, latest_verdicts


async def doubles(answer):
    expect(await call(answer, 21) == 42, "That is not double.")
    return "It doubles."


def test_an_answer_of_the_wrong_kind_gets_a_verdict(lab):
    for lesson in LESSONS:
        assert exercise(lesson).check(42).state == "wrong", lesson


def test_a_test_may_be_a_plain_function_with_asserts():
    def is_even(answer):
        assert answer % 2 == 0, "That is odd."

    assert Exercise(is_even).check(0).state == "right"
    assert repr(Exercise(is_even).check(3)).startswith("Not yet: That is odd.")


@pytest.mark.parametrize(
    ("answer", "got"), [(lambda n: n + 2, "23"), (lambda n: n / 0, "ZeroDivisionError")]
)
def test_a_failed_check_shows_the_trial(answer, got):
    shown = repr(Exercise(doubles).check(answer))
    assert "Tried: <lambda>(21)" in shown and f"Came back: {got}" in shown


def test_the_latest_verdict_of_each_lesson_is_kept():
    for answer, state in ((None, "unattempted"), (42, "wrong")):
        exercise(1).check(answer)
        assert latest_verdicts()[1] == state
    Exercise(doubles, lesson=99).check(lambda n: 2 * n)
    assert latest_verdicts()[99] == "right"


def spin(*_):
    while True:
        pass


async def doze(*_):
    await asyncio.sleep(60)


@pytest.mark.parametrize("answer", [spin, doze, lambda *_: time.sleep(1)])
def test_a_check_survives_an_answer_that_hangs(answer):
    before = set(threading.enumerate())
    assert "not finished" in replace(exercise(1), seconds=0.1).check(answer).message
    eventually(lambda: set(threading.enumerate()) <= before)


def test_help_is_folded_and_hints_come_in_steps():
    task = Exercise(doubles, ["Use <*>.", "Multiply by {2}."], "lambda n: 2 * n")
    html = task.help()._repr_html_()
    assert html.count("<details style") == 3 and "Use &lt;*&gt;." in html and "{2}" in html
    assert "2 * n" in html and "2 * n" not in repr(task.help())
    assert [repr(task.hint())[:11] for _ in range(3)] == ["Hint 1 of 2"] + ["Hint 2 of 2"] * 2
    assert "2 * n" in repr(task.solution())


def test_an_unknown_lesson_is_named():
    with pytest.raises(ValueError, match="no exercise 99"):
        exercise(99)
