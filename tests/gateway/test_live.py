"""Live mode, recording and replay, against a loopback upstream."""

import os
import socket
import urllib.request

import anthropic
import pytest
from claude_agent_sdk import ResultError
from helpers import DICE, THROW, ask_agent, create, dice_server, request
from starlette.responses import HTMLResponse, JSONResponse, StreamingResponse
from upstream import KEY

import rental_demo
from rental_demo.base.wire import ApiError
from rental_demo.gateway import environment, sse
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


def refusal(status, headers=None, said="No."):
    return lambda _: JSONResponse(ApiError(said, status).body, status, headers)


@pytest.mark.parametrize(
    ("respond", "advice"),
    [
        (refusal(401), "refused your key"),
        (refusal(404), "RENTAL_DEMO_MODEL"),
        (refusal(429, {"retry-after": "60"}), "Try again in 60 seconds"),
        (refusal(400, said="Your credit balance is too low."), "no credit left"),
        (lambda _: HTMLResponse("<h1>Hotel Wi-Fi</h1>"), "not the API"),
    ],
    ids=["key", "model", "rate", "credit", "portal"],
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
        before = (lab := rental_demo.start("live")).spent
        with pytest.raises(anthropic.APIStatusError, match="cannot reach the API"):
            anthropic.Anthropic(max_retries=0).messages.create(**request())
    assert lab.spent == before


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


def dropped(_):
    async def half():
        yield b"{"
        raise ConnectionResetError

    return StreamingResponse(half(), media_type="application/json")


@pytest.mark.parametrize(
    ("blip", "said"),
    [
        (dropped, ""),
        (lambda _: HTMLResponse("<h1>Bad gateway</h1>", 502), ""),
        (refusal(429), ""),
        (refusal(429, {"retry-after": "1.6"}), "Waiting 2 s"),
    ],
    ids=["dropped", "proxy", "busy", "wait"],
)
def test_one_blip_is_survived(live, upstream, capsys, blip, said):
    def once(body):
        upstream.respond = None
        return blip(body)

    upstream.respond = once
    assert create().stop_reason == "end_turn"
    assert len(upstream.seen) == 2
    assert said in capsys.readouterr().err


def test_the_workspace_header_is_sent(upstream, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "Anthropic-Workspace-Id: one\nx-team: two")
    rental_demo.start("live")
    create()
    assert upstream.seen[0][0].items() >= {("anthropic-workspace-id", "one"), ("x-team", "two")}


def test_the_systems_proxy_outlives_no_proxy(upstream, monkeypatch):
    """On Windows and macOS `getproxies` asks the system, until any proxy variable is set."""
    for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(environment, "getproxies", lambda: {"https": upstream.url})
    lab = rental_demo.start("live")
    assert urllib.request.getproxies()["https"] == upstream.url
    lab.stop()
    assert "HTTPS_PROXY" not in os.environ


@pytest.mark.parametrize("stream", [False, True])
def test_an_error_that_repeats_the_key_is_masked(live, upstream, stream):
    error = ApiError(f"Bad key {KEY}, or sk-ant-api03-abc...xyz", 403).body
    upstream.respond = lambda _: (
        StreamingResponse(iter([sse.frame(error)]), media_type="text/event-stream")
        if stream
        else JSONResponse(error, 403)
    )
    with pytest.raises(anthropic.APIStatusError, match="Bad key <key>, or <key>"):
        list(anthropic.Anthropic().messages.create(**request(stream=stream)))


def test_a_streamed_reply_says_who_answered(live):
    with anthropic.Anthropic().messages.stream(**request()) as stream:
        assert stream.response.headers["x-answered-by"] == "live"


def test_a_call_with_no_arguments_streams_no_json():
    call = {"type": "tool_use", "id": "toolu_1", "name": "now", "input": {}}
    events, message = list(sse.events(api.message(request(), [call], "tool_use"))), {}
    assert [e["delta"]["partial_json"] for e in events if "index" in e and "delta" in e] == [""]
    for event in events:
        sse.absorb(message, sse.frame(event))
    assert message["content"] == [call]
