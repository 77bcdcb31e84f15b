"""Read a question against every tool, and choose the reading that explains all of it."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rental_demo.base.wire import Json
from rental_demo.practice.model import accounting, candidates
from rental_demo.practice.model.dictionary import PART_OF
from rental_demo.practice.model.matching import Assignment, Pair, assign
from rental_demo.practice.model.profile import Profile
from rental_demo.practice.model.results import Wish, wish_in
from rental_demo.practice.model.spans import Sentence
from rental_demo.practice.model.toolbox import Toolbox
from rental_demo.practice.model.weights import (
    SECOND_BEST,
    TOOL_ENOUGH,
    TOOL_MARGIN,
    TWIN_MARGIN,
    WEIGHTS,
)
from rental_demo.practice.model.words import Terms, Word, stem, stems

VAGUE = stems("get search list check show fetch return current info data tool calculate use")
REMARK = re.compile(
    r"(?:i|my|we|our|it.s|just|minh|toi|em)\b"
    r"(?![^.,!]*\b(?:need|want|like|muon|can)\b)[^.,!?]*[.,!] "
)
REASON = re.compile(r"[^.,!?]*\d (?:is|was|has been|arrived|came|bi) [^.,!?]*[.,!] ")
MOST_TOOLS = 16  # that a question is read against


@dataclass(frozen=True)
class Context:
    """What the talk so far adds to a question."""

    tool: Profile | None = None  # the one under discussion
    waiting: bool = False  # for a value that it asked for
    values: dict[str, Any] = field(default_factory=dict)
    rows: list[Json] = field(default_factory=list)  # those that the user has been shown


@dataclass(frozen=True)
class Reading:
    tool: Profile
    said: Sentence
    found: Assignment
    wish: Wish
    unplaced: list[Word]
    score: float
    continues: bool  # it carries on with the tool under discussion, without asking for it again
    commanded: bool  # the tool changes something, and its verb is there
    allowed: bool  # false if the tool changes something, and this is not an order
    rivals: tuple[Profile, ...] = ()
    borrowed: dict[str, Any] = field(default_factory=dict)  # from another clause

    @cached_property
    def values(self) -> dict[str, Any]:
        return self.borrowed | self.found.values

    @property
    def clear(self) -> bool:
        return self.allowed and not (self.unplaced or self.found.doubtful or self.rivals)


def best(
    said: Sentence, box: Toolbox, context: Context, enough: float = TOOL_ENOUGH
) -> Reading | None:
    heard = frozenset().union(*(word.terms for word in said.words))
    tools = sorted(box.tools, key=lambda t: -len(heard & t.purpose) - 9 * (t is context.tool))
    readings = [r for tool in tools[:MOST_TOOLS] if (r := _read(said, tool, box, context, enough))]
    readings.sort(key=lambda r: (not r.clear, len(r.unplaced), -r.score))
    if not readings:
        return None
    first = readings[0]
    meant = max((r for r in readings if r.allowed), key=lambda r: r.score, default=first)
    if meant.score - first.score > SECOND_BEST:
        return meant
    if not first.allowed and all(
        word.plain in ("why", "yet", "already") for word in first.unplaced
    ):
        return _about_the_past(first, readings) or first
    rivals = [r.tool for r in readings[1:] if r.clear and first.score - r.score < _margin(first, r)]
    return replace(first, rivals=tuple(rivals))


def _margin(first: Reading, rival: Reading) -> float:
    twins = len(rival.values) > 1 and [*rival.values.values()] == [*first.values.values()]
    return TWIN_MARGIN if twins and rival.values.keys() != first.values.keys() else TOOL_MARGIN


def _about_the_past(change: Reading, readings: list[Reading]) -> Reading | None:
    """A question such as "Who closed it?" is for the tool that looks the same thing up."""
    said = change.said
    past = any(w.terms & change.tool.verbs and w.plain.endswith("ed") for w in said.words)
    past = past or any(word.text.lower() in ("did", "đã", "bị", "chưa") for word in said.words)
    past = past and bool(accounting.YES_OR_NO.search(said.plain) or said.words[0].means("QUESTION"))
    for reading in readings:
        if past and reading.values and not reading.tool.verbs and not reading.found.doubtful:
            same = all(change.values.get(name) == value for name, value in reading.values.items())
            return replace(reading, unplaced=[]) if same else None
    return None


def _read(
    said: Sentence, tool: Profile, box: Toolbox, context: Context, enough: float
) -> Reading | None:
    """What the question says to one tool, or None if it is not about that tool."""
    whole, sources = box.whole(tool), box.chain(tool)[1:]
    related = context.tool is not None and not {tool, *sources}.isdisjoint(box.chain(context.tool))
    known = frozenset(context.values if related else ())
    found = assign(said, whole, known)
    placed, wish = accounting.covered(said, whole, found), Wish()
    if sources:
        strange = accounting.unplaced(said, whole, found, placed, related)
        wish, pointing = wish_in(said, found, placed, strange, context.rows)
        placed |= pointing
    gives = bool(found.pairs or wish)
    words = [word for word in said.words if word not in placed]

    commanded = any(accounting.is_order(word, tool.verbs, said) for word in words)
    score = _evoked(tool, words, found)
    own_terms = tool.purpose.difference(VAGUE, *(source.explained for source in sources))
    asked = score >= enough and (not sources or any(word.terms & own_terms for word in words))
    answers = context.waiting and tool is context.tool and gives
    continues = answers or (related and gives and not tool.verbs and not asked)
    if not (asked or continues or commanded):
        return None

    unsaid = [name for name in tool.named if not any(word.terms & name for word in said.words)]
    needed = {slot.name for slot in whole.slots if slot.required and not slot.found}
    evidence = {
        "word of its name not said": sum(not name & VAGUE for name in unsaid),
        "value missing": len(needed - known - found.values.keys()),
        "asked for by its verb": commanded,
        "change without its verb": bool(tool.verbs) and not commanded,
        "under discussion": tool is context.tool and gives,
        "answers its question": answers,
    }
    score += sum(WEIGHTS[name] * times for name, times in evidence.items())
    unplaced = accounting.unplaced(said, whole, found, placed, related and gives)
    if not tool.verbs and any(pair.spans[0].kind in ("url", "path") for pair in found.pairs):
        unplaced = _beyond_a_document(said, unplaced, placed)
    alone = not sources and not any(tool in box.chain(other)[1:] for other in box.tools)
    if alone and (commanded or not tool.verbs) and len(found.pairs) == len(tool.slots):
        unplaced = _beyond_small_talk(said, tool, unplaced, placed)
    allowed = not tool.verbs or accounting.orders(said, tool, found, placed, answers)
    continues = continues and not commanded
    return Reading(tool, said, found, wish, unplaced, score, continues, commanded, allowed)


def _evoked(tool: Profile, words: list[Word], found: Assignment) -> float:
    """How strongly the question's words, apart from its values, point to this tool."""
    named = frozenset().union(*tool.named)
    places: list[tuple[str, Terms]] = [
        ("word in its name", named),
        ("word in its first sentence", tool.purpose),
        ("word elsewhere", tool.vocabulary),
    ]
    score = 0.0
    for terms in dict.fromkeys(word.terms for word in words):
        wider = terms | {stem(PART_OF[term]) for term in PART_OF if stem(term) in terms}
        weight = next((WEIGHTS[name] for name, known in places if wider & known), 0)
        indirect = wider != terms and not terms & named
        score += weight * (
            WEIGHTS["vague word"] if terms & VAGUE else WEIGHTS["wider word"] if indirect else 1
        )
    return score + WEIGHTS["telling value"] * sum(map(_is_telling, found.pairs))


