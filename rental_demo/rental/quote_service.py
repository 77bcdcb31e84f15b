"""The outside service that prices a rental, and that is sometimes overloaded."""

from collections.abc import Mapping
from datetime import date, timedelta

from starlette.responses import JSONResponse, Response

WEEKEND_PERCENT = 120
LONGEST_RENTAL = 30  # days


def price(daily_rate: int, first: date, last: date) -> int:
    """The total in VND. The first and the last day both count, and weekends cost more."""
    days = (first + timedelta(days=n) for n in range((last - first).days + 1))
    return sum(daily_rate * (WEEKEND_PERCENT if day.weekday() >= 5 else 100) // 100 for day in days)


def respond(query: Mapping[str, str], overloaded: bool) -> Response:
    """Answer `GET /quote?daily_rate=900000&first=2027-01-08&last=2027-01-10`."""
    if overloaded:
        return JSONResponse({"error": "overloaded"}, 503, {"Retry-After": "30"})
    try:
        rate = int(query["daily_rate"])
        first, last = date.fromisoformat(query["first"]), date.fromisoformat(query["last"])
    except (KeyError, ValueError):
        return JSONResponse({"error": "Give daily_rate, and first and last as YYYY-MM-DD."}, 400)
    if not 0 <= (last - first).days < LONGEST_RENTAL:
        return JSONResponse({"error": f"A rental lasts 1 to {LONGEST_RENTAL} days."}, 400)
    return JSONResponse({"total_vnd": price(rate, first, last)})
