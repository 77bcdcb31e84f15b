"""Step 2. Score each pair of parameter and span, and take the best assignment with no overlap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rental_demo.base.text import fold
from rental_demo.practice.model import candidates
from rental_demo.practice.model.profile import Profile, Slot
from rental_demo.practice.model.spans import ASIDE, DENIED, Sentence, Span
from rental_demo.practice.model.words import Word, spaced

# kind of parameter: how well each kind of span suits it. No other kind can fill it.
SUITS: dict[str, dict[str, float]] = {
    "number": {"number": 1, "article": -2.5},
    "boolean": {"switch": 4},
    "choice": {"option": 4},
    "point": {"point": 4, "place": 4},
    "date": {"date": 4, "option": 4},
    "moment": {"moment": 4},
    "time": {"time": 4, "option": 4},
    "place": {"option": 5, "place": 4, "quote": 2, "name": 1, "phrase": -1},
    "unit": {"option": 4, "unit": 4},
    "language": {"option": 4, "language": 4, "name": -2},
    "url": {"url": 5, "quote": -1},
    "email": {"email": 5},
    "phone": {"phone": 5},
    "path": {"path": 4, "quote": 1},
    "code": {"option": 4, "code": 2, "quote": 1, "number": -1, "name": -2, "phrase": -3},
    "expression": {"sum": 4, "quote": 2},
    "text": {"quote": 4, "tail": 1, "name": 1, "phrase": 1},
    "name": {"option": 4, "quote": 3, "name": 2, "phrase": 1, "code": 0, "place": 0, "email": 1},
    "words": {
        "option": 4,
        "quote": 3,
        "name": 1.5,
        "phrase": 1,
        "code": 0,
        "place": 0,
        "language": 0,
        "number": -2,
    },
}
WEIGHTS = {
    "named beside it": 4.0,  # "base 6", "3 dice"; times the share of the name that is there
    "described beside it": 2.0,  # a word of the description instead
    "named for another": -3.0,  # the words beside it name a different parameter
    "same role": 3.0,  # "from Huế" for an origin
    "in a place": 2.0,  # "in Bergen"
    "same unit": 3.0,
    "fitting unit": 2.0,  # kilograms for a weight
    "strange unit": -2.0,
    "like the example": 3.0,
    "introduced": 2.0,  # text after a colon or "saying"
    "only an aside": -2.0,  # "I live in Huế"
    "unlisted": -2.0,  # a bare name, where the definition lists its values
    "already known": -1.5,  # loose words do not replace a value from earlier in the talk
    "could be another's": -2.0,  # loose words, where several parameters take such words
    "counts things": -9.0,  # "3 tickets" is not ticket 3
    "optional": -2.0,
    # These count towards an assignment, but cannot make a weak pair good enough.
    "word explained": 2.5,
    "needed": 2.0,
    "several calls": -0.5,
    "first of two dates": 1.5,
    "in order": 0.4,
    "in order, of a series": 2.0,  # a and b, side1 and side2
}
ENOUGH = 1.0  # for a pair to be considered
MARGIN = 0.75  # by which the best assignment must beat one with other values
BEAM, MOST_PAIRS = 40, 12
LINKS = {"of", "is", "are", "at", "as", "to", "be", "a", "an", "the", "named", "called", "la", "s"}
JOINER = re.compile(r"\b(?:and|va|or|hay|hoac|vs|versus)\b|&")
SERIES = re.compile(r"\d+|\b(?:[a-z]|first|second|third|min|max|start|end|from|to)\b")


class Each(tuple[Any, ...]):
    """Several values for a parameter that takes one, so a call for each."""


@dataclass(frozen=True)
class Pair:
    slot: Slot
    spans: tuple[Span, ...]
    value: Any
    score: float

    def overlaps(self, other: "Pair") -> bool:
        return any(a.overlaps(b) for a in self.spans for b in other.spans)


@dataclass(frozen=True)
class Assignment:
    pairs: tuple[Pair, ...] = ()
    score: float = 0
    doubtful: tuple[Pair, ...] = ()  # those that a close rival reads in another way

    @property
    def values(self) -> dict[str, Any]:
        return {pair.slot.name: pair.value for pair in self.pairs}


@lru_cache(maxsize=1024)
def assign(said: Sentence, tool: Profile, known: frozenset[str] = frozenset()) -> Assignment:
    """Slot by slot, keep the best few ways to go on."""
    spans = [*said.spans, *candidates.free_text(said, tool)]
    spans += [s for span in spans if (s := candidates.with_region(span, said)) is not span]
    spans += [Span("article", 1, w.start, w.end) for w in said.words if w.plain in ("a", "an")]
    beam = [Assignment()]
    for slot in tool.slots:
        pairs = sorted(_pairs(slot, spans, said, tool, known), key=lambda pair: -pair.score)
        beam += [
            Assignment((*so_far.pairs, pair), so_far.score + pair.score + _order(so_far, pair))
            for so_far in beam
            for pair in pairs[:MOST_PAIRS]
            if not any(map(pair.overlaps, so_far.pairs))
        ]
        beam = sorted(beam, key=lambda assignment: -assignment.score)[:BEAM]
    best = beam[0]
    close = [rival.values for rival in beam if best.score - rival.score < MARGIN]
    doubtful = [p for p in best.pairs if any(v.get(p.slot.name) != p.value for v in close)]
    guessed = [p for p in best.pairs if p.spans[0].kind == "phrase" and p.spans[0].value.islower()]
    doubtful += (
        guessed
        if len(guessed) > 1
        and not all(_share(p.slot, _beside(p.spans[0], said)) == 1 for p in guessed)
        else []
    )
    return replace(best, doubtful=tuple(doubtful))


def _order(so_far: Assignment, pair: Pair) -> float:
    """People tend to give values in the order of the parameters. "3 from 10" is not that order."""
    alike = [p for p in so_far.pairs if p.slot.kind == pair.slot.kind]
    if not alike or alike[-1].spans[0].start > pair.spans[0].start or pair.spans[0].role == "from":
        return 0
    names = {SERIES.sub("", fold(spaced(p.slot.name))).strip() for p in (alike[-1], pair)}
    return WEIGHTS[
        "in order, of a series" if len(names) == 1 or pair.spans[0].role == "by" else "in order"
    ]


def _pairs(
    slot: Slot, spans: list[Span], said: Sentence, tool: Profile, known: frozenset[str]
) -> Iterator[Pair]:
    spans = [*spans, *candidates.offered(slot.options, said), *candidates.implied(slot, said)]
    spans += candidates.switches(slot, said, tool) if slot.kind == "boolean" else []
    suits = {"list": 2.0} | SUITS.get(slot.kind, {}) if slot.many else SUITS.get(slot.kind, {})
    singles = []
    for span in sorted(spans, key=lambda span: span.start):
        opposed = {span.role, slot.role} == {"from", "to"}
        opposed = opposed or (slot.many and span.kind == "tail")
        if span.kind not in suits or opposed or DENIED.search(said.before(span)):
            continue
        if (value := candidates.value_of(span, slot, said)) is not None:
            evidence = _evidence(slot, span, said, tool, slot.name in known)
            score = suits[span.kind] + sum(WEIGHTS[name] * share for name, share in evidence)
            singles.append(Pair(slot, (span,), value, score))
    if slot.found:  # only a code can be given in place of asking the other tool
        singles = [p for p in singles if p.spans[0].kind in ("code", "number", "option")]
        singles = [p for p in singles if candidates.like_example(p.value, slot) or not slot.options]
    for pair in (*singles, *_listed(singles, said)):
        if pair.score >= ENOUGH:
            alone = slot.many and pair.spans[0].kind != "list" and len(pair.spans) == 1
            score = pair.score + _worth(pair, said, tool, slot.name in known)
            yield replace(pair, value=[pair.value] if alone else pair.value, score=score)


def _evidence(
    slot: Slot, span: Span, said: Sentence, tool: Profile, known: bool
) -> Iterator[tuple[str, float]]:
    """The weights that apply to a pair, and how fully."""
    beside = _beside(span, said)
    share = _share(slot, beside)
    loose = span.kind in ("name", "phrase", "tail")
    yield "named beside it", share
    yield (
        "described beside it",
        min(
            1,
            sum(bool(w.terms & slot.described) for w in beside)
            / (1 if span.kind == "number" else 1.5),
        )
        * (1 - share / 2),
    )
    others = (
        other
        for other in tool.slots
        if other is not slot and (other.kind, other.many) == (slot.kind, slot.many)
    )
    yield "named for another", not share and any(_share(other, beside) == 1 for other in others)
    told = re.search(rf"\b{span.role} {re.escape(slot.name)}\b", tool.description)
    yield "same role", bool(span.role) and (span.role == slot.role or bool(told))
    yield "in a place", loose and slot.kind == "place" and span.role in ("in", "from", "to")
    if span.kind == "number" and span.unit:
        same = bool(slot.unit and slot.unit.family == span.unit.family)
        fitting = span.unit.family in slot.families
        yield "same unit" if same else "fitting unit", same or fitting
        yield "strange unit", not (same or fitting or any(s.kind == "unit" for s in tool.slots))
    elif span.kind == "number":
        identifies = re.fullmatch(r"(\w+_)?(id|number|no)", slot.name) and " of " not in slot.label
        yield (
            "counts things",
            bool(identifies and re.match(r" \w\w+[^s]s\b", said.plain[span.end :])),
        )
        yield (
            "fitting unit",
            1500 < span.value < 2100 and "year" in slot.described.union(*slot.named),
        )
    elif span.kind == "unit" and span.role == "from" and not slot.required:
        yield "strange unit", 2 * (len({s.unit for s in said.spans if s.unit}) > 1)
    elif span.kind == "phrase" and share < 1:
        rivals = [
            s
            for s in tool.slots
            if s is not slot and s.kind in ("words", "name", "text") and not s.many
        ]
        yield (
            "could be another's",
            any(s.required or (" " in span.value and s.kind == "words") for s in rivals),
        )
    yield (
        "like the example",
        slot.kind in ("code", "place") and candidates.like_example(span.value, slot),
    )
    called = span.role == "called" and (slot.kind == "name" or "label" in slot.described)
    yield "introduced", span.role == "quote" or called or (span.role == "with" and slot.many)
    yield "only an aside", bool(ASIDE.search(said.before(span))) and span.role != slot.role
    yield "unlisted", loose and sum(bool(option.glosses) for option in slot.options) > 2
    yield (
        "already known",
        known
        and span.kind in ("phrase", "tail")
        and not re.match(r"(and|what about|how about|con) ", said.plain),
    )
    yield "optional", not slot.required


def _beside(span: Span, said: Sentence) -> list[Word]:
    """The words that label a span: "a radius of" before it, or "adults" after it."""
    before = [w for w in said.words if span.start - 50 < w.end <= span.start]
    after = [w for w in said.words if span.end <= w.start < span.end + 50]
    found = said.within(span)[1:] if span.kind in ("name", "phrase") else []
    for side, edge in ((before[::-1], span.start), (after, span.end)):
        label: list[Word] = []
        for word in side:
            gap = said.text[min(edge, word.end) : max(edge, word.start)]
            edge = word.end if side is after else word.start
            apposed = span.kind == "name" and side is not after and not label and gap == ", "
            if (
                (re.search(r"[,.;?]", gap) and not apposed)
                or word.plain.isdecimal()
                or len(label) == 3
            ):
                break
            leads_on = word.plain == "of" or (
                span.kind == "quote" and word.plain in ("on", "as", "the")
            )
            if leads_on if side is after else word.plain in LINKS:
                if label and side is not after:
                    break
            elif not word.means("FILLER") or len(word.plain) > 4:
                label.append(word)
            else:
                break
        found += label
    return found


def _share(slot: Slot, words: list[Word]) -> float:
    return sum(any(w.terms & terms for w in words) for terms in slot.named) / len(slot.named)


def _worth(pair: Pair, said: Sentence, tool: Profile, known: bool) -> float:
    words = [w for span in pair.spans for w in said.within(span) if not w.means("FILLER")]
    loose = pair.spans[0].kind in ("name", "tail")
    explained = sum(0.4 if loose and w.terms & tool.vocabulary else 1 for w in words)
    needed = pair.slot.required and not known
    opening = needed and pair.slot.kind == "date" and pair.slot.role == "from"
    explained *= 0.8 if pair.spans[0].kind == "tail" else 1
    return (
        WEIGHTS["word explained"] * explained
        + WEIGHTS["several calls"] * isinstance(pair.value, Each)
        + WEIGHTS["needed"] * needed
        + WEIGHTS["first of two dates"] * opening
    )


def _listed(singles: list[Pair], said: Sentence) -> Iterator[Pair]:
    """Values that stand in a row: "Huế, Hội An and Oslo"."""
    widest = sorted(singles, key=lambda p: (p.spans[0].start, -p.spans[0].end, -p.score))
    rows: list[list[Pair]] = []
    for pair in (p for p in widest if p.spans[0].kind not in ("article", "list", "tail", "switch")):
        if rows and pair.overlaps(rows[-1][-1]):
            continue
        if rows and _follows(rows[-1][-1].spans[0], pair.spans[0], said):
            rows[-1].append(pair)
        else:
            rows.append([pair])
    for row in (row for row in rows if len(row) > 1):
        slot, spans = row[0].slot, tuple(pair.spans[0] for pair in row)
        values, score = [pair.value for pair in row], max(pair.score for pair in row)
        joined = said.plain[spans[-2].end : spans[-1].start].strip(", ") or spans[0].kind == "place"
        one_title = "titl" in slot.described.union(*slot.named) and spans[0].kind != "quote"
        if slot.many:
            yield Pair(slot, spans, values, score + 1)
        elif joined and not one_title and not said.before(spans[0]).endswith("between "):
            yield Pair(slot, spans, Each(values), score)


def _follows(first: Span, second: Span, said: Sentence) -> bool:
    """Between them lie a comma or an "and", and at most the words that stood around the first."""
    gap = said.plain[max(first.end, first.unit_end) : second.start]
    if first.kind == "place":
        gap = re.sub(r"\w+ (than|hon)( in| o)?", "and", gap)
    after = said.plain[second.end :].split()[:2]
    repeated = {*said.before(first).split()[-3:], *after, "a", "an", "the", "mot", "cua"}
    rest = set(JOINER.sub(" ", gap).replace(",", " ").split())
    alike = first.unit in (None, second.unit) and first.role in (
        second.role,
        first.role if not second.role else "",
    )
    return (
        alike
        and rest <= repeated
        and bool(
            "," in gap
            or JOINER.search(gap)
            or (gap == " " and first.kind == second.kind == "number")
        )
    )
