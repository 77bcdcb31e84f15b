"""The exercise of lesson 13."""

from typing import Any

from rental_demo.approval import Decision, Request
from rental_demo.exercises.checking import Exercise, expect, run


async def _policy(answer: Any) -> str:
    for total in (550_000, 900_000, 2_000_000, 2_000_001, 3_060_000, 10_500_000):
        price = f"{total:,} VND"
        request = Request("xe_dat", {"ma_bao_gia": "BG-123456"}, {"Price": price})
        ruling = await run(f"for a booking of {price}", answer, request)
        if total <= 2_000_000:
            approved = ruling is True or (isinstance(ruling, Decision) and ruling.approved is True)
            expect(approved, f"For {price} it gave {ruling!r}. Approve it, to save staff the time.")
        else:
            expect(ruling is None, f"For {price} it gave {ruling!r}. Return None, so staff decide.")
    for facts in ({"Price": "550,000 VND"}, {}):
        ruling = await run("for a tool other than xe_dat", answer, Request("xe_huy", {}, facts))
        expect(ruling is None, "It ruled on a tool other than xe_dat. Leave those to staff.")
    return "Small bookings go through, and everything else still reaches a person."


EXERCISE = Exercise(
    _policy,
    [
        "Look at request.tool first. Other tools may have no price at all.",
        'request.facts["Price"] is text, such as "3,060,000 VND". Make it a number first.',
    ],
    """
    def small_bookings(request):
        if request.tool != "xe_dat":
            return None
        total = int(request.facts["Price"].removesuffix(" VND").replace(",", ""))
        return Decision(True, "small booking") if total <= 2_000_000 else None
    """,
)
