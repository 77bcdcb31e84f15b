"""start(): both SDKs reach the gateway, whatever the learner's own set-up."""

import json
import os
import subprocess
import sys
import textwrap

import anthropic
import httpx
import pytest
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient
from helpers import DICE, THROW, ask_agent, create, dice_server
from helpers import request as body
from upstream import KEY

import rental_demo
from rental_demo.base.language import language
from rental_demo.lab import current, launch
from rental_demo.settings import Settings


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


@pytest.mark.parametrize("wish", [{"mode": "replay"}, {"mode": "live", "recording": "file"}])
def test_a_failed_start_changes_nothing(live, upstream, tmp_path, wish):
    (tmp_path / "file").touch()
    create()
    live.cue(text="Still here")
    before = dict(os.environ), live.spent, live.exchanges
    with pytest.raises(rental_demo.SetupError):
        rental_demo.start(model="claude-opus-5-6", **wish)
    assert (dict(os.environ), live.spent, live.exchanges) == before
    assert current() is live and live.folder.is_dir()
    assert create().content[0].text == "Still here"
    create()
    assert len(upstream.seen) == 2


def test_a_failed_first_start_leaves_no_lab(upstream):
    with pytest.raises(rental_demo.SetupError):
        rental_demo.start("replay")
    with pytest.raises(rental_demo.SetupError, match="No lab is running"):
        current()


async def test_clients_made_before_start_reach_the_gateway_until_stop(upstream):
    class Mine(anthropic.AsyncAnthropic):
        pass

    early, other = anthropic.Anthropic().messages, Mine(auth_token=KEY)
    lab = rental_demo.start("practice")
    early.create(**body())
    await other.messages.create(**body())
    assert upstream.seen == []
    lab.stop()
    early.create(**body())
    assert len(upstream.seen) == 1


async def test_an_agent_session_opened_before_start_is_refused(upstream, tmp_path):
    quiet = {"CLAUDE_CONFIG_DIR": str(tmp_path), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
    async with ClaudeSDKClient(ClaudeAgentOptions(env=quiet, setting_sources=[], tools=[])):
        with pytest.raises(rental_demo.SetupError, match="began before start"):
            rental_demo.start("practice")


def test_a_paused_lab_is_taken_up_again(upstream):
    lab = launch(Settings())
    create()
    lab.pause()
    assert os.environ["ANTHROPIC_API_KEY"] == KEY
    assert launch(Settings()) is lab
    assert lab.exchanges == []


def test_dotenv_sets_the_language(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("RENTAL_DEMO_LANG", "")
    (tmp_path / ".env").write_text("RENTAL_DEMO_LANG=VI", encoding="utf-8")
    rental_demo.start()
    assert language() == "vi"
