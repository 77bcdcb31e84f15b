"""A loopback server that plays the real API for live mode, and varies as a real model does."""

import copy
import inspect

from starlette.applications import Starlette
from starlette.responses import JSONResponse, StreamingResponse
from starlette.routing import Route

from rental_demo import api_rules
from rental_demo.base.wire import ApiError, blocks, turns
from rental_demo.gateway import sse
from rental_demo.gateway.server import Server
from rental_demo.practice import api, weather

KEY = "sk-test-not-a-real-key-0123456789"


def talkative(content):
    """Thinks first, speaks before a call, words things its own way, and calls in parallel."""
    calls = blocks(content, "tool_use")
    calls += [copy.deepcopy(call) | {"id": call["id"] + "_b"} for call in calls[:1]]
    others = [block for block in content if block["type"] not in ("text", "tool_use")]
    text = "Let me check. " if calls else "**Sure!** It costs $5 or $6, <b>I think</b>.\n"
    thinking = {"type": "thinking", "thinking": "", "signature": f"opaque{len(str(content))}"}
    return [thinking, *others, {"type": "text", "text": text}, *calls]


def idle(content):
    """Never calls a tool."""
    return [{"type": "text", "text": "Could you tell me more?"}]


class Upstream:
    def __init__(self, style=lambda content: content):
        self.style = style
        self.seen = []  # (headers, body) of each request for a message
        self.counted = []  # the same for token counts, which are free
        self.respond = None  # set it to a function of the body, to answer in another way
        routes = [
            Route("/v1/messages", self.messages, methods=["POST"]),
            Route("/v1/messages/count_tokens", self.messages, methods=["POST"]),
            Route("/v1/forecast", self.forecast),
        ]
        self._server = Server(Starlette(routes=routes))
        self.url, self.stop = self._server.url, self._server.stop

    async def forecast(self, http):
        status, body = weather.forecast(http.query_params)
        return JSONResponse(body | {"elevation": 1500.0}, status)

    async def messages(self, http):
        request, counting = await http.json(), "count" in http.url.path
        (self.counted if counting else self.seen).append((dict(http.headers), request))
        if self.respond and not counting:
            response = self.respond(request)
            return await response if inspect.isawaitable(response) else response
        try:
            if KEY not in http.headers.get("x-api-key", http.headers.get("authorization", "")):
                raise ApiError("API key is invalid.", 401)
            api_rules.check(request, http.headers, counting=counting)
        except ApiError as error:
            return JSONResponse(error.body, error.status)
        if counting:
            return JSONResponse({"input_tokens": api.input_tokens(request)})
        content = self.style(api.reply(request)["content"])
        for index, block in enumerate(blocks(content, "thinking")):
            block["signature"] = f"opaque{len(turns(request))}.{index}"
        stop = "tool_use" if blocks(content, "tool_use") else "end_turn"
        message = api.message(request, content, stop)
        if request.get("stream"):
            frames = map(sse.frame, sse.events(message))
            return StreamingResponse(frames, media_type="text/event-stream")
        return JSONResponse(message)
