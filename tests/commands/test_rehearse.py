"""`rental-demo rehearse`: what it runs, what it records, and when it says "ok"."""

import re
from pathlib import Path

import nbformat
import pytest
from helpers import LESSONS
from notebook_commands import START, ask, command, files_in, write_notebook
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
from upstream import KEY

from rental_demo.base.wire import ApiError
from rental_demo.commands import lessons
from rental_demo.gateway.server import Server
from rental_demo.practice import api

LOCAL_WORDS = {"type": "text", "text": "Words of a local model"}


def test_a_lesson_is_recorded_and_replayed_in_kernels_as_jupyter_starts_them(
    upstream, cold_kernels
):
    lesson = LESSONS[2]
    assert command("rehearse", lesson, "--record", "recording").exit_code == 0
    asked = len(upstream.seen)
    result = command("rehearse", lesson, "--mode", "replay")
    assert f"{lesson.name}: ok" in result.output and len(upstream.seen) == asked > 0


def test_it_runs_the_instructors_copies_and_keeps_what_they_showed(upstream):
    Path("workshop", lessons.STAMPS).mkdir(parents=True)
    key = "import os; print(os.environ['ANTHROPIC_API_KEY'])"
    write_notebook("workshop/01.ipynb", key, START, ask("My own question"), "1 / 0", "'not run'")
    before = files_in("workshop")
    result = command("rehearse")
    assert result.exit_code == 1 and "code cell 4 failed. ZeroDivisionError" in result.output
    assert "My own question" in str(upstream.seen) and files_in("workshop") == before
    (kept,) = Path("rehearsal").glob("*_live/01.ipynb")
    cells = nbformat.read(kept, 4).cells
    assert "end_turn" in str(cells[2].outputs) and cells[4].outputs == []
    assert KEY not in kept.read_text(encoding="utf-8")


def test_each_language_has_its_folder_and_each_rehearsal_is_kept():
    for folder, code in (("workshop", "en"), ("workshop/vi", "vi")):
        Path(folder, lessons.STAMPS).mkdir(parents=True)
        Path(folder, lessons.EDITION).write_text(code, encoding="utf-8")
        write_notebook(f"{folder}/{code}.ipynb")
    assert "en.ipynb: ok" in command("rehearse", "--mode=practice").output
    assert "vi.ipynb: ok" in command("rehearse", "--mode=practice", "--lang=vi").output
    assert len(list(Path("rehearsal").iterdir())) == 2


def test_nothing_is_recorded_unless_the_command_asks(upstream, monkeypatch):
    monkeypatch.setenv("RENTAL_DEMO_RECORDING", "inherited")
    Path(".env").write_text("RENTAL_DEMO_RECORDING=in_the_file\n", encoding="utf-8")
    own = "lab = rental_demo.start(recording='in_a_cell')"
    result = command("rehearse", write_notebook("a.ipynb", START, ask(), own, ask()))
    assert result.exit_code == 0 and len(upstream.seen) == 2
    assert [path.name for path in Path().iterdir() if path.is_dir()] == ["rehearsal"]


def test_a_local_model_is_rehearsed_recorded_and_replayed(upstream, monkeypatch):
    async def messages(http):
        return JSONResponse(api.message(await http.json(), [LOCAL_WORDS], "end_turn"))

    models = Route("/v1/models", lambda http: JSONResponse({"data": [{"id": "small:latest"}]}))
    server = Server(Starlette(routes=[models, Route("/v1/messages", messages, methods=["POST"])]))
    Path(".env").write_text(f"RENTAL_DEMO_LOCAL_URL={server.url}\n", encoding="utf-8")
    question = ask().replace("'claude-haiku-5-5'", "lab.model")
    write_notebook("a.ipynb", START, question, "lab.trace()")
    result = command("rehearse", "a.ipynb", "--mode=local", "--record=recording")
    server.stop()
    assert result.exit_code == 0 and "small:latest, not Claude" in result.output
    monkeypatch.setenv(*result.output.split()[-1].split("="))  # as its last line says
    assert "a.ipynb: ok" in command("rehearse", "a.ipynb", "--mode=replay").output
    kept = [path.read_text(encoding="utf-8") for path in Path("rehearsal").rglob("a.ipynb")]
    assert [LOCAL_WORDS["text"] in text for text in kept] == [True, True] and upstream.seen == []


def test_replay_counts_the_questions_that_it_did_not_find(upstream):
    write_notebook("class/a.ipynb", START, ask())
    command("rehearse", "class", "--record", "class/recording")
    write_notebook("class/a.ipynb", START, ask(), ask("New"), ask("Newer"))
    result = command("rehearse", "class", "--mode", "replay")
    assert result.exit_code == 1 and "a.ipynb: 2 questions not in the recording" in result.output


@pytest.mark.parametrize("ending", ["", START, "lab.stop()"], ids=["goes on", "restarts", "stops"])
def test_a_failed_request_is_never_ok_even_when_a_cell_hides_it(upstream, ending):
    upstream.respond = lambda request: JSONResponse(ApiError("No.", 403).body, 403)
    hidden = f"try:\n    {ask()}\nexcept Exception:\n    pass"
    result = command("rehearse", write_notebook("a.ipynb", START, hidden, ending))
    assert result.exit_code == 1 and "a.ipynb: 1 request failed" in result.output


def test_a_staged_failure_is_ok(upstream):
    result = command("rehearse", write_notebook("a.ipynb", START, "lab.cue(529)\n" + ask()))
    assert "a.ipynb: ok" in result.output and re.search(r"^All +1 ", result.output, re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["--mode=replay"], "no recording"), (["--mode=replay", "--record=x"], "can be recorded")],
)
def test_a_rehearsal_that_cannot_work_is_refused_at_once(arguments, said):
    result = command("rehearse", *arguments)
    assert result.exit_code and said in result.output and not Path("rehearsal").exists()
