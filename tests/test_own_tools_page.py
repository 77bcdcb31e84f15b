"""The examples in docs/own-tools.md, saved under their names and run as the page says."""

import json
import re
import runpy
import shlex
import sys

import pytest
from click.testing import CliRunner
from helpers import NOTEBOOKS

from rental_demo.commands.cli import main
from rental_demo.tools import definitions

PAGE = (NOTEBOOKS.parent / "docs" / "own-tools.md").read_text(encoding="utf-8")
FILES = {name: code for code, name in re.findall(r"```python\n(# (\w+)\.py\n.*?)```", PAGE, re.S)}
REVIEW, RUN = (shlex.split(line) for line in re.findall(r"```sh\nrental-demo (.*)\n```", PAGE))


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    assert len(FILES) == PAGE.count("```python")
    for name, code in FILES.items():
        (tmp_path / f"{name}.py").write_text(code, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in FILES:
        sys.modules.pop(name, None)


def test_lint(tmp_path):
    tools = definitions(runpy.run_path("lint.py")["TOOLS"])
    for listed, status in ((tools, 0), (tools * 2, 1)):
        (tmp_path / "tools.json").write_text(json.dumps(listed), encoding="utf-8")
        assert CliRunner().invoke(main, REVIEW).exit_code == status


def test_the_agent_runs_with_no_key():
    done = CliRunner().invoke(main, RUN)
    assert done.exit_code == 0
    assert "Tool result: delivered" in done.output


def test_staff_can_approve_at_the_terminal(lab, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda question: "Y" if "delivered" in question else "")
    monkeypatch.setattr(sys, "argv", ["agent.py", "Refund A-17"])
    lab.cue(tool="order_refund", input={"order": "A-17"})
    runpy.run_path("agent.py", run_name="__main__")
    assert sys.modules["shop"].ORDERS == {"A-17": "refunded"}


def test_score(lab):
    scores = runpy.run_path("score.py")["scores"]
    assert scores.passed, scores.misses()
    assert sys.modules["shop"].ORDERS == {"A-17": "delivered"}


@pytest.mark.parametrize("name", re.findall(r"def (test_\w+)", FILES["test_agent"]))
def test_the_pages_own_tests(lab, name):
    runpy.run_path("test_agent.py")[name](lab)
