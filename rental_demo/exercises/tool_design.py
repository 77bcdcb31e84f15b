"""Exercises on tool design: a strict definition, and a result of modest size."""

from typing import Any
from uuid import NAMESPACE_OID, uuid5

from rental_demo.definitions import definitions
from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.schema_checks import try_schema
from rental_demo.reviewing import review
from rental_demo.wire import to_json


def expect_clean_review(tool: Any) -> None:
    for finding in review([tool]).findings:
        expect(False, f"review() says: {finding.kind} ({finding.detail}). {finding.fix}")


async def _definition(answer: Any) -> str:
    expect_clean_review(answer)
    (tool,) = definitions([answer])
    expect(tool.get("strict") is True, "Set strict, so that the model is held to the schema.")
    usual = {"ma_don": "DX-0002", "den_ngay": "2027-01-12", "thanh_toan": "the"}
    bad = {
        "a day's name in place of a date": usual | {"den_ngay": "Friday"},
        "an unknown way to pay": usual | {"thanh_toan": "bitcoin"},
    } | {f"a call with no {gone}": {k: usual[k] for k in usual if k != gone} for gone in usual}
    try_schema(tool["input_schema"], [usual, usual | {"thanh_toan": "tien_mat"}], bad)
    expect(tool.get("input_examples"), "Add input_examples, to show the form of a booking code.")
    return "The API would accept it, and it leaves the model little room to go wrong."


async def _paging(answer: Any) -> str:
    for size in (23, 20, 3, 0):
        cars = [
            {"id": str(uuid5(NAMESPACE_OID, str(n))), "plate": f"49A-100.{n:02}", "model": "Vios"}
            for n in range(size)
        ]
        pages = max(1, -(-size // 10))
        for page in range(1, pages + 1):
            where = f"page {page} of {size} cars"
            result = await run(f"for {where}", answer, [dict(car) for car in cars], page)
            expect(
                isinstance(result, dict) and {"cars", "next_page"} <= result.keys(),
                'Return a dict with "cars" and "next_page".',
            )
            text = to_json(result["cars"])
            expect(not result["cars"] or "49A" in text, "Keep the plate: other tools need it.")
            expect(
                [car for car in cars if car["plate"] in text] == cars[10 * page - 10 : 10 * page],
                f"On {where}, the plates are not the right ones. Page 1 holds the first ten.",
            )
            expect(not size or "Vios" in text, "Keep the model's name: customers ask by name.")
            expect(
                not any(car["id"] in text for car in cars),
                "Leave out the id. It costs tokens, and means nothing to a model or a customer.",
            )
            following = page + 1 if page < pages else None
            expect(
                result["next_page"] == following,
                f"On {where}, next_page should be {following}. The model relies on it to stop.",
            )
    return "Every car can be reached, ten at a time, and no token goes on an id."


EXERCISES = {
    9: Exercise(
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
    ),
    12: Exercise(
        _paging,
        [
            "Page 1 is cars[0:10] and page 2 is cars[10:20].",
            "There is a next page only if len(cars) is more than 10 * page.",
        ],
        """
        def one_page(cars, page):
            shown = cars[10 * (page - 1) : 10 * page]
            return {
                "cars": [{"plate": car["plate"], "model": car["model"]} for car in shown],
                "next_page": page + 1 if len(cars) > 10 * page else None,
            }
        """,
    ),
}
