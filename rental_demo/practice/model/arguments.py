"""Fill a tool's parameters from one sentence. Nothing is invented: a gap stays a gap."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from rental_demo.practice.model.candidates import Sentence, candidates, looks_like
from rental_demo.practice.model.mentions import Mention
from rental_demo.practice.model.profile import VAGUE, WRITING, Profile, Slot, slots_of
from rental_demo.practice.model.words import RELATED, Word, termset
from rental_demo.text import fold
from rental_demo.wire import Json

LEADS = {
    "from": {"from", "tu", "between", "start", "leav"},
    "to": {"to", "into", "in", "until", "til", "through", "den", "toi", "sang", "ra", "return"},
}
AND = re.compile(r"(?i)\s*,?\s*(and|và|va|vs\.?|&)(\s+(in|at|for|of|on|ở|a|an))?\s*")
INTRODUCES = re.compile(
    r"(?i)(?::|\b(?:saying|that says|titled|called|named|about|me to|nội dung|rằng))\s+(?=\S)"
)
UNSURE = ("name", "number", "quote", "symbol")  # these say little about which tool is meant


@dataclass
class Filled:
    values: Json = field(default_factory=dict)
    others: list[Json] = field(default_factory=list)  # "in Huế and Hà Nội" asks for two calls
    used: list[Mention] = field(default_factory=list)
    evidence: float = 0  # how strongly the values point to this tool

    def put(self, slot: Slot, mention: Mention) -> None:
        self.values[slot.name] = [mention.value] if slot.many else mention.value
        self.used.append(mention)

    def is_free(self, mention: Mention) -> bool:
        return not any(mention.start < m.end and m.start < mention.end for m in self.used)


def fill(tool: Profile, said: Sentence, known: Collection[str] = ()) -> Filled:
    """`known` names the parameters that an earlier message has already given."""
    return _fill(tool, tool.slots, said, known, depth=0)


def _fill(
    tool: Profile, slots: list[Slot], said: Sentence, known: Collection[str], depth: int
) -> Filled:
    filled = Filled()
    found = {slot: candidates(slot, said) for slot in slots}

    def free(slot: Slot) -> list[Mention]:
        # One place gives both a latitude and a longitude.
        return [m for m in found[slot] if filled.is_free(m) or _is_coordinate(slot, m)]

    def take(slot: Slot, mention: Mention, cue: float) -> None:
        filled.put(slot, mention)
        sure = mention.kind not in UNSURE or cue >= 2
        same_form = mention.kind in ("code", "symbol") and looks_like(mention.value, slot.example)
        filled.evidence += 2.5 if same_form or mention.kind == "url" else 1.25 if sure else 0.25

    # First the values that stand beside a word of their parameter, then the rest in order.
    cued = [(_cue(slot, m, said), slot, m) for slot in slots for m in found[slot]]
    for cue, slot, mention in sorted(cued, key=lambda item: -item[0]):
        if cue > 0 and slot.name not in filled.values and mention in free(slot):
            take(slot, mention, cue)
    for slot in sorted(slots, key=lambda slot: not slot.required):
        if slot.name in filled.values or not (left := free(slot)):
            continue
        rivals = [s for s in slots if s.kind == slot.kind and s.name not in filled.values]
        needy = [s for s in rivals if s.required and s.name not in known and found[s]]
        if slot.name in known and len(left) <= len(needy):
            continue
        if left[0].kind == "number" and slot.kind != "code":
            too_many = len(left) > len(rivals) and not slot.many and not _list(left[0], left, said)
            if too_many or not slot.required:
                continue
        if slot.required or left[0].kind not in ("name", "symbol"):
            take(slot, left[0], 0)

    for slot in slots:
        chosen = [m for m in found[slot] if slot.name in filled.values and m in filled.used]
        if slot.many and chosen:
            filled.used += free(slot)
            filled.values[slot.name] = [mention.value for mention in found[slot]]
        elif len(chosen) == 1:
            listed = _list(chosen[0], [*chosen, *free(slot)], said)
            if len(listed) > 1 and len(filled.others) in (0, len(listed)):
                filled.others = filled.others or [{} for _ in listed]
                for other, mention in zip(filled.others, listed, strict=True):
                    other[slot.name] = mention.value
                filled.used += [] if slot.kind == "latitude" else listed
        elif slot.kind == "boolean":
            filled.values |= _switch(slot, said)
        elif slot.kind == "object" and depth < 2 and not slot.many:
            inner = _fill(tool, slots_of(slot.schema, tool.schema)[:20], said, (), depth + 1)
            filled.values |= {slot.name: inner.values} if inner.values else {}
            filled.used += inner.used
    _end_from_length(slots, said, filled)
    _one_from_article(slots, said, filled)
    _own_words(tool, [s for s in slots if s.name not in {*filled.values, *known}], said, filled)
    return filled


def _is_coordinate(slot: Slot, mention: Mention) -> bool:
    return slot.kind == "longitude" and mention.kind == "place"


def _cue(slot: Slot, mention: Mention, said: Sentence) -> float:
    """How clearly the neighbouring words tie a value to this parameter."""
    before, after = said.around(mention)
    name, label = termset(slot.name), termset(slot.label)
    units = [m for m in said.mentions if m.kind == "unit" and _touching(m, mention)]
    next_terms = {word.term for word in after[:1]}
    score = 0.0
    if mention.kind == "number":
        next_terms |= {
            t for unit in units for t in termset(f"{' '.join(unit.names)} {unit.family}")
        }
        if any(unit.family == "currency" for unit in units):
            next_terms |= termset("amount price bill total")
        score += 3 if next_terms & name else 2 if next_terms & label else 0
        score = score or (1 if next_terms & termset(slot.description) else 0)
    earlier = {word.term for word in [w for w in before if not w.filler][:1]}
    score += 2.5 if earlier & name else 0.5 if earlier & label else 0
    if mention.kind in ("code", "symbol") and looks_like(mention.value, slot.example):
        score += 2 + (fold(mention.value)[:2] == fold(slot.example)[:2])
    if slot.role:
        score += 2 * any(word.term in LEADS[slot.role] for word in before[:1])
        counted = any(m.kind == "number" and _touching(m, mention) for m in said.mentions)
        score += 3 * (slot.role == "from" and bool(mention.family) and counted)
    return score


def _touching(a: Mention, b: Mention) -> bool:
    """As in '5 km', '72 °F', '72 degrees Celsius' and '$5'."""
    unit, number = (a, b) if b.kind == "number" else (b, a)
    reach = 10 if unit.family == "temperature" else 2
    return 0 <= unit.start - number.end <= reach or unit.end == number.start


def _list(first: Mention, among: list[Mention], said: Sentence) -> list[Mention]:
    """The mentions that form 'A, B and C' together with this one."""
    ordered = sorted(set(among), key=lambda mention: mention.start) if len(among) > 1 else []
    run, joined = ordered[:1], False
    for mention in ordered[1:]:
        gap = said.text[run[-1].end : mention.start]
        if AND.fullmatch(gap) or gap.strip() == ",":
            run, joined = [*run, mention], joined or gap.strip() != ","
        elif first in run:
            break
        else:
            run, joined = [mention], False
    return run if joined and first in run else []


def _switch(slot: Slot, said: Sentence) -> Json:
    heard = [word.term for word in said.words]
    for at, term in enumerate(heard):
        if term in termset(slot.name) - VAGUE:
            denied = {"no", "not", "without", "khong", "off"} & set(heard[max(0, at - 2) : at + 2])
            return {slot.name: not denied}
    if slot.required and {"on", "off"} & set(heard):
        return {slot.name: "off" not in heard}
    return {}


def _end_from_length(slots: list[Slot], said: Sentence, filled: Filled) -> None:
    """'From Friday for 3 days' ends on Sunday."""
    dates = {slot.role: slot.name for slot in slots if slot.kind == "date" and not slot.many}
    length = re.search(r"\b(\d\d?)[ -](days?|ngay|nights?|dem)\b", fold(said.text))
    if (
        length
        and dates.get("from") in filled.values
        and dates.get("to", "") not in {"", *filled.values}
    ):
        days = int(length[1]) - (length[2] in ("day", "days", "ngay"))
        with suppress(ValueError, OverflowError):
            first = date.fromisoformat(filled.values[dates["from"]][:10])
            filled.values[dates["to"]] = str(first + timedelta(days))


def _one_from_article(slots: list[Slot], said: Sentence, filled: Filled) -> None:
    """'A table' is one table, when a parameter counts tables."""
    for slot in slots:
        counted = slot.label.lower().startswith(("how many", "number of")) and not slot.many
        if counted and slot.required and slot.type == "integer" and slot.name not in filled.values:
            for at, word in enumerate(said.words):
                following = said.words[at + 1 : at + 4]
                things = {w.term for w in following if not said.text[: w.end].endswith("s")}
                if word.term in ("a", "an") and things & termset(slot.label) and filled.values:
                    filled.values[slot.name] = 1


def _own_words(tool: Profile, slots: list[Slot], said: Sentence, filled: Filled) -> None:
    """A loose string parameter gets the words that nothing else explains, just as they came."""
    loose = [s for s in slots if s.required and s.kind in ("words", "text", "name", "place")]
    if len(loose) > 1 and (introduced := [s for s in loose if s.kind == "text"]):
        loose = introduced if INTRODUCES.search(said.text) else loose
    if not loose or (len(loose) > 1 and [s.kind for s in loose].count("words") != 1):
        return
    slot = next((s for s in loose if s.kind == "words"), loose[0])
    start = marker.end() if (marker := INTRODUCES.search(said.text)) else 0
    own = {*tool.weights, *VAGUE, *WRITING} - (
        {*termset(slot.description)} - {*termset(slot.label)}
    )
    own |= {term for term, other in RELATED.items() if other in tool.weights}
    taken = [*filled.used, *(m for m in said.mentions if m.kind in ("date", "phone"))]
    if marker and slot.kind == "text":
        taken = filled.used

    runs: list[list[Word]] = [[]]
    for word in said.words:
        covered = any(m.start < word.end and word.start < m.end for m in taken)
        names_it = not marker and word.term in termset(slot.name)  # the value comes after it
        if word.start >= start and not covered and not names_it:
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    spans = []
    for index, run in enumerate(runs):
        new = [word for word in run if not word.filler and word.term not in own]
        if marker and index == 0 and slot.kind == "text":
            new = run
        if new:
            lead = next((w for w in reversed(said.words) if w.end <= new[0].start), None)
            last = new[-1]
            if last.term.isdecimal():  # keep what is counted: "7 seats"
                last = next((w for w in run if w.start > last.start and not w.filler), last)
            spans.append((new[0].start, last.end, lead.term if lead else ""))
    beside = [span for span in spans if span[2] in termset(slot.name)]
    if len(spans := beside or spans) != 1:
        return
    first, end, lead_term = spans[0]
    value = said.text[first:end]
    points_elsewhere = lead_term in ("my", "this", "that", "the", "our", "your", "some")
    if slot.kind in ("text", "name", "place") and points_elsewhere and not marker:
        return
    if slot.kind == "place" and (lead_term not in ("in", "at", "o", "to") or value.count(" ") > 2):
        return
    if slot.kind == "name" and (value.count(" ") > 3 or not lead_term):
        return
    items = re.split(r",? (?:and|và) |, ", value)
    filled.values[slot.name] = items if slot.many else value
