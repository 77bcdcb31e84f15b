"""Step 1. Cut a question into typed spans: numbers, dates, places, codes, quoted text."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

from rental_demo.base.text import fold
from rental_demo.practice.model.dates import LASTING, NEXT_WEEK, Dates, find_dates
from rental_demo.practice.model.quantities import Unit, find_numbers, find_units
from rental_demo.practice.model.words import Word, is_vietnamese, read, stems
from rental_demo.practice.places import PLACES, REGIONS

_DEGREES = r"(-?\d{1,3}(?:\.\d+)?) ?°? ?"
# In order: text that one pattern has taken is hidden from those after it.
PATTERNS = {
    "list": r"\[[^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*\]|\((?:-?[\d.]+, ?)+-?[\d.]+\)",
    "quote": r'"([^"\n]+)"|“([^”\n]+)”|`([^`\n]+)`|(?<!\w)[\'‘]([^\n]{1,500}?)[\'’](?!\w)',
    "url": r"\bhttps?://[^\s<>\"]*[\w/]",
    "email": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "phone": r"(?<![\w.,-])(?:\+\d\d?[ .-]?|0)\d(?:[ .-]?\d){8,9}\b",
    "path": r"(?<![\w./\\~-])[\w./\\~-]*\w\.[a-z]{2,4}\b",
    "time": r"(?i)(?<!trong )(?!(?<=for )\dh)\b(\d\d?)(?:(?:[:.](\d\d))? ?([ap])m|[:h](\d\d)|"
    r"(?:h| giờ| gio|(?: o.clock)? in the) (s[aá]ng|chi[eề]u|t[oố]i|morning|afternoon|evening))\b"
    r"|\bnoon\b",
    "hour": r"(?i)(?<=lúc |luc )(\d\d?)(?:h| giờ| gio)\b",
}
POINT = re.compile(
    rf"(?<![\w.])(?:lat(?:itude)?(?: of)?[ :=]+)?{_DEGREES}(?:([ns])(?:orth|outh)?\b)?"
    r"(?:,| and|, and)? ?"
    rf"(?<![\d.])(?:lon\w*(?: of)?[ :=]+)?{_DEGREES}(?:([ew])(?:ast|est)?\b)?"
)
CODE = re.compile(r"(?<![\w.-])#?(?=[\w.-]{0,60}\d)(?=[\w.-]{0,60}[A-Za-z])(\w[\w.-]{0,60}\w)")
COUNTED = re.compile(r"[\d.]+(?:e-?\d+|-?[a-z]{3,}(?:-[a-z]+)*|st|nd|rd|th|k|tr)")  # no code
SUM = re.compile(
    r"(?:sqrt)?[(-]*\.?\d[\d.,]*\)*(?: ?(?:\*\*|[-+*/^×÷x]) ?(?:sqrt)?[(-]*\.?\d(?:[\d.,]*\d)?\)*)+"
)
COUNT_OF = re.compile(
    r"(?: [a-z]+)? [a-z]+s\b(?:(?! and )\D){1,25}((?:[\d.]+(?: units)?(?:, and |, ?| and ))+[\d.]+)"
)
ORDINALS = ["first|1st|dau tien|dau|thu nhat", "second|2nd|thu hai", "third|3rd|thu ba",
            "fourth|4th|thu tu", "fifth|5th|thu nam", "sixth|6th"]  # fmt: skip
POSITION = re.compile(
    rf"\b(?:(?P<word>{'|'.join(ORDINALS)})|(?P<last>(?<=the )last|cuoi cung|cuoi))\b(?! thought)"
    r"|(?:\b(?:number|no\.?|option|so|thu) ?|#|^)(?P<figure>[1-9]\d?)\b(?![/.,]\d)"
)
# "Thứ hai" is both Monday and the second. After a word for a thing, it counts things.
NOT_A_WEEKDAY = re.compile(
    r"(?i:(?<!trả )(?<!tra )(?<!nhận )(?<!nhan )"
    r"\b(?:chi[eế]c|c[aá]i|con|xe) th[uứ]) (?:hai|ba|t[uư]|\d)\b"
)
KNOWN = {fold(name): place for place in PLACES for name in place.names}
_REGION = "|".join(map(fold, REGIONS))
PLACE = re.compile(rf"\b(?:{'|'.join(sorted(KNOWN, key=len, reverse=True))}|{_REGION})\b")
IN_REGION = re.compile(rf", ?(?:(?i:{_REGION})|[A-Z]{{2}})\b")

ROLES = {
    "from": r"from|between|tu|since",
    "to": r"\w+ ->|to|into|until|till|den|toi|sang|ra|thanh|di|len|between \S+(?: \S+){0,2} and",
    "by": r"by|cua",
    "with": r"with|voi",
    "called": r"called|named|titled|ten la",
    "in": r"in|at|near|around|o|tai|how many|bao nhieu",
}
CHANGED_TO = re.compile(r"\b(?:change|move|switch|doi|chuyen)\b.* $")
ASIDE = re.compile(
    r"\b(?:(?:i m|i'm|i am|live|we are) in|(?:minh|toi|em)(?: dang| song)? o|"
    r"(?:trip|going|driv(?:e|ing)) to|di) $"
)
DENIED = re.compile(
    r"\b(?:not|instead of|rather than|(?:don.?t|do not) (?:want|like)|thay vi|(?:chu )?(?:khong|ko)"
    r" (?:phai|lay|thich))(?: (?:in|on|to|the|an?|o|la|xe|chiec|con))* \w?$"
)
FORBIDDEN = re.compile(r"\b(?:don.?t|do not|dung) (\w+) (?:\w+ )?$")
SPARED = re.compile(r"(?:but|and|,) (?:keep|leave) (?:\w+ )?@(?: open| alone)?|@ thi giu(?: lai)?")
TAKEN_BACK = re.compile(
    r"(?:\W+(?:sorry|oops|no(?=,| wait| sorry)|wait|actually|i meant?|make (?:that|it)|or rather"
    r"|(?:a |y )?nham|a khong|a quen|y (?:toi|minh) la))+\W+"
    r"(?!.*\b(?:too|also|as well|and|is|va|nua|luon)\b)"
)
OWN = re.compile(
    r"\b(?:my (?:phone|mobile|email)?(?: ?number)?(?: is|:)?"
    r"|(?:sdt|so(?: dien thoai)?|email) (?:cua )?(?:toi|minh|em)(?: la|:)?) $"
)


@dataclass(frozen=True)
class Span:
    kind: str
    value: Any
    start: int
    end: int
    role: str = ""  # one of ROLES
    unit: Unit | None = None
    unit_end: int = 0

    def overlaps(self, other: "Span | Word") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    plain: str
    words: tuple[Word, ...]
    vietnamese: bool
    today: date | None
    spans: tuple[Span, ...] = ()

    def before(self, span: Span | Word) -> str:
        return self.plain[max(0, span.start - 40) : span.start]

    def unsaying(self, span: Span) -> Span | None:
        """The span with the words that take it back: "not 18", "18, I mean", "but keep 18"."""
        end, before = max(span.end, span.unit_end), self.before(span)
        after = self.plain[end : end + 80]
        if re.match(r" (?:n?or|hay|hoac)\b", after):
            return None  # the "not" reaches further
        forbidden = FORBIDDEN.search(before)
        if cue := DENIED.search(before) or (forbidden and forbidden[1] in after and forbidden):
            return replace(span, start=span.start - len(cue[0]), end=end)
        if span.kind in ("code", "path", "number") and (cue := SPARED.search(f"{before}@{after}")):
            lead, _, trail = cue[0].partition("@")
            return replace(span, start=span.start - len(lead), end=end + len(trail))
        if cue := TAKEN_BACK.match(after):
            known = {"the", "a", "in", "to", "o", "la", *before.split()}
            new = [w for w in self.between(end + cue.end(), end + 80) if w.plain not in known]
            if new and (new[0].is_content or any(s.overlaps(new[0]) for s in self.spans)):
                return replace(span, end=end + cue.end())
        return None

    def typed(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def between(self, start: int, end: int) -> tuple[Word, ...]:
        first = bisect_right(self.words, start, key=attrgetter("end"))
        return self.words[first : bisect_left(self.words, end, key=attrgetter("start"))]

    def within(self, *spans: Span) -> list[Word]:
        return [word for span in spans for word in self.between(span.start, span.end)]

    def span(self, kind: str, value: Any, start: int, end: int) -> Span:
        """A span, with the role that the words before it give it."""
        made = Span(kind, value, start, end)
        before = re.sub(r"\b(?:the|my|an?) $", "", self.before(made))
        clause = re.split(r"[,.;\d]", before)[-1]
        for word in reversed(self.between(start - len(clause), start)[-4:]):
            if word.plain in ("and", "va"):
                break
            for role, terms in (("from", stems("start")), ("to", stems("end"))):
                if word.terms & terms and kind in ("date", "time", "place", "option"):
                    return replace(made, role=role)
        found = [role for role, cue in ROLES.items() if re.search(rf"\b(?:{cue}) $", before)]
        if re.match(r"['’]s\b", self.text[end:]):
            return replace(made, role="by")
        changed = found == ["to"] and kind != "unit" and CHANGED_TO.search(clause)
        return replace(made, role=found[0]) if found and not changed else made


@lru_cache(maxsize=256)
def cut(text: str, today: date | None = None, held: Dates | None = None) -> Sentence:
    """Spans may overlap, as other readings of the same words: "1/2" is a date and a half."""
    said = Sentence(text, fold(text), read(text), is_vietnamese(text), today)
    spans: list[Span] = []
    rest = text
    for kind, pattern in PATTERNS.items():
        for match in re.finditer(pattern, rest):
            with suppress(ValueError, RecursionError):
                spans.append(
                    said.span(kind.replace("hour", "time"), _value(kind, match), *match.span())
                )
                if not match[0].endswith(" toi"):  # "3 gio toi" is 3 pm, or the next 3 hours
                    rest = _hidden(rest, *match.span())
    spans += [*_points(said, rest), *_sums(said, rest), *_positions(said, rest)]
    for span in _dates(said, rest, held):
        spans.append(span)
        if not re.fullmatch(rf"\d/\d|{LASTING.pattern}", fold(said.typed(span))):
            rest = _hidden(rest, span.start, span.end)
    spans += [*_moments(spans)]
    numbers = _numbers(said, rest)
    for match in CODE.finditer(rest):
        measured = any(n.start <= match.start() and n.unit_end >= match.end() for n in numbers)
        if not measured and not COUNTED.fullmatch(fold(match[0])):
            spans.append(said.span("code", match[1], *match.span()))
            rest = _hidden(rest, *match.span())
    for span in _places(said, rest):
        spans.append(span)
        rest = _hidden(rest, span.start, span.end)
    spans += [*(_counting(number, said) for number in _numbers(said, rest)), *_units(said, rest)]
    return replace(said, spans=tuple(sorted(spans, key=lambda span: span.start)))


def _hidden(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]


def _value(kind: str, match: re.Match[str]) -> Any:
    if kind == "list":
        return json.loads(match[0].translate(str.maketrans("()'", '[]"')), parse_constant=int)
    if kind == "hour":
        return f"{int(match[1]) % 24:02}:00"
    if kind == "time":
        hour, half = int(match[1] or 12), fold(match[3] or match[5] or "")
        hour = hour % 12 + (0 if half in ("a", "sang", "morning") else 12) if half else hour
        minute = int(match[2] or match[4] or 0)
        if hour > 23 or minute > 59:
            raise ValueError("no such time")
        return f"{hour:02}:{minute:02}"
    return match[match.lastindex or 0]


def _points(said: Sentence, text: str) -> Iterator[Span]:
    for match in POINT.finditer(fold(text)):
        north, east = (
            float(match[at]) * (-1 if match[at + 1] in ("s", "w") else 1) for at in (1, 3)
        )
        if abs(north) <= 90 and abs(east) <= 180 and re.search(r"\.\d|°|lat|\d, -?\d", match[0]):
            yield said.span("point", (north, east), *match.span())
    for match in re.finditer(
        rf"\blon\w*[ :=]+{_DEGREES}\W*(?:and )?lat\w*[ :=]+{_DEGREES}", text, re.I
    ):
        yield said.span("point", (float(match[2]), float(match[1])), *match.span())
    for match in re.finditer(r"\((-?\d\d?\.\d+), ?(-?\d+\.\d+)\)", said.text):
        yield said.span("point", (float(match[1]), float(match[2])), *match.span())


def _sums(said: Sentence, text: str) -> Iterator[Span]:
    for match in SUM.finditer(text):
        written = re.sub(r"(?<=\d),(?=\d{3}\b)", "", match[0])
        if "," not in written and written.count("(") == written.count(")"):
            yield said.span("sum", written.translate(str.maketrans("×x÷", "**/")), *match.span())


def _positions(said: Sentence, text: str) -> Iterator[Span]:
    """A place in a list, counted from 0."""
    for match in POSITION.finditer(fold(text)):
        if match["word"]:
            index = next(
                n for n, names in enumerate(ORDINALS) if re.fullmatch(names, match["word"])
            )
        else:
            index = int(match["figure"] or 0) - 1
        if not match[0].isdecimal() or len(said.words) == 1:
            yield Span("position", index, *match.span())


def _dates(said: Sentence, text: str, held: Dates | None) -> Iterator[Span]:
    days = find_dates(fold(text), said.today, held)
    if len(days) == 1 and NOT_A_WEEKDAY.search(text):
        return
    for day in days:
        span = said.span("date", day.value, day.start, day.end)
        yield replace(
            span, role=day.role or span.role, kind="again" if day.role == "again" else "date"
        )
    if (week := NEXT_WEEK.search(fold(text))) and any(day.value for day in days):
        yield Span("again", None, *week.span())


def _moments(spans: list[Span]) -> Iterator[Span]:
    """A date beside a time, as in "Friday at 9am". It is in local time, since no zone is known."""
    timed = sorted((s for s in spans if s.kind in ("date", "time")), key=lambda span: span.start)
    for first, second in pairwise(timed):
        parts = {first.kind: first.value, second.kind: second.value}
        if len(parts) == 2 and parts["date"] and second.start - first.end <= len(" lúc "):
            moment = f"{parts['date']}T{parts['time']}:00"
            yield Span("moment", moment, first.start, second.end, first.role)


def _places(said: Sentence, text: str) -> Iterator[Span]:
    """A city with its region is one place. Its value is None if its position is not known."""
    end = 0
    for match in PLACE.finditer(fold(text)):
        if match.start() >= end:
            place, end = KNOWN.get(match[0]), match.end()
            if place and (region := IN_REGION.match(text, end)):
                end = region.end()
                place = place if region[0].strip(", ").lower() in map(fold, place.regions) else None
            yield said.span("place", place, match.start(), end)


def _numbers(said: Sentence, text: str) -> list[Span]:
    return [
        replace(said.span("number", n.value, n.start, n.end), unit=n.unit, unit_end=n.unit_end)
        for n in find_numbers(text, said.vietnamese)
    ]


def _counting(number: Span, said: Sentence) -> Span:
    """In "two numbers, 8 and 14", the two only says how many values follow."""
    listed = COUNT_OF.match(said.plain, number.end)
    counts = listed and len(re.split(r", and |, ?| and ", listed[1])) == number.value
    return replace(number, kind="count") if counts and not number.unit else number


def _units(said: Sentence, text: str) -> Iterator[Span]:
    """The unit beside a number is the one converted from. One after "in" is converted to."""
    counted = {n.unit_end for n in find_numbers(text, said.vietnamese) if n.unit_end > n.end}
    for start, end, unit in find_units(fold(text), counted):
        if unit.family == "degree":  # it does not say which
            continue
        span = said.span("language" if unit.family == "language" else "unit", unit, start, end)
        if text[start] in "$€£¥" and text[end : end + 1].isdecimal():
            span, counted = replace(span, end=start), {*counted, end}  # the number holds the sign
        beside = end in counted
        yield replace(span, role="from" if beside else "to" if span.role == "in" else span.role)
