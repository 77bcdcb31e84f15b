"""Live mode, recording and replay, against a loopback upstream."""

import os
import socket

import anthropic
import pytest
from claude_agent_sdk import ResultError
from helpers import DICE, THROW, ask_agent, create, dice_server, request
from starlette.responses import HTMLResponse, JSONResponse, StreamingResponse
from upstream import KEY

import rental_demo
from rental_demo.base.wire import ApiError
from rental_demo.gateway import sse
from rental_demo.practice import api

WEATHER = {"latitude": 12, "longitude": 108, "current": "temperature_2m"}


async def test_only_the_gateway_holds_the_key(live, upstream):
    assert KEY not in str(os.environ)
    assert create(tools=[DICE], messages=[THROW]).content[0].input == {"count": 3}
    assert (await ask_agent(live.options(**dice_server()))).result == "3 dice gave 11"
    assert len(upstream.seen) == 3
    assert live.gateway.token not in str(upstream.seen)
    create(messages=[{"role": "user", "content": f"My key is {KEY}"}])
    assert KEY not in live.trace()._repr_html_()
    assert f"live: {live.model}" in repr(live.trace())


def test_a_cue_costs_nothing_and_is_marked(live, upstream):
    live.cue(tool="throw_dice", input={"count": 1})
    assert create(tools=[DICE]).content[0].input == {"count": 1}
    assert upstream.seen == []
    assert "staged" in repr(live.trace())


async def test_the_cap_stops_both_sdks(upstream):
    lab = rental_demo.start("live", budget=0.000_001)
    create()
    with pytest.raises(anthropic.APIStatusError, match="raise the cap"):
        create()
    rental_demo.start("live", budget=0.000_001)  # running the cell again does not refill it
    with pytest.raises(ResultError, match="raise the cap"):
        await ask_agent(lab.options())
    assert len(upstream.seen) == 1


def refusal(status, headers=None):
    return lambda _: JSONResponse(ApiError("No.", status).body, status, headers)


@pytest.mark.parametrize(
    ("respond", "advice"),
    [
        (refusal(401), "refused your key"),
        (refusal(404), "RENTAL_DEMO_MODEL"),
        (refusal(429, {"retry-after": "60"}), "Try again in 60 seconds"),
        (lambda _: HTMLResponse("<h1>Hotel Wi-Fi</h1>"), "not the API"),
    ],
    ids=["key", "model", "rate", "portal"],
)
async def test_a_failure_gives_advice_with_few_retries(live, upstream, respond, advice):
    upstream.respond = respond
    with pytest.raises(anthropic.APIStatusError, match=advice):
        create()
    assert len(upstream.seen) == 1
    with pytest.raises(ResultError):
        await ask_agent(live.options())
    assert advice in repr(live.trace())
    assert len(upstream.seen) <= 4


def test_no_network_is_an_error_and_never_practice(upstream, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        rental_demo.start("live")
        with pytest.raises(anthropic.APIStatusError, match="cannot reach the API"):
            create()


def test_a_stream_that_dies_is_an_error(live, upstream):
    def half(body):
        frames = list(map(sse.frame, sse.events(api.reply(body))))
        return StreamingResponse(iter(frames[:3]), media_type="text/event-stream")

    upstream.respond = half
    with (
        pytest.raises(anthropic.APIStatusError, match="broke off"),
        anthropic.Anthropic().messages.stream(**request()) as stream,
    ):
        stream.get_final_message()
    assert live.gateway.live.spent > 0
