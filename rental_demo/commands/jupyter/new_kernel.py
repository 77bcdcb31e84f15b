"""An IPython extension: when a name is missing because cells were not run, say so."""

import json
import os
import re
from itertools import takewhile
from pathlib import Path
from typing import Any

from rental_demo.base.language import tr


class Advice:
    def __init__(self) -> None:
        self.running: str | None = None  # a cell's id
        self.finished: set[str | None] = set()

    def before(self, cell: Any) -> None:
        self.running = cell.cell_id

    def after(self, result: Any) -> None:
        if result and result.success:
            self.finished.add(self.running)

    def show(self, shell: Any, kind: type, error: Any, traceback: Any, tb_offset: Any) -> None:
        if error.name and self.was_skipped(error.name):
            error._render_traceback_ = lambda: [f"NameError: {error}", "", *_advice()]
        shell.showtraceback((kind, error, traceback), tb_offset=tb_offset)

    def was_skipped(self, name: str) -> bool:
        """Might a cell above that has not run define it? If not, it is an ordinary mistake."""
        try:
            cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        except (OSError, ValueError, KeyError):  # the notebook has been renamed
            return not self.finished
        above = takewhile(lambda cell: cell.get("id", "") != self.running, cells)
        return any(
            not self.finished or re.search(rf"\b{re.escape(name)}\b", "".join(cell["source"]))
            for cell in above
            if cell["cell_type"] == "code" and cell.get("id", "") not in self.finished
        )


def _advice() -> list[str]:
    return [
        tr("Run the cells above first: this kernel has not run them."),
        tr("Click this cell, choose Run → Run All Above Selected Cell, then run this cell again."),
        tr("A new kernel starts with no variables, even if old outputs are still on the page."),
    ]


def load_ipython_extension(shell: Any) -> None:
    advice = Advice()
    shell.events.register("pre_run_cell", advice.before)
    shell.events.register("post_run_cell", advice.after)
    shell.set_custom_exc((NameError,), advice.show)
