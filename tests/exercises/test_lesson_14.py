"""Exercise 14 passes right answers, and says what is wrong with plausible wrong ones."""

import pytest
from answers import Answers

from rental_demo.exercises import exercise

answers = Answers(14)
PHONE_FIELD = 'so_dien_thoai={"type": "string", "description": "The customer\'s phone number."},'


def test_the_solution_passes():
    answers.passes()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("strict=True", "read_only=True", "without approval"),
        ('booking["phone"] != phone', "False", "another customer"),
        ('booking["cancelled"]', "False", "already cancelled"),
        ("preview=preview,", "", "preview"),
        ('find(args)["booking"]', 'args["ma_don"]', "the handler does not"),
        ("booking = find(args)", 'booking = fleet.booking(args["ma_don"])', "in the preview"),
        ("is not this customer's", "belongs to {booking['name']}", "about another one"),
        ("closed_schema(", f"closed_schema({PHONE_FIELD}", "from your code"),
    ],
)
def test_mistakes_fail(old, new, words):
    answers.fails(old, new, words)


def test_a_failed_check_shows_the_call_and_its_result():
    source = exercise(14).source.replace('find(args)["booking"]', 'args["ma_don"]')
    trial = answers.check(source).trial
    assert (trial.given, trial.got) == ('xe_huy({"ma_don": "DX-0002"})', "DX-0002 is cancelled.")


def test_an_async_preview_passes():
    answers.passes("def preview", "async def preview")


def test_a_tool_with_a_phone_field_passes_if_the_desk_is_to_fill_it_in():
    source = exercise(14).source.replace("(fleet, phone)", "(fleet)")
    source = source.replace("!= phone", '!= args["so_dien_thoai"]')
    source = source.replace("closed_schema(", f"closed_schema({PHONE_FIELD}")
    assert answers.check(source).state == "right"
