"""The spans that depend on a tool, and the value that a span would have in a parameter."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from rental_demo.base.text import fold, same_text, squash
from rental_demo.practice.model.dates import LASTING
from rental_demo.practice.model.profile import Option, Profile, Slot
from rental_demo.practice.model.quantities import SPELLINGS, tidy
from rental_demo.practice.model.spans import IN_REGION, KNOWN, Sentence, Span
from rental_demo.practice.model.words import Word, read, spaced, stem, stems, termset

SOFT = ("number", "unit", "place", "language", "position", "sum", "point")  # may be part of a name
INSIDE_NAMES = {"of", "the", "de", "la", "van", "von", "s"}
SIZES = stems("large small")
TAIL = re.compile(
    r"(?:: |\b(?:saying|that says|that|called|named|titled|to|about|for|rang|noi dung la) )(?=\S)"
)
# A word after "which" is what is asked, and one after "I" or "is" is a verb or a state.
NO_VALUE = re.compile(r"\b(?:how|what|which|who|i|we|you|it|(?:it|that) i?s|to be) $")
DATE_FORMAT = re.compile(r"(?i)\b(dd|mm|yyyy)([-/.])(dd|mm)\2(dd|yyyy)\b")
ON_OR_OFF = re.compile(r"(?i)\b(on|enabled?)\b.*\b(off|disabled?)\b|^(is )?(on|enabled)\b")
BOUNDS = re.compile(r"(?:from|between) (-?\d+)(?: to| and) (\d+)\b(?![.,]\d)")
FRACTION = re.compile(r"(?i)decimal|fraction|\b0(\.0)? (and|to) 1\b|\b0\.\d")


def free_text(said: Sentence, tool: Profile) -> Iterator[Span]:
    """Names, runs of words that the tool does not know, and whatever follows "saying"."""
    taken = {*said.within(*(span for span in said.spans if span.kind not in SOFT))}
    typed = [span for span in said.spans if span.kind in ("place", "language")]
    words = [word for word in said.words if word not in taken]
    unknown = {w for w in words if w.is_content and not w.terms & tool.vocabulary}

    titled = {w for w in words if _is_titled(said, w, w in unknown)}
    titled |= {w for w in words if w.plain in INSIDE_NAMES or w.plain.isdecimal()}
    for kind, members in (("name", titled), ("phrase", unknown)):
        for run in _runs(said, members):
            for part in _trimmings(run, kind):
                span = Span(kind, None, part[0].start, part[-1].end)
                new = [w for w in part if w in unknown and w.text.isalpha()]
                if kind == "phrase" and not _is_a_thing(part, said, tool):
                    continue
                if (new or len(part) > 1) and not any(_inside(span, other) for other in typed):
                    yield said.span(kind, said.typed(span), span.start, span.end)
    end = len(said.text.rstrip(" .?!"))
    stops = [s.start for s in said.spans if s.kind in ("date", "time")]
    stops += [match.start() for match in re.finditer(r"[.!?] ", said.text)]
    for match in list(TAIL.finditer(said.plain))[:3]:
        for stop in sorted({end, *(stop for stop in stops if stop > match.end())})[:3]:
            text = re.sub(
                r",? (at|on|by|for|vào|lúc|please|nhé)? ?$",
                "",
                said.text[match.end() : stop].rstrip() + " ",
            )
            says = any(w in unknown for w in said.words if match.end() <= w.start < stop)
            if (
                text
                and (says or match[0] == ": ")
                and not any(q.kind == "quote" and q.end > match.end() for q in said.spans)
            ):
                kind = "quote" if match[0] in (": ", "saying ", "that says ") else "tail"
                yield Span("tail", text, match.end(), match.end() + len(text), role=kind)


def _is_a_thing(run: list[Word], said: Sentence, tool: Profile) -> bool:
    """Words in lower case that could be the name of something. Those in capitals are names."""
    titled = [word.text.istitle() and bool(said.before(word)) for word in run]
    if all(titled) or (any(titled) and not said.vietnamese):
        return False
    if said.before(run[0]).endswith("how many "):
        return bool(tool.purpose & stems("count stock inventory"))
    return not NO_VALUE.search(said.before(run[0])) and not re.search(
        r"..(ed|[^i]ly)$|.... \w+ing$", " ".join(w.plain for w in run)
    )


def _inside(span: Span, other: Span) -> bool:
    return other.start <= span.start and span.end <= other.end


def _is_titled(said: Sentence, word: Word, unknown: bool) -> bool:
    opens = not said.before(word).strip("\"' ") or said.before(word).rstrip()[-1] in ".?!\n"
    capital = (
        not word.text.islower()
        and word.text.isalpha()
        and word.text != "I"
        and not said.text.isupper()
    )
    return capital and (unknown or not opens)


def _runs(said: Sentence, members: set[Word]) -> Iterator[list[Word]]:
    for inside, group in groupby(said.words, members.__contains__):
        run: list[Word] = []
        for word in group if inside else ():
            if run and not re.fullmatch(r"[ '’_.-]?| & ", said.text[run[-1].end : word.start]):
                yield run
                run = []
            run.append(word)
        if run:
            yield run


def _trimmings(run: list[Word], kind: str) -> Iterator[list[Word]]:
    """A run with and without its numbers, which may be values of their own."""
    pieces = [[*g] for number, g in groupby(run, lambda w: w.plain.isdecimal()) if not number]
    for piece in [*pieces, run] if pieces != [run] else pieces:
        if kind == "name":
            capitals = [at for at, w in enumerate(piece) if w.text != w.text.lower()]
            if not capitals:
                continue
            numbered = piece[capitals[-1] + 1 :][:1] and piece[capitals[-1] + 1].plain.isdecimal()
            piece = piece[capitals[0] : capitals[-1] + 1 + bool(numbered)]
        yield piece


@lru_cache(maxsize=1024)
def offered(options: tuple[Option, ...], said: Sentence) -> tuple[Span, ...]:
    """Where the question names an option: as written, in other words, or by its gloss."""
    found = []
    for option in options:
        for start, end in _mentions(str(option.value), said):
            span = said.span("option", option.value, start, end)
            units = [s for s in said.spans if s.kind == "unit" and s.overlaps(span)]
            if all(start <= unit.start + 1 for unit in units):  # "miles" are not "nautical miles"
                found.append(replace(span, role=units[0].role) if units else span)
        others = " ".join(g for other in options if other is not option for g in other.glosses)
        parts = re.findall(
            r"\b[a-z]{5,}\b", " ".join(g for g in option.glosses if 0 < g.count(" ") < 4)
        )
        for gloss in (*option.glosses, *(part for part in parts if part not in others)):
            for start, end in _mentions(gloss, said):
                # A gloss stands for a whole class of things, so "big" before it changes nothing.
                sizes = [w for w in said.words if w.terms & SIZES]
                start = next((w.start for w in sizes if w.end + 1 == start), start)
                end = next((w.end for w in sizes if w.start == end + 1), end)
                found.append(said.span("option", option.value, start, end))
    return tuple(found)


def _mentions(text: str, said: Sentence) -> Iterator[tuple[int, int]]:
    if not squash(text):
        return
    if len(text) < 3 or not re.fullmatch(r"[\w ]+", text):  # signs and capitals may be all it has
        exact = rf"(?<![\w'’.-]){re.escape(text)}(?![\w+#'’-])"
        found = re.finditer(exact, said.text, re.I if len(text) > 2 else 0)
        yield from (m.span() for m in found if m[0] not in ("a", "I", "in", "to", "it"))
    thing = KNOWN.get(fold(text)) or SPELLINGS.get(fold(spaced(text)))
    for span in said.spans:
        if (
            span.kind in ("unit", "language") and text.lower() in map(str.lower, span.value.names)
        ) or (thing and span.value is thing):
            yield span.start, span.end
    wanted = [*read(spaced(text))]
    if len(text) < 3 or re.search(r"[+#-]$|^-", text) or thing in KNOWN.values():
        return
    numbers = {s.start: str(s.value) for s in said.spans if s.kind == "number"}
    for first in range(len(said.words)):
        at = first
        for part in wanted:
            if at < len(said.words) and _same_word(said.words[at], part, numbers):
                at += 1
            elif at == first or not _same_word(said.words[at - 1], part, numbers):
                break
        else:
            while at < len(said.words) and said.words[at].terms == said.words[at - 1].terms:
                at += 1  # the rest of a spelling such as "phòng ngủ"
            yield said.words[first].start, said.words[at - 1].end


def _same_word(word: Word, part: Word, numbers: dict[int, str]) -> bool:
    if (word.plain == part.plain and same_text(word.text, part.text)) or numbers.get(
        word.start
    ) == part.text:
        return True
    shortened = len(word.plain) > 3 and len(part.plain) > 7 and part.plain.startswith(word.plain)
    return stem(part.plain) in word.terms or (shortened and word.is_content)


def switches(slot: Slot, said: Sentence, tool: Profile) -> Iterator[Span]:
    """True or false: "on" or "off", or the parameter's own name with or without a "no"."""
    if ON_OR_OFF.search(
        f"{spaced(slot.name)} {slot.description}",
    ):
        for word in said.words:
            if word.means("on", "off"):
                yield Span("switch", word.means("on"), word.start, word.end)
        return
    others = [termset(f"{spaced(s.name)} {s.label}") for s in tool.slots if s is not slot]
    own = termset(f"{spaced(slot.name)} {slot.label}").difference(tool.purpose, *others)
    for run in _runs(said, {w for w in said.words if w.terms & own and w.is_content}):
        denied = re.search(
            r"\b(no|not|without|khong)( an?| any| the| co| can)? $", said.before(run[0])
        )
        only = re.match(r" only\b", said.plain[run[-1].end :])
        start, end = run[0].start - len(denied[0] if denied else ""), run[-1].end
        yield Span("switch", not denied, start, end + len(only[0] if only else ""))


