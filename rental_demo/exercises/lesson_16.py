"""The exercise of lesson 16: a stored decision covers one request, for a limited time."""

from datetime import datetime, timedelta
from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.exercises.checking import Exercise, call, expect

NOW = datetime(2027, 1, 4, 9, 0)
ASKED = {"ma_bao_gia": "BG-123456", "so_dien_thoai": "0900000001"}
OTHER_QUOTE = ASKED | {"ma_bao_gia": "BG-654321"}
OTHER_PHONE = ASKED | {"so_dien_thoai": "0900000002"}

FRESH = translatable('Staff approved this very call less than 24 hours ago. Answer "allow".')
STALE = translatable('This "yes" is more than 24 hours old. Answer "defer", to ask staff again.')
REFUSED = translatable('Staff refused this very call, and a "no" is final. Answer "deny".')
UNRELATED = translatable('Staff decided about other arguments, not this call. Answer "defer".')
# Approved?, about which arguments, how many hours ago; then the right answer, and why.
DECISIONS = [
    (True, ASKED, 1, "allow", FRESH),
    (True, dict(reversed(ASKED.items())), 23.9, "allow", FRESH),
    (False, ASKED, 1, "deny", REFUSED),
    (True, OTHER_QUOTE, 1, "defer", UNRELATED),
    (True, OTHER_PHONE, 1, "defer", UNRELATED),
    (False, OTHER_QUOTE, 1, "defer", UNRELATED),
    (True, ASKED, 24.1, "defer", STALE),
    (False, ASKED, 100, "deny", REFUSED),
]


async def _ruling(answer: Any) -> str:
    undecided = await call(answer, dict(ASKED), None, NOW)
    expect(undecided == "defer", tr('Nobody has decided yet. Answer "defer", so that it waits.'))
    for approved, about, hours, right, why in DECISIONS:
        at = NOW - timedelta(hours=hours)
        decision = {"approved": approved, "arguments": dict(about), "at": at}
        expect(await call(answer, dict(ASKED), decision, NOW) == right, tr(why))
    return tr("Only a fresh yes to this very call lets it run.")


EXERCISE = Exercise(
    _ruling,
    [
        translatable("The order matters. First ask whether there is a decision about this call."),
        translatable(
            'now - decision["at"] is a timedelta. Compare it with timedelta(hours=24). '
            "Its .seconds leaves out whole days."
        ),
    ],
    """
    def ruling(arguments, decision, now):
        if decision is None or decision["arguments"] != arguments:
            return "defer"
        if not decision["approved"]:
            return "deny"
        return "allow" if now - decision["at"] <= timedelta(hours=24) else "defer"
    """,
)
