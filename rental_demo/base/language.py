"""Say things in the learner's language. The English text is the key to its translation."""

import os
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "vi")
VARIABLE = "RENTAL_DEMO_LANG"
CATALOGUES = Path(__file__).parent.parent / "locale"


def language() -> str:
    return os.environ.get(VARIABLE, "").strip().lower() or "en"


def use_language(code: str) -> None:
    """Choose the language of the kit's own words, here and in programs started from here."""
    if code not in LANGUAGES:
        raise ValueError(f"{code!r} is not a language of this course. Use 'en' or 'vi'.")
    os.environ[VARIABLE] = code


def tr(english: str, /, **values: object) -> str:
    """Translate a sentence, then fill in its {placeholders}."""
    text = english if language() == "en" else _catalogue(language()).get(english, english)
    return text.format(**values) if values else text


def translatable(english: str) -> str:
    """Mark text in a table for the translator. `tr` translates it later, when it is shown."""
    return english


@cache
def _catalogue(code: str) -> dict[str, str]:
    from babel.messages.pofile import read_po

    found: dict[str, str] = {}
    for path in (CATALOGUES / code).glob("*.po"):
        with path.open("rb") as file:
            found |= {str(m.id): str(m.string) for m in read_po(file) if m.string and not m.fuzzy}
    return found
