"""Pass requests on to the real API. Only this module sends the real key anywhere."""

import json
from collections.abc import AsyncIterator, Callable, Mapping

import httpx
from starlette.responses import JSONResponse, Response, StreamingResponse

from rental_demo.base.wire import ApiError, Json
from rental_demo.gateway import sse
from rental_demo.gateway.cues import without_staged_searches
from rental_demo.models import cost
from rental_demo.settings import Settings

LONGEST_RETRY_WAIT = 1  # seconds. Both SDKs would obey a longer Retry-After in silence
ADVICE = {
    401: "The API refused your key. Check ANTHROPIC_API_KEY, then run the set-up cell again.",
    403: "Your key may not do this. Check its workspace in the Claude Console.",
    404: "If this model is retired or misspelled, choose another with RENTAL_DEMO_MODEL.",
    429: "You have reached a rate or spending limit of your account.",
}
PLAN_B = "Check the network, or go on in practice mode."


class Upstream:
    """The connection to the real services, and the money spent on it."""

    def __init__(self) -> None:
        self.spent = 0.0
        self.refused_key = ""
        self.http = httpx.AsyncClient(timeout=httpx.Timeout(300, connect=3))

    async def forward(
        self,
        settings: Settings,
        path: str,
        headers: Mapping[str, str],
        request: Json,
        done: Callable[[int, Json], None],
    ) -> Response:
        """Send one request. `done` gets the whole reply before the client has all of it."""
        if self.spent >= settings.budget:
            raise ApiError(
                f"This kernel has spent about ${self.spent:.2f} and its cap is "
                f"${settings.budget:.2f}. To go on, raise the cap: start(budget=...).",
                402,
            )
        sent = {k: v for k, v in headers.items() if k.startswith(("anthropic-", "user-agent"))}
        sent |= (
            {"x-api-key": settings.key}
            if "x-api-key" in headers
            else {"authorization": f"Bearer {settings.key}"}
        )

        def finish(status: int, message: Json) -> None:
            self.spent += _cost(str(request.get("model")), message.get("usage") or {})
            done(status, message)

        try:
            outgoing = self.http.build_request(
                "POST", settings.api_url + path, headers=sent, json=without_staged_searches(request)
            )
            reply = await self.http.send(outgoing, stream=True)
            if reply.is_success and "event-stream" in reply.headers.get("content-type", ""):
                return StreamingResponse(_relay(reply, finish), media_type="text/event-stream")
            await reply.aread()
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            problem = f"Live mode cannot reach the API ({type(error).__name__}). {PLAN_B}"
            raise ApiError(problem, 502) from None

        if reply.status_code == 401:
            self.refused_key = settings.key
        body, passed_on = _explain(reply, settings.key)
        finish(reply.status_code, body)
        return JSONResponse(body, reply.status_code, passed_on)

    async def weather(self, url: str, query: Mapping[str, str]) -> tuple[int, Json]:
        try:
            reply = await self.http.get(url, params=query, timeout=4)  # httpx clients wait 5 s
            return reply.status_code, reply.json()
        except (httpx.HTTPError, httpx.InvalidURL, ValueError):
            return 503, {"error": True, "reason": f"Open-Meteo cannot be reached. {PLAN_B}"}


def _explain(reply: httpx.Response, key: str) -> tuple[Json, dict[str, str]]:
    """The reply's body with advice added to an error, and the headers to pass on."""
    wanted = ("request-id", "retry-after", "x-should-retry")
    headers = {name: reply.headers[name] for name in wanted if name in reply.headers}
    try:
        body = json.loads(reply.text if reply.is_success else reply.text.replace(key, "<key>"))
        message = "" if reply.is_success else str(body["error"]["message"])
        body.get("usage")
    except (ValueError, LookupError, TypeError, AttributeError):
        status = reply.status_code
        problem = f"Something that is not the API answered with status {status}. {PLAN_B}"
        raise ApiError(problem, status if reply.is_error else 502) from None
    if reply.is_success:
        return body, headers

    wait = headers.get("retry-after", "")
    advice = ADVICE.get(reply.status_code, "")
    short_wait = wait.isdecimal() and int(wait) <= LONGEST_RETRY_WAIT
    if (advice or wait) and not short_wait:
        headers["x-should-retry"] = "false"
        advice += f" Try again in {wait} seconds." if wait.isdecimal() else ""
    body["error"]["message"] = f"{message} {advice}".strip()
    return body, headers


async def _relay(
    reply: httpx.Response, finish: Callable[[int, Json], None]
) -> AsyncIterator[bytes]:
    """Pass on whole frames as they arrive. A stream that breaks ends with an error event."""
    message: Json = {}
    broken = ApiError(f"The API's reply broke off in the middle. {PLAN_B}", 502).body
    pending, finished = b"", False
    try:
        async for chunk in reply.aiter_bytes():
            *frames, pending = (pending + chunk).replace(b"\r\n", b"\n").split(b"\n\n")
            for frame in frames:
                if sse.absorb(message, frame) in ("message_stop", "error") and not finished:
                    finished = True
                    finish(502 if "error" in message else 200, message)
                yield frame + b"\n\n"
    except (httpx.HTTPError, ValueError, LookupError):
        pass
    finally:
        if not finished:  # the client may have left; what was used so far is still billed
            finish(502, message | broken)
        await reply.aclose()
    if not finished:
        yield sse.frame(broken)


def _cost(model: str, usage: Json) -> float:
    """An upper estimate: every cache write counts at the one-hour price."""
    weights = {"input_tokens": 1, "cache_creation_input_tokens": 2, "cache_read_input_tokens": 0.1}
    tokens_in = sum(weight * (usage.get(name) or 0) for name, weight in weights.items())
    searches = int((usage.get("server_tool_use") or {}).get("web_search_requests") or 0)
    return cost(model, tokens_in, usage.get("output_tokens") or 0) + searches * 0.01
