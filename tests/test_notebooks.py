"""What nbval cannot check by itself: its own strictness, and the notebooks' form."""

import re
import subprocess
import sys
from itertools import takewhile

import nbformat
import pytest
from helpers import LESSONS, NOTEBOOKS

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def unexecuted(notebook):
    """nbval skips the comparison for these cells, in silence."""
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    return [place for place, count in enumerate(counts, 1) if count != place]


@each_lesson
def test_every_cell_is_stored_in_run_order_and_compared(path):
    text = path.read_text(encoding="utf-8")
    assert unexecuted(nbformat.reads(text, 4)) == []
    assert "nbval" not in text.lower(), "no cell may opt out"
    assert "widget-view+json" not in text and '"stderr"' not in text
    assert not re.search(r"127\.0\.0\.1:\d|/(root|tmp|home|Users)/\w|rental-demo-\w", text)


@each_lesson
def test_a_lesson_has_its_parts(path):
    cells = nbformat.read(path, 4).cells
    assert cells[0].source.startswith(f"# {path.name[:2]} · ") and "minutes" in cells[0].source
    assert "rental_demo.start()" in cells[1].source
    assert "## Key points" in cells[-1].source
    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\((?!http)([^)]+)\)", prose):
        assert (NOTEBOOKS / link).exists()
    if path != LESSONS[0]:
        assert "Your turn: Write your answer" in str([cell.get("outputs") for cell in cells])
        assert "task.help()" in [cell.source for cell in cells]


@each_lesson
def test_nothing_gives_a_prediction_away(path):
    cells = nbformat.read(path, 4).cells
    for place, cell in enumerate(cells):
        if cell.cell_type == "markdown" and "**Predict" in cell.source:
            code = [*takewhile(lambda later: later.cell_type == "code", cells[place + 1 :])]
            assert code and not any(re.search(r"(?m)^\s*assert ", c.source) for c in code), cell.id
            assert cells[place + 1 + len(code)].source.startswith("<details>"), cell.id


@each_lesson
def test_every_staged_event_is_marked(path):
    prose = ""
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown":
            prose = cell.source
        elif "lab.cue(" in cell.source:
            assert re.search("(?i)stag(e|ing)", f"{prose} {cell.source} {cell.outputs}"), cell.id


def test_an_unexecuted_cell_is_caught():
    notebook = nbformat.read(LESSONS[0], 4)
    notebook.cells[1].execution_count = None
    assert unexecuted(notebook) == [1]


def test_a_changed_output_fails_under_the_projects_settings(tmp_path):
    def cell(count, kind, stored, now):
        code = f"display({{{kind!r}: {now!r}}}, raw=True)"
        output = nbformat.v4.new_output("display_data", {kind: stored})
        return nbformat.v4.new_code_cell(code, execution_count=count, outputs=[output])

    cells = [
        cell(1, "text/plain", "Huế: 0.00 s to 0.30 s", "Huế: 0.01 s to 0.35 s"),
        cell(2, "text/plain", "3 cars", "4 cars"),
        cell(3, "text/html", "<b>ran</b>", "<b>denied</b>"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "changed.ipynb")
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-n0",
        "-c",
        "pyproject.toml",
        "-p",
        "no:cacheprovider",
    ]
    done = subprocess.run([*command, tmp_path], cwd=NOTEBOOKS.parent, capture_output=True)
    assert b"2 failed, 1 passed" in done.stdout
