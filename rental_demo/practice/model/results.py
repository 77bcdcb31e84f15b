"""Read tool results: pick the row that the user means, or mend a refused call."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from rental_demo.base.text import fold
from rental_demo.base.wire import Json
from rental_demo.practice.model.candidates import like_example, offered
from rental_demo.practice.model.matching import JOINER
from rental_demo.practice.model.profile import Slot, listed_values, options_in
from rental_demo.practice.model.reading import Step
from rental_demo.practice.model.spans import CODE, DENIED, Sentence, cut
from rental_demo.practice.model.words import Word

LONGEST_RESULT = 50_000  # characters that are read
MOST_ROWS = 200
ALIKE = 0.85  # how near a misspelt name must be
VALID = re.compile(
    r"(?i)(?:valid \w+|one of|choose from|allowed|hợp lệ)(?: are)?:? (?=[\['\"\w])(.*)"
)


@dataclass(frozen=True)
class Wish:
    """Which row is meant: its place in the list, or words that it holds."""

    position: int | None = None
    words: tuple[str, ...] = ()  # as patterns for accent-free text
    row: Json | None = None  # the very one, if the user has seen it

    def __bool__(self) -> bool:
        return self.position is not None or bool(self.words or self.row)


def parsed(step: Step) -> Any:
    try:
        return json.loads(step.text[:LONGEST_RESULT])
    except (ValueError, RecursionError):
        return None


def rows_of(step: Step, slot: Slot) -> list[Json]:
    """The records in a result that hold a value for this parameter, under its name."""
    data = parsed(step)
    for key in (slot.name, slot.name.rpartition("_")[2]):
        if rows := [{slot.name: row[key]} | row for row in _holding(data, key)]:
            return rows[:MOST_ROWS]
    lines = data if isinstance(data, list) else re.split(r"\n|, ", step.text[:LONGEST_RESULT])
    return [
        {slot.name: code, "": str(line).replace(code, "")}
        for line in lines[:MOST_ROWS]
        for code in CODE.findall(str(line))
        if like_example(code, slot) or not slot.options
    ]


def _holding(data: Any, key: str) -> Iterator[Json]:
    if isinstance(data, dict) and key in data:
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _holding(item, key)


def _names(row: Json) -> list[str]:
    """What a person would call a row: its text, apart from codes."""
    return [fold(v) for v in row.values() if isinstance(v, str) and not CODE.fullmatch(v)]


def wish_in(
    said: Sentence, placed: set[Word], strange: list[Word], rows: list[Json]
) -> tuple[Wish, set[Word]]:
    """The row that a question points to, and the words that do the pointing."""
    free = [s for s in said.spans if placed.isdisjoint(said.within(s))]
    positions = [s for s in free if s.kind == "position"]
    words = {word for span in positions for word in said.within(span)}
    shown = {word for row in rows for name in _names(row) for word in re.findall(r"\w+", name)}
    patterns = []
    for span in (s for s in free if s.value and words.isdisjoint(said.within(s))):
        if span.kind in ("place", "date") and span.role not in ("from", "to"):
            names = span.value.names if span.kind == "place" else [str(span.value)]
            patterns.append("|".join(re.escape(fold(name)) for name in names))
            words |= {*said.within(span)}
    for word in (w for w in strange if w not in words):
        follows = any(other.end + 1 == word.start for other in words)
        near = get_close_matches(word.plain, shown, 1, ALIKE) if len(word.plain) > 3 else []
        named = word.text.istitle() and word.start > 0 and not rows
        if word.plain.isdecimal() and not follows:
            continue
        listed = word.plain in shown and (word.is_content or word.text.istitle() or follows)
        if listed or (word.is_content and (near or named)):
            patterns.append(near[0] if near else word.plain)
            words.add(word)
    ends = sorted(word.start for word in words) or [0]
    denied = any(DENIED.search(said.before(word)) for word in words)
    if len(positions) > 1 or denied or JOINER.search(said.plain, ends[0], ends[-1]):
        return Wish(), set()
    return Wish(positions[0].value if positions else None, tuple(patterns)), words


def settle(wish: Wish, rows: list[Json]) -> Wish:
    """Tie "the second one" to the row that the user saw, so that it outlasts a new search."""
    found = fitting(wish, rows)
    if wish.position is None or len(found) != 1:
        return wish
    common = set.intersection(*({*_names(row)} for row in rows)) if rows[1:] else set()
    own = [name for name in _names(found[0]) if name not in common]
    return Wish(None, tuple(map(re.escape, own)), found[0])


def fitting(wish: Wish, rows: list[Json]) -> list[Json]:
    if wish.row in rows:
        return [wish.row]
    if wish.position is not None:
        rows = rows[wish.position :][:1]
    return [
        row
        for row in rows
        if all(re.search(rf"\b(?:{words})\b", " ".join(_names(row))) for words in wish.words)
    ]


def pick(wish: Wish, rows: list[Json], any_will_do: bool) -> Json | None:
    """The one row that fits. Among several, the first, if nothing that was said parts them."""
    found = fitting(wish, rows)
    twins = all(_names(row) == _names(found[0]) for row in found)
    if len(found) == 1 or (found and any_will_do and (twins or len(found) == len(rows))):
        return found[0]
    return None


def mend(step: Step) -> Json | None:
    """New arguments, if the error lists valid values and the refused value clearly means one."""
    if not (listing := VALID.search(step.text[:5000])):
        return None
    valid = listed_values(listing[1].split(". ")[0])
    for name, value in step.arguments.items():
        blamed = isinstance(value, str) and (name in step.text or value in step.text)
        if blamed and value not in valid:
            meant = {
                span.value for span in offered(options_in(valid, listing[1]), cut(value[:200]))
            }
            if len(meant) == 1:
                return step.arguments | {name: meant.pop()}
    return None
