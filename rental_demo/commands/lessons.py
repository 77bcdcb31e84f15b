"""Find the lessons that ship with the package, and the folder for a learner's copies."""

from collections.abc import Sequence
from pathlib import Path

from rental_demo.base.language import LANGUAGES, VARIABLE, language, tr
from rental_demo.settings import SetupError

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the lessons inside the package. A checkout keeps them beside it.
SHIPPED = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)
WORKSHOP = Path("workshop")
STAMPS = ".rental-demo"  # a folder beside the copies, which says what was handed out
EDITION = Path(STAMPS, "language")


def find(paths: Sequence[Path]) -> list[Path]:
    """The notebooks in these files and folders. With none given, all the shipped ones."""
    found = [
        notebook.resolve()
        for path in paths or [SHIPPED]
        for notebook in (sorted(path.glob("*.ipynb")) if path.is_dir() else [path])
    ]
    if not found:
        raise SetupError(tr("No notebooks were found there."))
    return found


def shipped(code: str) -> Path:
    """The folder of one language's edition."""
    folder = SHIPPED if code == "en" else SHIPPED / code
    if code not in LANGUAGES or not folder.is_dir():
        problem = tr("There are no lessons in the language {code}.", code=repr(code))
        raise SetupError(f"{problem} (--lang, {VARIABLE})")
    return folder


def edition_of(folder: Path) -> str:
    """The language that was handed out to this folder, if any was."""
    if (folder / EDITION).is_file():
        return (folder / EDITION).read_text(encoding="utf-8").strip()
    return "en" if (folder / STAMPS).is_dir() else ""


def workshop(folder: Path = WORKSHOP, code: str = "") -> Path:
    """Where the copies in one language belong. Two languages never share a folder."""
    code = code or language()
    return folder if code == (edition_of(folder) or "en") else folder / code
