"""Reduce English and Vietnamese words to terms that can be compared."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rental_demo.base.text import fold, marks
from rental_demo.practice.model import dictionary


class Word(NamedTuple):
    term: str
    start: int
    end: int
    filler: bool


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Strip English endings, so that 'translate', 'translating' and 'translation' agree."""
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    word = re.sub(r"(?<=.{3})(ing|ed)$|(?<=.{5})(ion|er|or)$", "", word)
    return re.sub(r"(?<=.{3})e$|(?<=.{2}([lnpt]))\1$", "", word)


def _index(entries: Iterable[tuple[str, str]]) -> dict[str, list[tuple[str, str]]]:
    """Each spelling and its term, filed under the spelling without accents."""
    index = defaultdict(list)
    for spelling, term in entries:
        index[fold(spelling)].append((spelling, term))
    return dict(index)


MEANINGS = _index(
    (spelling, stem(term))
    for term, others in dictionary.SYNONYMS
    for other in others
    for spelling in (other, other + "s")[: 1 + other.isascii()]
)
FILLER = _index((word, "filler") for word in dictionary.FILLER)
RELATED = {stem(term): stem(other) for term, other in dictionary.RELATED_TO.items()}


def _look_up(typed: list[str], index: dict[str, list[tuple[str, str]]]) -> str:
    """Accents may be left out, but if they are typed they count: đèn is a lamp, đến is "to"."""
    for spelling, term in index.get(fold(" ".join(typed)), []):
        pairs = zip(typed, spelling.split(), strict=True)
        if all(word.isascii() or marks(word) == marks(known) for word, known in pairs):
            return term
    return ""


@lru_cache(maxsize=1024)
def read(text: str) -> list[Word]:
    """The words of NFC text, with their positions. A known phrase counts as one word."""
    tokens = list(re.finditer(r"[^\W\d_]+|\d+|%", text))
    typed = [token[0].lower() for token in tokens]
    words: list[Word] = []
    at = 0
    while at < len(tokens):
        phrases = (typed[at : at + size] for size in (3, 2, 1))
        found = ((len(phrase), term) for phrase in phrases if (term := _look_up(phrase, MEANINGS)))
        size, term = next(found, (1, ""))
        plain = fold(typed[at])
        filler = size == 1 and bool(_look_up([typed[at]], FILLER))
        if plain == "cho" and words and words[-1].term.isdecimal():  # "7 cho" is seats, not "for"
            term, filler = "seat", False
        elif (filler and plain != "cua") or (plain in COUNTS and size == 1 and typed[at] == plain):
            term = ""
        term = term or _look_up([typed[at]], COUNTS) or stem(plain)
        words.append(Word(term, tokens[at].start(), tokens[at + size - 1].end(), filler))
        at += size
    return words


_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve"
_COUNTS = (
    {word: str(n) for n, word in enumerate(_ENGLISH.split())}
    | {"fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50"}
    | {"hai": "2", "ba": "3", "bốn": "4", "bảy": "7", "mười": "10"}
    | {str(n): str(n) for n in range(100)}
)
COUNTS = _index(_COUNTS.items())


@lru_cache(maxsize=8192)
def terms(text: str) -> tuple[str, ...]:
    """The meaningful terms of a name or a description, in order."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", text))
    return tuple(word.term for word in read(spaced) if not word.filler)


def termset(text: str) -> frozenset[str]:
    return frozenset(terms(text))
