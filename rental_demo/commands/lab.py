"""`rental-demo lab`: hand out the lessons and open JupyterLab."""

import os
from collections.abc import Container
from itertools import islice
from pathlib import Path
from urllib.parse import quote

import click

from rental_demo.base.language import LANGUAGES, language, tr, use_language
from rental_demo.commands import handout, lessons
from rental_demo.settings import SetupError

SETTINGS = Path(__file__).parent / "jupyter"
FIRST = "00_start_here.ipynb"


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language of the lessons and the menus. vi is Tiếng Việt.",
)
@click.argument(
    "arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [LESSON.ipynb] [JUPYTERLAB FLAGS]"
)
def lab(lang: str | None, arguments: tuple[str, ...]) -> None:
    """Copy the lessons to DIR (default: workshop) and open JupyterLab.

    Your own changes are never overwritten. Missing files are put back.
    """
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    if lang:
        use_language(lang)
    paths, flags = _separate(arguments, LabApp.flags | serverapp.flags)
    notebook = _prepare(paths, lang)

    # These folders come before the user's own, which stay as they are.
    search_path = [SETTINGS / language(), SETTINGS, os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(map(str, filter(None, search_path)))
    os.chdir(notebook.parent)
    if not any("default_url" in flag for flag in flags):
        flags.append(f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}")
    LabApp.launch_instance(flags)


def _separate(arguments: tuple[str, ...], switches: Container[str]) -> tuple[list[Path], list[str]]:
    """Tell paths from JupyterLab's flags. A flag takes a value, unless it is a switch."""
    paths, flags, words = [], [], iter(arguments)
    for word in words:
        if not word.startswith("-"):
            paths.append(Path(word).expanduser())
            continue
        flags.append(word)
        if "=" not in word and word.lstrip("-") not in switches:
            flags.extend(islice(words, 1))
    return paths, flags


def _prepare(paths: list[Path], lang: str | None) -> Path:
    """Hand out what is needed, and give the notebook to open."""
    notebooks = [path for path in paths if path.suffix == ".ipynb"]
    folders = [path for path in paths if path.suffix != ".ipynb"]
    if len(notebooks) > 1 or len(folders) > 1:
        given = ", ".join(map(str, paths))
        raise SetupError(tr("Name one folder and one notebook at most, not: {given}", given=given))
    named = notebooks[0] if notebooks else Path(FIRST)
    if folders:
        folder = folders[0]
    elif not notebooks or (named.parent == Path() and not named.exists()):
        folder = lessons.WORKSHOP
    elif _is_original(named):
        folder = lessons.WORKSHOP
        lang = lang or next((code for code in LANGUAGES if code == named.parent.name), None)
    elif named.exists() and not lessons.edition_of(named.parent):
        return named.resolve()  # someone's own notebook, in a folder that is not ours to fill
    else:
        folder = named.parent

    # English copies do not fix the language: the other editions go in folders inside theirs.
    held = lessons.edition_of(folder)
    code = lang or (held if held not in ("", "en") else language())
    edition = lessons.shipped(code)
    use_language(code)
    if _is_original(folder):  # an author opens these, and their stored outputs must stay
        return folder.resolve() / named.name
    folder = lessons.workshop(folder, code).resolve()
    if not any((place / named.name).is_file() for place in (edition, folder)):
        raise SetupError(tr("{name} is not a lesson, and no such file exists.", name=named))
    for line in handout.copy_to(folder, code):
        click.echo(line)
    return folder / named.name


def _is_original(path: Path) -> bool:
    return path.resolve().is_relative_to(lessons.SHIPPED.resolve())
