"""Find each learner's notebooks in the folders that were handed in."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from rental_demo.base.language import LANGUAGES
from rental_demo.commands import lessons, runner

NOT_WORK = ("__pycache__", "node_modules", "rehearsal")
LARGEST_FILE = 20_000_000  # bytes


def learners(paths: Sequence[Path]) -> dict[Path, list[Path]]:
    """Each learner's folder, with its notebooks. A folder of folders is a class."""
    found: dict[Path, list[Path]] = {}
    for path in (path.resolve() for path in paths):
        if path.is_file():
            found.setdefault(path.parent, []).append(path)
            continue
        is_one_learner = (path / lessons.STAMPS).is_dir()
        for notebook in _notebooks_in(path):
            top, *rest = notebook.relative_to(path).parts
            own = is_one_learner or not rest or (top in LANGUAGES and _is_edition(path, top))
            found.setdefault(path if own else path / top, []).append(notebook)
    return found


def _is_edition(folder: Path, code: str) -> bool:
    """Vi is also a learner's name. An edition has no other learners' folders beside it."""
    others = (path for path in folder.iterdir() if path.is_dir() and path.name != code)
    return not any(any(_notebooks_in(path)) for path in others if _is_work(path))


def _notebooks_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_work(Path(parent, name)))
        names = (name for name in sorted(files) if not name.startswith("."))
        yield from (Path(parent, name) for name in names if name.lower().endswith(".ipynb"))


def _is_work(path: Path) -> bool:
    hidden = path.name.startswith((".", "__MACOSX"))
    return not (hidden or path.name in NOT_WORK or (path / "pyvenv.cfg").exists())


def not_to_copy(parent: str, names: list[str]) -> list[str]:
    """For `copytree`. That leaves out `.env`, and links to folders, which may lead anywhere."""

    def is_wanted(path: Path) -> bool:
        if path.is_dir():
            return _is_work(path) and not path.is_symlink()
        return _is_work(path) and path.is_file() and path.stat().st_size <= LARGEST_FILE

    return [name for name in names if not is_wanted(Path(parent, name))]


def code_of(notebook: Any) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def exercises_in(notebook: Any) -> set[int]:
    return {int(number) for number in re.findall(r"\bexercise\(\s*(\d+)\s*\)", code_of(notebook))}


def is_untouched(notebook: Any) -> bool:
    return code_of(notebook) in _shipped_code()


@cache
def _shipped_code() -> set[str]:
    return {code_of(runner.read(path)) for path in lessons.find(runner.editions())}
