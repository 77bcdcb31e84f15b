"""Every weight that the model uses, and the evidence that a span belongs to a parameter."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, islice, takewhile

from rental_demo.practice.model.candidates import like_example
from rental_demo.practice.model.profile import Profile, Slot
from rental_demo.practice.model.quantities import SPELLED
from rental_demo.practice.model.spans import ASIDE, Sentence, Span
from rental_demo.practice.model.words import Word

Evidence = Iterator[tuple[str, float]]  # a weight's name, and how fully it applies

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
    "words": {"option": 4, "quote": 3, "name": 1.5, "phrase": 1, "number": -2}
    | dict.fromkeys(("code", "place", "language"), 0),
}
WEIGHTS = {
    # These weigh a pair of parameter and span.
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
    # These choose between tools.
    "word in its name": 3.0,
    "word in its first sentence": 2.0,
    "word elsewhere": 0.75,
    "telling value": 1.5,  # one of its options, a unit, or a code like its example
    "word of its name not said": -0.6,
    "value missing": -0.7,
    "asked for by its verb": 3.0,
    "change without its verb": -1.0,
    "under discussion": 2.0,
    "answers its question": 6.0,
    "wider word": 0.8,  # the share that "weather" keeps, for a tool about rain
    "vague word": 0.2,  # the share that "get" and "show" keep
}
ENOUGH = 1.0  # for a pair to be considered
MARGIN = 1.0  # by which the best assignment must beat one with other values
TOOL_ENOUGH = 1.5  # for a tool to be considered
TOOL_MARGIN = 1.0  # by which it must beat another that also explains every word
TWIN_MARGIN = 4.0  # if that other one takes the same values for other things
SECOND_BEST = 3.0  # how far it may lie behind a tool that leaves words unexplained

LINKS = {"of", "is", "are", "at", "as", "to", "be", "a", "an", "the", "named", "called", "la", "s"}
LONGEST_LABEL = 3  # words


def weigh(slot: Slot, span: Span, said: Sentence, tool: Profile, known: bool) -> float:
    evidence = [*_from_labels(slot, span, said, tool), *_from_position(slot, span, said, tool)]
    evidence += _from_units(slot, span, said, tool)
    if span.kind in ("name", "phrase", "tail"):
        evidence += _from_loose_words(slot, span, said, tool, known)
    coded = slot.kind in ("code", "place") and like_example(span.value, slot)
    evidence += [("like the example", coded), ("optional", not slot.required)]
    return sum(WEIGHTS[name] * share for name, share in evidence)


def _from_labels(slot: Slot, span: Span, said: Sentence, tool: Profile) -> Evidence:
    named = named_share(slot, span, said)
    yield "named beside it", named
    matches = sum(bool(word.terms & slot.described) for word in _label(span, said))
    described = min(1, matches if span.kind == "number" else matches / 1.5)
    yield "described beside it", described * (1 - named / 2)
    alike = [other for other in tool.slots if (other.kind, other.many) == (slot.kind, slot.many)]
    yield "named for another", not named and any(named_share(s, span, said) == 1 for s in alike)


def _from_position(slot: Slot, span: Span, said: Sentence, tool: Profile) -> Evidence:
    told = f" {span.role} {slot.name}." in f"{tool.summary.rstrip('.')}."  # "Subtract b from a."
    yield "same role", bool(span.role) and (span.role == slot.role or told)
    called = span.role == "called" and (slot.kind == "name" or "label" in slot.described)
    yield "introduced", called or span.role == "quote" or (span.role == "with" and slot.many)
    yield "only an aside", bool(ASIDE.search(said.before(span))) and span.role != slot.role


def _from_units(slot: Slot, span: Span, said: Sentence, tool: Profile) -> Evidence:
    if span.kind == "number" and span.unit:
        same = bool(slot.unit and slot.unit.family == span.unit.family)
        fitting = span.unit.family in slot.families
        yield "same unit" if same else "fitting unit", same or fitting
        yield "strange unit", not (same or fitting or any(s.kind == "unit" for s in tool.slots))
    elif span.kind == "number":
        yearly = "year" in slot.described.union(*slot.named)
        yield "fitting unit", yearly and 1500 < span.value < 2100
        identifies = re.fullmatch(r"(\w+_)?(id|number|no)", slot.name) and " of " not in slot.label
        plural = re.match(r" \w\w+[^s]s\b", said.plain[span.end :])
        yield "counts things", bool(identifies and plural)


def _from_loose_words(
    slot: Slot, span: Span, said: Sentence, tool: Profile, known: bool
) -> Evidence:
    yield "in a place", slot.kind == "place" and span.role in ("in", "from", "to")
    yield "unlisted", sum(bool(option.glosses) for option in slot.options) > 2
    another = re.match(r"(and|what about|how about|con) ", said.plain)
    yield "already known", known and span.kind != "name" and not another
    if span.kind == "phrase" and named_share(slot, span, said) < 1:
        others = [s for s in tool.slots if s is not slot and not s.many]
        needed = any(s.required and s.kind in ("words", "name", "text") for s in others)
        in_part = " " in span.value and any(s.kind == "words" for s in others)
        yield "could be another's", needed or in_part


def named_share(slot: Slot, span: Span, said: Sentence) -> float:
    """How much of the parameter's name stands beside the span."""
    words = _label(span, said)
    return sum(any(word.terms & terms for word in words) for terms in slot.named) / len(slot.named)


@lru_cache(maxsize=4096)
def _label_at(said: Sentence, kind: str, start: int, end: int) -> tuple[Word, ...]:
    before = said.text[max(0, start - 50) : start]
    apart = before.removesuffix(", ") if kind == "name" else before  # "the author, Ada Byron"
    reach = start - len(before) + len(apart) - len(re.split(r"[,.;?\d]", apart)[-1])
    after = re.split(r"[,.;?\d]", said.text[end : end + 50])[0]
    leading = {"of", "on", "as", "the"} if kind == "quote" else {"of"}
    backwards = said.between(reach, start)[::-1]
    forwards = said.between(end, end + len(after))
    sides = (
        takewhile(_can_label, dropwhile(lambda word: word.plain in LINKS, backwards)),
        takewhile(_can_label, (word for word in forwards if word.plain not in leading)),
    )
    return tuple(word for side in sides for word in islice(side, LONGEST_LABEL))


def _label(span: Span, said: Sentence) -> tuple[Word, ...]:
    """The words that label a span: "a radius of" before it, or "adults" after it."""
    inside = said.within(span)[1:] if span.kind in ("name", "phrase") else []
    return (*inside, *_label_at(said, span.kind, span.start, span.end))


def _can_label(word: Word) -> bool:
    small = word.means("FILLER") and len(word.plain) < 5
    return not (small or word.plain in LINKS or word.plain in SPELLED)
