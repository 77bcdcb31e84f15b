"""The exercise of lesson 12."""

from typing import Any
from uuid import NAMESPACE_OID, uuid5

from rental_demo.base.wire import to_json
from rental_demo.exercises.checking import Exercise, expect, run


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


EXERCISE = Exercise(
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
)
