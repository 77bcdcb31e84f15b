"""`rental-demo refresh`."""

import errno
from pathlib import Path

import nbformat
from notebook_commands import command, files_in, write_notebook

from rental_demo.commands import lessons


def test_refresh_stores_clean_outputs_and_spares_a_failing_notebook(tmp_path):
    write_notebook("good.ipynb", "import ipywidgets; ipywidgets.Button()")
    untouched = write_notebook("bad.ipynb", "1 / 0").read_bytes()
    Path("broken.ipynb").write_text("{", encoding="utf-8")
    result = command("refresh", tmp_path)
    assert result.exit_code == 1 and "ZeroDivisionError" in result.output
    assert "broken.ipynb is damaged" in result.output
    assert Path("bad.ipynb").read_bytes() == untouched
    (cell,) = nbformat.read("good.ipynb", 4).cells
    assert (cell.execution_count, list(cell.outputs[0].data)) == (1, ["text/plain"])


def test_an_edit_saved_meanwhile_is_kept():
    edit = "import shutil; shutil.copy('edited.json', 'mine.ipynb')"
    write_notebook("mine.ipynb", edit)
    edited = write_notebook("edited.json", edit, "# my notes").read_bytes()
    result = command("refresh", "mine.ipynb")
    assert result.exit_code == 1 and "Your edit is kept" in result.output
    assert Path("mine.ipynb").read_bytes() == edited


def test_a_full_disk_leaves_the_notebook_whole(tmp_path, monkeypatch):
    def half(path, content, write=Path.write_bytes):
        write(path, content[:20])
        raise OSError(errno.ENOSPC, "No space left on device")

    write_notebook("mine.ipynb", "6 * 7")
    before = files_in(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", half)
    result = command("refresh", "mine.ipynb")
    assert result.exit_code == 1 and "No space left" in result.output
    assert files_in(tmp_path) == before


def test_with_no_path_it_does_each_edition_in_its_own_language(tmp_path, monkeypatch):
    show = "from rental_demo.base.language import *; print(language())"
    english = write_notebook("a.ipynb", show)
    vietnamese = write_notebook("vi/a.ipynb", "import rental_demo as r; r.use_language('vi')", show)
    monkeypatch.setattr(lessons, "SHIPPED", tmp_path)
    monkeypatch.setenv("RENTAL_DEMO_LANG", "vi")
    assert command("refresh").output == "a.ipynb: stored\nvi/a.ipynb: stored\n"
    said = [nbformat.read(path, 4).cells[-1].outputs[0].text for path in (english, vietnamese)]
    assert said == ["en\n", "vi\n"]
