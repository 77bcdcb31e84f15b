"""Run a notebook from top to bottom, in a kernel of its own."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import click
import nbformat
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from rental_demo.base.language import LANGUAGES, tr
from rental_demo.base.text import shorten
from rental_demo.commands import lessons
from rental_demo.settings import SetupError

NOTEBOOKS = click.argument("notebooks", nargs=-1, type=click.Path(exists=True, path_type=Path))
Result = TypeVar("Result")


def editions() -> list[Path]:
    """The folders of the shipped lessons, one for each language."""
    folders = [lessons.SHIPPED, *(lessons.SHIPPED / code for code in LANGUAGES)]
    return [folder for folder in folders if folder.is_dir()]


def read(path: Path) -> Any:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        if all(isinstance(cell.source, str) and cell.cell_type for cell in notebook.cells):
            return notebook
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError):
        pass
    raise SetupError(tr("{name} is damaged, or is not a notebook.", name=path.name))


def as_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def names(paths: list[Path]) -> list[str]:
    """Short names that tell notebooks apart, such as `vi/01_tool_loop.ipynb`."""
    top = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(top).as_posix() for path in paths]


def two_at_once(run: Callable[[Path], Result], paths: list[Path]) -> Iterator[Result]:
    """The results, in order. More kernels than two might not fit in a laptop's memory."""

    def in_thread(path: Path) -> Result:
        with closing(ensure_event_loop()):  # Jupyter would leave this thread's loop open
            return run(path)

    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(in_thread, paths)


def start_kernel(start: Callable[[], Result]) -> Result:
    """Try twice. Jupyter picks ports before the kernel binds them, so one may be taken by then."""
    try:
        return start()
    except RuntimeError:
        return start()


def execute(
    notebook: Any,
    folder: Path,
    environment: dict[str, str],
    last_cell: str = "",
    *,
    set_up: str = "",
    keep_going: bool = False,
    seconds: int = 600,
) -> tuple[str, str]:
    """Put fresh outputs into `notebook`. Give the first error, and what `last_cell` printed.

    `set_up` is code that runs first, unseen. `seconds` is the limit for one cell.
    """

    def start() -> NotebookClient:
        client = NotebookClient(
            notebook, timeout=seconds, kernel_name="python3", record_timing=False
        )
        client.coalesce_streams = client.allow_errors = True
        client.extra_arguments = ["--log-level=CRITICAL"]
        client.log.setLevel("CRITICAL")  # what it would log is in the error that we return
        client.create_kernel_manager()
        client.start_new_kernel(cwd=str(folder), env={**os.environ, **environment})
        client.start_new_kernel_client()
        return client

    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    try:
        client: Any = start_kernel(start)
    except RuntimeError as problem:
        return f"the kernel did not start: {problem}", ""
    client.reset_execution_trackers()
    with client.setup_kernel():  # it shuts the kernel down at the end
        client.kc.execute(set_up, silent=True)
        error = _run_cells(client, keep_going)
        return error, _printed_by(client, last_cell) if last_cell else ""


def _run_cells(client: Any, keep_going: bool) -> str:
    errors, interrupted = [], False
    for index, cell in enumerate(client.nb.cells):
        try:
            client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
            cause, go_on = _raised_by(cell), keep_going
        except DeadKernelError:
            cause, go_on = tr("The kernel died."), False
        except CellTimeoutError:
            cause = tr("It had not finished after {seconds} seconds.", seconds=client.timeout)
            go_on, interrupted = keep_going and not interrupted, True  # it may ignore an interrupt
            run_sync(client.km.interrupt_kernel)()
        if cause:
            number = client.code_cells_executed
            errors.append(tr("code cell {number} failed. {cause}", number=number, cause=cause))
            if not go_on:
                break
    return errors[0] if errors else ""


def _raised_by(cell: Any) -> str:
    expected = "raises-exception" in cell.metadata.get("tags", [])
    for output in cell.get("outputs", []):
        if output.output_type == "error" and not expected:
            return shorten(f"{output.ename}: {output.evalue}", 600)
    return ""


def _printed_by(client: Any, code: str) -> str:
    cell = nbformat.v4.new_code_cell(code)
    client.nb.cells.append(cell)
    try:
        client.execute_cell(cell, len(client.nb.cells) - 1)
    except (CellTimeoutError, DeadKernelError):
        return ""
    finally:
        client.nb.cells.pop()
    return "".join(output.text for output in cell.outputs if output.get("name") == "stdout")
