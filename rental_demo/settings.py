"""Read the learner's choices from arguments, the environment and `.env`, in that order."""

import getpass
import math
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values, find_dotenv

from rental_demo.base.notebook import in_notebook
from rental_demo.models import DEFAULT_MODEL

MODES = ("practice", "live", "replay")


class SetupError(Exception):
    """The lab cannot start. The message says what to do."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, which would only hide the advice."""
        return [f"SetupError: {self}"]


@dataclass(frozen=True)
class Settings:
    mode: str
    model: str
    budget: float  # USD that one kernel may spend in live mode
    recording: Path | None
    lesson: str  # the notebook that this kernel belongs to
    api_url: str
    weather_url: str
    key: str = field(repr=False)


def read_settings(environ: Mapping[str, str], known_key: str, **chosen: object) -> Settings:
    """`chosen` holds the arguments of `start()`: `mode` stands for RENTAL_DEMO_MODE, and so on."""
    env_file = find_dotenv(usecwd=True)
    try:
        from_file = dotenv_values(env_file, encoding="utf-8-sig") if env_file else {}
    except UnicodeError:
        raise SetupError(f"{env_file} is not UTF-8 text. Save it again as UTF-8.") from None
    arguments = {f"RENTAL_DEMO_{name.upper()}": value for name, value in chosen.items()}

    def get(name: str, default: str = "") -> str:
        values = (source.get(name) for source in (arguments, environ, from_file))
        return next((text for v in values if v is not None and (text := str(v).strip())), default)

    mode = get("RENTAL_DEMO_MODE", "practice").lower()
    if mode not in MODES:
        raise SetupError(f"{mode!r} is not a mode. Use one of: {', '.join(MODES)}.")
    recording = get("RENTAL_DEMO_RECORDING", "recording" if mode == "replay" else "")
    return Settings(
        mode=mode,
        model=get("RENTAL_DEMO_MODEL", DEFAULT_MODEL).lower(),
        budget=_dollars(get("RENTAL_DEMO_BUDGET", "1")),
        recording=Path(recording).expanduser().resolve() if recording else None,
        lesson=Path(get("JPY_SESSION_NAME", "script")).stem,
        api_url=get("ANTHROPIC_BASE_URL", "https://api.anthropic.com").rstrip("/"),
        weather_url=get("RENTAL_DEMO_WEATHER_URL", "https://api.open-meteo.com/v1/forecast"),
        key=_checked(get("ANTHROPIC_API_KEY", known_key) or _ask()) if mode == "live" else "",
    )


def _dollars(text: str) -> float:
    try:
        if math.isfinite(amount := float(text.strip("$ "))) and amount >= 0:
            return amount
    except ValueError:
        pass
    raise SetupError(f"The budget {text!r} is not an amount of USD. Write it like 2.50.")


def _ask() -> str:
    if not in_notebook() and not sys.stdin.isatty():
        return ""
    try:
        return getpass.getpass("Anthropic API key (hidden, not saved): ").strip()
    except (EOFError, NotImplementedError):  # nobody is there to type
        return ""


def _checked(key: str) -> str:
    if not key:
        raise SetupError(
            "Live mode needs a key. Set ANTHROPIC_API_KEY in the environment or in a .env file, "
            "or use practice mode, which needs none."
        )
    if not all("!" <= char <= "~" for char in key):
        raise SetupError("ANTHROPIC_API_KEY holds a space or an unusual character. Copy it again.")
    return key
