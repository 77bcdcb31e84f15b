"""The tool loop's endings."""

import anthropic
import pytest
from helpers import DICE, HELLO, THROW, throw_dice
from starlette.responses import JSONResponse

from rental_demo.approval import Gate
from rental_demo.loop import LoopError, run_loop
from rental_demo.models import DEFAULT_MODEL
from rental_demo.practice import api
from rental_demo.tools import as_tool, read_only


@pytest.fixture
async def client(lab):
    async with anthropic.AsyncAnthropic() as client:
        yield client


@pytest.mark.parametrize(
    "stop", ["refusal", "schema_enforcement_failed", "model_context_window_exceeded"]
)
async def test_the_loop_stops_on_a_bad_ending(lab, client, stop):
    lab.cue("max_tokens")
    lab.cue(stop)
    with pytest.raises(LoopError, match=stop):
        await run_loop(client, messages := [HELLO], [], model=lab.model)
    assert messages == [HELLO]


async def test_the_loop_has_a_cap(lab, client):
    lab.cue(tool="nope", times=5)
    with pytest.raises(LoopError, match="3 turns"):
        await run_loop(client, [HELLO], [], model=lab.model, max_turns=3)


async def test_a_cut_off_reply_is_asked_for_again_with_twice_the_room(lab, client):
    lab.cue("max_tokens", times=4)
    with pytest.raises(LoopError, match="max_tokens"):
        await run_loop(client, [HELLO], [], model=lab.model, max_tokens=3000)
    assert [e.request["max_tokens"] for e in lab.exchanges] == [3000, 6000, 12_000, 16_000]


async def test_an_error_names_the_tools_that_had_run(lab, client):
    lab.cue(calls=[("throw_dice", {"count": 3}), ("nope", {})])
    lab.cue("refusal")
    with pytest.raises(LoopError, match=r"'refusal'\. These tools had already run: throw_dice\.$"):
        await run_loop(client, [THROW], [throw_dice], model=lab.model)


@pytest.mark.parametrize("content", [None, [], [{"type": "text", "text": ""}]])
@pytest.mark.parametrize("stop", ["end_turn", "tool_use"])
async def test_an_empty_reply_ends_the_loop_with_a_valid_history(upstream, content, stop):
    reply = {"content": content, "stop_reason": stop}
    upstream.respond = lambda body: JSONResponse(api.reply(body) | reply)
    async with anthropic.AsyncAnthropic() as client:
        assert await run_loop(client, messages := [HELLO], [], model=DEFAULT_MODEL) == ""
    assert messages == [HELLO]


async def test_a_bare_definition_is_refused_unless_the_server_runs_it(lab, client):
    with pytest.raises(TypeError, match="throw_dice is only a definition"):
        await run_loop(client, [THROW], [DICE], model=lab.model)
    assert not lab.exchanges
    search = {"type": "web_search_20250305", "name": "web_search", "max_uses": 1}
    lab.cue("pause_turn")
    lab.cue("end_turn")
    assert await run_loop(client, [HELLO], [search], model=lab.model) == "Done."
    assert lab.offered() == [search]


async def test_a_plain_client_is_refused_before_any_request(lab):
    with anthropic.Anthropic() as plain, pytest.raises(TypeError, match="AsyncAnthropic"):
        await run_loop(plain, [HELLO], [], model=lab.model)
    assert not lab.exchanges


@pytest.mark.parametrize(
    "guarded",
    [[], [read_only(throw_dice)], [as_tool(throw_dice, preview=dict)]],
    ids=["absent", "read-only", "preview"],
)
async def test_the_gate_must_have_the_tools_that_are_offered(lab, client, guarded):
    with pytest.raises(ValueError, match=f"The gate lacks {DICE['name']}, or has another"):
        await run_loop(client, [HELLO], [throw_dice], gate=Gate(guarded), model=lab.model)
    assert not lab.exchanges


async def test_a_tool_of_the_gate_that_is_not_offered_does_not_run(lab, client):
    lab.cue(tool=DICE["name"], input={"count": 1})
    gate, search = Gate([throw_dice], bool), {"type": "web_search_20250305", "name": "web_search"}
    await run_loop(client, [HELLO], [search], gate=gate, model=lab.model)
    assert lab.received()[0]["content"].startswith("There is no tool called")
    assert gate.audit == []
