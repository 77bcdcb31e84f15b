"""The run sheets in docs/teaching.md agree with the lessons."""

import re

import nbformat
import pytest
from helpers import LESSONS, NOTEBOOKS

PAGE = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
ROW = re.compile(r"^\| (\d):(\d\d) \| (\d+) \| (.*?) \|(.*)\|$", re.MULTILINE)
SHEETS = {part.splitlines()[0]: rows for part in PAGE.split("\n## ") if (rows := ROW.findall(part))}
each_sheet = pytest.mark.parametrize("title", SHEETS)


def lessons_in(title):
    """For each lesson: its cells, its minutes, and what the sheet says of it."""
    for _, _, minutes, what, if_late in SHEETS[title]:
        if what[:2].isdecimal():
            (path,) = [path for path in LESSONS if path.name.startswith(what[:2])]
            yield nbformat.read(path, 4).cells, int(minutes), what, if_late


@each_sheet
def test_the_clock_adds_up(title):
    now = 0
    for hour, minute, minutes, _, _ in SHEETS[title]:
        assert int(hour) * 60 + int(minute) == now
        now += int(minutes)
    assert f"{now} minutes" in title


@each_sheet
def test_no_lesson_gets_less_time_than_its_heading_says(title):
    for cells, minutes, what, _ in lessons_in(title):
        assert minutes >= int(re.search(r"(\d+) minutes", cells[0].source)[1]), what


@each_sheet
def test_the_sections_that_it_names_exist(title):
    for cells, _, what, if_late in lessons_in(title):
        for section in re.findall(r'"(.*?)"', what + if_late):
            assert any(f"## {section}" in cell.source for cell in cells), (what, section)


def test_the_whole_course_has_every_lesson():
    days = [title for title in SHEETS if "whole course" in title]
    taught = [what[:2] for title in days for _, _, what, _ in lessons_in(title)]
    assert taught == [path.name[:2] for path in LESSONS]


@pytest.mark.parametrize(
    ("sdk", "the_other"),
    [
        ("the Messages API", r"claude_agent_sdk|query\(|lab\.options|probe\(|sdk=\"agent\""),
        ("the Agent SDK", r"anthropic|\.messages\.|run_loop"),
    ],
)
def test_a_route_with_one_sdk_shows_no_code_of_the_other(sdk, the_other):
    (title,) = [title for title in SHEETS if f"{sdk} only" in title]
    for cells, _, what, _ in lessons_in(title):
        section = ""
        for cell in cells[2:]:  # after the set-up cell
            if cell.cell_type == "markdown":
                section = [section, *re.findall(r"^## (.*)", cell.source, re.MULTILINE)][-1]
            elif f'without "{section}"' not in what:
                assert not re.search(the_other, cell.source), (what, cell.source)
