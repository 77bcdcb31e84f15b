"""The gateway's routes: check the token, log the request, and serve what was staged.

Slow imports happen at first use, so that `start()` is quick.
"""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from rental_demo.base.exchange import Exchange
from rental_demo.base.mask import Mask
from rental_demo.base.wire import ApiError, Json
from rental_demo.gateway.backends import HEADERS, Backends, response_to
from rental_demo.gateway.clients import TOKEN_PREFIX
from rental_demo.gateway.cues import ERRORS, WEATHER, Cues, staged
from rental_demo.gateway.log import Log
from rental_demo.gateway.server import Server
from rental_demo.gateway.stage import Stage
from rental_demo.practice import site, weather
from rental_demo.rental import quote_service
from rental_demo.settings import Settings

MAX_REQUEST_BYTES = 32 * 1024 * 1024


class Gateway:
    def __init__(self, settings: Settings, scratch: Path) -> None:
        self.settings = settings
        self.token = TOKEN_PREFIX + secrets.token_urlsafe(24)
        self.stages: dict[str, Stage] = {}
        self.staged_weather: list[str] = []  # while it holds an event, the weather is made up
        self._scratch = scratch
        self._to_close = AsyncExitStack()
        routes = [
            Route("/v1/messages", self._messages, methods=["POST"]),
            Route("/v1/messages/count_tokens", self._count_tokens, methods=["POST"]),
            Route("/stage/{stage}/v1/messages", self._messages, methods=["POST"]),
            Route("/v1/forecast", self._forecast),
            Route("/quote", self._quote),
            Mount("/site", routes=site.ROUTES),
        ]
        handlers = dict.fromkeys((ApiError, 404, 405, Exception), _refuse)
        self._server = Server(
            Starlette(routes=routes, exception_handlers=handlers, lifespan=self._lifespan)
        )
        self.url = self._server.url
        self.backends = Backends(Settings(), self._mask_for(Settings()))  # until `configure`

    def configure(self, settings: Settings) -> None:
        """Begin afresh with these settings. If they cannot be used, nothing changes."""
        mask = self._mask_for(settings)
        self.backends.save_recording()
        self.backends = Backends(settings, mask)
        if live := self.backends.live:
            self._to_close.push_async_callback(live.close)
        self.settings, self.mask = settings, mask
        self.log, self.cues = Log(), Cues()
        self.threads_declined = 0
        self.quotes_overloaded = False  # the booking desk's switch

    def _mask_for(self, settings: Settings) -> Mask:
        return Mask(self.url, self._scratch, self.token, settings.key)

    def accepted_key(self) -> str:
        """The key in use, unless the API refused it. It saves asking for the key twice."""
        live = self.backends.live
        return self.settings.key if live and not live.key_refused else ""

    def stop(self) -> None:
        self._server.stop()
        self.backends.save_recording()

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        async with self._to_close:
            yield

    async def _read(self, http: Request) -> tuple[Json, int]:
        from rental_demo.api_rules.shape import parse

        # Read to the end even when refusing: a client that is still sending cannot hear the answer.
        body, size = bytearray(), 0
        async for chunk in http.stream():
            size += len(chunk)
            if size <= MAX_REQUEST_BYTES:
                body += chunk
        given = http.headers.get("x-api-key") or http.headers.get("authorization", "")
        if not secrets.compare_digest(given.removeprefix("Bearer ").encode(), self.token.encode()):
            raise ApiError("The gateway takes only its own token. Give the client no key.", 401)
        if size > MAX_REQUEST_BYTES:
            raise ApiError("Request exceeds the maximum size of 32 MB.", 413)
        return parse(bytes(body)), size

    async def _messages(self, http: Request) -> Response:
        request, size = await self._read(http)
        if request.get("thread"):
            # In a thread the history stays on Anthropic's side, where no trace could show it.
            # On this error code `tool_runner` sends the whole conversation instead.
            self.threads_declined += 1
            raise ApiError("The gateway keeps no threads.", code="thread_unsupported_request")
        exchange = Exchange(
            request,
            size,
            session=http.headers.get("x-claude-code-session-id", ""),
            retry=http.headers.get("x-stainless-retry-count", "0") != "0",
        )
        self.log.add(exchange)
        try:
            return await self._answer(http, exchange)
        except ApiError as error:
            exchange.status, exchange.response = error.status, error.body
            raise

    async def _answer(self, http: Request, exchange: Exchange) -> Response:
        from rental_demo import api_rules
        from rental_demo.practice import api

        request, stage = exchange.request, self._stage(http)
        self.cues.had_their_chance |= not stage
        if not (stage or self.cues.replies):
            return await self.backends.message(http, exchange)
        exchange.source = "gateway"
        api_rules.check(request, http.headers, any_model=self.settings.mode != "practice")
        exchange.source = "staged"
        cue = stage.next_cue(exchange) if stage else self.cues.replies.popleft()
        content, stop_reason = staged(cue, request)
        if content and self.settings.mode == "practice":  # a real API would refuse our signature
            content = api.thinking(request) + content
        exchange.status, exchange.response = 200, api.message(request, content, stop_reason)
        return response_to(exchange)

    def _stage(self, http: Request) -> Stage | None:
        name = http.path_params.get("stage")
        if name and name not in self.stages:
            raise ApiError("This staged call is over.", 404)
        return self.stages[name] if name else None

    async def _count_tokens(self, http: Request) -> Response:
        request, _ = await self._read(http)
        return await self.backends.count_tokens(http, request)

    async def _forecast(self, http: Request) -> Response:
        query = {name: ",".join(http.query_params.getlist(name)) for name in http.query_params}
        source = "made up"
        if self.staged_weather:
            status, body = weather.forecast(query, self.staged_weather[-1])
        elif event := next(filter(self.cues.take, WEATHER), ""):
            status, body = weather.forecast(query, event)
        else:
            source, status, body = await self.backends.forecast(query)
        if status == 200 and not self.staged_weather:
            self.log.weather.add(source)
        return JSONResponse(body, status)

    async def _quote(self, http: Request) -> Response:
        overloaded = self.cues.take("quote_overloaded") or self.quotes_overloaded
        return quote_service.respond(http.query_params, overloaded)


def _refuse(http: Request, error: Exception) -> Response:
    if not isinstance(error, ApiError):
        status = getattr(error, "status_code", 500)
        problem = f"a fault in rental_demo: {error!r}" if status == 500 else "it has no such route"
        error = ApiError(f"The gateway cannot {http.method} {http.url.path}: {problem}", status)
    retry = {} if error.retry else {"x-should-retry": "false"}
    if error.retry and error.status in ERRORS:  # a staged error is not worth the SDK's usual pause
        retry["retry-after-ms"] = "50"
    if error.status == 429:
        retry["retry-after"] = "1"
    return JSONResponse(error.body, error.status, HEADERS | retry)
