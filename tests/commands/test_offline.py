"""The commands that promise to spend nothing, on a notebook that tries every way to spend."""

from pathlib import Path

import nbformat
import pytest
from notebook_commands import ask, command, write_notebook
from upstream import KEY

GO_LIVE = "import rental_demo; lab = rental_demo.start(mode='live'); assert lab.mode != 'live'"


@pytest.mark.parametrize(
    "arguments",
    [["refresh"], ["rehearse", "--mode=practice"], ["rehearse", "--mode=replay"], ["check"]],
    ids=" ".join,
)
def test_no_cell_reaches_the_api(upstream, arguments):
    settings = f"ANTHROPIC_API_KEY={KEY}\nANTHROPIC_BASE_URL={upstream.url}\n"
    Path(".env").write_text(settings, encoding="utf-8")
    Path("recording").mkdir()
    Path("recording/empty.json").write_text('{"version": 1, "answers": {}}', encoding="utf-8")
    load = f"import dotenv; dotenv.load_dotenv({str(Path('.env').resolve())!r}, override=True)"
    cells = [ask(), load, ask(), GO_LIVE, ask(), load, ask(), "lab.stop()", ask(), "# exercise(1)"]
    result = command(*arguments, write_notebook("mine.ipynb", *cells))
    assert "code cell" not in result.output
    assert upstream.seen == []


def test_the_agent_sdk_with_no_lab_gets_a_practice_answer(upstream):
    cell = """
from claude_agent_sdk import query
async for message in query(prompt="Hello"):
    pass
print(message.subtype)
"""
    assert command("refresh", write_notebook("mine.ipynb", cell)).exit_code == 0
    assert nbformat.read("mine.ipynb", 4).cells[0].outputs[0].text == "success\n"
    assert upstream.seen == []


def test_a_client_with_its_own_key_and_address_is_refused(upstream):
    """The guard lets 127.0.0.1 through, so 127.1, which is the same server, plays a far one."""
    far = upstream.url.replace("127.0.0.1", "127.1")
    client = f"anthropic.Anthropic(api_key={KEY!r}, base_url={far!r}, max_retries=0)"
    result = command("refresh", write_notebook("mine.ipynb", ask(client=client)))
    assert result.exit_code == 1 and "code cell 1 failed" in result.output
    assert upstream.seen == []
