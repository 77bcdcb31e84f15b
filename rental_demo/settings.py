"""Read the learner's choices from arguments, the environment and `.env`, in that order.

No message here repeats a value, because a slip of the keyboard can put a key into any of them.
"""

import getpass
import io
import math
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values, find_dotenv
from dotenv.parser import Binding, parse_stream

from rental_demo.base.language import LANGUAGES, tr
from rental_demo.base.notebook import in_notebook
from rental_demo.models import DEFAULT_MODEL

MODES = ("practice", "local", "live", "replay")
PREFIX = "RENTAL_DEMO_"
NAMES = ("MODE", "MODEL", "BUDGET", "RECORDING", "LOCAL_URL", "WEATHER_URL", "LANG", "LOCK_MODE")
ASSIGNMENT = r"(RENTAL_DEMO|ANTHROPIC)_\w+\s*="
KEY_PREFIX = "sk-ant-"


class SetupError(Exception):
    """The lab cannot start. The message says what to do."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, which would only hide the advice."""
        return [f"SetupError: {self}"]


@dataclass(frozen=True)
class Settings:
    mode: str = "practice"
    model: str = DEFAULT_MODEL  # in local mode, "" until the server has been asked
    budget: float = 1  # USD that one process may spend in live mode
    recording: Path | None = None
    lesson: str = "script"  # the notebook that this kernel belongs to
    language: str = ""
    local_url: str = "http://127.0.0.1:11434"
    sees_images: bool = False  # does the local model?
    weather_url: str = "https://api.open-meteo.com/v1/forecast"
    api_url: str = field(default="https://api.anthropic.com", repr=False)
    key: str = field(default="", repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


class Value(NamedTuple):
    text: str
    place: str = ""  # where it was written, for error messages

    def refused(self, advice: str) -> SetupError:
        return SetupError(f"{self.place}: {advice}")


Source = dict[str, Value]


def read_settings(environ: Mapping[str, str], known_key: str, **chosen: object) -> Settings:
    """`chosen` holds the arguments of `start()`: `mode` stands for RENTAL_DEMO_MODE, and so on."""
    arguments = {
        PREFIX + name.upper(): Value(str(value).strip(), f"start({name}=...)")
        for name, value in chosen.items()
        if value is not None
    }
    outside, file = _environment(environ), _file()
    key = _first("ANTHROPIC_API_KEY", outside, file)

    def get(name: str, default: str = "", sources: list[Source] | None = None) -> Value:
        value = _first(name, *(sources or [arguments, outside, file]))
        if KEY_PREFIX in value.text.lower() or (len(key.text) > 15 and key.text in value.text):
            raise value.refused(tr("This holds a key. A key belongs in ANTHROPIC_API_KEY only."))
        return value if value.text else Value(default)

    lock = get("RENTAL_DEMO_LOCK_MODE")
    mode = _one_of(MODES, lock if lock.text else get("RENTAL_DEMO_MODE", Settings.mode))
    budget = _dollars(get("RENTAL_DEMO_BUDGET", "1"))
    if lock.text:
        budget = min(budget, _dollars(get("RENTAL_DEMO_BUDGET", "1", [outside, file])))

    # What is written beside a mode is meant for that mode. A folder to replay from is not one to
    # record in, and the name of a local model means nothing to the API.
    def meant_for(source: Source) -> str:
        return _first("RENTAL_DEMO_MODE", source, outside, file).text.lower()

    models = [s for s in (outside, file) if meant_for(s) != "local" or mode in ("local", "replay")]
    folders = [s for s in (outside, file) if meant_for(s) != "replay" or mode == "replay"]
    folders = [outside] if lock.text else [arguments, *folders]
    recording = get("RENTAL_DEMO_RECORDING", "recording" if mode == "replay" else "", folders).text
    language = get("RENTAL_DEMO_LANG")
    live = mode == "live"
    return Settings(
        mode=mode,
        model=_model(get("RENTAL_DEMO_MODEL", DEFAULT_MODEL, [arguments, *models]), mode),
        budget=budget,
        recording=Path(recording).expanduser().resolve() if recording else None,
        lesson=Path(environ.get("JPY_SESSION_NAME") or Settings.lesson).stem,
        language=language.text and _one_of(LANGUAGES, language),
        local_url=_address(get("RENTAL_DEMO_LOCAL_URL", Settings.local_url)),
        weather_url=get("RENTAL_DEMO_WEATHER_URL", Settings.weather_url).text,
        api_url=get("ANTHROPIC_BASE_URL", Settings.api_url).text.rstrip("/"),
        headers=_headers(_first("ANTHROPIC_CUSTOM_HEADERS", outside, file)) if live else {},
        key=_key(key.text or known_key or _ask()) if live else "",
    )


def _first(name: str, *sources: Source) -> Value:
    return next((s[name] for s in sources if name in s and s[name].text), Value(""))


def _environment(environ: Mapping[str, str]) -> Source:
    for name in environ:
        rest = name.removeprefix(PREFIX)
        if rest != name and rest not in NAMES and get_close_matches(rest, NAMES, cutoff=0.75):
            raise SetupError(_unknown(name))
    return {name: Value(text.strip(), name) for name, text in environ.items()}


def _file() -> Source:
    if not (path := find_dotenv(usecwd=True)):
        return {}
    try:
        text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        problem = tr("{path} cannot be read: {reason}.", path=path, reason=error.strerror)
        raise SetupError(problem) from None
    places = {}
    for line in parse_stream(io.StringIO(text)):
        written = line.original.string
        number = line.original.line + written.removesuffix(written.lstrip()).count("\n")
        place = tr("{path}, line {number}", path=path, number=number)
        if problem := _problem(line):
            raise SetupError(f"{place}: {problem}")
        places[line.key] = place
    values = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): Value((values[name] or "").strip(), places[name]) for name in values}


