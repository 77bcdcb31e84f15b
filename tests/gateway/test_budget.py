"""The cap, against an upstream that bills as much as each request allows."""

import asyncio
import threading
import time

import anthropic
import pytest
from claude_agent_sdk import ResultError
from helpers import ask_agent, create, dice_server, eventually, request
from starlette.responses import JSONResponse, StreamingResponse

import rental_demo
from rental_demo.base.wire import ApiError
from rental_demo.gateway import budget, sse
from rental_demo.models import MODELS
from rental_demo.practice import api

OPUS, PRICE_IN, PRICE_OUT = "claude-opus-5-6", 4e-6, 20e-6
WORDS = [{"type": "text", "text": "Many words."}]


@pytest.fixture(autouse=True)
def nothing_spent_yet(monkeypatch):
    monkeypatch.setattr(budget.BUDGET, "spent", 0)


@pytest.fixture
def greedy(upstream):
    async def respond(body):
        await asyncio.sleep(0.05)
        return JSONResponse(longest(body))

    upstream.respond = respond
    return upstream


def longest(body):
    message = api.message(body, WORDS, "max_tokens")
    message["usage"]["output_tokens"] = body["max_tokens"]
    return message


def bill(upstream):
    bodies = [body for _, body in upstream.seen]
    return sum(api.input_tokens(b) * PRICE_IN + b["max_tokens"] * PRICE_OUT for b in bodies)


async def many(number, **parts):
    async with anthropic.AsyncAnthropic(timeout=30) as client:
        calls = (client.messages.create(**request(model=OPUS, **parts)) for _ in range(number))
        return await asyncio.gather(*calls, return_exceptions=True)


def streamed(frames):
    return StreamingResponse(frames, media_type="text/event-stream")


@pytest.mark.parametrize(
    "parts",
    [{"max_tokens": 16_000}, {"max_tokens": 128_000}, {"system": "word " * 60_000}],
    ids=["parallel", "huge limit", "long prompt"],
)
async def test_nothing_passes_the_cap(live, greedy, parts):
    replies = await many(12, **parts)
    assert 0.8 < bill(greedy) <= 1
    assert live.spent == pytest.approx(bill(greedy))
    assert any("raise the cap" in str(reply) for reply in replies)


async def test_requests_wait_for_room_and_are_not_refused(live):
    assert {reply.stop_reason for reply in await many(12, max_tokens=16_000)} == {"end_turn"}


async def test_the_count_outlives_stop_and_binds_both_sdks(greedy):
    lab = rental_demo.start("live", budget=0.03)
    create(model=OPUS, max_tokens=1100)
    lab.stop()
    lab = rental_demo.start("live", model=OPUS, budget=0.03)
    with pytest.raises(ResultError, match="raise the cap"):
        await ask_agent(lab.options())
    assert len(greedy.seen) == 1


async def test_the_agent_sdk_runs_on_the_dearest_model_and_the_trace_tells(upstream):
    lab = rental_demo.start("live", model="claude-fable-5-1")
    assert (await ask_agent(lab.options(**dice_server()))).result == "3 dice gave 11"
    assert f"lowered to {upstream.seen[0][1]['max_tokens']:,}" in repr(lab.trace())


def test_a_lower_limit_leaves_room_for_thinking(live, greedy):
    thinking = {"type": "enabled", "budget_tokens": 19_000}
    create(model="claude-opus-4-8", max_tokens=20_000, thinking=thinking)
    sent = greedy.seen[0][1]
    assert sent["thinking"]["budget_tokens"] < sent["max_tokens"] < 20_000


def test_a_reply_that_the_cap_cut_off_is_not_recorded(greedy, tmp_path):
    rental_demo.start("live", recording="day")
    create(model=OPUS, max_tokens=20_000)
    assert not list(tmp_path.glob("day/*"))


@pytest.mark.parametrize(("error", "least", "most"), [(False, 0.2, 0.21), (True, 1e-5, 0.01)])
def test_a_broken_stream_counts_in_full_unless_the_api_ended_it(live, upstream, error, least, most):
    def respond(body):
        ending = [ApiError("Overloaded", 529).body] if error else []
        return streamed(map(sse.frame, [*list(sse.events(longest(body)))[:3], *ending]))

    upstream.respond = respond
    with pytest.raises(anthropic.APIStatusError):
        list(
            anthropic.Anthropic().messages.create(
                **request(model=OPUS, max_tokens=10_000, stream=True)
            )
        )
    assert least < live.spent < most


def test_a_lost_reply_counts_in_full(live, upstream):
    def half():
        yield b"{"
        raise ConnectionResetError

    upstream.respond = lambda _: StreamingResponse(half(), media_type="application/json")
    with pytest.raises(anthropic.APIStatusError):
        anthropic.Anthropic(max_retries=0).messages.create(**request(model=OPUS, max_tokens=10_000))
    assert 0.2 < live.spent < 0.21


def test_a_stream_that_the_client_leaves_is_counted_exactly(live, upstream):
    left = threading.Event()

    def frames(body):
        first, *rest = map(sse.frame, sse.events(longest(body)))
        yield first
        left.wait(10)
        yield from rest

    upstream.respond = lambda body: streamed(frames(body))
    with anthropic.Anthropic().messages.stream(**request(model=OPUS)) as stream:
        next(stream)
    time.sleep(0.1)  # for the gateway to notice
    left.set()
    assert eventually(lambda: live.spent) == pytest.approx(bill(upstream))


def test_a_request_is_not_sent_once_its_client_has_left(upstream):
    async def leave_while_waiting():
        first = await budget.BUDGET.reserve(request(model=OPUS), 0.02, 10, None)
        try:
            await budget.BUDGET.reserve(request(model=OPUS), 0.02, 10, gone)
        finally:
            budget.BUDGET.settle(first, 0)

    async def gone():
        return True

    with pytest.raises(ApiError, match="left"):
        asyncio.run(asyncio.wait_for(leave_while_waiting(), 2))


def test_the_long_prompt_price_counts_cached_tokens():
    usage = {"input_tokens": 0, "cache_read_input_tokens": 200_000, "output_tokens": 1000}
    assert budget.cost(request(), usage) == pytest.approx(5 * (0.002 + 0.0005))


@pytest.mark.parametrize("model", MODELS)
def test_what_is_set_aside_covers_the_dearest_way_to_bill_a_prompt(model):
    body = request(model=model, cache_control={"type": "ephemeral", "ttl": "1h"})
    usage = {"cache_creation_input_tokens": 150_000}
    assert budget.most_cost(body, 150_000)[0] >= budget.cost(body, usage)


def test_searches_get_a_limit_and_open_ended_tools_need_room(live, greedy):
    create(tools=[{"type": "web_search_20250305", "name": "web_search"}])
    assert greedy.seen[0][1]["tools"][0]["max_uses"] == budget.SEARCHES
    with pytest.raises(anthropic.APIStatusError, match="raise the cap"):
        create(model=OPUS, tools=[{"type": "web_fetch_20250910", "name": "web_fetch"}])
