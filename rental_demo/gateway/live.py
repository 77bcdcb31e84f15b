"""Pass requests on to the real API. Only this module sends the real key anywhere."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from functools import cached_property

import httpx2  # the SDK's own transport, so the same proxies and certificates work
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr
from rental_demo.base.wire import ApiError, Json, blocks
from rental_demo.gateway import budget, failures, sse
from rental_demo.gateway.budget import BUDGET, Hold
from rental_demo.gateway.cues import without_staged_searches
from rental_demo.gateway.failures import MISWRITTEN, NETWORK, UNSENT
from rental_demo.settings import Settings

Done = Callable[[int, Json], None]  # it gets the whole reply before the client has all of it

TIMEOUT = httpx2.Timeout(600, connect=5)  # the SDK's own
PROXY_TIMEOUTS = (504, 524)  # the API may have gone on working behind them
COUNTED = ("model", "system", "messages", "tools", "tool_choice", "thinking", "output_config")
COUNT_MARGIN = 1.05  # the API calls its count an estimate


class Upstream:
    """The connection to the real services."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.key_refused = False
        self._reached = False
        self._streams: set[asyncio.Task[None]] = set()

    @cached_property
    def http(self) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(timeout=TIMEOUT)

    async def close(self) -> None:
        if "http" in vars(self):
            await self.http.aclose()

    async def forward(self, http: Request, exchange: Exchange, done: Done) -> Response:
        """Send one request, inside the cap. Unless its true cost is learnt, the most counts."""
        hold = await self._reserve(http, exchange)
        dollars: float | None = hold.dollars
        try:
            reply = await self._send(http, hold.request)
            if reply.is_success and "event-stream" in reply.headers.get("content-type", ""):
                dollars = None
                return self._stream(reply, hold, done)
            if not reply.is_success and reply.status_code not in PROXY_TIMEOUTS:
                dollars = 0
            await reply.aread()
            if "html" in reply.headers.get("content-type", "") and reply.is_success:
                dollars = 0  # a network's sign-in page
            body, headers = self._read(reply, exchange.notes)
            if usage := body.get("usage"):
                dollars = budget.cost(hold.request, usage)
        except NETWORK as error:
            dollars = 0 if isinstance(error, UNSENT + MISWRITTEN) else dollars
            raise self._unreachable(error) from None
        finally:
            if dollars is not None:
                BUDGET.settle(hold, dollars)
        done(reply.status_code, body)
        return JSONResponse(body, reply.status_code, headers)

    async def count(self, http: Request, request: Json, done: Done) -> Response:
        """Counting tokens is free, so the cap does not apply."""
        try:
            reply = await self._send(http, without_staged_searches(request))
            await reply.aread()
        except NETWORK as error:
            raise self._unreachable(error) from None
        body, headers = self._read(reply, [])
        done(reply.status_code, body)
        return JSONResponse(body, reply.status_code, headers)

    async def weather(self, url: str, query: Mapping[str, str]) -> tuple[int, Json]:
        try:
            reply = await self.http.get(url, params=query, timeout=4)  # httpx clients wait 5 s
            return reply.status_code, reply.json()
        except (*NETWORK, ValueError):
            reason = "Open-Meteo cannot be reached. Check the network, or go on in practice mode."
            return 503, {"error": True, "reason": reason}

    async def _reserve(self, http: Request, exchange: Exchange) -> Hold:
        asked, cap = without_staged_searches(exchange.request), self.settings.budget
        if type(limit := asked.get("max_tokens")) is not int or limit < 0:
            raise ApiError("max_tokens: Field required, as an integer of 0 or more")
        request = budget.with_search_limits(asked)
        if request is not asked:
            note = tr("Because of the cap, max_uses was set to {limit}.", limit=budget.SEARCHES)
            exchange.notes.append(note)
        tokens = budget.most_tokens(request) + budget.API_PROMPT
        if budget.most_cost(request, tokens)[0] > BUDGET.free(cap) * budget.SHARE:
            tokens = await self._counted(http, request) or tokens
        hold = await BUDGET.reserve(request, cap, tokens, http.is_disconnected)
        if (lower := hold.request["max_tokens"]) < limit:
            exchange.lowered = True
            note = tr("Because of the cap, max_tokens was lowered to {limit:,}.", limit=lower)
            exchange.notes.append(note)
        return hold

    async def _counted(self, http: Request, request: Json) -> int:
        """The API's own count of a prompt, or 0. It is far lower than the count of its bytes."""
        question = {name: request[name] for name in COUNTED if name in request}
        with suppress(*NETWORK, ValueError, LookupError, TypeError):
            reply = await self._send(http, question, "/count_tokens")
            tokens = json.loads(await reply.aread())["input_tokens"]
            return int(tokens * COUNT_MARGIN)
        return 0

    async def _send(self, http: Request, request: Json, suffix: str = "") -> httpx2.Response:
        key, given = self.settings.key, http.headers
        headers = dict(self.settings.headers)
        headers |= {k: v for k, v in given.items() if k.startswith(("anthropic-", "user-agent"))}
        headers |= (
            {"x-api-key": key} if "x-api-key" in given else {"authorization": f"Bearer {key}"}
        )
        url = f"{self.settings.api_url}{http.url.path}{suffix}?{http.url.query}".rstrip("?")
        outgoing = self.http.build_request("POST", url, headers=headers, json=request)
        reply = await self.http.send(outgoing, stream=True)
        self._reached = True
        return reply

    def _read(self, reply: httpx2.Response, notes: list[str]) -> tuple[Json, dict[str, str]]:
        self.key_refused = reply.status_code == 401
        body, headers = failures.explain(reply, self.settings.key, notes)
        return body, headers | {"x-answered-by": "live"}

    def _unreachable(self, error: Exception) -> ApiError:
        """The SDKs try again after a blip. A network that never answered is not worth the wait."""
        dead = isinstance(error, httpx2.ConnectTimeout) and not self._reached
        problem = tr(
            "Live mode cannot reach the API ({reason}). Check the network, or go on in practice "
            "mode.",
            reason=type(error).__name__,
        )
        return ApiError(problem, 502, retry=not dead and not isinstance(error, MISWRITTEN))

    def _stream(self, reply: httpx2.Response, hold: Hold, done: Done) -> Response:
        """A task reads to the end even if the client leaves, since only the end gives the cost."""
        frames: asyncio.Queue[bytes] = asyncio.Queue()
        task = asyncio.create_task(self._relay(reply, hold, done, frames.put_nowait))
        self._streams.add(task)
        task.add_done_callback(self._streams.discard)
        task.add_done_callback(lambda _: frames.put_nowait(b""))

        async def body() -> AsyncIterator[bytes]:
            while frame := await frames.get():
                yield frame

        headers = failures.passed_on(reply) | {"x-answered-by": "live"}
        return StreamingResponse(body(), headers=headers, media_type="text/event-stream")

    async def _relay(
        self, reply: httpx2.Response, hold: Hold, done: Done, send: Callable[[bytes], None]
    ) -> None:
        """Pass on whole frames as they arrive. A stream that breaks ends with an error event."""
        problem = tr("The API's reply broke off in the middle. Check the network, and try again.")
        message: Json = {}
        last, dollars = sse.frame(ApiError(problem, 502).body), hold.dollars
        try:
            with suppress(httpx2.HTTPError, ValueError, LookupError, TypeError):
                async for frame in sse.frames(reply.aiter_bytes()):
                    if sse.absorb(message, frame) in ("message_stop", "error"):
                        dollars = _stream_cost(hold, message)
                        last = failures.without_key(frame.decode(), self.settings.key).encode()
                        break
                    send(frame)
        finally:
            BUDGET.settle(hold, dollars)
            sse.absorb(message, last)
            done(502 if "error" in message else 200, message)
            send(last)
            await reply.aclose()


def _stream_cost(hold: Hold, message: Json) -> float:
    """After an error the API reports no usage. What it wrote tells, unless some of it is hidden."""
    if "error" not in message:
        return budget.cost(hold.request, message["usage"])
    written = blocks(message.get("content"))
    if any(block.get("type") not in ("text", "tool_use") for block in written):
        return hold.dollars
    tokens = min(budget.most_tokens(written), hold.request["max_tokens"])
    return budget.cost(hold.request, message.get("usage", {}) | {"output_tokens": tokens})
