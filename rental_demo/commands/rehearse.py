"""`rental-demo rehearse`: run the lessons as they will be taught."""

import contextlib
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import count as numbers
from pathlib import Path

import click

from rental_demo.base.files import write_whole
from rental_demo.base.language import LANGUAGES, VARIABLE, language
from rental_demo.base.text import count
from rental_demo.commands import lessons, runner, tally
from rental_demo.commands.offline import offline
from rental_demo.display.html import View, small, stack, table
from rental_demo.gateway.local import choose_model
from rental_demo.models import DEFAULT_MODEL
from rental_demo.settings import MODES, Settings, SetupError, read_settings

FOLDER = click.Path(file_okay=False, path_type=Path)
CELL_SECONDS = {"local": 3600}  # one cell may ask a model on a laptop a hundred times


@click.command()
@runner.NOTEBOOKS
@click.option("--mode", type=click.Choice(MODES), default="live", show_default=True)
@click.option("--record", type=FOLDER, help="Record the answers to this folder.")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    envvar=VARIABLE,
    help="The edition, when no path is given.",
)
@click.option("--keep", type=FOLDER, default="rehearsal", help="Where the run notebooks go.")
def rehearse(
    notebooks: tuple[Path, ...], mode: str, record: Path | None, lang: str | None, keep: Path
) -> None:
    """For instructors: run the lessons that you will teach, and report requests and tokens.

    With no path, it runs your workshop folder. Live mode costs money. No notebook is changed.
    """
    if record and mode not in ("live", "local"):
        raise click.UsageError("Only live and local mode can be recorded.")
    paths = lessons.find(notebooks or [_what_is_taught(lang)])
    read = [runner.read(path) for path in paths]  # a damaged one is found before any is paid for
    settings = _settings(paths[0].parent, mode, record)
    kept = _new_folder(keep, mode)
    click.echo(f"Running {count(len(paths), 'notebook')} from {paths[0].parent} in {mode} mode.")
    if mode == "live":
        click.echo(f"The model is {settings.model}, up to ${settings.budget:.2f} for each.")
    elif mode == "local":
        click.echo(f"The model is {settings.model}, not Claude.")

    results = {}
    for name, path, notebook in zip(runner.names(paths), paths, read, strict=True):
        with _environment(settings) as environment:
            environment["JPY_SESSION_NAME"] = path.name  # it names the recording's file
            seconds = CELL_SECONDS.get(mode, 600)
            results[name] = tally.run(notebook, path.parent, environment, seconds=seconds)
        content = runner.as_bytes(notebook)
        if settings.key:
            content = content.replace(settings.key.encode(), b"<key>")
        (kept / name).parent.mkdir(exist_ok=True, parents=True)
        write_whole(kept / name, content)
        click.echo(f"{name}: {'; '.join(_problems(results[name])) or 'ok'}")
    click.echo(_usage_table(results, mode))
    click.echo(f"Read what each lesson showed in {kept}")
    if record and settings.model != DEFAULT_MODEL:
        click.echo(f"To replay this recording, set RENTAL_DEMO_MODEL={settings.model}")
    sys.exit(any(_problems(result) for result in results.values()))


def _what_is_taught(code: str | None) -> Path:
    """The copies that were handed out here or in `workshop`, or else the shipped lessons."""
    for place in (Path(), lessons.WORKSHOP):
        wanted = code or lessons.edition_of(place) or language()
        if lessons.edition_of(folder := lessons.workshop(place, wanted)) == wanted:
            return folder
    return lessons.shipped(code or language())


def _settings(folder: Path, mode: str, record: Path | None) -> Settings:
    """A `.env` beside the notebooks counts, as it will in class. Otherwise the one here does."""
    with contextlib.chdir(folder if (folder / ".env").is_file() else Path()):
        settings = read_settings(os.environ, "", mode=mode)
    if settings.mode != mode:
        raise SetupError(f"RENTAL_DEMO_LOCK_MODE allows only {settings.mode} mode.")
    if mode == "replay" and (named := settings.recording):
        places = [named, folder / named.name, folder.parent / named.name]
        record = next((place for place in places if place.is_dir()), None)
        if not record:
            raise SetupError(
                f"There is no recording in {named}, or beside the notebooks. "
                "Name its folder with RENTAL_DEMO_RECORDING."
            )
    settings = replace(settings, recording=record and record.resolve())
    return choose_model(settings) if mode == "local" else settings


@contextlib.contextmanager
def _environment(settings: Settings) -> Iterator[dict[str, str]]:
    """The lock makes these settings win over what a notebook or its `.env` asks for."""
    chosen = {
        "RENTAL_DEMO_LOCK_MODE": settings.mode,
        "RENTAL_DEMO_MODE": settings.mode,
        "RENTAL_DEMO_MODEL": settings.model,
        "RENTAL_DEMO_BUDGET": str(settings.budget),
        "RENTAL_DEMO_RECORDING": str(settings.recording or ""),
        "RENTAL_DEMO_LOCAL_URL": settings.local_url,
        "RENTAL_DEMO_WEATHER_URL": settings.weather_url,
    }
    if settings.mode == "live":
        headers = "\n".join(f"{name}: {value}" for name, value in settings.headers.items())
        chosen |= {"ANTHROPIC_CUSTOM_HEADERS": headers} if headers else {}
        yield chosen | {"ANTHROPIC_BASE_URL": settings.api_url, "ANTHROPIC_API_KEY": settings.key}
    else:
        with offline(settings.local_url if settings.mode == "local" else "") as environment:
            yield environment | chosen


def _new_folder(parent: Path, mode: str) -> Path:
    """Each rehearsal has its own, since an earlier one may have been paid for."""
    name = f"{datetime.now():%Y-%m-%d_%H%M}_{mode}"
    folders = (parent / (name if n == 1 else f"{name}_{n}") for n in numbers(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(parents=True)
    return folder


def _problems(result: tally.Tally) -> list[str]:
    problems = [result.error] if result.error else []
    if failed := int(result.usage.get("failed", 0)):
        problems.append(f"{count(failed, 'request')} failed")
    if missed := int(result.usage.get("unrecorded", 0)):
        problems.append(f"{count(missed, 'question')} not in the recording")
    if result.not_saved:
        problems.append(f"the recording is incomplete ({result.not_saved})")
    return problems


def _usage_table(results: dict[str, tally.Tally], mode: str) -> View:
    columns = {
        "requests": "Requests",
        "size": "Bytes sent",
        "input_tokens": "Tokens in",
        "output_tokens": "Tokens out",
    }
    columns |= {"failed": "Failed"} if mode in ("live", "local") else {}
    columns |= {"spent": "USD"} if mode == "live" else {}
    columns |= {"unrecorded": "Not recorded"} if mode == "replay" else {}
    usages = {name.removesuffix(".ipynb"): result.usage for name, result in results.items()}
    total = {key: sum(usage.get(key, 0) for usage in usages.values()) for key in columns}
    rows = [
        (name, *(format(usage.get(key, 0), ".4f" if key == "spent" else ",") for key in columns))
        for name, usage in [*usages.items(), ("All", total)]
    ]
    note = "Tokens are the practice API's estimates." if mode == "practice" else ""
    return stack([table(("Lesson", *columns.values()), rows), small(note)])
