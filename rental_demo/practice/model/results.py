"""Read tool results: pick a value for the next call, mend a refused call, or word an answer."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from rental_demo.base.text import fold, shorten
from rental_demo.base.wire import Json
from rental_demo.practice.model.candidates import Sentence, looks_like, options
from rental_demo.practice.model.mentions import mentions
from rental_demo.practice.model.profile import Slot
from rental_demo.practice.model.reading import Step
from rental_demo.practice.model.words import termset

LONGEST_ANSWER = 1500
ORDINALS = {
    "first|1st|cheapest|dau tien|re nhat": 0, "second|2nd|(xe|cai|chiec) thu (hai|2)": 1,
    "third|3rd|(xe|cai|chiec) thu (ba|3)": 2, "fourth|4th": 3, "fifth|5th": 4,
    "last one|the last|cuoi cung": -1,
}  # fmt: skip
OTHER = re.compile(r"\b(another|other one|different|not the|except|(xe|cai|chiec) khac)\b")
VALID = re.compile(
    r"(?i)(?:valid \w+|one of|choose from|allowed|hợp lệ)(?: are)?:? (?=[\['\"\w])(.*)"
)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _rows(data: Any, key: str) -> Iterator[Json]:
    if isinstance(data, dict) and key in data:
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _rows(item, key)


def pick(
    slot: Slot,
    step: Step,
    wishes: list[str],
    known: Collection[str] = (),
    older: Sequence[str] = (),
) -> Any:
    """The value for a parameter in an earlier result: the one the user chose, or else the first.

    `known` holds the tools' own terms, which do not single out a row. `older` wishes were made
    before this result, so a name in them still counts, but "the second" does not.
    """
    data = _parsed(step.text[:200_000])
    rows = [*_rows(data, slot.name)] or [*_rows(data, slot.name.rpartition("_")[2])]
    if not rows and data is None:
        codes = [m.value for m in mentions(step.text[:5000]) if m.kind == "code"]
        fitting = [code for code in codes if not slot.example or looks_like(code, slot.example)]
        rows = [{slot.name: code} for code in fitting]
    values = [row.get(slot.name, row.get(slot.name.rpartition("_")[2])) for row in rows]
    described = [termset(" ".join(v for v in row.values() if isinstance(v, str))) for row in rows]
    common = frozenset.intersection(*described) if described else frozenset()
    for wish in (
        [] if rows == [data] else reversed([*older, *wishes])
    ):  # one record leaves no choice
        if OTHER.search(fold(wish)):
            return None
        for pattern, index in ORDINALS.items():
            if re.search(rf"\b({pattern})\b", fold(wish)):
                there = wish in wishes and -len(values) <= index < len(values)
                return values[index] if there else None
        named = {term for term in termset(wish) - common if len(term) > 2 or "-" in wish}
        shared = [len(named & words) * any(map(str.isalpha, named & words)) for words in described]
        if any(shared):
            return values[shared.index(max(shared))]
        if _singled_out(wish) - {*known, *termset(f"{step.text[:5000]} {step.arguments}")}:
            return None  # "the Honda", and there is none
    return values[0] if values else None


def _singled_out(wish: str) -> set[str]:
    """The words that follow 'the', unless they are dates or other values."""
    said = Sentence(wish, None, "")
    values = {at for m in said.mentions if m.kind != "name" for at in range(m.start, m.end)}
    return {
        word.term
        for before, word in pairwise(said.words)
        if before.term in ("the", "chiec") and not word.filler and word.start not in values
    }


def mend(step: Step) -> Json | None:
    """New arguments, if the error lists valid values and the refused value clearly means one."""
    if not (listing := VALID.search(step.text[:5000])):
        return None
    items = re.sub(r"\([^)]*\)|[\[\]'\"]", "", listing[1]).split(". ")[0]
    valid = [item.strip(" .") for item in re.split(r",| or |;", items)]
    for name, value in step.arguments.items():
        if (
            isinstance(value, str)
            and value not in valid
            and (name in step.text or value in step.text)
        ):
            meant = {m.value for m in options(valid, listing[1], Sentence(value[:200], None, ""))}
            if len(meant) == 1:
                return step.arguments | {name: meant.pop()}
    return None


def report(step: Step) -> str:
    """Say what a tool returned, and nothing more."""
    if step.failed:
        reason = re.sub(r"</?tool_use_error>", "", step.text)
        return f"That did not go through. {shorten(reason, LONGEST_ANSWER)}"
    data = _parsed(step.text[:200_000])
    text = "\n".join(_lines(data)) if isinstance(data, dict | list) else step.text
    if step.images:
        text += "\nThe tool returned an image, which the practice model cannot see."
    return shorten(text.strip(), LONGEST_ANSWER) or "The tool returned nothing."


def _lines(data: Any) -> Iterator[str]:
    if isinstance(data, list):
        yield from (f"- {_line(item)}" for item in data)
        return
    for key, value in data.items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield from (f"{key}:", *_lines(value))
        else:
            yield f"{key}: {_line(value)}"


def _line(value: Any) -> str:
    if isinstance(value, dict) and all(isinstance(item, str) for item in value.values()):
        return ", ".join(value.values())
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)[1:-1] or "none"
    return str(value)
