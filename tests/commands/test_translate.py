"""The Vietnamese edition says all that the English does, with the same code."""

import ast
import re
from string import Formatter

import nbformat
import pytest
from babel.messages import Catalog
from helpers import LESSONS, NOTEBOOKS

import rental_demo
from rental_demo.base.language import VARIABLE
from rental_demo.base.text import count
from rental_demo.commands import catalogues
from rental_demo.commands.edition import translate_code
from rental_demo.commands.translate import edition_of
from rental_demo.exercises import exercise

STALE = "run `rental-demo translate`, and translate what it names"


def fields(text):
    return sorted((name, form) for _, name, form, _ in Formatter().parse(text) if name)


def marks(text):
    """What a translation of prose must keep: links, folds, diagrams and the minutes."""
    kept = re.findall(r"\]\([^)]+\)|</?details>|```\w+", text)
    return sorted(kept + re.findall(r"· (\d+) (?:minutes|phút)", text))


def test_every_english_text_has_a_current_translation():
    for path, template in catalogues.templates("vi"):
        catalogue = catalogues.read(path, "vi")
        assert catalogues.missing(template, catalogue) == [], STALE
        assert len(catalogue) == len(template), STALE
        for message in filter(lambda message: message.id, catalogue):
            if message.context is None:
                assert fields(message.string) == fields(message.id)
            if message.context == "prose":
                assert message.string != message.id and marks(message.string) == marks(message.id)


def test_a_change_to_the_english_is_noticed(tmp_path):
    path, template = tmp_path / "lesson.po", Catalog()
    path.write_text('msgid "Run the first cell."\nmsgstr "Chạy cell đầu."\n', encoding="utf-8")
    template.add("Run the first cells.")
    catalogues.update(path, "vi", template)
    assert catalogues.missing(template, catalogues.read(path, "vi")) == ["Run the first cells."]


def without_words(source):
    tree = ast.parse(source.replace('rental_demo.use_language("vi")\n', ""))
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if not isinstance(part, ast.Constant)]
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_stored_lesson_is_the_english_one_in_other_words(path):
    english, stored = (nbformat.read(p, 4) for p in (path, NOTEBOOKS / "vi" / path.name))
    assert [c.source for c in stored.cells] == [c.source for c in edition_of(path).cells], STALE
    assert 'use_language("vi")' in stored.cells[1].source
    for theirs, ours in zip(english.cells, stored.cells, strict=True):
        if theirs.cell_type == "code":
            assert without_words(ours.source) == without_words(theirs.source)


def test_the_other_files_are_in_step():
    for page in NOTEBOOKS.glob("*.md"):
        assert (NOTEBOOKS / "vi" / page.name).read_text(encoding="utf-8") == edition_of(page), STALE
    for script in NOTEBOOKS.glob("*.py"):
        assert (NOTEBOOKS / "vi" / script.name).read_bytes() == script.read_bytes(), STALE


def test_only_comments_and_spoken_strings_are_translated():
    source = """@tool("a", "A tool for Huế")
def f():
    "Its docstring stays"
    return {"description": "So does this", "Huế": "Say this"}  # noqa: F401 and this
"""
    expected = source.replace("Say this", "SAY THIS").replace("and this", "AND THIS")
    assert translate_code(source, lambda kind, text: text.upper()) == expected


def test_the_kit_speaks_the_chosen_language(lab, monkeypatch):
    monkeypatch.setenv(VARIABLE, "en")
    rental_demo.use_language("vi")
    assert "Chưa có gì được gửi đi" in repr(lab.trace())
    assert repr(exercise(16).check(lambda *_: "allow")).startswith("Chưa đúng: Chưa ai quyết định")
    assert count(2, "call") == "2 lời gọi"
    with pytest.raises(rental_demo.SetupError, match="Hạn mức"):
        rental_demo.start(budget="nhiều")
    with pytest.raises(ValueError, match="'en' or 'vi'"):
        rental_demo.use_language("fr")
