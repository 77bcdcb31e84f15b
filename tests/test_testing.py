"""The `lab` fixture, as someone gets it who has only installed the package."""

import os
import subprocess
import sys
from pathlib import Path

import anthropic
from helpers import request
from pydantic import BaseModel

THEIR_TESTS = """
import os, sys
import pytest

BEFORE = dict(os.environ)

def unchanged():
    names = (set(os.environ) | set(BEFORE)) - {"PYTEST_CURRENT_TEST"}
    return all(os.environ.get(name) == BEFORE.get(name) for name in names)

def test_start_up_loads_next_to_nothing():
    loaded = {name for name in sys.modules if name.startswith("rental_demo")}
    assert loaded == {"rental_demo", "rental_demo.testing"}

def ask(lab):
    import httpx
    body = {"model": lab.model, "max_tokens": 50, "messages": [{"role": "user", "content": "Hi"}]}
    headers = {"x-api-key": os.environ["ANTHROPIC_API_KEY"], "anthropic-version": "2026-10-21"}
    return httpx.post(os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages", json=body, headers=headers)

@pytest.mark.parametrize("again", range(2))
def test_each_test_begins_afresh(lab, again):
    assert lab.exchanges == [] and list(lab.folder.iterdir()) == []
    assert ask(lab).json()["stop_reason"] == "end_turn"
    lab.cue("refusal")
    (lab.folder / "left.txt").touch()

def test_code_that_asks_for_live_mode_gets_practice(lab):
    import rental_demo
    os.remove(".env")
    assert rental_demo.start("live").mode == "practice"

def test_other_tests_see_no_lab():
    from rental_demo.lab import current
    with pytest.raises(Exception, match="No lab is running"):
        current()
    assert unchanged()

def test_one_that_fails(lab):
    lab.cue(text="Words from the model")
    ask(lab)
    lab.stop()
    pytest.fail("on purpose")

def test_after_a_stopped_lab(lab):
    assert ask(lab).status_code == 200
"""


def test_in_someone_elses_project(upstream):
    Path("test_theirs.py").write_text(THEIR_TESTS, encoding="utf-8")
    Path(".env").write_text("RENTAL_DEMO_MODE=live\nnot a setting\n", encoding="utf-8")
    environment = os.environ | {"RENTAL_DEMO_MODE": "live", "RENTAL_DEMO_MODEL": "theirs"}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:nbval", "-p", "no:hypothesispytest"]
    said = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
    assert "1 failed, 6 passed" in said, said
    assert "The lab's trace" in said and "Model: Words from the model" in said
    assert upstream.seen == []


def test_staged_text_serves_messages_parse(lab):
    class Trip(BaseModel):
        city: str
        days: int

    lab.cue(text='{"city": "Huế", "days": 3}')
    reply = anthropic.Anthropic().messages.parse(**request(), output_format=Trip)
    assert reply.parsed_output == Trip(city="Huế", days=3)
