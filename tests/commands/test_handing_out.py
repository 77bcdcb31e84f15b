"""`rental-demo lab`: which copies a learner gets, and where JupyterLab opens."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from click.testing import CliRunner
from helpers import NOTEBOOKS
from jupyterlab.labapp import LabApp

from rental_demo.commands import lessons
from rental_demo.commands.cli import main

FIRST, LESSON = "00_start_here.ipynb", "10_tool_choice.ipynb"
FORMAT_1 = Path(__file__).with_name("format_1_lesson.json")  # LESSON, as that format handed it out
COPY = Path("workshop", LESSON)


def change(path, how):
    notebook = nbformat.read(path, 4)
    how(notebook)
    nbformat.write(notebook, path)


def edit(path, text):
    change(path, lambda notebook: notebook.cells[0].update(source=text))


def run_and_save(notebook):
    notebook.metadata.language_info.version = "3.99"
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="mine")]
    notebook.cells.append(nbformat.v4.new_code_cell(""))


def title(path):
    return nbformat.read(path, 4).cells[0].source


def outputs(path):
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    folder = tmp_path / "notebooks"
    (folder / "vi").mkdir(parents=True)
    for name in (FIRST, LESSON):
        shutil.copy(NOTEBOOKS / name, folder)
        edit(shutil.copy(NOTEBOOKS / name, folder / "vi"), "Bài học")
    for name in ("agent.py", "sheet.md", "vi/sheet.md"):
        (folder / name).write_text(name, encoding="utf-8")
    monkeypatch.setattr(lessons, "SHIPPED", folder)
    return folder


class Launch:
    """Run the command up to the moment when JupyterLab would start."""

    def __init__(self, *arguments):
        home = Path.cwd()
        with patch.dict(os.environ), patch.object(LabApp, "launch_instance") as launch:
            self.said = CliRunner().invoke(main, ["lab", *arguments], catch_exceptions=False).output
            self.environment, self.folder = dict(os.environ), Path.cwd().relative_to(home)
        os.chdir(home)
        *self.flags, url = launch.call_args.args[0] if launch.called else [""]
        self.opened = url and (self.folder / url.rpartition("/")[2]).as_posix()


def test_copies_are_valid_and_have_no_outputs(shipped):
    assert "4 files copied" in Launch().said
    nbformat.validate(nbformat.read(COPY, 4))
    assert outputs(shipped / LESSON) and not outputs(COPY)
    assert title(COPY) == title(shipped / LESSON)


def test_a_copy_that_was_only_run_keeps_its_outputs_until_there_is_a_new_version(shipped):
    Launch()
    change(COPY, run_and_save)
    assert "updated" not in Launch().said and outputs(COPY)
    edit(shipped / LESSON, "Newer")
    (shipped / "agent.py").write_text("newer", encoding="utf-8")
    assert Launch().said.count("was updated") == 2
    assert title(COPY) == "Newer" and not outputs(COPY)
    assert Path("workshop/agent.py").read_text(encoding="utf-8") == "newer"


@pytest.mark.parametrize(
    "work",
    [
        lambda: edit(COPY, "Mine"),
        lambda: change(COPY, lambda notebook: notebook.cells.pop()),
        lambda: change(COPY, lambda notebook: notebook.cells.reverse()),
        lambda: COPY.write_bytes(b'{"cells": [{"cell_ty'),
        lambda: shutil.rmtree(COPY.parent / lessons.STAMPS),
    ],
)
def test_work_is_kept_and_a_new_version_is_mentioned_until_it_is_taken(shipped, work):
    Launch()
    work()
    mine = COPY.read_bytes()
    edit(shipped / LESSON, "Newer")
    for _ in range(2):
        assert f"{LESSON} has a newer version" in Launch().said and COPY.read_bytes() == mine
    COPY.unlink()
    assert "1 file copied" in Launch().said and title(COPY) == "Newer"


@pytest.mark.parametrize(
    ("use", "updated"),
    [(None, True), (run_and_save, True), (lambda n: n.cells[1].update(source="mine"), False)],
)
def test_a_folder_with_format_1_stamps(shipped, use, updated):
    stamps = COPY.parent / ".rental-demo"
    stamps.mkdir(parents=True)
    shutil.copy(FORMAT_1, COPY)
    (stamps / f"{LESSON}.sha256").write_bytes(
        hashlib.sha256(COPY.read_bytes()).hexdigest().encode()
    )
    if use:
        change(COPY, use)
    before = COPY.read_bytes()
    edit(shipped / LESSON, "Newer")
    assert Launch("--lang", "vi").opened == f"workshop/vi/{FIRST}" and COPY.read_bytes() == before
    Launch()
    assert (
        (title(COPY) == "Newer" and not outputs(COPY)) if updated else COPY.read_bytes() == before
    )


def test_each_language_has_its_own_folder():
    launch = Launch("--lang", "vi")
    assert launch.environment["RENTAL_DEMO_LANG"] == "vi"
    settings = Path(launch.environment["JUPYTER_CONFIG_PATH"].split(os.pathsep)[0], "labconfig")
    overrides = json.loads((settings / "default_setting_overrides.json").read_bytes())
    assert overrides["@jupyterlab/translation-extension:plugin"] == {"locale": "vi_VN"}
    beside = [(launch.folder / n).read_text(encoding="utf-8") for n in ("agent.py", "sheet.md")]
    assert beside == ["agent.py", "vi/sheet.md"]

    assert Launch().opened == f"workshop/{FIRST}" and title(COPY) != "Bài học"
    assert Launch("workshop/vi").environment["RENTAL_DEMO_LANG"] == "vi"
    assert Launch(f"workshop/vi/{LESSON}").opened == f"workshop/vi/{LESSON}"
    Launch("workshop/vi", "--lang", "en")
    assert title(launch.folder / LESSON) == "Bài học"


@pytest.mark.parametrize(
    ("line", "opened", "flags"),
    [
        ("--port 8899 mine", f"mine/{FIRST}", "--port 8899"),
        ("--no-browser mine --port=8899", f"mine/{FIRST}", "--no-browser --port=8899"),
        ("-y --allow-root mine --ip 127.0.0.1", f"mine/{FIRST}", "-y --allow-root --ip 127.0.0.1"),
        (LESSON, f"workshop/{LESSON}", ""),
        (f"mine {LESSON}", f"mine/{LESSON}", ""),
        (f"mine/{LESSON}", f"mine/{LESSON}", ""),
        (f"notebooks/{LESSON}", f"workshop/{LESSON}", ""),
        (f"notebooks/vi/{LESSON}", f"workshop/vi/{LESSON}", ""),
        (f"mine --lang VI {LESSON}", f"mine/vi/{LESSON}", ""),
    ],
)
def test_the_command_line(line, opened, flags):
    launch = Launch(*line.split())
    assert (launch.opened, launch.flags) == (opened, flags.split()) and Path(opened).is_file()


def test_nothing_is_written_beside_the_originals_or_someones_own_notebook(shipped):
    Path("own").mkdir()
    shutil.copy(shipped / LESSON, "own/bài #1.ipynb")
    before = sorted(Path().rglob("*"))
    assert Launch("own/bài #1.ipynb").opened == "own/b%C3%A0i%20%231.ipynb"
    assert Launch("notebooks").opened == f"notebooks/{FIRST}"
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("line", "words"),
    [("taken", "taken"), ("99.ipynb", "99.ipynb is not a lesson"), ("one two", "one folder")],
)
def test_a_mistake_is_a_plain_error_and_makes_no_folder(line, words):
    Path("taken").touch()
    launch = Launch(*line.split())
    assert words in launch.said and not launch.opened
    assert sorted(path.name for path in Path().iterdir()) == ["notebooks", "taken"]
