"""Staged events."""

import asyncio
from types import SimpleNamespace

import anthropic
import pytest
from helpers import post, throw_dice
from helpers import request as body
from IPython.core.events import EventManager, available_events

import rental_demo
from rental_demo.gateway.lapse import lapse
from rental_demo.probe import probe


@pytest.mark.parametrize("bad", [{}, {"event": "flood"}, {"event": 429, "tool": "x"}])
def test_a_bad_cue_lists_the_good_ones(lab, bad):
    with pytest.raises(ValueError, match="pause_turn"):
        lab.cue(**bad)


@pytest.mark.parametrize("status", [401, 429, 500, 529])
def test_a_staged_error_happens_once(lab, status):
    client = anthropic.Anthropic(max_retries=0)
    lab.cue(status)
    with pytest.raises(anthropic.APIStatusError) as caught:
        client.messages.create(**body())
    assert caught.value.status_code == status
    assert "staged" in repr(lab.trace())
    assert client.messages.create(**body()).stop_reason == "end_turn"


async def test_staged_calls_run_at_once_and_leave_the_learners_cues_alone(lab):
    lab.cue("refusal")
    probes = await asyncio.gather(*(probe(throw_dice, {"count": count}) for count in (2, 3)))
    assert [result.text for result in probes] == ["2 dice gave 11", "3 dice gave 11"]
    assert post(lab, json=body()).json()["stop_reason"] == "refusal"


@pytest.mark.parametrize(
    ("steps", "failed", "left"),
    [
        ("cue", False, 1),  # meant for the next cell
        ("cue", True, 0),
        ("cue ask", False, 0),
        ("ask cue", False, 1),
        ("cue call ask", False, 1),  # the conversation has only paused
    ],
)
def test_a_cue_that_a_cell_did_not_use_lapses(lab, capsys, steps, failed, left):
    actions = {
        "cue": lambda: lab.cue("quote_overloaded"),
        "call": lambda: lab.cue(tool="anything"),
        "ask": lambda: post(lab, json=body()),
    }
    for step in steps.split():
        actions[step]()
    lapse(lab.gateway.cues, lab.gateway.log, cell_failed=failed)
    assert lab.gateway.cues.services.total() == left
    assert ("dropped: 1 cue" in capsys.readouterr().out) == (not left)


def test_cues_lapse_when_ipython_ends_a_cell(lab, monkeypatch):
    shell = SimpleNamespace(events=EventManager(None, available_events))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    rental_demo.start().cue(529)
    shell.events.trigger("post_run_cell", SimpleNamespace(success=False))
    assert not lab.gateway.cues.replies
