"""A tiny process that cleans up after a lab, even when its kernel is killed.

It waits for its standard input to close. Then it stops the Agent SDK's leftover CLI processes,
which would otherwise wait for a tool result for ever, and deletes the lab's scratch folder.
"""

import sys


def clean_up(scratch: str) -> None:
    import contextlib  # imported late, so that the process stays small while it waits
    import shutil
    from pathlib import Path

    import psutil

    for process in psutil.process_iter(["name"]):
        with contextlib.suppress(psutil.Error):
            if process.info["name"] in ("claude", "claude.exe"):
                config = process.environ().get("CLAUDE_CONFIG_DIR", "")
                if Path(config).parent == Path(scratch):
                    process.kill()
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.read()
    clean_up(sys.argv[1])
