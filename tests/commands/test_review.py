"""`rental-demo review`: what it reads, and its exit status."""

import json

import pytest
from click.testing import CliRunner

from rental_demo.commands import review as command

SCHEMA = {"type": "object", "properties": {}}
TOOL = {"name": "tuoi", "description": "Tưới.", "inputSchema": SCHEMA}


def run(data, encoding="utf-8"):
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return CliRunner().invoke(command.review, ["-"], input=text.encode(encoding))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16"]
)  # PowerShell writes all three
@pytest.mark.parametrize(
    "data",
    [[TOOL], TOOL, {"tools": [TOOL]}, {"jsonrpc": "2.0", "id": 1, "result": {"tools": [TOOL]}}],
)
def test_each_form_gets_the_same_review(data, encoding):
    result = run(data, encoding)
    assert result.exit_code == 0
    assert result.output.startswith("1 tool · refused: 0 · cannot work as meant: 0 · advice: 1")
    assert 'tuoi · description: It says only "Tưới."' in result.output


def test_only_a_refusal_is_status_1(tmp_path):
    path = tmp_path / "tools.json"
    path.write_text(json.dumps([TOOL | {"name": "a b"}]), encoding="utf-8")
    result = CliRunner().invoke(command.review, [str(path)])
    assert (result.exit_code, "a b · name" in result.output) == (1, True)
    assert run([TOOL | {"inputSchema": SCHEMA | {"required": ["a"]}}]).exit_code == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "not valid JSON"),
        ('[\n{"name": }]', "line 2"),
        ("[" * 100_000, "not valid JSON"),
        ([], "no tools"),
        ({"jsonrpc": "2.0", "error": {"code": -32601}}, "no tools"),
        ({"name": "my-package", "tools": 3}, "no tools"),
        ([TOOL, "tuoi"], "Item 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_is_status_2(data, cause):
    result = run(data)
    assert result.exit_code == 2 and cause in result.output


def test_a_huge_file_is_refused(monkeypatch):
    monkeypatch.setattr(command, "MAX_BYTES", 10)
    assert "over 32 MB" in run([TOOL]).output


def test_it_says_when_the_list_is_only_one_page():
    assert "one page" in run({"tools": [TOOL], "nextCursor": "2"}).stderr
