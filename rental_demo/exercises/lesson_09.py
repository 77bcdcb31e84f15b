"""The exercise of lesson 09."""

from typing import Any

from rental_demo.exercises.checking import Exercise, expect
from rental_demo.exercises.trials import (
    expect_clean_review,
    try_schema,
)
from rental_demo.scoring.definitions import definitions


async def _definition(answer: Any) -> str:
    expect_clean_review(answer)
    (tool,) = definitions([answer])
    expect(tool.get("strict") is True, "Set strict, so that the model is held to the schema.")
    usual = {"ma_don": "DX-0002", "den_ngay": "2027-01-12", "thanh_toan": "the"}
    bad = {
        "a day's name in place of a date": usual | {"den_ngay": "Friday"},
        "an unknown way to pay": usual | {"thanh_toan": "bitcoin"},
    } | {f"a call with no {gone}": {k: usual[k] for k in usual if k != gone} for gone in usual}
    try_schema(
        tool["input_schema"],
        [usual, usual | {"thanh_toan": "tien_mat"}],
        [(v, k) for k, v in bad.items()],
    )
    expect(tool.get("input_examples"), "Add input_examples, to show the form of a booking code.")
    return "The API would accept it, and it leaves the model little room to go wrong."


EXERCISE = Exercise(
    _definition,
    [
        "Copy the shape of xe_tim. review([xe_gia_han]) shows what is still missing.",
        'A date is {"type": "string", "format": "date"}. A fixed choice is an enum.',
        'Strict needs "additionalProperties": False. input_examples is a list of arguments.',
    ],
    """
    xe_gia_han = {
        "name": "xe_gia_han",
        "description": "Extend a booking to a later day. Use it when a customer wants to "
        "keep the car for longer. It cannot shorten or cancel a booking.",
        "strict": True,
        "input_schema": {
            "type": "object",
            "properties": {
                "ma_don": {"type": "string", "description": "Booking code, e.g. DX-0002."},
                "den_ngay": {"type": "string", "format": "date", "description": "New end."},
                "thanh_toan": {
                    "type": "string",
                    "enum": ["tien_mat", "the"],
                    "description": "How to pay: tien_mat (cash) or the (card).",
                },
            },
            "required": ["ma_don", "den_ngay", "thanh_toan"],
            "additionalProperties": False,
        },
        "input_examples": [
            {"ma_don": "DX-0002", "den_ngay": "2027-01-12", "thanh_toan": "the"}
        ],
    }
    """,
)
