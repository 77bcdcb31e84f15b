"""Read a question against every tool, and choose the reading that explains all of it."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from rental_demo.base.wire import Json
from rental_demo.practice.model import accounting, candidates
from rental_demo.practice.model.dictionary import PART_OF
from rental_demo.practice.model.matching import JOINER, Assignment, Each, assign
from rental_demo.practice.model.profile import Profile
from rental_demo.practice.model.results import Wish, wish_in
from rental_demo.practice.model.spans import Sentence, cut
from rental_demo.practice.model.toolbox import Toolbox
from rental_demo.practice.model.words import Terms, Word, stem, stems

WEIGHTS = {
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
}
ENOUGH = 1.5  # for a tool to be considered
MARGIN = 0.3  # by which it must beat another that also explains every word
SECOND_BEST = 4.0  # how far it may lie behind a tool that leaves words unexplained
VAGUE = stems("get search list check show fetch return current info data tool calculate use")
MOST_TOOLS, MOST_CLAUSES = 16, 8
BREAK = re.compile(r"[.?!;] +|,? (?:and then|and|then|và|va|rồi|roi) |, ")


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


def understand(said: Sentence, box: Toolbox, context: Context) -> list[Reading]:
    """A reading for each request in the question, or else the nearest one, which is not clear."""
    whole = best(said, box, context)
    looks_first = said.words and said.words[0].means("LOOKING", "get")  # "Show it and close it"
    if (
        whole
        and whole.clear
        and not (whole.commanded and looks_first and not box.chain(whole.tool)[1:])
    ):
        return [whole]
    return _in_clauses(said, box, context) or ([whole] if whole else [])


def best(said: Sentence, box: Toolbox, context: Context, enough: float = ENOUGH) -> Reading | None:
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
    if not first.allowed and not first.unplaced:
        return _about_the_past(first, readings) or first
    rivals = [r.tool for r in readings[1:] if r.clear and first.score - r.score < MARGIN]
    return replace(first, rivals=tuple(rivals))


def _about_the_past(change: Reading, readings: list[Reading]) -> Reading | None:
    """ "Who closed it?" is for the tool that looks the same thing up."""
    said = change.said
    past = any(
        (w.terms & change.tool.verbs and w.plain.endswith("ed")) or w.text == "đã"
        for w in said.words
    )
    past = past and bool(accounting.YES_OR_NO.search(said.plain) or said.words[0].means("QUESTION"))
    for reading in readings:
        if past and reading.values and not reading.tool.verbs and not reading.found.doubtful:
            same = all(change.values.get(name) == value for name, value in reading.values.items())
            return replace(reading, unplaced=[]) if same else None
    return None


def _read(
    said: Sentence, tool: Profile, box: Toolbox, context: Context, enough: float
) -> Reading | None:
    whole, chain = box.whole(tool), box.chain(tool)
    related = context.tool is not None and not set(chain).isdisjoint(box.chain(context.tool))
    found = assign(said, whole, frozenset(context.values if related else ()))
    placed = accounting.covered(said, found)
    wish = Wish()
    if chain[1:]:
        strange = accounting.unplaced(said, whole, placed, related)
        wish, words = wish_in(said, placed, strange, context.rows)
        placed |= words
    gives = bool(found.pairs or wish)
    unplaced = accounting.unplaced(said, whole, placed, related and gives)
    words = {word for word in said.words if word not in placed}

    commanded = any(accounting.is_order(word, tool.verbs, said) for word in words)
    score = _evoked(tool, [w for w in said.words if w in words], found)
    inherited = frozenset().union(*(link.explained for link in chain[1:] if not link.verbs))
    own = any(word.terms & tool.purpose - VAGUE - inherited for word in words)
    asked = score >= enough and (commanded or own or not chain[1:])
    answers = context.waiting and tool is context.tool and gives
    continues = answers or (related and gives and not tool.verbs and not asked)
    if not (asked or continues or commanded):
        return None
    ordered = accounting.orders(said, tool, placed) or (
        answers and not accounting.asks(said, placed)
    )
    loose = all(
        pair.spans[0].kind in ("name", "phrase", "tail") and not pair.slot.many
        for pair in found.pairs
    )
    ordered = ordered and (commanded or answers or not loose)
    either = any(isinstance(p.value, Each) for p in found.pairs) and re.search(
        r"\b(or|hay|hoac)\b", said.plain
    )
    have = {*found.values, *(context.values if related else ())}
    evidence = {
        "word of its name not said": sum(
            not any(w.terms & t for w in said.words) for t in tool.named if not t & VAGUE
        ),
        "value missing": sum(
            s.required and not s.found and s.name not in have for s in whole.slots
        ),
        "asked for by its verb": commanded,
        "change without its verb": bool(tool.verbs) and not commanded,
        "under discussion": tool is context.tool and gives,
        "answers its question": answers,
    }
    score += sum(WEIGHTS[name] * times for name, times in evidence.items())
    if not tool.verbs and any(p.spans[0].kind in ("url", "path") for p in found.pairs):
        unplaced = _beyond_a_document(said, unplaced, placed)
    allowed = not tool.verbs or (ordered and not either)
    return Reading(
        tool, said, found, wish, unplaced, score, continues and not commanded, commanded, allowed
    )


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
        score += weight * (0.2 if terms & VAGUE else 1 if wider == terms or terms & named else 0.8)
    for pair in found.pairs:
        span = pair.spans[0]
        measured = span.unit and pair.slot.unit
        telling = span.kind in ("option", "unit", "sum", "url", "path") or candidates.like_example(
            span.value, pair.slot
        )
        score += WEIGHTS["telling value"] * bool(
            telling or measured or span.role == pair.slot.role == "by"
        )
    return score


def _beyond_a_document(said: Sentence, unplaced: list[Word], placed: set[Word]) -> list[Word]:
    """A question about a page or a file can only be answered by fetching it."""
    if not accounting.asks(said, placed):
        return unplaced
    return [w for w in unplaced if not w.is_content or any(s.overlaps(w) for s in said.spans)]


def _in_clauses(said: Sentence, box: Toolbox, context: Context) -> list[Reading]:
    """Cut the question at "and" and at full stops, into as few clear requests as possible."""
    breaks = [m.span() for m in BREAK.finditer(said.text) if not any(
        s.start < m.start() < s.end for s in said.spans)]  # fmt: skip
    if not 0 < len(breaks) < MOST_CLAUSES:
        return []
    edges = [(0, 0), *breaks, (len(said.text), len(said.text))]
    ways: dict[int, list[Reading]] = {0: []}
    for last in range(1, len(edges)):
        for first in [f for f in ways if (f, last) != (0, len(edges) - 1)]:
            text = said.text[edges[first][1] : edges[last][0] + 1].rstrip(" ,")
            joined = said.plain[slice(*edges[first])]
            before = ways[first][-1] if ways[first] else None
            if reading := _clause(cut(text, said.today), box, context, before, joined):
                ways.setdefault(last, [*ways[first], reading])
                break
    return _completed(ways.get(len(edges) - 1, []), box)


def _clause(
    said: Sentence, box: Toolbox, context: Context, before: Reading | None, joined: str
) -> Reading | None:
    """A later clause may leave out the verb: "Feed Rex 40 grams and Max 90"."""
    reading = best(said, box, context)
    if before and not (reading and reading.clear and not reading.continues):
        reading = best(said, box, replace(context, tool=before.tool, waiting=True))
    if not (reading and reading.clear):
        return None
    if before and reading.tool is before.tool:
        if "between" in before.said.plain and not (reading.commanded or "between" in said.plain):
            return None
        listed = JOINER.search(joined) or 1 < len(reading.values) == len(before.values)
        again = (
            listed
            or not (reading.continues or reading.tool.verbs)
            or (reading.commanded and before.commanded)
        )
        return reading if again and _kinds(reading) <= _kinds(before) else None
    return reading


def _kinds(reading: Reading) -> set[tuple[str, bool]]:
    return {(pair.slot.name, pair.spans[0].kind == "phrase") for pair in reading.found.pairs}


def _completed(readings: list[Reading], box: Toolbox) -> list[Reading]:
    """Fill each clause's gaps from the others, where they agree. Any other gap spoils them all."""
    done = []
    for reading in readings:
        borrowed = {}
        for slot in box.whole(reading.tool).slots:
            given = [r.values[slot.name] for r in readings if slot.name in r.values]
            if slot.name in reading.values or not given:
                continue
            if not slot.required or any(a != b for a, b in pairwise(given)):
                return []
            borrowed[slot.name] = given[0]
        done.append(replace(reading, borrowed=borrowed))
    repeated = any(
        a.tool is b.tool and not (a.wish or a.found.values.keys() & b.found.values.keys())
        for a, b in pairwise(readings)
    )
    fanned = any(isinstance(v, Each) for r in done if r.borrowed for v in r.values.values())
    hedged = any(w.means("HEDGE") for r in done for w in r.said.words) and any(
        r.tool.verbs for r in done
    )
    return [] if repeated or fanned or hedged else done