def _problem(line: Binding) -> str:
    """What is wrong with one line of `.env`. dotenv would drop most such lines in silence."""
    written, name = line.original.string, line.key or ""
    if "\0" in written or "\ufffd" in written:
        return tr("This is not UTF-8 text. Save the file again as UTF-8.")
    after_a_comment = not name and re.search(rf"[^\s#_]{ASSIGNMENT}", written)
    if after_a_comment or re.search(ASSIGNMENT, line.value or "", re.IGNORECASE):
        return tr("Two settings have run together. Put each on a line of its own.")
    if line.error or (name and (line.value is None or not re.fullmatch(r"[\w.-]+", name))):
        return tr("This line cannot be read. Write it as NAME=value, or begin it with #.")
    ours = get_close_matches(name.upper()[: len(PREFIX)], [PREFIX], cutoff=0.9)
    if (ours or PREFIX in name.upper()) and name.upper() not in [PREFIX + n for n in NAMES]:
        return _unknown(name)
    return ""


def _unknown(name: str) -> str:
    return tr(
        "{name} is not a setting. The settings are: {known}.",
        name=name if re.fullmatch(r"[A-Za-z_]{,40}", name) else f"{PREFIX}…",
        known=", ".join(PREFIX + name for name in NAMES),
    )


def _one_of(choices: tuple[str, ...], value: Value) -> str:
    if value.text.lower() not in choices:
        raise value.refused(tr("Use one of: {choices}.", choices=", ".join(choices)))
    return value.text.lower()


def _model(value: Value, mode: str) -> str:
    if not re.fullmatch(r"[\w.:/@\[\]-]+", value.text):
        raise value.refused(tr("This is not the name of a model."))
    if not value.text.lower().startswith("claude-"):
        return value.text
    return "" if mode == "local" else value.text.lower()


def _dollars(value: Value) -> float:
    try:
        if math.isfinite(amount := float(value.text.strip("$ "))) and amount >= 0:
            return amount
    except ValueError:
        pass
    raise value.refused(tr("The budget is not an amount of USD. Write it like 2.50."))


def _address(value: Value) -> str:
    """People also write a server's address without http://, or with the /v1 of other clients."""
    address = value.text if "://" in value.text else f"http://{value.text}"
    return address.rstrip("/").removesuffix("/v1")


def _headers(value: Value) -> dict[str, str]:
    """One `name: value` on each line, as the SDK reads them."""
    if not value.text.isascii():
        raise value.refused(tr("A header holds an unusual character. Copy it again."))
    pairs = (line.split(":", 1) for line in value.text.splitlines() if ":" in line)
    return {name.strip().lower(): text.strip() for name, text in pairs}


def _ask() -> str:
    if not in_notebook() and not sys.stdin.isatty():
        return ""
    try:
        return getpass.getpass(tr("Anthropic API key (hidden, not saved): ")).strip()
    except (EOFError, NotImplementedError):  # nobody is there to type
        return ""


def _key(key: str) -> str:
    if not key:
        raise SetupError(
            tr(
                "Live mode needs a key. Set ANTHROPIC_API_KEY in the environment or in a .env "
                "file, or use practice mode, which needs none."
            )
        )
    if not all("!" <= char <= "~" for char in key):
        raise SetupError(
            tr("ANTHROPIC_API_KEY holds a space or an unusual character. Copy it again.")
        )
    return key