def implied(slot: Slot, said: Sentence) -> Iterator[Span]:
    """An option that goes without saying: "miles" are a length."""
    families = {span.value.family for span in said.spans if span.kind == "unit"} - {"degree"}
    for option in slot.options:
        if {str(option.value).lower().replace("mass", "weight")} == families:
            yield Span("option", option.value, 0, 0)


def value_of(span: Span, slot: Slot, said: Sentence) -> Any:
    """The span as this parameter wants it written, or None if it cannot be."""
    if span.kind in ("option", "switch", "list", "tail", "sum"):
        return span.value
    if span.kind == "article" and slot.schema["type"] != "integer":
        return None  # "an interest rate" is not a rate of 1
    if slot.kind == "number":
        return None if slot.many and said.typed(span).count(",") > 1 else _number(span, slot)
    if slot.kind == "point":
        return span.value and (span.value if span.kind == "point" else span.value[1:3])
    if slot.kind == "date" and span.kind == "date":
        ends_a_stay = LASTING.fullmatch(fold(said.typed(span))) and not slot.role
        return None if ends_a_stay or not span.value else _date(span, slot, said)
    if span.kind in ("unit", "language") and slot.kind == span.kind:
        names, examples = span.value.names, [str(o.value) for o in slot.options]
        short = any(len(e) < 3 for e in examples) or "ISO" in slot.description
        return names[1] if short and len(names) > 1 and not names[0].isupper() else names[0]
    if slot.kind == "place" and re.search(
        r"(?i)format.{0,30}\b[a-z]+, (state|country)", slot.description
    ):
        return said.typed(span).strip("'\"") if "," in said.typed(span) else None
    if span.kind == "code" and like_example(span.value, slot):
        return span.value.upper() if str(slot.options[0].value).isupper() else span.value
    if span.kind == "place" and span.value and "," not in said.typed(span):
        return next((n for n in span.value.names if n in slot.description), said.typed(span))
    city, comma, _ = said.typed(span).partition(",")
    if (
        comma
        and slot.name == "city"
        and not re.search(r"(?i)state|country|, [A-Z]", slot.description)
    ):
        return (
            city if span.kind == "place" and span.value else None
        )  # which one it is would be lost
    if span.kind == "number":
        return None if span.unit else said.typed(span)
    return span.value if isinstance(span.value, str) else said.typed(span)


