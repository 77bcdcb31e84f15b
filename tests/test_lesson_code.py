"""The code that learners read, run in this process: against odd models, and after edits."""

import ast
import inspect
import re
import textwrap

import anthropic
import nbformat
import pytest
from helpers import NOTEBOOKS

from rental_demo.base.wire import blocks


@pytest.fixture(autouse=True)
def restored_log_levels(caplog):
    for name in ("anthropic", "claude_agent_sdk"):
        caplog.set_level("WARNING", name)


def cells(lesson):
    (path,) = NOTEBOOKS.glob(f"{lesson:02}_*.ipynb")
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def code_blocks(path):
    return re.findall(r"```python\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)


async def run(sources):
    names = {}
    for source in sources:
        code = compile(source, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if inspect.isawaitable(result := eval(code, names)):
            await result
    if isinstance(client := names.get("client"), anthropic.AsyncAnthropic):
        await client.close()  # or it would be closed later, on another test's event loop
    return names


@pytest.mark.parametrize(("name", "arguments"), [("", {"town": [1]}), ("fly", {})])
@pytest.mark.filterwarnings("ignore:Tool 'fly' not found")
async def test_a_wrong_call_ends_no_lesson(upstream, monkeypatch, caplog, name, arguments):
    def always_wrong(content):
        offered = [t["name"] for t in upstream.seen[-1][1].get("tools", []) if "input_schema" in t]
        if not offered:
            return blocks("Hm.")
        call = {"type": "tool_use", "id": f"call_{len(upstream.seen)}", "input": arguments}
        return [call | {"name": name or offered[0]}]

    upstream.style = always_wrong
    monkeypatch.setenv("RENTAL_DEMO_MODE", "live")
    monkeypatch.delenv("RENTAL_DEMO_LOCK_MODE", raising=False)
    for sources in ([c for c in cells(0) if "check_setup" not in c], cells(1), cells(9)):
        before = len(upstream.seen)
        await run(sources)
        assert len(upstream.seen) > before
    assert "Traceback" not in caplog.text


async def test_the_converter_can_be_extended(lab):
    edits = {
        '"enum": ["length"': '"enum": ["volume", "length"',
        "PAIRS = [": 'PAIRS = [("volume", "gallons", "liters", 3.785411784, 0),',
        "await probe(": "seen = await probe(",
    }
    sources = [source for source in cells(3) if not re.search("await ask|Conversion\\)", source)]
    for old, new in edits.items():
        sources = [source.replace(old, new) for source in sources]
    assert (await run(sources))["seen"].text == "2 gallons is 7.5708 liters."


async def test_tool_runner_asks_for_a_thread_as_lesson_01_says(lab):
    names = await run(cells(1))
    for options, asks in (({}, 1), ({"thread": False}, 0)):
        before = names["lab"].gateway.threads_declined
        names["run"]("How many cars are free in Huế?", max_iterations=5, **options)
        assert names["lab"].gateway.threads_declined - before == asks


async def test_the_cheat_sheet_runs(lab, capsys):
    names = await run(code_blocks(NOTEBOOKS / "cheat_sheet.md"))
    assert capsys.readouterr().out.count("2 cars are free.") == 2
    with pytest.raises(names["ToolError"], match="Valid values"):
        names["count_free_cars"].call({"city": "Oslo"})


async def test_an_exercise_can_be_written_inside_a_notebook():
    names = await run(code_blocks(NOTEBOOKS.parent / "docs" / "authoring.md"))
    task = names["task"]
    assert task.check(names["deposit"]).state == "unattempted"
    wrong = repr(task.check(lambda total: total * 30 // 100))
    assert "100,000 VND" in wrong and "(200000)" in wrong and "Came back: 60000" in wrong
    exec(textwrap.dedent(task.source), names)
    assert task.check(names["deposit"]).state == "right"
