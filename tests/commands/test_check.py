"""`rental-demo check`."""

import shutil
from pathlib import Path

import pytest
from helpers import LESSONS
from notebook_commands import command, files_in, write_notebook

from rental_demo import exercises
from rental_demo.commands import check, submissions

TOTAL = len(exercises.LESSONS)
# Stand-ins for the exercises, so that these tests do not depend on what each lesson asks.
EXERCISES = """
from rental_demo.exercises import Exercise, expect
async def test(answer):
    expect(answer == 42, "No.")
    return "Yes."
exercise = lambda number: Exercise(test, lesson=number)
"""


def answer(path, number, value, *before):
    return write_notebook(path, EXERCISES, *before, f"exercise({number}).check({value})")


def test_one_learner_gets_one_line():
    answer("workshop/01.ipynb", 1, 42, "1 / 0")
    answer("workshop/01-Copy1.ipynb", 1, 41)
    answer("workshop/02.ipynb", 2, 41)
    answer("workshop/03.ipynb", 3, "42 +")
    answer("workshop/vi/04.ipynb", 4, 42, "import rental_demo; rental_demo.use_language('vi')")
    answer("workshop/05.ipynb", 5, None)
    Path("workshop/06.ipynb").write_text("[]", encoding="utf-8")
    result = command("check")
    (line,) = result.stdout.splitlines()
    assert line.startswith(f"2 of {TOTAL} right. Right: 1, 4. Wrong: 2, 3. Untried: 5, 6, 7,")
    for said in ("runs the code", "ZeroDivisionError", "SyntaxError", "06.ipynb is damaged"):
        assert said in result.stderr


def test_a_class_gets_a_table_and_no_file_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    writes = """
from pathlib import Path
for name in ("notes.txt", "helper.py", "../notes.txt", "~/notes.txt"):
    Path(name).expanduser().write_text("changed")
"""
    answer("class/Lan/workshop/01.ipynb", 1, "ANSWER", "from helper import ANSWER", writes)
    Path("class/Lan/workshop/helper.py").write_text("ANSWER = 42", encoding="utf-8")
    answer("class/vi/02.ipynb", 2, 41)
    before = files_in(tmp_path)
    rows = [line.split() for line in command("check", "class").stdout.splitlines()]
    assert [row[:3] for row in rows[:4]] == [
        ["Learner", "1", "2"],
        ["Lan", "ok", "."],
        ["vi", ".", "x"],
        ["Right", "1", "0"],
    ]
    assert files_in(tmp_path) == before


def test_it_goes_on_after_an_endless_cell_and_keeps_what_came_before_a_crash(monkeypatch):
    monkeypatch.setattr(check, "CELL_SECONDS", 3)
    cells = [EXERCISES, "import time; time.sleep(999)", "exercise(1).check(42)"]
    write_notebook("a.ipynb", *cells, "import os; os._exit(1)")
    result = command("check")
    assert "Right: 1." in result.stdout and "had not finished" in result.stderr


def test_a_real_lesson_is_untried_until_it_is_answered():
    lesson = Path(shutil.copy(LESSONS[1], "."))
    assert "Right: -. Wrong: -." in command("check").stdout
    notebook = check.runner.read(lesson)
    (cell,) = [cell for cell in notebook.cells if "task.check(" in cell.source]
    solution = "exec(__import__('textwrap').dedent(task.source))\ntask.check("
    cell.source = cell.source.replace("task.check(", solution)
    lesson.write_bytes(check.runner.as_bytes(notebook))
    assert "Right: 1. Wrong: -." in command("check").stdout


@pytest.mark.parametrize("name", [".ipynb_checkpoints", "rehearsal", "env"])
def test_folders_that_hold_no_work_are_passed_over(name):
    write_notebook(f"{name}/a.ipynb")
    Path("env").mkdir(exist_ok=True)
    Path("env/pyvenv.cfg").touch()
    assert submissions.learners([Path()]) == {}
    assert "No notebooks" in command("check").output
