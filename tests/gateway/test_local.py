"""Local mode, against a stand-in with the habits that Ollama 0.24 was seen to have."""

import asyncio
import contextlib
import os

import anthropic
import httpx
import pytest
from claude_agent_sdk import ResultError
from helpers import DICE, THROW, ask_agent, create, dice_server, eventually, request
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse
from starlette.routing import Route
from upstream import KEY

import rental_demo
from rental_demo.base.wire import ApiError, blocks_in
from rental_demo.gateway import local
from rental_demo.gateway.server import Server

MODEL = "Tiny:latest"
CALL = {"type": "tool_use", "id": "call_x", "name": "throw_dice", "input": {"count": 3}}
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
REAL_SERVER = os.environ.get("TEST_LOCAL_URL")


class Ollama:
    def __init__(self):
        self.server = Server(
            Starlette(routes=[Route("/{_:path}", self.route, methods=["GET", "POST"])])
        )
        self.reset()

    def reset(self):
        self.models = {
            "words:latest": {"capabilities": ["embedding"]},
            "big:cloud": {"capabilities": ["tools"], "remote_host": "https://cloud.example"},
            MODEL: {"capabilities": ["completion", "tools"]},
        }
        self.seen, self.headers, self.replies = [], [], []
        self.delay, self.abandoned = 0, False

    async def route(self, http):
        self.headers.append(dict(http.headers))
        if http.url.path == "/v1/models":
            return JSONResponse({"data": [{"id": name} for name in self.models] or None})
        if http.url.path == "/api/ps":
            return JSONResponse({"models": [{"name": MODEL, "context_length": 4096}]})
        body = await http.json()
        if http.url.path == "/api/show":
            return JSONResponse(self.models[body["model"]])
        self.seen.append(body)
        for _ in range(int(self.delay * 10)):
            await asyncio.sleep(0.1)
            self.abandoned |= await http.is_disconnected()
        reply = self.replies.pop(0) if self.replies else [{"type": "text", "text": "Eleven."}]
        if callable(reply):
            return reply
        usage = {"input_tokens": 164, "output_tokens": 30}
        return JSONResponse({"content": reply, "stop_reason": "end_turn", "usage": usage})


@pytest.fixture(scope="module")
def stand_in():
    yield (ollama := Ollama())
    ollama.server.stop()


@pytest.fixture
def ollama(stand_in, monkeypatch):
    stand_in.reset()
    monkeypatch.setenv("RENTAL_DEMO_LOCAL_URL", stand_in.server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    return stand_in


@pytest.fixture
def lab(ollama):
    yield (lab := rental_demo.start("local", budget=0))
    lab.pause()


def ask(**parts):
    return create(model=MODEL, **parts)


async def test_both_sdks_reach_the_model_with_no_key_and_no_cost(capfd, lab, ollama):
    assert f"{MODEL} answers" in (said := capfd.readouterr().out) and "not Claude" in said
    spent, mcp_call = lab.spent, CALL | {"name": "mcp__games__throw_dice"}
    ollama.replies = [[CALL], [mcp_call]]
    with anthropic.Anthropic().messages.stream(**request(model=MODEL, tools=[DICE])) as stream:
        assert stream.response.headers["x-answered-by"] == "local"
        assert stream.get_final_message().content[0].input == {"count": 3}
    assert (await ask_agent(lab.options(**dice_server()))).result == "Eleven."
    last = ollama.seen[-1]
    assert "3 dice gave 11" in str(last) and last["max_tokens"] == 2048
    assert last["system"] == ollama.seen[-2]["system"], "the server would read it all again"
    assert [tool["name"] for tool in last["tools"]] == [mcp_call["name"]]
    assert {message["role"] for message in last["messages"]} == {"user", "assistant"}
    assert f"local: {MODEL}, not Claude" in repr(lab.trace())
    assert not any({"authorization", "x-api-key"} & set(headers) for headers in ollama.headers)
    assert lab.spent == spent
    assert "unrecognized_model" not in capfd.readouterr().err


@pytest.mark.parametrize(
    ("model", "advice"),
    [("other", "ollama pull other"), ("words", "takes tools"), ("big:cloud", "in the cloud")],
)
def test_a_model_that_cannot_be_used_gets_advice(ollama, model, advice):
    with pytest.raises(rental_demo.SetupError, match=advice):
        rental_demo.start("local", model=model)


def test_the_model_is_the_named_one_or_else_the_recommended_one(lab, ollama):
    ollama.models[local.RECOMMENDED] = ollama.models[MODEL]
    assert rental_demo.start("local").model == local.RECOMMENDED
    assert rental_demo.start("local", model="tiny").model == MODEL
    ollama.models = {}
    with pytest.raises(rental_demo.SetupError, match=f"ollama pull {local.RECOMMENDED}"):
        rental_demo.start("local")


def test_an_absent_or_odd_server_is_explained(lab, monkeypatch):
    for address, advice in {
        f"{lab.url}/site": "does not speak",
        "127.0.0.1:x": "Start Ollama",
    }.items():
        monkeypatch.setenv("RENTAL_DEMO_LOCAL_URL", address)
        with pytest.raises(rental_demo.SetupError, match=advice):
            rental_demo.start("local")


@pytest.mark.parametrize(
    "parts",
    [
        {"tool_choice": {"type": "any"}},
        {"tools": [DICE, SEARCH]},
        {"model": "claude-sonnet-5-6"},
    ],
    ids=["forcing", "server tool", "Claude"],
)
def test_what_the_server_lacks_goes_to_the_practice_model_and_is_marked(lab, ollama, parts):
    reply = create(**{"model": MODEL, "tools": [DICE], "messages": [THROW]} | parts)
    assert reply.stop_reason == "tool_use"
    assert ollama.seen == []
    assert "so the practice model answered" in repr(lab.trace())


def test_rules_cues_counts_and_weather_never_reach_the_server(lab, ollama, capsys):
    with pytest.raises(anthropic.BadRequestError, match="must be unique"):
        ask(tools=[DICE, DICE])
    with pytest.raises(anthropic.BadRequestError, match="not supported for this model"):
        create(model="claude-sonnet-5-6", tools=[DICE], tool_choice={"type": "any"})
    lab.cue("refusal")
    assert ask().stop_reason == "refusal"
    assert anthropic.Anthropic().messages.count_tokens(model=MODEL, messages=[THROW]).input_tokens
    assert "estimates" in capsys.readouterr().err
    place = {"latitude": 12, "longitude": 108, "current": "temperature_2m"}
    assert httpx.get(lab.weather_url, params=place).is_success
    assert ollama.seen == []


def test_tool_choice_holds_although_the_server_ignores_it(lab, ollama):
    ask(tools=[DICE], tool_choice={"type": "none"})
    assert ollama.seen[0]["tools"] == []
    ollama.replies = [[CALL, CALL]]
    one = {"type": "auto", "disable_parallel_tool_use": True}
    assert len(ask(tools=[DICE], tool_choice=one).content) == 1


def test_what_the_model_does_not_get_is_noted(lab, ollama):
    page = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "x"}}
    results = [{"type": "tool_result", "tool_use_id": "call_x", "content": "No.", "is_error": True}]
    history = [THROW, {"role": "assistant", "content": [CALL]}]
    history.append({"role": "user", "content": [*results, page]})
    ask(tools=[DICE | {"input_examples": [{"count": 1}]}], messages=history, system="word " * 4000)
    for note in ("ignores input_examples", "cannot read document", "context of 4,096"):
        assert note in repr(lab.trace())
    assert "Error: " in str(blocks_in(ollama.seen[0]["messages"], "tool_result"))


