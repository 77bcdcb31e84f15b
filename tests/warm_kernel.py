"""A real Jupyter kernel, forked from a process that has already imported the slow libraries.

Each is a new process that has run no cell, and has started no lab.
"""

import gc
import multiprocessing
import os
import runpy
import sys
import threading
import time
from pathlib import Path

os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or debugpy prints a warning

LAUNCHER = "ipykernel_launcher"
# Not matplotlib or ipywidgets: on import they look for a running kernel.
SLOW_IMPORTS = [
    "PIL.Image",
    "anthropic",
    "anthropic.lib.tools",
    "anthropic.resources",
    "anthropic.resources.beta",
    "anthropic.types.beta",
    "babel.messages.pofile",
    "claude_agent_sdk",
    "debugpy.server.api",
    "dotenv",
    "h11",
    "httpcore2",
    "httpx",
    "ipykernel.kernelapp",
    "jsonschema",
    "mcp.server",
    "numpy",
    "psutil",
    "pytest",
    "regex",
    "rental_demo.gateway.app",
    "rental_demo.gateway.live",
    "rental_demo.gateway.recording",
    "rental_demo.loop",
    "rental_demo.practice.api",
    "sqlite3",
    "starlette.applications",
    "truststore",
    "uvicorn",
]


class WarmKernel:
    """It has as much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, command, folder, environment):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(SLOW_IMPORTS)
        flags = command[command.index(LAUNCHER) + 1 :]
        settings = (flags, folder or Path.cwd(), dict(environment or os.environ))
        self._process = context.Process(target=_become_a_kernel, args=settings)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        # Jupyter notes the process group at once, and later kills it. It must not be pytest's.
        while os.getpgid(self.pid) != self.pid:
            time.sleep(0.002)

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self):
        self._process.join()
        return self._process.exitcode


def _become_a_kernel(flags, folder, environment):
    os.setsid()
    gc.freeze()  # the libraries are here to stay, so no collection needs to look at them
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sys.path[:] = [entry for entry in sys.path if entry != str(Path(__file__).parent)]
    sys.argv = [LAUNCHER, *flags]
    multiprocessing.set_start_method(None, force=True)
    threading.Thread(target=_end_with_pytest, daemon=True).start()
    runpy.run_module(LAUNCHER, run_name="__main__")


def _end_with_pytest():
    multiprocessing.parent_process().join()
    os._exit(1)
