"""Fill a tool's parameters from one sentence. Nothing is invented: a gap stays a gap."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from rental_demo.base.text import fold
from rental_demo.base.wire import Json
from rental_demo.practice.model.candidates import SECONDS, Sentence, candidates, is_bare, looks_like
from rental_demo.practice.model.loose import INTRODUCES, labelled_value, loose_value
from rental_demo.practice.model.mentions import Mention
from rental_demo.practice.model.profile import VAGUE, Profile, Slot, slots_of
from rental_demo.practice.model.words import stem, termset

LEADS = {
    "from": {"from", "tu", "between", "start", "leav"},
    "to": {"to", "into", "in", "until", "til", "through", "den", "toi", "di", "len", "sang", "ra"},
}
AND = re.compile(r"(?i)\s*,?\s*(and|và|va|vs\.?|&)(\s+(in|at|for|of|on|to|ở))?(\s+(an?|the))?\s*")
COUNTING = termset("count number num quantity n")
LINKS = ("for", "to", "at", "in", "and", "on", "with")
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
    found = {
        slot: [m for m in candidates(slot, said) if not _is_the_tools_word(m, tool)]
        for slot in slots
    }

    def free(slot: Slot) -> list[Mention]:
        # One place gives both a latitude and a longitude.
        return [m for m in found[slot] if filled.is_free(m) or _is_coordinate(slot, m)]

    def take(slot: Slot, mention: Mention, cue: float) -> None:
        filled.put(slot, mention)
        sure = mention.kind not in UNSURE or cue >= 2
        same_form = mention.kind in ("code", "symbol") and looks_like(mention.value, slot.example)
        filled.evidence += 2.5 if same_form or mention.kind == "url" else 1.25 if sure else 0.25

    for slot in slots:
        if labelled := labelled_value(slot, slots, said):
            found[slot] = [labelled]

    # First the values that stand beside a word of their parameter, then the rest in order.
    cued = [
        (_cue(slot, m, said) + _echo(tool, slot, m, said), slot, m)
        for slot in slots
        for m in found[slot]
    ]
    for cue, slot, mention in sorted(cued, key=lambda item: -item[0]):
        if cue > 0 and slot.name not in filled.values and mention in free(slot):
            take(slot, mention, cue)
    for slot in sorted(slots, key=lambda slot: (not slot.required, slot.kind == "number")):
        if slot.name in filled.values or not (left := free(slot)):
            continue
        rivals = [s for s in slots if s.kind == slot.kind and s.name not in filled.values]
        needy = [s for s in rivals if s.required and s.name not in known and found[s]]
        if slot.name in known and len(left) <= len(needy):
            continue
        if left[0].kind == "number" and slot.kind != "code":
            room = len(rivals) + (slot.kind == "latitude")  # the longitude comes next
            too_many = len(left) > room and not slot.many and not _list(left[0], left, said)
            only_fit = len(left) == len(rivals) == 1 and left[0].value != 1
            if too_many or not (slot.required or (only_fit and is_bare(left[0], said))):
                continue
        if slot.required or (slot.kind == "place") == (left[0].kind in ("name", "symbol", "place")):
            take(slot, left[0], 0)

    for slot in slots:
        chosen = [m for m in found[slot] if slot.name in filled.values and m in filled.used]
        if slot.many and chosen:
            items = max((_list(m, found[slot], said) for m in found[slot]), key=len) or found[slot]
            filled.used += items
            filled.values[slot.name] = [mention.value for mention in items]
        elif len(chosen) == 1:
            listed = _list(chosen[0], [*chosen, *free(slot)], said)
            if len(listed) > 1 and len(filled.others) in (0, len(listed)):
                filled.others = filled.others or [{} for _ in listed]
                for other, mention in zip(filled.others, listed, strict=True):
                    other[slot.name] = mention.value
                filled.used += [] if slot.kind == "latitude" else listed
        elif slot.kind == "boolean":
            filled.values |= _switch(tool, slot, said)
        elif slot.kind == "object" and depth < 2 and not slot.many:
            inner = _fill(tool, slots_of(slot.schema, tool.schema)[:20], said, (), depth + 1)
            filled.values |= {slot.name: inner.values} if inner.values else {}
            filled.used += inner.used
    _end_from_length(slots, said, filled)
    _nights_from_dates(slots, said, filled)
    _one_from_article(slots, said, filled)
    _own_words(tool, [s for s in slots if s.name not in {*filled.values, *known}], said, filled)
    return filled


def _is_the_tools_word(mention: Mention, tool: Profile) -> bool:
    return mention.kind == "name" and bool(t := termset(mention.value)) and t <= tool.weights.keys()


def _is_coordinate(slot: Slot, mention: Mention) -> bool:
    return slot.kind == "longitude" and mention.kind == "place"


def _cue(slot: Slot, mention: Mention, said: Sentence) -> float:
    """How clearly the neighbouring words tie a value to this parameter."""
    before, after = said.around(mention)
    name, label = termset(slot.name), termset(slot.label)
    units = [m for m in said.mentions if m.kind == "unit" and _touching(m, mention)]
    after = [word for word in after if not re.search(r"[,.]", said.text[mention.end : word.start])]
    next_terms = {word.term for word in after[:1]}
    score = 0.0
    if mention.kind == "number":
        next_terms |= {
            t for unit in units for t in termset(f"{' '.join(unit.names)} {unit.family}")
        }
        if any(unit.family == "currency" for unit in units):
            next_terms |= termset("amount price bill total")
        score += 3 if next_terms & name else 2 if next_terms & label else 0
        score += 0.5 * bool(name and name <= next_terms)
        second = {word.term for word in after[1:2] if after[0].term not in LINKS}  # "3 VIP tickets"
        score = score or (
            1 if next_terms & termset(slot.description) or second & (name | label) else 0
        )
    elif mention.kind == "quote" and [w.term for w in after[:2]] in (["on", "the"], ["as", "the"]):
        score += 3 * bool({word.term for word in after[2:]} & name)  # "hello" on the back
    earlier = {word.term for word in [w for w in before if not w.filler and w.term != "say"][:1]}
    own = {stem(part) for part in fold(slot.name).split("_")[:1]}  # "price" in price_per_liter
    score += 2.5 + bool(earlier & own) / 4 if earlier & name else 0.75 if earlier & label else 0
    owns = said.text[mention.end :].startswith(("'s ", "’s "))
    if mention.kind == "name" and (owns or [word.term for word in before[:1]] == ["by"]):
        score += 3 * bool(name & termset("author artist director"))
    if mention.kind in ("code", "symbol") and looks_like(mention.value, slot.example):
        score += 2 + (mention.kind == "code" and fold(mention.value)[:2] == fold(slot.example)[:2])
    if slot.role:
        score += 2 * any(word.term in LEADS[slot.role] for word in before[:1])
        counted = any(m.kind == "number" and _touching(m, mention) for m in said.mentions)
        score += 3 * (slot.role == "from" and bool(mention.family) and counted)
    return score


def _echo(tool: Profile, slot: Slot, mention: Mention, said: Sentence) -> float:
    """A number's cue from the whole tool: 'Subtract b from a', its things, or its one duration."""
    if mention.kind != "number":
        return 0
    before, after = said.around(mention)
    lead = said.text[before[0].start : before[0].end] if before else "^$"
    counts = termset(slot.name) & COUNTING and any(w.term in tool.name_terms for w in after[:1])
    timed = [s for s in tool.slots if termset(s.name) & SECONDS.keys() and "per_" not in s.name]
    lasts = timed == [slot] and any(w.term in SECONDS for w in after[:1])
    phrase = rf"(?i)\b{re.escape(lead)} {re.escape(slot.name)}\b(?! \w)"
    return 2 * bool(counts or lasts or re.search(phrase, tool.description))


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
        compared = gap.strip() in ("or", "hay") and re.search(r"\b(which|nao)\b", fold(said.text))
        if AND.fullmatch(gap) or gap.strip() == "," or compared:
            run, joined = [*run, mention], joined or gap.strip() != ","
        elif first in run:
            break
        else:
            run, joined = [mention], False
    return run if (joined or len(run) > 2) and first in run else []


