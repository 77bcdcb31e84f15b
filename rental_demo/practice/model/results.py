"""Read tool results: pick the row that the user means, or mend a refused call."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from rental_demo.base.text import fold
from rental_demo.base.wire import Json
from rental_demo.practice.model.candidates import like_example, offered
from rental_demo.practice.model.matching import JOINER, Assignment
from rental_demo.practice.model.profile import CHANGING, Slot, listed_values, options_in
from rental_demo.practice.model.reading import Step
from rental_demo.practice.model.spans import CODE, Sentence, Span, cut
from rental_demo.practice.model.words import Word

LONGEST_RESULT = 50_000  # characters that are read
MOST_ROWS = 200
ALIKE = 0.85  # how near a misspelt name must be
COUNTING = re.compile(r"(?: (?:chiec|cai|con|xe))* ")
VALID = re.compile(
    r"(?i)(?:valid \w+|one of|choose from|allowed|hợp lệ)(?: are)?:? (?=[\['\"\w])(.*)"
)


@dataclass(frozen=True)
class Wish:
    """Which row is meant: its place in the list, or words that it holds."""

    position: int | None = None
    words: tuple[str, ...] = ()  # as patterns for accent-free text
    row: Json | None = None  # the very one, if the user has seen it
    count: int = 0  # "two of that kind" becomes a wish for each
    nth: int | None = None  # which of those this is

    def __bool__(self) -> bool:
        return self != Wish()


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
    said: Sentence, found: Assignment, placed: set[Word], strange: list[Word], rows: list[Json]
) -> tuple[Wish, set[Word]]:
    """The row that a question points to, and the words that do the pointing."""
    marks = [*_marks(said, placed, strange, rows)]
    meant = [mark for mark in marks if not said.unsaying(mark)]
    places = [mark.value for mark in meant if mark.kind == "position"]
    if places[1:] or (meant and JOINER.search(said.plain, meant[0].start, meant[-1].start)):
        return Wish(), set()
    if marks and not meant:  # "not that one" does not say which
        return Wish(), set()
    names = [
        m.value if m in meant else rf"^(?!.*\b(?:{m.value})\b)" for m in marks if m.kind == "name"
    ]
    words = {*said.within(*(said.unsaying(mark) or mark for mark in marks))}
    kinds = [
        *meant,
        *(span for pair in found.pairs for span in pair.spans if span.kind == "option"),
    ]
    count = 0
    for span in said.spans:
        free = span.kind == "number" and (placed | words).isdisjoint(said.within(span))
        if (
            free
            and span.value in range(2, 6)
            and not places
            and not span.unit
            and any(COUNTING.fullmatch(said.plain, span.end, kind.start) for kind in kinds)
        ):
            count, words = span.value, words | {*said.within(span)}
    return Wish(places[0] if places else None, tuple(names), count=count), words


def _marks(said: Sentence, placed: set[Word], strange: list[Word], rows: list[Json]) -> list[Span]:
    """The places in a list that a question names, and its names for a row, as patterns."""
    free = [s for s in said.spans if placed.isdisjoint(said.within(s))]
    marks = [s for s in free if s.kind == "position"]
    shown = {word for row in rows for name in _names(row) for word in re.findall(r"\w+", name)}
    for span in (s for s in free if s.value and not any(map(s.overlaps, marks))):
        if span.kind in ("place", "date") and span.role not in ("from", "to"):
            names = span.value.names if span.kind == "place" else [str(span.value)]
            pattern = "|".join(re.escape(fold(name)) for name in names)
            marks.append(replace(span, kind="name", value=pattern))
    for word in (w for w in strange if not any(mark.overlaps(w) for mark in marks)):
        last = next((m for m in marks if m.end + 1 == word.start and m.kind == "name"), None)
        near = get_close_matches(word.plain, shown, 1, ALIKE) if len(word.plain) > 3 else []
        named = word.text.istitle() and word.start > 0 and not rows
        listed = word.plain in shown and (word.is_content or word.text.istitle() or last)
        if word.plain.isdecimal() and not last:
            if rows and _is_a_position(word, said, strange):
                marks.append(Span("position", int(word.plain) - 1, word.start, word.end))
        elif listed or (word.is_content and (near or named)):
            mark = Span(
                "name", near[0] if near else re.sub("s$", "s?", word.plain), word.start, word.end
            )
            if last:  # one name of several words, in any order
                marks.remove(last)
                both = rf"^(?=.*\b(?:{last.value})\b)(?=.*\b{mark.value}\b)"
                mark = replace(last, value=both, end=word.end)
            marks.append(mark)
    return sorted(marks, key=lambda mark: mark.start)


def _is_a_position(figure: Word, said: Sentence, strange: list[Word]) -> bool:
    """It follows the tool's own word for a thing, and counts nothing: "book room 2"."""
    thing = said.between(figure.start - 2, figure.start)
    named = any(w.is_content and w not in strange and not w.terms & CHANGING for w in thing)
    closing = all(w.means("FILLER") for w in said.between(figure.end, figure.end + 2))
    return named and closing and bool(re.fullmatch("[1-9]", figure.plain))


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
    if wish.nth is not None:
        return found[wish.nth] if any_will_do and len(found) >= wish.count else None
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
