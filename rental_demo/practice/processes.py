"""Run a notebook's function in a new Python process, which stands in for another program."""

import asyncio
import inspect
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cloudpickle


def in_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """Give the function's result once its process has ended. It may be plain or async.

    The process gets copies of the functions and constants that it names, and shares no memory.
    """
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "job")
        file.write_bytes(cloudpickle.dumps((function, arguments)))
        command = [sys.executable, "-X", "utf8", "-m", __name__, str(file)]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
        )
        print(done.stdout, end="")
        if done.returncode:
            raise RuntimeError(f"The new process failed:\n{done.stderr[-2000:]}")
        return cloudpickle.loads(file.read_bytes())


def _work(file: Path) -> None:
    function, arguments = cloudpickle.loads(file.read_bytes())
    result = function(*arguments)
    file.write_bytes(
        cloudpickle.dumps(asyncio.run(result) if inspect.iscoroutine(result) else result)
    )


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
