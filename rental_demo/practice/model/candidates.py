"""Which values in a sentence could go into a parameter, and how each would be written there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from rental_demo.base.text import fold, squash
from rental_demo.practice.model.mentions import SPELLINGS, Mention, mentions
from rental_demo.practice.model.profile import Slot
from rental_demo.practice.model.words import Word, read, stem, terms, termset
from rental_demo.practice.places import PLACES

# The kinds of mention that each kind of parameter takes, best first.
TAKES = {
    "place": ("place", "name", "symbol", "quote"),
    "name": ("name", "quote", "email", "place"),
    "code": ("code", "symbol", "quote", "phone", "number"),
    "url": ("url", "quote"),
    "path": ("path", "quote"),
    "email": ("email",),
    "language": ("language", "name"),
    "unit": ("unit", "symbol"),
    "text": ("quote",),
    "words": ("quote",),
    "command": ("quote",),
}
BEFORE_A_PLACE = "in at to from for of near and then about through visit o tai tu den di len va"
WHEREABOUTS = re.compile(r"\b(i.m in|i am in|we.re in|we are in|live in|dang o|song o) $")
SIGNED = re.compile(r"^[+-]\d|[^\W\d][+#-]+$")
TITLE_GAP = r" (?:(?:of|the|in|on|and the|to) ){1,2}| "
SIZES = {  # of each unit, beside the others of its family
    "kilometers": 1000, "meters": 1, "centimeters": 0.01, "millimeters": 0.001,
    "kilograms": 1000, "grams": 1, "liters": 1000, "milliliters": 1,
}  # fmt: skip
ALIKE = [("place", "name"), ("unit", "symbol")]  # the second kind is an unknown one of the first
SECONDS = {stem("second"): 1, stem("minute"): 60, stem("hour"): 3600, stem("day"): 86_400}
ARITHMETIC = re.compile(r"[(-]{0,3}\d[\d.]{0,20}\)*(?: ?(?:\*\*|[-+*/^%×]) ?\(*\d[\d.]{0,20}\)*)+")


@dataclass(frozen=True)
class Sentence:
    text: str
    today: date | None
    system: str

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions(self.text, self.today)

    @cached_property
    def words(self) -> list[Word]:
        return read(self.text)

    @cached_property
    def _word_at(self) -> dict[int, int]:
        return {at: i for i, word in enumerate(self.words) for at in range(word.start, word.end)}

    def around(self, mention: Mention) -> tuple[list[Word], list[Word]]:
        """A few words on each side, nearest first."""
        inside = [
            i for at in range(mention.start, mention.end) if (i := self._word_at.get(at, -1)) >= 0
        ]
        if not inside:
            return [], []
        first, last = inside[0], inside[-1]
        return self.words[max(0, first - 3) : first][::-1], self.words[last + 1 : last + 4]


def candidates(slot: Slot, said: Sentence) -> list[Mention]:
    if slot.kind == "option":
        return options(slot.schema["enum"], slot.description, said)
    if slot.kind in ("latitude", "longitude"):
        places = [
            replace(mention, value=getattr(place, slot.kind))
            for mention in _meant(said, slot)
            for place in PLACES
            if mention.names == tuple(place.names)
        ]
        return places or [m for m in said.mentions if m.kind == "number"]
    if slot.kind == "expression":
        return [Mention("expression", m[0], *m.span()) for m in ARITHMETIC.finditer(said.text)]
    kinds = TAKES.get(slot.kind, (slot.kind,))
    if slot.kind == "code" and re.fullmatch(r"[A-Z][a-z]?", slot.example):  # as in "e.g. He"
        return [m for m in said.mentions if m.kind == "name" and len(m.value) < 3]
    if slot.kind == "place" and any(char.isdigit() for char in slot.example):
        kinds = ("code", *kinds)
    usable = [
        replace(mention, value=value)
        for mention in _meant(said, slot)
        if mention.kind in kinds and (value := _spell(slot, mention, said)) is not None
    ]
    best = min((kinds.index(mention.kind) for mention in usable), default=0)
    same = next((pair for pair in ALIKE if kinds[best] == pair[0]), (kinds[best],))
    found = [mention for mention in usable if mention.kind in same]
    if slot.kind == "name" and kinds[best] == "name":
        return _titles(said, " ")
    return found or (_titles(said, TITLE_GAP) if slot.kind == "words" and is_titled(slot) else [])


def _meant(said: Sentence, slot: Slot) -> list[Mention]:
    """Where the speaker is counts only as a starting point, or if no other place is named."""
    places, here = [m for m in said.mentions if m.kind == "place"], whereabouts(said)
    aside = here if len(places) > len(here) and not slot.role else []
    return [m for m in said.mentions if m not in aside]


def whereabouts(said: Sentence) -> list[Mention]:
    """The places that only say where the speaker is."""
    places = [m for m in said.mentions if m.kind == "place"]
    return [m for m in places if WHEREABOUTS.search(fold(said.text[: m.start][-20:]))]


def is_titled(slot: Slot) -> bool:
    return bool(
        termset(f"{slot.name} {slot.label}") & termset("name title movie song book album game")
    )


def _titles(said: Sentence, joining: str) -> list[Mention]:
    """Names, joined across small words and figures: 'Lord of the Rings', 'Toy Story 2'."""
    found: list[Mention] = []
    for mention in said.mentions:
        gap = said.text[found[-1].end : mention.start] if found else ""
        named = mention.kind in ("name", "symbol")
        trailing = mention.kind == "place" or (mention.kind == "number" and is_bare(mention, said))
        if (named and re.fullmatch(joining, gap)) or (gap == " " and trailing):
            mention = replace(mention, start=found.pop().start)
        elif not named:
            continue
        found.append(replace(mention, kind="name", value=said.text[mention.start : mention.end]))
    return found


def is_bare(number: Mention, said: Sentence) -> bool:
    """Is this number followed by nothing that it could count?"""
    return all(word.filler for word in said.around(number)[1][:1])


def _spell(slot: Slot, mention: Mention, said: Sentence) -> Any:
    """The mention as this parameter wants it written, or None if it does not fit."""
    value, wants_code = mention.value, bool(termset(slot.description) & termset("code iso ma"))
    if slot.kind == "number":
        return _amount(slot, mention, said)
    if slot.kind == "code" and mention.kind in ("number", "phone"):
        fits = slot.example.isdecimal() if slot.example else len(str(value)) > 2
        after_name = {word.term for word in said.around(mention)[0][:2]} & termset(
            f"{slot.name} number"
        )
        return str(value) if value and (fits or (after_name and not slot.example)) else None
    if slot.kind == "place" and mention.kind == "name":
        lead = {word.term for word in said.around(mention)[0][:1]}
        listed = slot.many or said.text[: mention.start].endswith(", ")
        brief = len(said.words) <= 3 and not lead & {"the", "chiec", "book"}  # not "the Kia"
        return value if brief or listed or lead & {*map(stem, BEFORE_A_PLACE.split())} else None
    if mention.kind == "code":
        fits = looks_like(value, slot.example)
        if not fits and (slot.kind == "place" or any(c.isdigit() for c in slot.example[:1])):
            return None
        return value.upper() if slot.example.isupper() else value
    if mention.kind == "quote" and slot.kind == "url":
        return value if "://" in value else None
    if mention.kind == "place" and wants_code:
        return _code_of(mention, slot.description) or _code_of(mention, said.system) or value
    if mention.kind == "place":  # spelled as the description spells it
        return next(
            (m.value for m in mentions(slot.description) if m.names == mention.names), value
        )
    if mention.kind == "unit" and (mention.family == "currency") != _about_money(slot):
        return None
    if mention.kind in ("unit", "language") and mention.family != "currency":
        example_is_short = len(slot.example) in (1, 2, 3)
        return mention.names[:2][-1] if wants_code or example_is_short else value
    if mention.kind == "date" and value and slot.schema.get("format") == "date-time":
        times = [m.value for m in said.mentions if m.kind == "time"]
        return f"{value}T{times[0]}:00" if times else None
    return value


def _about_money(slot: Slot) -> bool:
    return bool(termset(f"{slot.name} {slot.description}") & termset("currency usd"))


def _amount(slot: Slot, mention: Mention, said: Sentence) -> Any:
    """Two hours are 120 minutes. A unit that cannot be converted gives nothing."""
    value, label = mention.value, f"{slot.name} {slot.label}"
    given = next((word.term for word in said.around(mention)[1]), "")
    wanted = next((term for term in terms(label) if term in SECONDS), None)
    if value is not None and wanted and given in SECONDS:
        value = value * SECONDS[given] / SECONDS[wanted]
    unit = next(
        (m for m in said.mentions if m.kind == "unit" and 0 <= m.start - mention.end < 3), None
    )
    stated = [m.names for m in mentions(label.replace("_", " ")) if m.kind == "unit"]
    if value is not None and unit and stated and unit.names not in stated:
        have, want = unit.names[0], stated[0][0]
        alike = {have, want} <= SIZES.keys() and SPELLINGS[want][2] == unit.family
        value = round(value * SIZES[have] / SIZES[want], 9) if alike else None
    if value is None or re.search(r"(per |/)$", said.text[: mention.start]):
        return None
    return int(value) if value == int(value) else value if slot.type == "number" else None


def looks_like(code: str, example: str) -> bool:
    """Does a code have the example's letters in front, or its pattern of letters and digits?"""

    def pattern(text: str) -> str:
        return re.sub(r"\d", "0", re.sub(r"[a-z]", "a", squash(text)))

    def letters(text: str) -> str:
        return re.split(r"\d", squash(text))[0]

    return pattern(code) == pattern(example) or letters(code) == letters(example) != ""