def _is_telling(pair: Pair) -> bool:
    span, slot = pair.spans[0], pair.slot
    if span.kind in ("option", "unit", "sum", "url", "path") or (span.unit and slot.unit):
        return True
    return span.role == slot.role == "by" or candidates.like_example(span.value, slot)


def _beyond_small_talk(
    said: Sentence, tool: Profile, unplaced: list[Word], placed: set[Word]
) -> list[Word]:
    """An opening remark cannot change a call that has a plain value for everything."""
    simple = len(tool.slots) == 1
    remark = REMARK.match(said.plain) or (REASON.match(said.plain) if simple else None)
    end = remark.end() if remark else 0
    asked = any(
        w.terms & (tool.verbs or tool.purpose - VAGUE) for w in said.words if w.start >= end
    )
    values = [span for span in said.spans if span.start < end]
    plain = all(s.kind in ("place", "code") or (simple and not s.unit) for s in values)
    if not (asked and plain and {*said.within(*values)} == {w for w in placed if w.start < end}):
        return unplaced
    return [w for w in unplaced if w.start >= end or not (w.is_content and w.text.islower())]


def _beyond_a_document(said: Sentence, unplaced: list[Word], placed: set[Word]) -> list[Word]:
    """A question about a page or a file can only be answered by fetching it."""
    if not accounting.asks(said, placed):
        return unplaced
    return [w for w in unplaced if not w.is_content or any(s.overlaps(w) for s in said.spans)]
