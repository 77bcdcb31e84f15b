"""The gateway's routes: check the token, log the request, and choose who answers.

Slow imports happen at first use, so that `start()` is quick.
"""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr
from rental_demo.base.mask import Mask
from rental_demo.base.wire import ApiError, Json
from rental_demo.display.notice import tell
from rental_demo.gateway import sse
from rental_demo.gateway.clients import TOKEN_PREFIX
from rental_demo.gateway.cues import ERRORS, WEATHER, Cues, staged
from rental_demo.gateway.log import Log
from rental_demo.gateway.server import Server
from rental_demo.gateway.stage import Stage
from rental_demo.practice import site, weather
from rental_demo.rental import quote_service
from rental_demo.settings import Settings

if TYPE_CHECKING:
    from rental_demo.gateway.live import Upstream
    from rental_demo.gateway.recording import Player, Recorder

MAX_REQUEST_BYTES = 32 * 1024 * 1024


class Gateway:
    def __init__(self, settings: Settings, scratch: Path) -> None:
        self.settings = settings
        self.token = TOKEN_PREFIX + secrets.token_urlsafe(24)
        self.live: Upstream | None = None
        self.stages: dict[str, Stage] = {}
        self.staged_weather: list[str] = []  # while it holds an event, the weather is made up
        self.recorder: Recorder | None = None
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

    def configure(self, settings: Settings) -> None:
        """Begin afresh with these settings. If they cannot be used, nothing changes."""
        mask = Mask(self.url, self._scratch, self.token, settings.key)
        self._save_recording()
        player: Player | None = None
        recorder: Recorder | None = None
        if settings.recording and settings.mode != "practice":
            from rental_demo.gateway import recording

            place = settings.recording, settings.lesson, mask
            if settings.mode == "replay":
                player = recording.Player(*place, settings.model)
            else:
                recorder = recording.Recorder(*place)

        self.live = None
        if settings.mode == "live":
            from rental_demo.gateway import live

            self.live = live.Upstream(settings)
            self._to_close.push_async_callback(self.live.close)
        self.settings, self.mask, self.player, self.recorder = settings, mask, player, recorder
        self.log, self.cues = Log(), Cues()
        self.threads_declined = 0
        self._counts_explained = False
        self.quotes_overloaded = False  # the booking desk's switch

    def accepted_key(self) -> str:
        """The key in use, unless the API refused it. It saves asking for the key twice."""
        return self.settings.key if self.live and not self.live.key_refused else ""

    def stop(self) -> None:
        self._server.stop()
        self._save_recording()

    def _save_recording(self) -> None:
        """A last try, for answers that the disk refused earlier."""
        if self.recorder:
            self.recorder.save()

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

        request, mode, recorder = exchange.request, self.settings.mode, self.recorder

        def done(status: int, body: Json) -> None:
            exchange.status, exchange.response = status, body
            cut_by_cap = exchange.lowered and body.get("stop_reason") == "max_tokens"
            if recorder and exchange.source in ("live", "local") and not cut_by_cap:
                recorder.add_message(exchange)

        stage = self._stage(http)
        self.cues.had_their_chance |= not stage
        if stage or self.cues.replies:
            exchange.source = "gateway"
            api_rules.check(request, http.headers, any_model=mode != "practice")
            exchange.source = "staged"
            cue = stage.next_cue(exchange) if stage else self.cues.replies.popleft()
            done(200, api.message(request, *staged(cue, request)))
        elif self.live:
            exchange.source = "live"
            return await self.live.forward(http, exchange, done)
        elif mode == "local":
            done(200, await self._local(http, exchange))
        elif self.player and (answer := self.player.message(exchange)):
            exchange.source = "replay"
            exchange.recorded_on, exchange.recorded_from = str(answer.date), answer.source
            done(answer.status, answer.body)
        else:
            exchange.source = "unrecorded" if self.player else "practice"
            api_rules.check(request, http.headers, any_model=self._is_open_model(request))
            done(200, api.reply(request))

        headers = HEADERS | {"x-answered-by": exchange.source}
        if request.get("stream") and exchange.status == 200:
            frames = b"".join(map(sse.frame, sse.events(exchange.response)))
            return Response(frames, headers=headers, media_type="text/event-stream")
        return JSONResponse(exchange.response, exchange.status, headers)

    async def _local(self, http: Request, exchange: Exchange) -> Json:
        from rental_demo import api_rules
        from rental_demo.gateway import dialect, local
        from rental_demo.practice import api

        request, exchange.source = exchange.request, "gateway"
        api_rules.check(request, http.headers, any_model=self._is_open_model(request))
        if lacking := dialect.lacking(request):
            exchange.source = "practice"
            note = tr("A local server lacks {what}, so the practice model answered.", what=lacking)
            exchange.notes.append(note)
            return api.reply(request)
        exchange.source = "local"
        return await local.answer(self.settings, http, exchange)

    def _is_open_model(self, request: Json) -> bool:
        """Local mode, and a replay of it, take names that the API would not know."""
        claude = str(request.get("model")).startswith("claude-")
        return self.settings.mode in ("local", "replay") and not claude

    def _stage(self, http: Request) -> Stage | None:
        name = http.path_params.get("stage")
        if name and name not in self.stages:
            raise ApiError("This staged call is over.", 404)
        return self.stages[name] if name else None

    async def _count_tokens(self, http: Request) -> Response:
        from rental_demo import api_rules
        from rental_demo.practice import api

        request, _ = await self._read(http)

        def done(status: int, body: Json) -> None:
            if self.recorder:
                self.recorder.add_lookup("count", request, status, body)

        if self.live:
            return await self.live.count(http, request, done)
        if self.player and (answer := self.player.lookup("count", request)):
            return JSONResponse(answer.body, answer.status, HEADERS)
        api_rules.check(
            request, http.headers, counting=True, any_model=self._is_open_model(request)
        )
        if self.settings.mode == "local" and not self._counts_explained:
            self._counts_explained = True
            tell(tr("In local mode, token counts are the practice API's estimates."))
        headers = HEADERS | {"x-answered-by": "practice"}
        return JSONResponse({"input_tokens": api.input_tokens(request)}, headers=headers)

    async def _forecast(self, http: Request) -> Response:
        query = {name: ",".join(http.query_params.getlist(name)) for name in http.query_params}
        source = "made up"
        if self.staged_weather:
            status, body = weather.forecast(query, self.staged_weather[-1])
        elif event := next(filter(self.cues.take, WEATHER), ""):
            status, body = weather.forecast(query, event)
        elif self.live:
            source = "Open-Meteo"
            status, body = await self.live.weather(self.settings.weather_url, query)
            if self.recorder:
                self.recorder.add_lookup("weather", query, status, body)
        elif self.player and (answer := self.player.lookup("weather", query)):
            source, status, body = "Open-Meteo", answer.status, answer.body
        else:
            status, body = weather.forecast(query)
        if status == 200 and not self.staged_weather:
            self.log.weather.add(source)
        return JSONResponse(body, status)

    async def _quote(self, http: Request) -> Response:
        overloaded = self.cues.take("quote_overloaded") or self.quotes_overloaded
        return quote_service.respond(http.query_params, overloaded)


HEADERS = {"request-id": "req_gateway"}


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
