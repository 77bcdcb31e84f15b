"""Give a learner copies of the lessons, and keep them current without touching their work."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from rental_demo.base.files import write_whole
from rental_demo.base.language import tr
from rental_demo.base.text import count
from rental_demo.commands import lessons

# A stamp is the fingerprint of the version handed out. In format 1 it was the SHA-256 of the
# whole file, outputs included. This table gives the fingerprint for each of those.
FORMAT_1 = Path(__file__).with_name("stamps_format_1.json")


def copy_to(folder: Path, code: str = "en") -> Iterator[str]:
    """Yield a line for each thing that the learner should know."""
    edition = lessons.shipped(code)
    beside = [*lessons.SHIPPED.glob("*.py"), *lessons.SHIPPED.glob("*.md"), *edition.glob("*.md")]
    sources = {path.name: path for path in [*edition.glob("*.ipynb"), *beside]}
    format_1 = json.loads(FORMAT_1.read_bytes())
    (folder / lessons.STAMPS).mkdir(parents=True, exist_ok=True)
    write_whole(folder / lessons.EDITION, code.encode())
    copied = 0
    for name, source in sorted(sources.items()):
        copy, stamp_file = folder / name, folder / lessons.STAMPS / f"{name}.sha256"
        stamp = stamp_file.read_text(encoding="utf-8") if stamp_file.exists() else ""
        handed_out, newest = format_1.get(stamp, stamp), fingerprint(source)
        if copy.exists() and stamp == newest:
            continue
        if not copy.exists():
            write_whole(copy, _cleared(source))
            copied += 1
        elif handed_out in (fingerprint(copy), _sha256(copy.read_bytes())):
            write_whole(copy, _cleared(source))
            yield tr("{name} was updated. You had not edited it.", name=name)
        elif newest not in (handed_out, fingerprint(copy)):
            yield tr(
                "{name} has a newer version. You edited yours, so it is kept. "
                "To get the new one, rename yours and run this command again.",
                name=name,
            )
            continue
        write_whole(stamp_file, newest.encode())
    files = count(copied, "file")
    yield tr("The lessons are in {folder} ({files} copied).", folder=folder, files=files)


def fingerprint(path: Path) -> str:
    """Changes when a file is edited, but not when a notebook is only run and saved."""
    content = path.read_bytes()
    try:
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError):  # not a notebook, or a damaged one
        return _sha256(content)
    # Shift+Enter on the last cell adds an empty one.
    return _sha256(json.dumps([cell for cell in cells if cell[1].strip()]).encode())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _cleared(source: Path) -> bytes:
    """Stored outputs would give away every answer that a lesson asks the learner to predict."""
    if source.suffix != ".ipynb":
        return source.read_bytes()
    from ipykernel.ipkernel import IPythonKernel

    notebook = json.loads(source.read_bytes())
    # JupyterLab writes this in as soon as a kernel answers, and any change counts as unsaved.
    notebook["metadata"]["language_info"] = IPythonKernel.language_info
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()
