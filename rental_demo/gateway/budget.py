"""The spending cap. A request goes out only when the most that it could cost has been set aside."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import accumulate

from rental_demo.base.language import tr
from rental_demo.base.wire import ApiError, Json, blocks
from rental_demo.models import CONTEXT_TOKENS, prices

# What each kind of input token costs, as a share of the plain price.
WEIGHTS = {"input_tokens": 1, "cache_creation_input_tokens": 2, "cache_read_input_tokens": 0.1}
SHORT_CACHE_WEIGHT = 1.25  # writing to the five-minute cache, and not the one-hour cache
SURCHARGES = {("speed", "fast"): 6, ("inference_geo", "us"): 1.1}
SEARCH_FEE = 0.01

# Upper estimates, in tokens, of what a request's own bytes do not show.
API_PROMPT = 1500  # the API's own instructions on using tools
IMAGE = 5000
SEARCH_RESULTS = 15_000
TOOL_SEARCHES, TOOLS_FOUND = 2, 5
SEARCHES = 3  # for a web search tool that sets no max_uses
OPEN_ENDED = ("web_fetch", "code_execution", "advisor", "mcp_toolset")  # they may read any amount

SHORTEST_REPLY = 1025  # a lower limit would only cut the reply off, and thinking needs this much
USUAL_REPLY = 4096
SHARE = 1 / 3  # of the cap, for one longer reply, so that one lost reply does not use it all up


@dataclass(eq=False)
class Hold:
    request: Json  # as it may be sent
    dollars: float


class Budget:
    def __init__(self) -> None:
        self.spent = 0.0
        self._holds: list[Hold] = []

    async def reserve(
        self, request: Json, cap: float, tokens: int, gone: Callable[[], Awaitable[bool]]
    ) -> Hold:
        """Wait until earlier requests leave room. `tokens` is the most that the prompt can be."""
        while True:
            hold = self._fit(request, cap, tokens)
            if hold.dollars <= self.free(cap) or not self._holds:
                self._holds.append(hold)
                return hold
            await asyncio.sleep(0.02)
            if await gone():
                raise ApiError("The client left before its request was sent.", 499)

    def free(self, cap: float) -> float:
        return cap - self.spent - sum(hold.dollars for hold in self._holds)

    def settle(self, hold: Hold, dollars: float) -> None:
        self._holds.remove(hold)
        self.spent += dollars

    def _fit(self, request: Json, cap: float, tokens: int) -> Hold:
        """Lower the request's limit to what the cap can still pay for."""
        asked, left = request["max_tokens"], cap - self.spent
        prompt, per_token = most_cost(request, tokens)
        share = max(USUAL_REPLY, cap * SHARE / per_token)
        limit = int(min(asked, share, (left - prompt) / per_token))
        if prompt > left or limit < min(asked, SHORTEST_REPLY):
            problem = tr(
                "This request could pass the cap of ${cap:.2f}, of which this kernel has spent "
                "${spent:.2f}. To go on, raise the cap: start(budget=...).",
                cap=cap,
                spent=self.spent,
            )
            raise ApiError(problem, 402)
        request = request | {"max_tokens": limit}
        match request.get("thinking"):
            case {"budget_tokens": int(thinking)} if limit <= thinking and limit < asked:
                request["thinking"] = request["thinking"] | {"budget_tokens": limit - 1}
        return Hold(request, prompt + limit * per_token)


BUDGET = Budget()  # one for the process, so that no stop() or start() refills it


def most_tokens(value: object) -> int:
    """The most that some JSON can come to. No token is shorter than a byte."""
    match value:
        case {"type": "image", "source": _}:
            return IMAGE
        case {"type": "document", "source": {"type": "base64" | "url" | "file"}}:
            return CONTEXT_TOKENS
        case dict():
            return sum(most_tokens(key) + most_tokens(item) for key, item in value.items())
        case list():
            return sum(map(most_tokens, value))
    return len(str(value).encode(errors="replace")) + 4


def with_search_limits(request: Json) -> Json:
    """Each search is paid for, so their number needs a limit too."""
    if all(tool.get("max_uses") for tool in _tools(request, "web_search")):
        return request
    endless = [tool for tool in _tools(request, "web_search") if not tool.get("max_uses")]
    tools = [t | {"max_uses": SEARCHES} if t in endless else t for t in request["tools"]]
    return request | {"tools": tools}


def most_cost(request: Json, tokens: int) -> tuple[float, float]:
    """The most USD for everything but the reply, and the USD for each token of the reply."""
    uses = [tool.get("max_uses") for tool in _tools(request, "web_search")]
    searches = sum(max(n, 0) for n in uses if isinstance(n, int))
    results = [SEARCH_RESULTS] * min(searches, 1000)
    if _tools(request, "tool_search"):
        deferred = [most_tokens(t) for t in blocks(request["tools"]) if t.get("defer_loading")]
        results += [sum(sorted(deferred)[-TOOLS_FOUND:])] * TOOL_SEARCHES
    # After each use of a server tool the model reads the prompt again, and all results so far.
    tokens = sum(accumulate(results, initial=tokens))
    if _tools(request, OPEN_ENDED) or request.get("fallbacks"):
        tokens = max(tokens, CONTEXT_TOKENS)
    price_in, price_out = _prices(request, tokens)
    weight = _cache_weight(request) if '"cache_control"' in json.dumps(request) else 1
    return tokens * weight * price_in + searches * SEARCH_FEE, price_out


def cost(request: Json, usage: Json) -> float:
    """USD for a reply that reported this usage."""
    tokens = {name: usage.get(name) or 0 for name in WEIGHTS}
    price_in, price_out = _prices(request, sum(tokens.values()))
    weights = WEIGHTS | {"cache_creation_input_tokens": _cache_weight(request)}
    searches = (usage.get("server_tool_use") or {}).get("web_search_requests") or 0
    return float(
        sum(tokens[name] * weights[name] for name in tokens) * price_in
        + (usage.get("output_tokens") or 0) * price_out
        + searches * SEARCH_FEE
    )


def _prices(request: Json, tokens: int) -> tuple[float, float]:
    price_in, price_out = prices(str(request.get("model")), tokens)
    for (name, value), factor in SURCHARGES.items():
        if request.get(name) == value:
            price_in, price_out = price_in * factor, price_out * factor
    return price_in, price_out


def _cache_weight(request: Json) -> float:
    one_hour = '"ttl": "1h"' in json.dumps(request)
    return WEIGHTS["cache_creation_input_tokens"] if one_hour else SHORT_CACHE_WEIGHT


def _tools(request: Json, family: str | tuple[str, ...]) -> list[Json]:
    return [t for t in blocks(request.get("tools")) if str(t.get("type")).startswith(family)]
