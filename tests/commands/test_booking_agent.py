"""The take-home script."""

import io
import runpy
import sys
import unicodedata

import pytest
from helpers import NOTEBOOKS

SCRIPT = NOTEBOOKS / "booking_agent.py"


@pytest.fixture
def talk(monkeypatch, capsys):
    def run(first, typed):
        monkeypatch.setattr(sys, "argv", [str(SCRIPT), first])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        runpy.run_path(str(SCRIPT), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_it_needs_nothing_from_the_kit():
    assert "rental_demo" not in SCRIPT.read_text(encoding="utf-8")


@pytest.mark.parametrize("typed", ["y\n", " Yes. \n", "có\n", "\n", "no\n", "yesterday\n", ""])
def test_it_books_only_on_yes(lab, talk, typed):
    said = talk("Book a car in Da Lat", typed)
    is_yes = typed in ("y\n", " Yes. \n", "có\n")
    assert "49A-246.80" in said and ("is booked" if is_yes else "Staff said no") in said


@pytest.mark.parametrize("city", ["Đà Lạt", "DALAT", unicodedata.normalize("NFD", "đà lạt")])
def test_accents_do_not_matter(lab, talk, city):
    lab.cue(tool="car_search", input={"city": city})
    assert "49A-246.80" in talk("Any cars?", "")


def test_it_remembers_the_conversation_and_asks_staff_once(lab, talk):
    said = talk("Find a free car in Huế", "Book 75A-678.90\nyes\n\nnot read\n")
    assert said.count("Staff:") == 1 and "75A-678.90 is booked" in said
    assert len(lab.received()) == 2 and "not read" not in lab.trace().text


@pytest.mark.parametrize(("event", "times"), [(529, 3), ("max_tokens", 1), ("refusal", 1)])
def test_it_goes_on_after_a_failure(lab, talk, event, times):
    lab.cue(event, times=times)
    lab.cue(text="Here I am.")
    assert "Agent: Here I am." in talk("Hello", "Are you there?\n")


def test_a_missing_or_bad_key_is_explained(lab, talk, monkeypatch, tmp_path):
    lab.cue(401)
    with pytest.raises(SystemExit, match="refused your key"):
        talk("Hello", "")
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(SystemExit, match=r"No key.*rental-demo run"):
        talk("Hello", "")
