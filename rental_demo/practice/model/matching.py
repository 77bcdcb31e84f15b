"""Step 2. Score each pair of parameter and span, and take the best assignment with no overlap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from rental_demo.base.text import fold
from rental_demo.practice.model import candidates
from rental_demo.practice.model.profile import Profile, Slot
from rental_demo.practice.model.spans import Sentence, Span
from rental_demo.practice.model.weights import ENOUGH, MARGIN, SUITS, WEIGHTS, named_share, weigh
from rental_demo.practice.model.words import spaced

SHORT_QUESTION = 14  # words. In a longer question, an unknown word is seldom a value
LONG_QUESTION = 24  # words. Past that, it is not cut into several calls, nor searched for names
BEAM, MOST_PAIRS = 40, 12
JOINER = re.compile(r"\b(?:and|va|lan|voi|or|hay|hoac|vs|versus)\b|&")
BETWEEN = re.compile(r"^(?!.*differen).*\bbetween $")
SERIES = re.compile(r"\d+|\b(?:[a-z]|first|second|third|min|max|start|end|from|to)\b")


class Each(tuple[Any, ...]):
    """Several values for a parameter that takes one, so a call for each."""


@dataclass(frozen=True)
class Pair:
    slot: Slot
    spans: tuple[Span, ...]
    value: Any
    score: float

    @cached_property
    def letters(self) -> frozenset[int]:
        return frozenset(at for span in self.spans for at in range(span.start, span.end))

    def overlaps(self, other: "Pair") -> bool:
        return not self.letters.isdisjoint(other.letters)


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
    spans = [span for span in spans if not _is_its_own(span, said, tool)]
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
    return replace(best, doubtful=(*doubtful, *_guesses(best, said, tool)))


def _is_its_own(span: Span, said: Sentence, tool: Profile) -> bool:
    """A tool for "the force between two bodies" does not take that two as a value."""
    words = (
        said.between(span.start, span.end + 2) if span.kind == "number" and span.value > 1 else ()
    )
    phrase = " ".join(word.plain for word in words)
    return len(words) == 2 and words[0].plain.isalpha() and f" {phrase}" in tool.summary


def _guesses(best: Assignment, said: Sentence, tool: Profile) -> Iterator[Pair]:
    """Loose words are trusted only in a short question, and with nowhere else to go."""
    takers = [slot for slot in tool.slots if slot.kind in ("words", "name", "text")]
    loose = [pair for pair in best.pairs if pair.spans[0].kind in ("name", "phrase", "tail")]
    unmarked = [p for p in best.pairs if p.slot in takers and not _is_marked(p, said)]
    for pair in best.pairs:
        span, slot = pair.spans[0], pair.slot
        lower = pair in loose and span.role != "quote" and said.typed(span).islower()
        if len(said.words) > (SHORT_QUESTION if lower else LONG_QUESTION):
            if pair in loose or isinstance(pair.value, Each) or not slot.required:
                yield pair
        elif pair in unmarked and (unmarked[1:] or not (slot.required or slot.many)):
            yield pair
        elif isinstance(pair.value, Each) and any(p.slot.many and p.spans[1:] for p in best.pairs):
            yield pair  # the list may be meant to be shared out among the calls
        elif span.kind == "unit" and span.role == "from" and not (slot.required or slot.options):
            yield pair  # nothing shows how the tool spells its units


def _is_marked(pair: Pair, said: Sentence) -> bool:
    span, slot = pair.spans[0], pair.slot
    pointed = span.role in (slot.role or None, "called", "quote")
    return pointed or span.kind in ("option", "list", "email") or named_share(slot, span, said) > 0


def _order(so_far: Assignment, pair: Pair) -> float:
    """People tend to give values in the order of the parameters. "3 from 10" is not that order."""
    alike = [p for p in so_far.pairs if p.slot.kind == pair.slot.kind]
    if not alike or alike[-1].spans[0].start > pair.spans[0].start or pair.spans[0].role == "from":
        return 0
    names = {SERIES.sub("", fold(spaced(p.slot.name))).strip() for p in (alike[-1], pair)}
    series = len(names) == 1 or pair.spans[0].role == "by"
    return WEIGHTS["in order, of a series" if series else "in order"]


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
        if span.kind not in suits or opposed or said.unsaying(span):
            continue
        if (value := candidates.value_of(span, slot, said)) is not None:
            score = suits[span.kind] + weigh(slot, span, said, tool, slot.name in known)
            singles.append(Pair(slot, (span,), value, score))
    if slot.found:  # only a code can be given in place of asking the other tool
        singles = [p for p in singles if p.spans[0].kind in ("code", "number", "option")]
        singles = [p for p in singles if candidates.like_example(p.value, slot) or not slot.options]
    for pair in (*singles, *_listed(singles, said)):
        if pair.score >= ENOUGH:
            alone = slot.many and pair.spans[0].kind != "list" and len(pair.spans) == 1
            score = pair.score + _worth(pair, said, tool, slot.name in known)
            yield replace(pair, value=[pair.value] if alone else pair.value, score=score)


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
        elif joined and not one_title and not BETWEEN.search(said.before(spans[0])):
            yield Pair(slot, spans, Each(values), score)


def _follows(first: Span, second: Span, said: Sentence) -> bool:
    """Between them lie a comma or an "and", and at most the words that stood around the first."""
    gap = said.plain[max(first.end, first.unit_end) : second.start]
    if first.kind in ("place", "name", "code", "option"):
        gap = re.sub(r"(\w+ ){0,2}(than|hon)( in| o)?", "and", gap)
    after = said.plain[second.end :].split()[:2]
    repeated = {*said.before(first).split()[-3:], *after, "a", "an", "the", "mot", "cua"}
    rest = set(JOINER.sub(" ", gap).replace(",", " ").split())
    between = said.before(first).endswith("between ")
    alike = first.unit in (None, second.unit) and (
        second.role in (first.role, "", "with") or between
    )
    joined = "," in gap or JOINER.search(gap) or (gap, first.kind) == (" ", "number")
    return alike and rest <= repeated and bool(joined)
