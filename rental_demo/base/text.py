"""Compare text as people type it: in any case, with or without accents."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, time
from functools import cache

from rental_demo.base.language import language, tr

# Spaces, joining hyphens and the end of a sentence. Signs and decimal points carry meaning, and so
# does whatever stands between two digits.
SEPARATORS = re.compile(r"(?P<kept>(?<=\d)[\s_-]+(?=\d))|[\s_]+|(?<=\w)-(?=\w)|(?<=\w)[.?!]$")


@cache
def _plain(char: str) -> str:
    base = "d" if char in "đĐ" else unicodedata.normalize("NFD", char)[0]
    return (base if base.isascii() else char).lower()[0]


def fold(text: str) -> str:
    """'Đà Lạt' -> 'da lat'. Each character of NFC text keeps its position."""
    if text.isascii():
        return text.lower()
    return "".join(map(_plain, unicodedata.normalize("NFC", text)))


def squash(text: str) -> str:
    """'7 Chỗ' and '7_cho' -> '7cho': only the letters and digits."""
    return re.sub(r"[\W_]+", "", fold(text))


def marks(text: str) -> list[str]:
    """Letters and accents in no order, since 'hòa' and 'hoà' are the same word."""
    return sorted(unicodedata.normalize("NFD", text))


def same_text(a: str, b: str) -> bool:
    """'7 Chỗ' is '7_cho'. But 'A-' is not 'A+', and when both have accents, 'bán' is not 'bàn'."""
    a, b = (unicodedata.normalize("NFC", text).lower() for text in (a, b))
    a, b = (SEPARATORS.sub(r"\g<kept>", text) or text for text in (a, b))
    return fold(a) == fold(b) and (a.isascii() or b.isascii() or marks(a) == marks(b))


def moment(text: str) -> datetime | time | None:
    """What '2027-01-05T09:30Z' or '09:30' stands for. None for any other text."""
    if start := re.match(r"(\d{4}-\d\d-\d\d[Tt ])?\d\d:\d\d", text):
        with suppress(ValueError):
            return (datetime if start[1] else time).fromisoformat(text.upper())
    return None


def shorten(text: str, limit: int) -> str:
    """Cut long text, and say how much is missing."""
    if len(text) <= limit:
        return text
    return f"{text[:limit]}… ({len(text) - limit:,} more characters)"


def count(number: int, noun: str) -> str:
    """'1 call', '2 calls'. Vietnamese nouns have no plural."""
    return f"{number:,} {tr(noun)}{'s' if number != 1 and language() == 'en' else ''}"
