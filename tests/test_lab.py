"""start(): both SDKs reach the gateway, whatever the learner's own set-up."""

import json
import os
import subprocess
import sys
import textwrap

import anthropic
import httpx
import pytest
from claude_agent_sdk import ClaudeAgentOptions
from helpers import DICE, THROW, ask_agent, create, dice_server
from helpers import request as body

import rental_demo


def python(code, **options):
    command = [sys.executable, "-X", "utf8", "-c", textwrap.dedent(code)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, **pipes, **options)


async def test_nothing_leaves_whatever_the_learner_has_set(upstream, monkeypatch, tmp_path):
    for name in ("HTTP_PROXY", "https_proxy", "ALL_PROXY", "ANTHROPIC_BEDROCK_BASE_URL"):
        monkeypatch.setenv(name, upstream.url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_USE_BEDROCK"):
        monkeypatch.setenv(name, "1")
    (tmp_path / ".claude").mkdir()
    theirs = {"ANTHROPIC_BASE_URL": upstream.url, "ANTHROPIC_API_KEY": "theirs"}
    theirs |= {"HTTP_PROXY": upstream.url, "NO_PROXY": "", "no_proxy": ""}
    for name in ("settings.json", "settings.local.json"):
        (tmp_path / ".claude" / name).write_text(json.dumps({"env": theirs}), encoding="utf-8")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / ".claude"))
    before = dict(os.environ)

    lab = rental_demo.start()
    assert create(tools=[DICE], messages=[THROW]).content[0].input == {"count": 3}
    result = await ask_agent(ClaudeAgentOptions(**dice_server()))  # the SDK's own defaults
    assert result.result == "3 dice gave 11"
    assert upstream.seen == []
    lab.stop()
    assert dict(os.environ) == before


def test_a_second_start_keeps_old_clients_working_and_forgets_cues(lab):
    client = anthropic.Anthropic()
    lab.cue("refusal")
    assert rental_demo.start() is lab
    assert client.messages.create(**body()).stop_reason == "end_turn"


def test_start_imports_neither_sdk():
    code = """
        import sys, rental_demo
        rental_demo.start()
        print({"anthropic", "claude_agent_sdk", "mcp", "jsonschema"} & set(sys.modules))
    """
    assert python(code).communicate()[0].splitlines()[-1] == "set()"


def test_ten_labs_at_once_get_their_own_ports():
    code = "import rental_demo; print(rental_demo.start().url, flush=True); input()"
    labs = [python(code) for _ in range(10)]
    urls = {[lab.stdout.readline(), lab.stdout.readline()][1].strip() for lab in labs}
    assert [httpx.get(f"{url}/site/hours.json").status_code for url in urls] == [200] * 10
    for lab in labs:
        lab.communicate("\n")


def test_a_request_without_the_token_is_refused(lab):
    with pytest.raises(anthropic.AuthenticationError):
        anthropic.Anthropic(api_key="guess").messages.create(**body())
