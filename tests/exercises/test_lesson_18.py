"""The exercise of lesson 18."""

import pytest
from answers import Answers

import rental_demo

answers = Answers(18)
STAGED = 'lab.cue(tool="refund_order", input={"order_id": "A-1002"})'


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ('lab.cue(text="Sorry, not yet.")', ""),
        ('orders["A-1002"]["paid_back"] == 0', "orders == new_orders()"),
        (STAGED, 'lab.cue(calls=[("refund_order", {"order_id": "A-1002"})], times=2)'),
    ],
)
def test_right_answers(lab, old, new):
    answers.passes(old, new)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('assert orders["A-1002"]["paid_back"] == 0', "", "pays all the same"),
        ('assert lab.received()[0].get("is_error")', "", "tells the model that it worked"),
        ('{"order_id": "A-1002"}', '{"order_id": "A-9999"}', "stage the call"),
        ("== 0", "== 1", "must pass on code that is right"),
        (STAGED, "", "IndexError"),
        ("def test", "async def test", "no async"),
    ],
)
def test_wrong_answers(lab, old, new, words):
    answers.fails(old, new, words)


def test_the_check_asks_no_model_and_leaves_the_learners_cues(upstream):
    lab = rental_demo.start("live")
    lab.cue("refusal")
    answers.passes('lab.cue(text="Sorry, not yet.")', "")
    assert upstream.seen == [] and len(lab.gateway.cues.replies) == 1
