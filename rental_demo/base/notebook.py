"""What the kit needs from a Jupyter kernel, without importing IPython."""

import sys
from collections.abc import Callable
from typing import Any


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def in_notebook() -> bool:
    return hasattr(_shell(), "kernel")


def after_each_cell(callback: Callable[[Any], None]) -> None:
    """`callback` gets the cell's result. Giving the same one again changes nothing."""
    if shell := _shell():
        shell.events.register("post_run_cell", callback)
