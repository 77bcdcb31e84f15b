"""The take-home script."""

import subprocess
import sys

import pytest
from helpers import NOTEBOOKS


@pytest.mark.parametrize(("typed", "said"), [("y\n", "is booked"), ("\n", "Staff said no")])
def test_the_take_home_script_books_only_on_yes(lab, typed, said):
    script = NOTEBOOKS / "booking_agent.py"
    assert "rental_demo" not in script.read_text(encoding="utf-8")
    command = [sys.executable, script, "Book a car in Da Lat"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    assert "49A-246.80" in done.stdout and said in done.stdout
