"""When a NameError means that cells were skipped."""

from pathlib import Path

import nbformat
import pytest

from rental_demo.commands.jupyter.new_kernel import Advice

CELLS = {"set-up": "lab = 1", "tool": "dice = 2", "ask": "lab, dice, dise", "later": "late = 3"}


@pytest.mark.parametrize(
    ("finished", "running", "name", "skipped"),
    [
        ([], "ask", "lab", True),
        ([], "ask", "not_saved_yet", True),
        (["set-up"], "ask", "dice", True),
        (["set-up"], "a new cell", "late", True),
        (["set-up"], "ask", "dise", False),
        (["set-up"], "ask", "ice", False),
        (["set-up", "tool"], "ask", "dice", False),
        ([], "set-up", "lab", False),
    ],
)
def test_a_skipped_cell_is_told_from_a_typo(monkeypatch, finished, running, name, skipped):
    cells = [nbformat.v4.new_code_cell(source, id=cell_id) for cell_id, source in CELLS.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "lesson.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", "lesson.ipynb")
    advice = Advice()
    advice.running, advice.finished = running, set(finished)
    assert advice.was_skipped(name) == skipped
    Path("lesson.ipynb").rename("renamed.ipynb")
    assert advice.was_skipped(name) == (not finished)
