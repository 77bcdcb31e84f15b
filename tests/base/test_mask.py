"""Masking hides what belongs to one run, and nothing that somebody wrote."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from rental_demo.base.mask import Mask

SCRATCH = Path("/scratch/lab-1")
TRAPS = ["$", "$$", "${home}", "${gateway}", "<folder>", "<scratch>", "127.0.0.1:PORT", " ", "/"]


def mask(port=4321):
    return Mask(f"http://127.0.0.1:{port}", SCRATCH, "sk-the-real-key")


@given(st.lists(st.sampled_from([*TRAPS, str(SCRATCH), "127.0.0.1:4321", "0"])).map("".join))
def test_a_recording_gives_back_what_was_written(text):
    assert mask().unpack(mask().pack(text)) == text


def test_only_this_runs_values_change_on_another_machine():
    text = "127.0.0.1:4321/site, not 127.0.0.1:43210 or ${gateway}, with sk-the-real-key"
    expected = "127.0.0.1:5000/site, not 127.0.0.1:43210 or ${gateway}, with <key>"
    assert mask(5000).unpack(mask().pack(text)) == expected


def test_a_trace_shows_the_learners_own_paths():
    text = f"Read {Path.cwd()} and {Path.home()}"
    assert mask().hide(text) == text
