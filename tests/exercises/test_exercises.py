"""Each solution passes, in its lesson's own namespace, and plausible wrong answers do not."""

import ast
import asyncio
import re
import textwrap
import threading
import time
from dataclasses import replace

import nbformat
import pytest
from helpers import LESSONS, eventually

from rental_demo.exercises import exercise

# lesson: [(text in the solution, what a learner might write instead, words of the verdict)]
MISTAKES = {
    1: [
        ("str(functions[call.name](**call.input))", "functions[call.name](**call.input)", "400"),
        (', "is_error": True', "", "is_error should be True"),
        ('f"{call.name} failed: {error!r}"', "str(error)", "cannot be empty"),
        ("except Exception", "except ValueError", "would end the loop"),
    ],
    2: [
        ('data.get("error")', "False", "KeyError"),
        ("speed is None", "False", "null"),
        (" km/h", "", "no unit"),
        ("km/h", "mph", "must say km/h"),
        ("speed is None", "not speed", "calm day"),
        ("{speed} km/h", "5 km/h", "the wind is"),
    ],
    3: [
        ('"integer"', '"number"', "part of a day"),
        ('"days"]', '"days", "child_seat"]', "a right call"),
        ('"ban_tai"]', '"ban_tai", "van"]', "an unknown type"),
        (', "maximum": 30', "", "too many days"),
    ],
    4: [
        (", is_error=True)", ') | {"isError": True}', "ignores isError"),
        (" Valid values: {known}.", "", "List the cities"),
        ("city not in HOURS", "False", "KeyError"),
    ],
    5: [
        ("image_block(data, mime_type)", 'image_block(data, "image/png")', "image/jpeg"),
        ("mime_type not in IMAGE_TYPES", "mime_type is None", "BMP"),
    ],
    6: [
        ("points.count(None)", "sum(not p for p in points)", "Count only None"),
        ("structuredContent", "structured_content", "structuredContent"),
    ],
    7: [
        ("await asyncio.to_thread(count_cars, ", "count_cars(", "one by one"),
        ('f"{cars} cars"', "cars", "Use str()"),
        ("ToolAnnotations(readOnlyHint=True)", '{"readOnlyHint": True}', "not as a dict"),
        (", annotations=read_only", "", "without readOnlyHint"),
    ],
    8: [
        ("mcp__shop__*", "mcp__*", "denied"),
        ('"tools": ["Read", "Grep"], ', "", "Grep"),
        ('["Read", "Grep"]', '("Read", "Grep")', "as a list"),
        ('"Grep"', '"Grep", "Bash"', "can also see Bash"),
    ],
    9: [
        ('"strict": True', '"strict": False', "Set strict"),
        ('"format": "date", ', "", "no format"),
        ('"additionalProperties": False,', "", "refused"),
    ],
    10: [
        ("MODELS[model].forcing", "True", "400"),
        ("MODELS[model].forcing", "False", "accepts forcing"),
        ('"auto"} | one_call', '"auto"}', "several calls"),
    ],
    11: [
        ("range(5)", "range(500)", "more than 5"),
        ("messages.append(reply.to_param())", "pass", "every paused reply"),
        ("append(reply.to_param())", "extend([reply.to_param(), messages[0]])", "user message"),
    ],
    12: [
        ("len(cars) > 10 * page", "len(shown) == 10", "next_page should be None"),
        ('{"plate": car["plate"], "model": car["model"]}', "car", "Leave out the id"),
    ],
    13: [
        ("total <= 2_000_000", "total < 2_000_000", "2,000,000"),
        ("else None", "else Decision(False)", "so staff decide"),
        ('request.tool != "xe_dat"', "False", "other than xe_dat"),
    ],
    14: [
        ("strict=True", "read_only=True", "without approval"),
        ('booking["phone"] != customer["phone"]', "False", "another customer"),
        ('booking["cancelled"]', "False", "already cancelled"),
        ("preview=lambda args: staff_facts(find(args)),", "", "preview"),
    ],
}
# lesson: (text in the solution, another right way to write it)
ALTERNATIVES = {
    2: ("km/h", "kilometres per hour"),
    4: ('f"No branch in {city}. Valid values: {known}."', "json.dumps([city, list(HOURS)])"),
    8: ('{"tools"', '{"setting_sources": [], "verbatim_prompts": True, "tools"'),
    14: ("staff_facts(find(args))", "__import__('asyncio').sleep(0, staff_facts(find(args)))"),
}


def answer_from(lesson, source):
    """Run `source` after the lesson's imports, functions and constants. Give what is checked."""
    cells = nbformat.read(LESSONS[lesson], 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = {}
    for node in ast.parse(code).body:
        kept = isinstance(
            node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.AsyncFunctionDef
        )
        kept = kept and not getattr(node, "decorator_list", None)
        if kept or re.match(r"(PLACE|FORCEABLE|HOURS|IMAGE_TYPES|lab) = ", ast.unparse(node)):
            exec(ast.unparse(node), names)
    exec(textwrap.dedent(source), names)
    return names[re.search(r"task\.check\((\w+)\)", code)[1]]


@pytest.mark.parametrize("lesson", range(1, 15))
def test_the_solution_passes_and_mistakes_fail(lab, lesson):
    task = exercise(lesson)
    verdict = task.check(answer_from(lesson, task.source))
    assert verdict.state == "right", verdict
    assert len(MISTAKES[lesson]) >= 2
    for right, wrong, words in MISTAKES[lesson]:
        assert right in task.source
        verdict = task.check(answer_from(lesson, task.source.replace(right, wrong)))
        assert verdict.state == "wrong" and words in verdict.message, (wrong, verdict)
    assert task.check(42).state == "wrong"


@pytest.mark.parametrize("lesson", ALTERNATIVES)
def test_other_right_answers_pass(lab, lesson):
    task = exercise(lesson)
    source = task.source.replace(*ALTERNATIVES[lesson])
    assert source != task.source
    assert task.check(answer_from(lesson, source)).state == "right"


def spin(*_):
    while True:
        pass


async def doze(*_):
    await asyncio.sleep(60)


@pytest.mark.parametrize("answer", [spin, doze, lambda *_: time.sleep(1)])
def test_a_check_survives_an_answer_that_hangs(answer):
    before = set(threading.enumerate())
    assert "not finished" in replace(exercise(1), seconds=0.1).check(answer).message
    eventually(lambda: set(threading.enumerate()) <= before)


def test_hints_come_in_steps():
    task = exercise(10)
    assert [repr(task.hint())[:11] for _ in range(3)] == ["Hint 1 of 2"] + ["Hint 2 of 2"] * 2
    assert "def choice_for" in repr(task.solution())
    with pytest.raises(ValueError, match="1 to 14"):
        exercise(15)
