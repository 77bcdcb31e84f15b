"""Every lesson in live mode, against models that do not behave like the practice model.

Each model has a class, so that pytest's workers can share them out.
"""

import re

import pytest
from helpers import LESSONS
from model_styles import MOST_REPEATS, repeats, silent, stubborn
from nbclient import NotebookClient
from notebook_commands import command
from upstream import KEY, Upstream, idle, talkative
from vietnamese import expect_the_same_calls

# Every reply in these is staged, so one model is as good as four. The first test makes sure.
ALL_STAGED = [path for path in LESSONS if path.name[:2] in ("04", "06", "07", "08", "15")]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
each_that_asks = pytest.mark.parametrize(
    "lesson", [path for path in LESSONS if path not in ALL_STAGED], ids=lambda path: path.stem
)


@pytest.fixture(scope="module")
def server():
    server = Upstream()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def tape(tmp_path_factory):
    """One for all the lessons, as an instructor has it."""
    return tmp_path_factory.mktemp("tape")


@pytest.fixture
def model(server, monkeypatch):
    """Choose how the model behaves. Gives a list that fills with the requests that it answers."""
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("RENTAL_DEMO_WEATHER_URL", f"{server.url}/v1/forecast")
    # nbval runs these slow cells. They take the lab's address away, so no model can affect them.
    monkeypatch.setattr(NotebookClient, "skip_cells_with_tag", "same-in-every-mode")
    answered = []

    def behave(style):
        def reply(content):
            answered.append(server.seen.pop()[1])
            return style(answered[-1], content)

        server.style = reply
        return answered

    return behave


def rehearse(lesson, *arguments):
    """Requests, tokens in and tokens out."""
    result = command("rehearse", lesson, *arguments)
    assert result.exit_code == 0 and f"{lesson.name}: ok" in result.output, result.output
    row = re.search(r"^All +(\S+) +\S+ +(\S+) +(\S+)", result.output, re.MULTILINE)
    return [int(number.replace(",", "")) for number in row.groups()]


@each_lesson
class TestATalkativeModel:
    def test_it_breaks_no_cell_and_replays_in_full(self, lesson, model, tape, monkeypatch):
        answered = model(lambda request, content: talkative(content))
        live = rehearse(lesson, "--record", tape)
        assert live[0] == len(answered)
        expect_the_same_calls(lesson, answered)  # in Vietnamese; this saves a run of each lesson
        assert (not answered) == (lesson in ALL_STAGED), "bring ALL_STAGED up to date"
        if not answered:
            return
        monkeypatch.setenv("RENTAL_DEMO_RECORDING", str(tape))
        replayed = rehearse(lesson, "--mode", "replay")
        assert len(answered) == live[0], "replay asked the API"
        assert replayed == live or lesson == LESSONS[0]  # in live mode, 00 also tests the key


@each_that_asks
class TestAModelThatCallsUntilTheCap:
    def test_it_breaks_no_cell(self, lesson, model):
        answered = model(stubborn)
        rehearse(lesson)
        assert max(map(repeats, answered), default=0) < MOST_REPEATS, "a loop has no cap"


@each_that_asks
class TestAModelThatNeverCalls:
    def test_it_breaks_no_cell(self, lesson, model):
        model(lambda request, content: idle(content))
        rehearse(lesson)


@each_that_asks
class TestAModelWithEmptyReplies:
    def test_it_breaks_no_cell(self, lesson, model):
        model(silent)
        rehearse(lesson)
