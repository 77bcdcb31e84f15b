"""Cut text into words, and give each word the terms that it may stand for."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from rental_demo.base.text import fold
from rental_demo.practice.model.dictionary import CLASSES, SYNONYMS, entries

Terms = frozenset[str]

TOKEN = re.compile(r"\d+|[^\W\d_]+|[%$€£¥₫°+*×÷^<√]|(?<!-)>|(?<=\d )[-/](?= \d)")
ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ings?|ed|(?<![su])s|ly)$")
LONGEST_SPELLING = 3  # words
NEVER_FILLER = frozenset({"NEGATION", "QUALIFIER", "TIME", "WAIT"})


@dataclass(frozen=True)
class Word:
    text: str
    plain: str  # in lower case, without accents
    start: int
    end: int
    terms: Terms

    def means(self, *terms: str) -> bool:
        return not self.terms.isdisjoint(terms)

    @property
    def is_content(self) -> bool:
        """Does it name something, instead of holding the sentence together?"""
        return not self.means("FILLER", "HEDGE", "CORRECTION", "DISMISSAL", *NEVER_FILLER)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """'calculates', 'calculating' and 'calculation' -> 'calcul'."""
    word = ENDING.sub("", re.sub(r"(?<=..)ie[sd]$", "y", word))
    word = re.sub(r"(?<=....)ate?$|(?<=...)e$", "", word)
    return re.sub(r"(?<=..)([bdgmnprt])\1$", r"\1", word)


def _meanings() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The terms of each spelling: as it is written, and as it is typed without accents."""
    written: dict[str, set[str]] = defaultdict(set)
    unaccented: dict[str, set[str]] = defaultdict(set)
    for term, spellings in entries(SYNONYMS + CLASSES.lstrip()):
        meant = {term} if term.isupper() else set(map(stem, term.split()))
        for spelling in spellings:
            written[spelling] |= meant
            unaccented[fold(spelling)] |= meant
            if spelling.isascii() and not term.isupper():
                written[f"{stem(spelling)}-"] |= meant  # any form of the word
    return dict(written), dict(unaccented)


WRITTEN, UNACCENTED = _meanings()
VIETNAMESE = {word for spelling in UNACCENTED.keys() - WRITTEN.keys() for word in spelling.split()}
VIETNAMESE |= {"xe", "cho", "xem", "tra", "mua", "ghi"}  # these have no accent to lose
ENGLISH = {word for word in WRITTEN if word.isascii()} - VIETNAMESE
ENGLISH |= {"the", "to", "a", "do", "an", "can", "it", "on"}


def is_vietnamese(text: str) -> bool:
    """Names such as Đà Lạt do not count, since both languages use them."""
    found = TOKEN.findall(text)
    common = [w.lower() for at, w in enumerate(found) if not (at and w.istitle())]
    vietnamese = sum(w.isalpha() and (not w.isascii() or w in VIETNAMESE) for w in common)
    return vietnamese > sum(w in ENGLISH for w in common)


def _look_up(spelling: str, guess_accents: bool) -> set[str]:
    terms = WRITTEN.get(spelling, set()) | WRITTEN.get(f"{stem(spelling)}-", set())
    if len(spelling) > 4 and "FILLER" in WRITTEN.get(spelling.removesuffix("s"), ()):
        terms = terms | {"FILLER"}
    return terms | UNACCENTED.get(spelling, set()) if guess_accents else terms


@lru_cache(maxsize=4096)
def read(text: str) -> tuple[Word, ...]:
    """The words of NFC text. Those of one spelling, such as "nhiệt độ", share its terms."""
    found = list(TOKEN.finditer(text))
    lower = [match[0].lower() for match in found]
    accented = sum(not word.isascii() for word in lower)
    guess_accents = is_vietnamese(text) and accented < len(lower) / 2
    words: list[Word] = []
    while (at := len(words)) < len(found):
        for size in range(min(LONGEST_SPELLING, len(found) - at), 0, -1):
            terms = _look_up(" ".join(lower[at : at + size]), guess_accents)
            if terms and not re.search(
                "[,.;?!]", text[found[at].end() : found[at + size - 1].end()]
            ):
                break
        for match in found[at : at + size]:
            plain = fold(match[0])
            own = {stem(plain)} if not terms or (size == 1 and match[0].isascii()) else set()
            words.append(Word(match[0], plain, *match.span(), frozenset(terms | own)))
    return tuple(words)


def spaced(name: str) -> str:
    """'getStock_price' -> 'get Stock price'."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name)


def topics(text: str) -> list[Terms]:
    """What a text is about: the terms of each word that is more than filler, without repeats."""
    found = [frozenset(t for t in word.terms if not t.isupper()) for word in read(text)]
    return [terms for terms in dict.fromkeys(found) if terms - SMALL_WORDS]


@lru_cache(maxsize=8192)
def termset(text: str) -> Terms:
    """Its terms, and the verbs behind them: a "cleaner" is asked to "clean"."""
    terms = frozenset().union(*topics(text))
    return terms | {
        stem(term[:-2]) for term in terms if len(term) > 5 and term[-2:] in ("er", "or")
    }


@cache
def stems(text: str) -> Terms:
    """The terms that are written here, without their synonyms."""
    return frozenset(map(stem, text.split()))


SMALL_WORDS = stems(
    "a an the this that of in on at to for from by with and or is are be it its as s i you your "
    "if e g will can which has have their"
)
