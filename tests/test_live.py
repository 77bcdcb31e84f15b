"""Live mode, recording and replay, against a loopback upstream."""

import json
import os
import socket

import anthropic
import httpx
import pytest
from claude_agent_sdk import ResultError
from helpers import DICE, THROW, ask_agent, create, dice_server, request
from starlette.responses import HTMLResponse, JSONResponse, StreamingResponse
from upstream import KEY, talkative

import rental_demo
from rental_demo import SetupError
from rental_demo.gateway import sse
from rental_demo.practice import api
from rental_demo.wire import ApiError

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


def test_live_weather_is_credited(live):
    assert httpx.get(live.weather_url, params=WEATHER).json()["elevation"] == 1500
    create()
    assert "Open-Meteo.com" in repr(live.trace())


async def test_a_recording_replays_with_no_upstream(upstream, tmp_path):
    async def rehearse(lab):
        return [
            create(tools=[DICE], messages=[THROW]).to_dict(),
            (await ask_agent(lab.options(**dice_server()), f"Throw 3 dice {lab.site_url}")).result,
            httpx.get(lab.weather_url, params=WEATHER).json(),
        ]

    upstream.style = talkative
    lab = rental_demo.start("live", recording="tape")
    recorded = await rehearse(lab)
    lab.stop()
    upstream.stop()
    (file,) = (tmp_path / "tape").iterdir()
    text = file.read_text(encoding="utf-8")
    assert json.loads(text)["version"] == 1
    assert not any(private in text for private in (KEY, lab.url, tmp_path.name, lab.folder.name))

    lab = rental_demo.start("replay", recording="tape")
    assert await rehearse(lab) == recorded
    assert f"replay: {lab.model}, recorded on 20" in repr(lab.trace())
    create()
    assert "not in the recording: practice model, not Claude" in repr(lab.trace())


def test_a_version_1_recording_still_opens(upstream, tmp_path):
    """Instructors keep recordings, so neither the format nor the keys in it may drift."""
    message = api.message(request(), [{"type": "text", "text": "Recorded"}], "end_turn")
    answer = {"date": "2027-01-01", "status": 200, "body": message}
    stored = {"version": 1, "answers": {"245d639e755d3c4f625cd553": [answer]}}
    (tmp_path / "recording").mkdir()
    (tmp_path / "recording" / "a.json").write_text(json.dumps(stored), encoding="utf-8")
    rental_demo.start("replay")
    assert create(tools=[DICE], messages=[THROW]).content[0].text == "Recorded"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "found no recording"),
        ('{"version": 1, "answ', "damaged"),
        ("[]", "damaged"),
        ('{"version": 1, "answers": {"a": [{"status": 200}]}}', "damaged"),
        ('{"version": 2}', "Upgrade"),
    ],
)
def test_a_bad_recording_says_so(upstream, tmp_path, text, message):
    (tmp_path / "recording").mkdir()
    if text:
        (tmp_path / "recording" / "a.json").write_text(text, encoding="utf-8")
    with pytest.raises(SetupError, match=message):
        rental_demo.start("replay")
