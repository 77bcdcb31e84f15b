"""start(): both SDKs reach the gateway, whatever the learner's own set-up."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import anthropic
import httpx
import pytest
from claude_agent_sdk import ClaudeAgentOptions
from helpers import DICE, THROW, alive, ask_agent, cli_processes, create, dice_server, eventually
from helpers import request as body

import rental_demo
from rental_demo import SetupError
from rental_demo.settings import read_settings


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


def test_a_killed_kernel_leaves_no_cli_and_no_folder():
    kernel = python("""
        import asyncio, rental_demo
        from claude_agent_sdk import tool
        from rental_demo.probe import probe
        lab = rental_demo.start()

        @tool("wait", "Never returns.", {})
        async def wait(args):
            print(lab.folder, flush=True)
            await asyncio.Event().wait()

        asyncio.run(probe(wait))
    """)
    folder = Path([kernel.stdout.readline(), kernel.stdout.readline()][1].strip())
    (cli,) = cli_processes(kernel.pid)
    kernel.kill()
    eventually(lambda: not alive(cli) and not folder.exists())
    kernel.communicate()


def test_a_request_without_the_token_is_refused(lab):
    with pytest.raises(anthropic.AuthenticationError):
        anthropic.Anthropic(api_key="guess").messages.create(**body())


@pytest.mark.parametrize(
    "text",
    [
        "RENTAL_DEMO_MODE=replay",
        "\ufeffRENTAL_DEMO_MODE=Replay\r\n",
        '# mine\n\nexport RENTAL_DEMO_MODE = " REPLAY "\n',
    ],
)
def test_dotenv_as_people_save_it(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    assert read_settings({}, "").mode == "replay"
    assert read_settings({"RENTAL_DEMO_MODE": "practice"}, "").mode == "practice"


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"mode": "lve"}, "not a mode"),
        ({"budget": "lots"}, "not an amount"),
        ({"budget": float("nan")}, "not an amount"),
        ({"mode": "live"}, "needs a key"),
    ],
)
def test_bad_settings_say_what_is_wrong(choice, message):
    with pytest.raises(SetupError, match=message):
        read_settings({}, "", **choice)


def test_practice_mode_never_reads_the_key():
    assert read_settings({"ANTHROPIC_API_KEY": "secret"}, "").key == ""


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
