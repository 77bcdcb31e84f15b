"""The exercise of lesson 13."""

from typing import Any

from rental_demo.approval import Decision, Request
from rental_demo.base.language import tr, translatable
from rental_demo.exercises.checking import Exercise, call, expect


async def _policy(answer: Any) -> str:
    async def ruling_on(tool: str, facts: dict[str, str]) -> Any:
        shown = f"Request(tool={tool!r}, facts={facts})"
        return await call(answer, Request(tool, {}, facts), shown=shown)

    for total in (550_000, 900_000, 2_000_000, 2_000_001, 3_060_000, 10_500_000):
        ruling = await ruling_on("xe_dat", {"Price": f"{total:,} VND"})
        if total <= 2_000_000:
            approved = ruling is True or (isinstance(ruling, Decision) and ruling.approved is True)
            expect(approved, tr("This booking is small. Approve it, to save staff the time."))
        else:
            expect(ruling is None, tr("This booking is large. Return None, so staff decide."))
    for facts in ({"Price": "550,000 VND"}, {}):
        ruling = await ruling_on("xe_huy", facts)
        expect(ruling is None, tr("It ruled on a tool other than xe_dat. Leave those to staff."))
    return tr("Small bookings go through, and everything else still reaches a person.")


EXERCISE = Exercise(
    _policy,
    [
        translatable("Look at request.tool first. Other tools may have no price at all."),
        translatable(
            'request.facts["Price"] is text, such as "3,060,000 VND". Make it a number first.'
        ),
    ],
    """
    def small_bookings(request):
        if request.tool != "xe_dat":
            return None
        total = int(request.facts["Price"].removesuffix(" VND").replace(",", ""))
        return Decision(True, "small booking") if total <= 2_000_000 else None
    """,
)
