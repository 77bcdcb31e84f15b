"""A tiny process that cleans up after a lab, even when its kernel is killed.

It waits for its standard input to close. Then it stops what is left of the Agent SDK's CLIs and
of the commands that they started, and deletes the lab's scratch folder.
"""

import os
import subprocess
import sys
from pathlib import Path

# All that Python needs to start. The rest of the environment may hold a key.
NEEDED = ("PATH", "SYSTEMROOT", "PYTHON", "LD_", "DYLD_", "HOME", "APPDATA", "USERPROFILE")
COMMAND = [sys.executable, "-P", __file__]
_on_duty: set["Janitor"] = set()


class Janitor:
    def __init__(self, scratch: Path) -> None:
        self._process = subprocess.Popen(
            [*COMMAND, "launch", str(scratch)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name.startswith(NEEDED)},
            start_new_session=True,  # out of reach of the signals that Jupyter sends to a kernel
        )
        _on_duty.add(self)

    def finish(self) -> None:
        """Clean up now, and return when that is done."""
        if self in _on_duty:
            _on_duty.remove(self)
            self._process.communicate()


def _let_go() -> None:
    """A forked worker must not hold a janitor's input open, nor dismiss its parent's janitor."""
    while _on_duty:
        if pipe := _on_duty.pop()._process.stdin:
            pipe.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go)


def clean_up(scratch: Path) -> None:
    import contextlib  # imported late, so that the process stays small while it waits
    import shutil

    import psutil

    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            # The learner's own programs inherit the folder too. Only the SDK sets the entry point.
            variables = process.environ()
            is_ours = scratch in Path(variables.get("CLAUDE_CONFIG_DIR", "")).parents
            if is_ours and "CLAUDE_CODE_ENTRYPOINT" in variables:
                found += [process, *process.children(recursive=True)]
    for process in found:
        with contextlib.suppress(psutil.Error):
            process.kill()
    if sys.platform == "win32":  # there, a folder cannot go while a process is still inside it
        psutil.wait_procs(found, timeout=3)
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    if sys.argv[1] == "launch":
        # On Windows, ipykernel kills all of its descendants. An orphan is not one of them.
        subprocess.Popen([*COMMAND, "wait", sys.argv[2]], stdin=sys.stdin, stdout=sys.stdout)
    else:
        sys.stdin.read()
        clean_up(Path(sys.argv[2]))
