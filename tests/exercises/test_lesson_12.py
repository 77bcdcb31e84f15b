"""Exercise 12 gives fair verdicts, and the lesson says only what its scores show."""

import ast
import inspect

import pytest
from answers import Answers

from rental_demo.exercises import exercise

answers = Answers(12)


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (", khoa (lost key)", "", "lost key"),
        ("ghe (child seat), hop (roof box)", "hop (child seat), ghe (roof box)", "child seat"),
        ('["ghe", "hop"]', '["ghe"]', "Keep the firm's names and codes"),
        ('"phat_xem"', '"fines"', "no tool phat_xem"),
        ('"phat_xem"', '"phạt xem"', "400"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


def test_an_answer_from_an_earlier_copy_of_the_lesson_is_still_judged():
    def one_page(cars, page):
        shown = [{key: car[key] for key in keys} for car in cars[10 * page - 10 : 10 * page]]
        return {"cars": shown, "next_page": page + 1 if len(cars) > 10 * page else None}

    keys = ["plate", "model"]
    assert exercise(12).check(one_page).state == "right"
    keys.append("id")
    assert "no id" in exercise(12).check(one_page).message


async def test_the_scores_show_what_the_lesson_says(lab):
    names, source = {}, answers.code.partition("by_name = ")[0]
    running = eval(compile(source, "<cells>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    assert inspect.isawaitable(running)
    await running
    old, enum, no_twins, lean = (score.outcomes for score in names["scores"].values())

    def right(outcomes):
        return sum(outcome.valid_arguments for outcome in outcomes)

    def tokens(outcomes):
        return sum(outcome.tokens for outcome in outcomes)

    assert sum("loai_xe was" in outcome.note for outcome in old) >= 3
    assert right(enum) - right(old) > right(no_twins) - right(enum) > 0
    assert tokens(no_twins) < tokens(enum)
    assert right(lean[:10]) >= 8
    assert right(lean[-5:]) == 0 < right(no_twins[-5:])
    assert tokens(lean) > tokens(no_twins)
