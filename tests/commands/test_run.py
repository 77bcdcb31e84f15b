"""`rental-demo run`."""

import sys
from pathlib import Path

import pytest
from notebook_commands import command

# It uses no SDK, as a program in another language would not.
SCRIPT = """
import json, os, sys, urllib.request
for word in sys.argv[1:]:
    body = {"model": os.environ["ANTHROPIC_MODEL"], "max_tokens": 50}
    body["messages"] = [{"role": "user", "content": word}]
    headers = {"x-api-key": os.environ["ANTHROPIC_API_KEY"], "anthropic-version": "2026-10-21"}
    url = os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages"
    urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers))
sys.exit(3)
"""


@pytest.fixture(autouse=True)
def script():
    Path("my agent.py").write_text(SCRIPT, encoding="utf-8")


def test_it_shows_every_conversation_and_passes_on_arguments_and_status(upstream):
    result = command("run", "my agent.py", "Xin chào; $HOME", "--help", "--mode")
    assert result.exit_code == 3 and upstream.seen == []
    for said in ("User: Xin chào; $HOME", "User: --help", "Conversation 3 of 3", "not Claude"):
        assert said in result.output


def test_any_command_can_run_and_live_mode_is_asked_for(upstream):
    result = command("run", "--mode", "live", sys.executable, "my agent.py", "Hello")
    assert "Live mode" in result.output and len(upstream.seen) == 1


def test_a_program_that_sends_nothing_is_told_so():
    assert "sent no request" in command("run", "my agent.py").output


@pytest.mark.parametrize(("name", "said"), [("gone.py", "gone.py is not"), ("a.ipynb", "rehearse")])
def test_what_cannot_run_is_explained(name, said):
    result = command("run", name)
    assert result.exit_code == 1 and said in result.output