def _number(span: Span, slot: Slot) -> float | None:
    value, have, want = span.value, span.unit, slot.unit
    if have and have.family == "percent":
        if FRACTION.search(slot.description) and slot.schema.get("type") != "integer":
            value /= 100
        elif want != have and (slot.schema.get("type") != "integer" or not slot.families):
            return None  # 5 or 0.05?
    elif have and want and have != want and have.family != "degree":
        if have.family != want.family or not (have.size and want.size):
            return None
        value = value * have.size / want.size
    value, bounds = tidy(value), BOUNDS.search(slot.description)
    if bounds and not float(bounds[1]) <= value <= float(bounds[2]):
        return None
    return None if slot.schema.get("type") == "integer" and value != int(value) else value


def _date(span: Span, slot: Slot, said: Sentence) -> str:
    wanted = DATE_FORMAT.search(slot.description)
    if not wanted or "format" in slot.schema:
        return str(span.value)
    if re.fullmatch(re.sub(r"(?i)[dmy]", r"\\d", wanted[0]), said.typed(span)):
        return said.typed(span)
    form = wanted[0].lower().replace("yyyy", "%Y").replace("mm", "%m").replace("dd", "%d")
    return str(span.value.strftime(form))


def shape(code: str) -> str:
    """'AB-12' and 'XY-3456' have the same shape."""
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"\d+", "0", code)))


def like_example(value: Any, slot: Slot) -> bool:
    """Is it a code of the same shape as an example? A prefix such as "AB-" must be the same."""
    for example in (str(option.value) for option in slot.options):
        text = str(value) if example.isalpha() else str(value).upper()
        prefix = re.match(r"[A-Z]+-|", example)
        if prefix and text.startswith(prefix[0]) and shape(text) == shape(example):
            return example.isupper() or len(text) <= len(example) <= 3
    return False


def with_region(span: Span, said: Sentence) -> Span:
    """'Porto' -> 'Porto, Portugal'."""
    region = IN_REGION.match(said.text, span.end) if span.kind == "name" else None
    return replace(span, kind="place", value=None, end=region.end()) if region else span
