"""Speak up in the running cell, where a long wait would otherwise look like a hang."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rental_demo.base.notebook import in_notebook
from rental_demo.display.html import small


def tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextmanager
def passing_line() -> Iterator[Callable[[str], None]]:
    """A line that is rewritten in place and goes away at the end. Outside Jupyter it shows once."""
    shown: Any = None

    def say(line: str) -> None:
        nonlocal shown
        if not in_notebook():
            if not shown:
                tell(shown := line)
        elif shown:
            shown.update(small(line))
        else:
            from IPython.display import display

            shown = display(small(line), display_id=True)  # type: ignore[no-untyped-call]

    try:
        yield say
    finally:
        if shown and in_notebook():
            shown.update({"text/html": "", "text/plain": ""}, raw=True)
