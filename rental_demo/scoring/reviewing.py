"""Check tool definitions: first what the API would refuse, then what would confuse a model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rental_demo.api_rules.shape import is_custom
from rental_demo.api_rules.tools import tool_problems
from rental_demo.base.schemas import parts
from rental_demo.base.text import count, fold, shorten
from rental_demo.base.wire import Json, short_name
from rental_demo.display.html import View, Viewable, box, folded, small, stack, words
from rental_demo.scoring.definitions import definitions

ADVICE = {
    "thin description": "Write three or more sentences: what it does, when to use it, its limits.",
    "undescribed parameter": "Give each parameter a description, with an example of its form.",
    "loose schema": "Use enum for a fixed choice, format for a date, required for what must be "
    "given, and additionalProperties: false.",
    "near twins": "Merge them, or say in each description when to use the other.",
    "no service prefix": "Start each name with the thing it works on, as in car_search.",
}
# Words in the API's message, and the fix. The first match counts.
FIXES = {
    "name: String should match": "Use 1 to 128 of a-z, A-Z, 0-9, _ and - in the name.",
    "Property keys": "Use 1 to 64 of a-z, A-Z, 0-9, _ . and - in each parameter's name.",
    "unique": "Rename or remove one of the tools that share a name.",
    "additionalProperties": "Add additionalProperties: false to every object, nested ones too.",
    "input_examples": "Make each example fit the schema.",
    "top level": "Move the choice inside a property.",
    "Extra inputs": "Remove this field, or check its spelling.",
    "input_schema: Field required": 'Add an input_schema with "type": "object".',
    "input_schema.type": 'Give the schema "type": "object".',
    "Field required": "Add this field.",
    "not supported": "Take it out of the schema and check it in your handler, or turn strict off.",
    "oo many": "Mark fewer tools strict, or make more of their parameters plain and required.",
    "Circular": "Unroll the recursion to a fixed depth, or turn strict off.",
    "deferred": "Leave at least one tool loaded, such as the search tool.",
    "": "Correct the part that the message names.",
}


def termset(text: str) -> frozenset[str]:
    found = re.findall(r"[a-z0-9]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    return frozenset(word.removesuffix("s") for word in found) - {"a", "an", "the", "of"}


CHOICE_WORDS = termset("type kind category status mode action size loai")
VERBS = termset("get list find search show add create xem lay ds tim tra tinh dat")
SMALL_SET = 3  # so few tools are hard to confuse, with or without prefixes


class Finding(NamedTuple):
    kind: str  # "refused", or a key of ADVICE
    tool: str
    detail: str
    fix: str


@dataclass(repr=False)
class Review(Viewable):
    tools: int
    findings: list[Finding]

    @property
    def refused(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "refused"]

    def view(self) -> View:
        rows = [small(f"{count(self.tools, 'tool')} · {count(len(self.findings), 'finding')}")]
        groups = defaultdict(list)
        for finding in self.findings:
            groups[finding.kind, finding.fix].append(f"{finding.tool}: {finding.detail}")
        for (kind, fix), lines in groups.items():
            first, rest = (words("\n".join(part), mono=True) for part in (lines[:3], lines[3:]))
            more = f"… and {len(lines) - 3} more"
            hidden = [View(more, folded(more, rest).html)] if rest.text else []
            body = stack([first, *hidden, words(f"Fix: {fix}")])
            rows.append(box(kind.capitalize(), body, "bad" if kind == "refused" else "wait"))
        if not groups:
            rows.append(box("No findings", words("These definitions break no known rule."), "good"))
        return stack(rows)


def review(tools: Iterable[Any]) -> Review:
    """Check Messages API definitions, `Tool`s or `@tool` objects. Nothing is sent or run."""
    listed, findings, broken = definitions(tools), [], set()
    for index, problem in tool_problems(listed):
        name = "all tools" if index is None else str(listed[index].get("name", f"tool {index}"))
        fix = next(fix for clue, fix in FIXES.items() if clue in problem)
        findings.append(Finding("refused", shorten(name, 60), shorten(problem, 300), fix))
        broken.add(index)
    sound = [
        tool
        for index, tool in enumerate(listed)
        if index not in broken and is_custom(tool) and "input_schema" in tool
    ]
    advice = [(kind, tool["name"], detail) for tool in sound for kind, detail in _advice(tool)]
    advice += [*_twins(sound), *_prefixes(sound)]
    return Review(len(listed), findings + [Finding(*found, ADVICE[found[0]]) for found in advice])


def _advice(tool: Json) -> Iterator[tuple[str, str]]:
    description, schema = tool.get("description", ""), tool["input_schema"]
    sentences = len(re.findall(r"\w[^.!?\n]*(?:[.!?](?=\S)[^.!?\n]*)*", description))
    if sentences < 3 or len(description.split()) < 15:
        size = f"{count(sentences, 'sentence')}, {count(len(description.split()), 'word')}"
        yield "thin description", size

    fields = {
        name: field
        for part in parts(schema)
        for name, field in part.get("properties", {}).items()
        if isinstance(field, dict)
    }
    if bare := [n for n, f in fields.items() if not f.get("description") and "$ref" not in f]:
        yield "undescribed parameter", ", ".join(bare)
    loose = []
    for name, field in fields.items():
        if not field.keys() & {"type", "enum", "const", "$ref", "anyOf", "oneOf", "allOf"}:
            loose.append(f"{name} has no type")
        elif field.get("type") == "string" and not field.keys() & {"enum", "format", "pattern"}:
            if termset(name) & CHOICE_WORDS:
                loose.append(f"{name} has no enum")
            elif termset(name) & termset("date day"):
                loose.append(f"{name} has no format")
    if fields and "required" not in schema:
        loose.append("nothing is required")
    if fields and schema.get("additionalProperties") is not False:
        loose.append("extra fields are allowed")
    if loose:
        yield "loose schema", "; ".join(loose)


def _twins(tools: list[Json]) -> Iterator[tuple[str, str, str]]:
    """Tools whose names and first sentences are made mostly of the same words."""
    earlier: defaultdict[str, list[tuple[str, frozenset[str]]]] = defaultdict(list)
    for tool in tools:
        first_sentence = re.split(r"\.\s", tool.get("description", "")[:500])[0]
        about = termset(f"{short_name(tool['name'])} {first_sentence}")
        # A twin shares most words, so it shares one of the rarest. That avoids trying every pair.
        rarest = sorted(about, key=lambda term: (len(earlier[term]), term))[: len(about) // 2 + 1]
        for name, other in (known for term in rarest for known in earlier[term][:50]):
            if len(about & other) / len(about | other) >= 0.5 and name not in tool.get(
                "description", ""
            ):
                yield "near twins", tool["name"], f"much like {name}"
                break
        for term in about:
            earlier[term].append((tool["name"], about))


def _prefixes(tools: list[Json]) -> Iterator[tuple[str, str, str]]:
    starts = {t["name"]: re.split(r"[_-]|(?<=[a-z])(?=[A-Z])", t["name"]) for t in tools}
    shared = Counter(pieces[0] for pieces in starts.values())
    for name, (first, *rest) in starts.items() if len(tools) > SMALL_SET else ():
        if termset(first) & VERBS or not (rest or shared[first] > 1):
            yield "no service prefix", name, f"starts with {first!r}"
