"""Ask the quote service for a price, and turn its failures into errors that a model can use."""

from functools import cache

import httpx

from rental_demo.base.wire import Json
from rental_demo.rental.fleet import Fleet, check_dates
from rental_demo.tools import ToolError

_certificates = cache(httpx.create_ssl_context)  # loading them takes longer than a whole quote


async def get_quote(fleet: Fleet, url: str, plate: str, first: str, last: str) -> Json:
    first, last = check_dates(first, last)
    car = fleet.car(plate)
    fleet.require_free(car["plate"], first, last)
    query = {"daily_rate": car["daily_rate"], "first": first, "last": last}
    try:
        async with httpx.AsyncClient(verify=_certificates(), timeout=5) as client:
            response = await client.get(url, params=query)
        if response.status_code in (429, 503):
            wait = response.headers.get("Retry-After", "")  # a number of seconds, or a date
            when = (
                f"in {wait} seconds" if wait.isdecimal() else f"after {wait}" if wait else "later"
            )
            raise ToolError(f"The quote service is overloaded. Try again {when}.")
        total = int(response.raise_for_status().json()["total_vnd"])
    except (httpx.HTTPError, ValueError, LookupError, TypeError):
        raise ToolError("The quote service gave no price. Try again later; do not guess.") from None
    return fleet.save_quote(car["plate"], first, last, total)
