"""The rental-demo command."""

import shutil

import pytest
from click.testing import CliRunner
from helpers import LESSONS, NOTEBOOKS

import rental_demo
from rental_demo.commands import lessons
from rental_demo.commands.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_copying_again_keeps_edits_restores_files_and_tells_of_news(tmp_path, monkeypatch):
    shipped, folder = shutil.copytree(NOTEBOOKS, tmp_path / "shipped"), tmp_path / "bài học 1"
    monkeypatch.setattr(lessons, "SHIPPED", shipped)
    assert "16 files copied" in list(lessons.copy_to(folder))[-1]
    edited, deleted, updated = (folder / path.name for path in LESSONS[:3])
    edited.write_text("mine", encoding="utf-8")
    deleted.unlink()
    (shipped / updated.name).write_text("newer", encoding="utf-8")

    news, summary = lessons.copy_to(folder)
    assert news.startswith(f"{updated.name} has a newer version") and "1 file" in summary
    assert edited.read_text(encoding="utf-8") == "mine"
    assert [deleted.read_bytes(), updated.read_bytes()] == [p.read_bytes() for p in LESSONS[1:3]]


def test_a_folder_that_cannot_be_made_is_a_plain_error(tmp_path):
    (tmp_path / "taken").touch()
    result = run("lab", "taken")
    assert result.exit_code == 1 and "taken" in result.output


@pytest.mark.parametrize("key_works", [True, False])
def test_doctor_checks_the_key_in_live_mode(upstream, monkeypatch, key_works):
    monkeypatch.setenv("RENTAL_DEMO_MODE", "live")
    if not key_works:
        monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test-wrong")
    result = run("doctor")
    rental_demo.lab.current().stop()
    assert result.output.count("OK: ") == 6 + key_works
    assert result.exit_code == (not key_works)
    assert ("refused your key" in result.output) != key_works