def test_an_untidy_reply_can_be_sent_back_as_history(lab, ollama):
    thought, blank = {"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "\n"}
    ollama.replies = [[thought, blank, CALL, CALL | {"input": None}], None]
    reply = ask(tools=[DICE], messages=[THROW])
    assert reply.stop_reason == "tool_use"
    results = [{"type": "tool_result", "tool_use_id": call.id} for call in reply.content[1:]]
    history = [THROW, reply.to_param(), {"role": "user", "content": results}]
    assert ask(tools=[DICE], messages=history).content == []
    assert "reply was empty" in repr(lab.trace())


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (HTMLResponse("404 page not found", 404), "Update Ollama"),
        (JSONResponse(["odd"]), "Update Ollama"),
        (JSONResponse(ApiError("out of memory", 500).body, 500), "server says: out of memory"),
    ],
)
def test_a_failure_is_explained(lab, ollama, reply, advice):
    ollama.replies = [reply]
    with pytest.raises(anthropic.APIStatusError, match=advice):
        ask()


def test_a_slow_reply_is_shown_and_is_dropped_with_its_client(lab, ollama, monkeypatch, capsys):
    monkeypatch.setattr(local, "QUIET", 0)
    ollama.delay = 5
    with pytest.raises(anthropic.APITimeoutError):
        anthropic.Anthropic(timeout=1.7, max_retries=0).messages.create(**request(model=MODEL))
    assert f"{MODEL} is working" in capsys.readouterr().err
    eventually(lambda: ollama.abandoned, 3)


def test_a_local_run_is_recorded_and_replayed(lab):
    rental_demo.start("local", recording="day")
    ask()
    rental_demo.start("replay", recording="day", model=MODEL)
    assert create(model=lab.model).content[0].text == "Eleven."
    assert "not Claude, recorded on" in repr(lab.trace())
    assert create(model=lab.model, tools=[DICE], messages=[THROW]).stop_reason == "tool_use"


@pytest.mark.skipif(not REAL_SERVER, reason="set TEST_LOCAL_URL to the address of a real Ollama")
async def test_a_real_server_calls_a_tool_through_both_sdks(monkeypatch):
    monkeypatch.setenv("RENTAL_DEMO_LOCAL_URL", REAL_SERVER)
    lab = rental_demo.start("local")
    try:
        reply = create(model=lab.model, tools=[DICE], messages=[THROW])
        assert reply.content[-1].input == {"count": 3}
        with contextlib.suppress(ResultError):  # a small model may call again, up to the turn cap
            await ask_agent(lab.options(max_turns=2, **dice_server()))
        assert "3 dice gave 11" in str(lab.received())
        assert {exchange.source for exchange in lab.exchanges} == {"local"}
    finally:
        lab.stop()