def _code_of(place: Mention, text: str) -> str | None:
    """Read a list such as 'DL01 Đà Lạt, HN01 Hà Nội', or one with the codes second."""
    for line in [text, *text.splitlines()]:
        listed = [m for m in mentions(line) if m.kind in ("code", "symbol", "place")]
        pairs = [
            (a, b)
            for a, b in zip(listed, listed[1:], strict=False)  # noqa: RUF007
            if (a.kind == "place") != (b.kind == "place")
            and re.fullmatch(r" ?(is|là|[=:(-])? ?", line[a.end : b.start])
        ]
        for a, b in pairs:
            if place.names in (a.names, b.names):
                return str((b if a.kind == "place" else a).value)
    return None


def options(choices: Iterable[Any], description: str, said: Sentence) -> list[Mention]:
    """Where the sentence names one of the choices, or one of the glosses written beside it."""
    found = [m for choice in choices for m in _option(choice, description, said)]
    if not found:  # "kilometers" is enough to choose "length"
        families = {m.family for m in said.mentions if m.family} & set(map(str, choices))
        return [Mention("implied", family, 0, 0) for family in families if len(families) == 1]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda m: (m.start, -m.end)):  # the longest reading wins
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def _option(choice: Any, description: str, said: Sentence) -> Iterator[Mention]:
    name = str(choice)
    for mention in said.mentions:
        if squash(name) in map(squash, mention.names) and squash(name) and not SIGNED.search(name):
            yield replace(mention, kind="option", value=choice)
    gloss = re.search(rf"(?<!\w){re.escape(name)}(?: \(([^)]*)\)| = ([^;.\n,]*))", description)
    phrases = [name, *re.split(r",|/| or ", gloss[1] or gloss[2] or "")] if gloss else [name]
    heard = [word.term for word in said.words]
    for phrase in phrases:
        if SIGNED.search(phrase):  # "A-" and "C++" differ from their neighbours only by their signs
            for match in re.finditer(rf"(?i)(?<![\w+-]){re.escape(phrase)}(?![\w+#-])", said.text):
                yield Mention("option", choice, *match.span())
            continue
        wanted = [word.term for word in read(phrase)]
        if fold(phrase) in ("a", "i", "s", "m"):  # a capital in mid-sentence, as in "room A"
            for letter in re.finditer(rf"(?<=\w ){phrase.upper()}\b(?!')", said.text):
                yield Mention("option", choice, *letter.span())
            continue
        if not wanted:
            continue
        for at, term in enumerate(heard):
            if term == wanted[0] and heard[at : at + len(wanted)] == wanted:
                start, end = said.words[at].start, said.words[at + len(wanted) - 1].end
                denied = at and heard[at - 1] in ("not", "no", "without", "khong")
                if not denied and not _inside_a_value(start, end, said):
                    yield Mention("option", choice, start, end)


def _inside_a_value(start: int, end: int, said: Sentence) -> bool:
    return any(
        m.start <= start and end <= m.end and m.end - m.start > end - start + 2
        for m in said.mentions
        if m.kind != "name"
    )
