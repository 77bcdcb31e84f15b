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
    return re.search(r"^All +(.*)", result.output, re.MULTILINE)[1].split()


def test_a_talkative_model_breaks_no_cell_and_replays_in_full(upstream, tmp_path, monkeypatch):
    upstream.style = talkative
    live = rehearse("--record", "tape")
    upstream.stop()
    monkeypatch.setenv("RENTAL_DEMO_RECORDING", str(tmp_path / "tape"))
    replayed = rehearse("--mode", "replay")
    assert int(live[0]) > 100
    assert (replayed[0], replayed[2:4]) == (live[0], live[2:4])  # requests and tokens


def test_a_model_that_never_calls_breaks_no_cell(upstream):
    upstream.style = idle
    rehearse()