def _switch(tool: Profile, slot: Slot, said: Sentence) -> Json:
    heard = [word.term for word in said.words]
    elsewhere = " ".join(other.label for other in tool.slots if other is not slot)
    clues = termset(slot.label) - termset(f"{tool.name} {tool.description} {elsewhere} true")
    clues = (clues | termset(slot.name)) - VAGUE
    for at, term in enumerate(heard):
        if term in clues:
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


def _nights_from_dates(slots: list[Slot], said: Sentence, filled: Filled) -> None:
    """'From the 1st to the 6th' is five nights."""
    days = [mention.value for mention in said.mentions if mention.kind == "date"]
    for slot in slots:
        if "night" in termset(slot.name) and slot.kind == "number" and len(days) == 2:
            with suppress(ValueError):
                first, last = map(date.fromisoformat, days)
                filled.values.setdefault(slot.name, (last - first).days)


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
    loose = [s for s in slots if s.kind in ("words", "text", "name", "place")]
    loose = [s for s in loose if s.required] or [s for s in loose if s.many]
    if len(loose) > 1 and (introduced := [s for s in loose if s.kind == "text"]):
        loose = introduced if INTRODUCES.search(said.text) else loose
    if not loose or (len(loose) > 1 and [s.kind for s in loose].count("words") != 1):
        return
    slot = next((s for s in loose if s.kind == "words"), loose[0])
    if value := loose_value(tool, slot, said, filled.used):
        items = re.split(r",? (?:and|và) |, ", value)
        several = len(items) > 1 and slot.kind != "text" and not filled.others
        if slot.many:
            filled.values[slot.name] = items
        elif several and all(" " not in item for item in items) and "search" not in tool.weights:
            filled.values[slot.name] = items[0]
            filled.others = [{slot.name: item} for item in items]
        else:
            filled.values[slot.name] = value
