"""Run notebooks from top to bottom: to store their outputs, or to rehearse a workshop."""

import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import click
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from rental_demo.base.wire import Json
from rental_demo.display.html import View, small, stack, table
from rental_demo.display.still import WIDGET_VIEW
from rental_demo.models import DEFAULT_MODEL
from rental_demo.settings import read_settings

NOTEBOOKS = click.argument("notebooks", nargs=-1, type=click.Path(exists=True, path_type=Path))
Kernel = TypeVar("Kernel")
REPORT = """\
import json, rental_demo.lab
_lab = rental_demo.lab.current()
_spent = _lab.gateway.live.spent if _lab.gateway.live else 0
print(json.dumps(vars(_lab.gateway.log.totals) | {"spent": _spent}))
"""


@dataclass
class Result:
    path: Path
    error: str = ""
    usage: Json = field(default_factory=dict)


def start_kernel(start: Callable[[], Kernel]) -> Kernel:
    """Try twice. Jupyter picks ports before the kernel binds them, so one may be taken by then."""
    try:
        return start()
    except RuntimeError:
        return start()


def execute(
    notebook: Any, folder: Path, environment: dict[str, str], last_cell: str = ""
) -> tuple[str, str]:
    """Run in a new kernel. Give the first error, and what `last_cell` printed even after one."""

    def start() -> NotebookClient:
        client = NotebookClient(notebook, timeout=600, kernel_name="python3", record_timing=False)
        client.coalesce_streams, client.extra_arguments = True, ["--log-level=ERROR"]
        client.create_kernel_manager()
        client.start_new_kernel(cwd=str(folder), env={**os.environ, **environment})
        client.start_new_kernel_client()
        return client

    try:
        client, error = start_kernel(start), ""
    except RuntimeError as problem:
        return f"the kernel did not start: {problem}", ""
    client.reset_execution_trackers()
    with client.setup_kernel():  # it shuts the kernel down at the end
        for index, cell in enumerate(notebook.cells):
            try:
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
            except (CellExecutionError, TimeoutError, RuntimeError) as problem:
                said = (
                    f"{problem.ename}: {problem.evalue}"
                    if isinstance(problem, CellExecutionError)
                    else problem
                )
                error = f"code cell {client.code_cells_executed} failed with {said}"
                break
        printed = ""
        if last_cell:
            notebook.cells.append(nbformat.v4.new_code_cell(last_cell))
            try:
                cell = client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)
                printed = "".join(out.text for out in cell.outputs if out.get("name") == "stdout")
            except (CellExecutionError, TimeoutError, RuntimeError):
                pass  # the lesson never started a lab, or its kernel died
    return error, printed


def _read(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise OSError(f"{path} is not a notebook: {error}") from None


def refresh(paths: list[Path]) -> list[Result]:
    def one(path: Path) -> Result:
        notebook = _read(path)
        practice = {"RENTAL_DEMO_MODE": "practice", "RENTAL_DEMO_MODEL": DEFAULT_MODEL}
        error, _ = execute(notebook, path.parent, practice)
        if not error:  # a failed run leaves the file as it was
            notebook.metadata.pop("widgets", None)
            notebook.metadata["language_info"] = {"name": "python"}
            for cell in notebook.cells:
                for output in cell.get("outputs", []):
                    output.get("data", {}).pop(WIDGET_VIEW, None)  # without a kernel it is an error
            path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
        return Result(path, error)

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(one, paths))


def rehearse(
    paths: list[Path], mode: str, record: Path | None, say: Callable[[str], None]
) -> list[Result]:
    settings = read_settings(os.environ, "", mode=mode, recording=record)
    environment = {
        "RENTAL_DEMO_MODE": mode,
        "RENTAL_DEMO_MODEL": settings.model,
        "RENTAL_DEMO_BUDGET": str(settings.budget),
        "RENTAL_DEMO_RECORDING": str(settings.recording or ""),
        "RENTAL_DEMO_WEATHER_URL": settings.weather_url,
        "ANTHROPIC_BASE_URL": settings.api_url,
        "ANTHROPIC_API_KEY": settings.key,
    }
    if mode == "live":
        say(f"Running {len(paths)} lessons on {settings.model}, up to ${settings.budget:.2f} each.")
    results = []
    for path in paths:
        named = environment | {"JPY_SESSION_NAME": path.name}
        error, printed = execute(_read(path), path.parent, named, REPORT)
        results.append(Result(path, error, json.loads(printed.splitlines()[-1]) if printed else {}))
        say(f"{path.name}: {error or 'ok'}")
    return results


def usage_table(results: list[Result], mode: str) -> View:
    columns = {
        "requests": "Requests", "size": "Bytes sent", "input_tokens": "Tokens in",
        "output_tokens": "Tokens out",
    } | ({"spent": "USD"} if mode == "live" else {})  # fmt: skip
    total = {key: sum(result.usage.get(key, 0) for result in results) for key in columns}
    rows = [
        (name, *(format(usage.get(key, 0), ".4f" if key == "spent" else ",") for key in columns))
        for name, usage in [*((r.path.stem, r.usage) for r in results), ("All", total)]
    ]
    note = "Tokens are the practice API's estimates." if mode == "practice" else ""
    return stack([table(("Lesson", *columns.values()), rows), small(note)])
