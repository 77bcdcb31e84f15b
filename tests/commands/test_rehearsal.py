"""Every lesson in live mode, against a model that does not behave like the practice model."""

import re

from click.testing import CliRunner
from helpers import LESSONS
from upstream import idle, talkative

from rental_demo.commands.cli import main


def rehearse(*arguments):
    result = CliRunner().invoke(main, ["rehearse", *arguments])
    assert result.exit_code == 0, result.output
    assert result.output.count(".ipynb: ok") == len(LESSONS)
    # Requests, tokens in and tokens out. Lesson 00 is left out: in live mode it also tests the key.
    return re.findall(r"^(?!00)\d\d_\w+ +(\d+) +\S+ +(\S+) +(\S+)", result.output, re.MULTILINE)


def test_a_talkative_model_breaks_no_cell_and_replays_in_full(upstream, tmp_path, monkeypatch):
    upstream.style = talkative
    live = rehearse("--record", "tape")
    upstream.stop()
    monkeypatch.setenv("RENTAL_DEMO_RECORDING", str(tmp_path / "tape"))
    replayed = rehearse("--mode", "replay")
    assert sum(int(requests) for requests, _, _ in live) > 100
    assert replayed == live


def test_a_model_that_never_calls_breaks_no_cell(upstream):
    upstream.style = idle
    rehearse()
