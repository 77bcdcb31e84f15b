"""Nothing stays behind a lab, and nothing of the learner's is taken with it."""

import os
import subprocess
import sys
import textwrap
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from helpers import alive, eventually

from rental_demo.gateway.janitor import Janitor

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and a POSIX shell")


def kernel(code):
    """A process with a lab, and that lab's folder."""
    start = "import os, rental_demo\nlab = rental_demo.start()\nprint(lab.folder)\n"
    command = [sys.executable, "-uX", "utf8", "-c", start + textwrap.dedent(code)]
    process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    process.stdout.readline()  # the banner
    return process, Path(process.stdout.readline().strip())


def janitors(folder):
    found = psutil.process_iter(["cmdline"])
    return [p for p in found if (p.info["cmdline"] or [])[-2:] == ["wait", str(folder)]]


@posix
def test_a_killed_kernel_leaves_no_cli_no_command_and_no_folder():
    process, folder = kernel("""
        import asyncio, subprocess
        from claude_agent_sdk import query
        print(subprocess.Popen(["sleep", "61"]).pid)
        lab.cue(tool="Bash", input={"command": "tail -f /dev/null"})

        async def main():
            options = lab.options(tools=["Bash"], allowed_tools=["Bash"])
            async for _ in query(prompt="Go", options=options):
                pass

        asyncio.run(main())
    """)
    learners_own = psutil.Process(int(process.stdout.readline()))

    def started():
        found = [child for child in process.children(recursive=True) if child != learners_own]
        with suppress(psutil.Error):
            return "tail" in [child.name() for child in found] and found

    left = eventually(started)
    process.kill()
    eventually(lambda: not any(map(alive, left)) and not folder.exists())
    assert alive(learners_own)
    learners_own.kill()
    process.communicate()


def test_the_janitor_outlives_a_kernel_that_kills_its_descendants():
    process, folder = kernel("input()")
    (janitor,) = eventually(lambda: janitors(folder)[-1:])
    eventually(lambda: janitor not in process.children(recursive=True), seconds=10)
    process.kill()
    eventually(lambda: not folder.exists())
    process.communicate()


@posix
def test_a_forked_worker_neither_blocks_nor_triggers_the_clean_up():
    process, folder = kernel("""
        import signal, time
        signal.alarm(30)
        if (quick := os.fork()) == 0:
            raise SystemExit
        os.waitpid(quick, 0)
        print(lab.folder.exists())
        if (worker := os.fork()) == 0:
            time.sleep(60)
        print(worker)
        lab.stop()
    """)
    assert process.stdout.readline() == "True\n"
    worker = psutil.Process(int(process.stdout.readline()))
    try:
        assert process.wait(20) == 0 and not folder.exists()
    finally:
        worker.kill()
        process.communicate()


def test_the_janitor_holds_no_key(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-secret")
    janitor = Janitor(tmp_path / "scratch")
    held = str(
        [process.environ() for process in eventually(lambda: janitors(tmp_path / "scratch"))]
    )
    janitor.finish()
    assert "sk-secret" not in held
