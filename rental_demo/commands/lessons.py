"""Find the lessons that ship with the package, and copy them without touching a learner's work."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from rental_demo.base.text import count
from rental_demo.settings import SetupError

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the lessons inside the package. A checkout keeps them beside it.
SHIPPED = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)
STAMPS = ".rental-demo"  # one small file for each lesson: the SHA-256 of the version handed out


def find(paths: Sequence[Path]) -> list[Path]:
    """The notebooks in these files and folders. With none given, all the shipped ones."""
    found = [
        notebook.resolve()
        for path in paths or [SHIPPED]
        for notebook in (sorted(path.glob("*.ipynb")) if path.is_dir() else [path])
    ]
    if not found:
        raise SetupError("No notebooks were found there.")
    return found


def copy_to(folder: Path) -> Iterator[str]:
    """Copy what is missing. Yield a line for each thing that the learner should know."""
    (folder / STAMPS).mkdir(parents=True, exist_ok=True)
    copied = 0
    for source in sorted([*SHIPPED.glob("*.ipynb"), *SHIPPED.glob("*.py")]):
        content, target = source.read_bytes(), folder / source.name
        stamp = folder / STAMPS / f"{source.name}.sha256"
        version = hashlib.sha256(content).hexdigest().encode()
        if not target.exists():
            draft = stamp.with_suffix(".part")  # an interrupted copy must not pass for a lesson
            draft.write_bytes(content)
            draft.replace(target)
            stamp.write_bytes(version)
            copied += 1
        elif target.read_bytes() == content:
            stamp.write_bytes(version)
        elif not stamp.exists() or stamp.read_bytes() != version:
            yield (
                f"{source.name} has a newer version. Yours is kept. "
                "To get the new one, rename yours and run this command again."
            )
    yield f"The lessons are in {folder} ({count(copied, 'file')} copied)."
