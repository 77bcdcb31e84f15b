"""Find the English that needs translating, and keep the gettext catalogues in step with it."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from rental_demo.base.files import write_whole
from rental_demo.base.language import CATALOGUES
from rental_demo.commands.edition import Translate, translate_notebook, translate_page
from rental_demo.commands.lessons import SHIPPED

PACKAGE = CATALOGUES.parent
MARKERS = {"tr": 0, "translatable": 0, "count": 1}  # functions, and which argument is English


def pages() -> list[Path]:
    return sorted([*SHIPPED.glob("*.ipynb"), *SHIPPED.glob("*.md")])


def translated(page: Path, code: str, translate: Translate) -> Any:
    """A notebook for a lesson, and text for a Markdown page."""
    if page.suffix == ".md":
        return translate_page(page.read_text(encoding="utf-8"), translate)
    return translate_notebook(nbformat.read(page, 4), code, translate)


def catalogue_of(page: Path, code: str) -> Path:
    return CATALOGUES / code / "lessons" / f"{page.stem}.po"


def templates(code: str) -> Iterator[tuple[Path, Catalog]]:
    """Each catalogue's file, and the English that it should hold."""
    kit, exercises = Catalog(), Catalog()
    for path in sorted(PACKAGE.rglob("*.py"), key=lambda path: ("exercises" in path.parts, path)):
        place = path.relative_to(PACKAGE)
        for english in _marked(path):
            is_exercise = place.parts[0] == "exercises" and english not in kit
            (exercises if is_exercise else kit).add(english, locations=[(place.as_posix(), 0)])
    yield CATALOGUES / code / "kit.po", kit
    yield CATALOGUES / code / "exercises.po", exercises
    for page in pages():
        yield catalogue_of(page, code), _template(page, code)


def _marked(module: Path) -> Iterator[str]:
    nodes = ast.walk(ast.parse(module.read_bytes()))
    for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
        if isinstance(call.func, ast.Name) and (place := MARKERS.get(call.func.id)) is not None:
            match call.args[place:]:
                case [ast.Constant(value=str(english)), *_]:
                    yield english
                case [ast.JoinedStr(), *_]:
                    raise ValueError(
                        f"{module}, line {call.lineno}: use {{names}}, not an f-string."
                    )


def _template(page: Path, code: str) -> Catalog:
    template = Catalog()

    def note(kind: str, english: str) -> str:
        template.add(english, context=kind)
        return english

    translated(page, code, note)
    return template


def read(path: Path, code: str) -> Catalog:
    if not path.exists():
        return Catalog(
            code, project="rental-demo", header_comment="# Model-translated.", fuzzy=False
        )
    with path.open("rb") as file:
        return read_po(file, code, abort_invalid=True)


def update(path: Path, code: str, template: Catalog) -> None:
    """Where the English has changed, the old translation is kept and marked as fuzzy."""
    catalogue, file = read(path, code), io.BytesIO()
    catalogue.update(template, update_creation_date=False)
    write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, file.getvalue())


def missing(template: Catalog, catalogue: Catalog) -> list[str]:
    """The English that has no translation, or only one of an earlier wording."""
    found = ((m.id, catalogue.get(m.id, m.context)) for m in template if m.id)
    return [str(english) for english, said in found if not said or not said.string or said.fuzzy]


def translator(catalogue: Catalog) -> Translate:
    def translate(kind: str, english: str) -> str:
        said = catalogue.get(english, kind)
        return str(said.string) if said and said.string and not said.fuzzy else english

    return translate
