"""Compare text as people type it: in any case, with or without accents."""

import re
import unicodedata
from functools import cache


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


def shorten(text: str, limit: int) -> str:
    """Cut long text, and say how much is missing."""
    if len(text) <= limit:
        return text
    return f"{text[:limit]}… ({len(text) - limit:,} more characters)"


def count(number: int, noun: str) -> str:
    """'1 call', '2 calls'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
