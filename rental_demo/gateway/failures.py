"""Add advice to the real API's errors, and decide which are worth another try."""

import json
import re

import httpx2

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import ApiError, Json, about_account
from rental_demo.display.notice import tell

NETWORK = (httpx2.HTTPError, httpx2.InvalidURL)
UNSENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.PoolTimeout)
MISWRITTEN = (httpx2.InvalidURL, httpx2.UnsupportedProtocol, httpx2.LocalProtocolError)
LONG_WAIT = 60  # seconds. Both SDKs would obey any Retry-After, however long
PASSED_ON = ("request-id", "retry-after", "retry-after-ms", "x-should-retry")
NO_CREDIT = translatable(
    "Your account has no credit left, or has reached its own spending limit. Open Billing in the "
    "Claude Console, or go on in practice mode."
)
ADVICE = {
    401: translatable(
        "The API refused your key. Check ANTHROPIC_API_KEY, then run the set-up cell again."
    ),
    402: NO_CREDIT,
    403: translatable("Your key may not do this. Check its workspace in the Claude Console."),
    404: translatable(
        "If this model is retired or misspelled, choose another with RENTAL_DEMO_MODEL."
    ),
    429: translatable("You have reached a rate or spending limit of your account."),
}


def passed_on(reply: httpx2.Response) -> dict[str, str]:
    return {name: reply.headers[name] for name in PASSED_ON if name in reply.headers}


def without_key(text: str, key: str) -> str:
    return re.sub(r"sk-ant-[\w*.-]+", "<key>", text.replace(key, "<key>"))


def explain(reply: httpx2.Response, key: str, notes: list[str]) -> tuple[Json, dict[str, str]]:
    """The reply's body with advice added to an error, and the headers to pass on."""
    status, headers = reply.status_code, passed_on(reply)
    try:
        body = json.loads(reply.text if reply.is_success else without_key(reply.text, key))
        message = "" if reply.is_success else str(body["error"]["message"])
        body.get("usage")
    except (ValueError, LookupError, TypeError, AttributeError):
        problem = tr(
            "Something that is not the API answered with status {status}. Check the network, or "
            "go on in practice mode.",
            status=status,
        )
        passing = status in (408, 409, 429) or status >= 500
        raise ApiError(problem, status if reply.is_error else 502, retry=passing) from None
    if reply.is_success:
        return body, headers

    no_credit = about_account(body) or "enforced_spend_limit_reached" in reply.text
    advice = [tr(NO_CREDIT if no_credit else ADVICE.get(status, ""))]
    seconds = round(_wait(headers))
    if no_credit or status in (401, 402, 403, 404):
        headers["x-should-retry"] = "false"
    elif seconds >= LONG_WAIT:
        headers["x-should-retry"] = "false"
        advice.append(tr("Try again in {seconds} seconds.", seconds=seconds))
    elif seconds > 1:
        notes.append(tr("The API is busy. Waiting {seconds} s, as it asks.", seconds=seconds))
        tell(notes[-1])
    body["error"]["message"] = " ".join(filter(None, [message, *advice]))
    return body, headers


def _wait(headers: dict[str, str]) -> float:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    return 0
