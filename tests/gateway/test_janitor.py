"""Nothing stays behind a lab."""

import subprocess
import sys
import textwrap
from pathlib import Path

from helpers import alive, cli_processes, eventually


def python(code, **options):
    command = [sys.executable, "-X", "utf8", "-c", textwrap.dedent(code)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, **pipes, **options)


def test_a_killed_kernel_leaves_no_cli_and_no_folder():
    kernel = python("""
        import asyncio, rental_demo
        from claude_agent_sdk import tool
        from rental_demo.probe import probe
        lab = rental_demo.start()

        @tool("wait", "Never returns.", {})
        async def wait(args):
            print(lab.folder, flush=True)
            await asyncio.Event().wait()

        asyncio.run(probe(wait))
    """)
    folder = Path([kernel.stdout.readline(), kernel.stdout.readline()][1].strip())
    (cli,) = cli_processes(kernel.pid)
    kernel.kill()
    eventually(lambda: not alive(cli) and not folder.exists())
    kernel.communicate()
