"""What the practice model makes of a tool's definition: its words, its verb and its parameters."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rental_demo.base.schemas import follow
from rental_demo.base.text import fold
from rental_demo.base.wire import Json, short_name
from rental_demo.practice.model.dictionary import MEASURES, entries
from rental_demo.practice.model.quantities import Unit, find_units
from rental_demo.practice.model.words import Terms, spaced, stems, termset, topics

LONGEST_DESCRIPTION = 2000  # characters that are read
DEEPEST = 3  # objects within objects

LOOKING = stems(
    "get search list check show fetch retrieve return read query give provide calculate count "
    "convert translate estimate predict analyze analyse compare define describe chart determine "
    "identify recommend suggest tell price generate perform sort divide multiply subtract pick "
    "average plan draw choose find look view work derive extract classify evaluate locate solve "
    "roll flip track validate verify summarize simulate measure"
)
REPORTS = stems("status info history detail lookup")
# "A latte, please" is an order with no verb. Other changes must be asked for by name.
GETTING = stems("print reserve order buy add create save play set start switch feed remind rent")
CHANGING = GETTING | stems(
    "cancel change close open pay post send transfer write refund archive lock approve submit"
)

# The kind of value that a string takes, by the words in its name or else in its description.
KINDS = {
    "url": stems("url uri endpoint link website"),
    "email": stems("email"),
    "phone": stems("phone"),
    "date": stems("date yyyy checkin checkout deadline due birthday"),
    "time": stems("time hh"),
    "unit": stems("unit currency"),
    "language": stems("language lang"),
    "place": stems(
        "city location destination origin branch country region state station airport stop address "
        "store"
    ),
    "path": stems("file path filename"),
    "code": stems("code ticker symbol sku plate number isbn reference"),
    "expression": stems("expression formula equation"),
    "text": stems("text message body content sentence string phrase query note task description"),
    "name": stems("name title people customer author artist recipient user username team company"),
}
FORMATS = {"date": "date", "date-time": "moment", "time": "time", "uri": "url", "email": "email"}
ROLES = {
    "from": {"from", "source", "origin", "start", "departure", "tu", "di", "in", "checkin", "base"}
    | {"old", "src"},
    "to": {"to", "target", "destination", "end", "return", "den", "out", "checkout", "recipient"}
    | {"new", "dest", "dst"},
    "by": {"by", "author", "artist", "director"},
}
DENIAL = re.compile(r"(?i)\b(not|never|no|nothing|cannot|không|chưa)\b|n't")
EXAMPLES = re.compile(
    r"(?i)(?:e\.g\.?|\bexamples?|such as|\blike\b|ví dụ|\bvd\b|one of|options (?:are|include)"
    r"|values are|can be|\beither)[,: ]+(.*?)(?:\.(?:\s|$)|$)"
)


@dataclass(frozen=True, eq=False)
class Option:
    """A value that a definition offers, and the ways in which it describes that value."""

    value: Any
    glosses: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Slot:
    """One parameter. Those inside an object are named by their path, such as 'size.width'."""

    path: tuple[str, ...]
    schema: Json
    description: str
    required: bool
    many: bool = False
    found: bool = False  # another tool can supply it
    longitude: tuple[str, ...] = ()  # where this is a latitude: the other half of the point

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @cached_property
    def label(self) -> str:
        """The description, up to its examples and remarks."""
        return re.split(r"(?i)[.:;(]\B|\(|, |e\.g|such as|ví dụ", self.description)[0].strip()

    @cached_property
    def named(self) -> list[Terms]:
        return topics(spaced(self.path[-1])) or [frozenset({self.path[-1].lower()})]

    @cached_property
    def described(self) -> Terms:
        """The terms of its description. Values are left out: they count only when they are used."""
        values = " ".join(f"{o.value} {' '.join(o.glosses)}" for o in self.options)
        return termset(self.description) - termset(spaced(values))

    @cached_property
    def kind(self) -> str:
        if self.longitude or "enum" in self.schema:
            return "point" if self.longitude else "choice"
        if (written := self.schema.get("type", "string")) != "string":
            return "number" if written == "integer" else str(written)
        if known := FORMATS.get(str(self.schema.get("format"))):
            return known
        for terms in (*reversed(self.named), *topics(self.label)[:3]):
            for kind in (kind for kind in KINDS if KINDS[kind] & terms):
                whole = termset(spaced(self.name))
                return "place" if kind in ("name", "code") and whole & KINDS["place"] else kind
        return "words"

    @cached_property
    def role(self) -> str:
        words = set(fold(spaced(self.path[-1])).split())
        found = [role for role in ROLES if words & ROLES[role]]
        if self.kind in ("number", "boolean", "choice") and words & {"in", "base", "return"}:
            return ""
        if not found and self.kind in ("date", "time", "place"):
            told = termset(self.label)
            found = [role for role, term in (("from", "start"), ("to", "end")) if term in told]
        return found[-1] if found else ""

    @cached_property
    def unit(self) -> Unit | None:
        """The unit that a number is to be given in, if just one is named."""
        text = fold(re.sub(r"(?i)\b(per|each|a|the) (day|year|month|week|hour)\b", "", self.label))
        for source in (f"in {fold(spaced(self.name))}", text, fold(self.description)):
            units = {unit for *_, unit in find_units(source) if unit.family != "language"}
            units = {unit for unit in units if unit.family != "degree"} or units
            if units:
                return units.pop() if len(units) == 1 else None
        return None

    @cached_property
    def families(self) -> set[str]:
        terms = termset(f"{spaced(self.name)} {self.label}")
        return {family for family, words in entries(MEASURES) if stems(" ".join(words)) & terms}

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """An enum's values, or else those that the description gives as examples."""
        values = self.schema.get("enum", [])
        if not values and self.schema.get("type", "string") == "string":
            listed = " , ".join(EXAMPLES.findall(self.description))
            quoted = re.findall(r"(?<!\w)['\"]([^'\"]{1,40})['\"]", self.description)
            values = [v for v in quoted or listed_values(listed) if v not in ("all", "any", "none")]
        return options_in(values, self.description)


def listed_values(text: str) -> list[str]:
    """'a (first), b or c' -> ['a', 'b', 'c']."""
    bare = re.sub(r"\([^()]*\)|[\[\]'\"()]|\betc\b", "", text)
    return [item for part in re.split(r",|;| or | hoặc ", bare) if (item := part.strip(" ."))]


def options_in(values: list[Any], text: str) -> tuple[Option, ...]:
    """Each value with its gloss, as in "S (small)", "1 = ascending" or "'asc' for ascending"."""
    options = []
    for value in values:
        written = rf"(?<![\w-]){re.escape(str(value))}['\"]?"
        gloss = re.search(
            rf"{written}(?: \(([^()]*)\)|(?: ?=|:| for| means| is| an?)(?: an?)? ([^,.;]*))", text
        )
        glosses = (gloss[1] or gloss[2] or "").split(", ") if gloss else []
        options.append(Option(value, tuple(glosses)))
    return tuple(options)


@dataclass(frozen=True, eq=False)
class Profile:
    """One tool."""

    name: str
    description: str
    schema: Json
    slots: tuple[Slot, ...]

    @cached_property
    def named(self) -> list[Terms]:
        return topics(spaced(short_name(self.name)))

    @cached_property
    def summary(self) -> str:
        return re.split(r"\.\s|\n", self.description)[0]

    @cached_property
    def purpose(self) -> Terms:
        """The terms of its name and its first sentence."""
        initials = "".join(word[0] for word in fold(self.summary).split() if len(word) > 2)
        short = {initials[at : at + 3] for at in range(len(initials) - 2)}  # "BMI"
        return termset(self.summary) | termset(spaced(short_name(self.name))) | short

    @cached_property
    def claims(self) -> str:
        """Its description, apart from what that says it does not do."""
        clauses = re.split(r"[.;]\s|, (?:and|but) ", self.description)
        return ". ".join(clause for clause in clauses if not DENIAL.search(clause))

    @cached_property
    def explained(self) -> Terms:
        return self.purpose | termset(self.claims)

    @cached_property
    def vocabulary(self) -> Terms:
        named = (terms for slot in self.slots for terms in slot.named)
        return self.explained.union(*named, *(slot.described for slot in self.slots))

    @cached_property
    def verbs(self) -> Terms:
        """The verbs by which it changes something. None, if it only looks or calculates."""
        first, leading = (
            (found or [frozenset()])[0] for found in (topics(self.summary), self.named)
        )
        written = stems(fold(spaced(short_name(self.name))))
        sums = len(self.slots) > 1 and all(slot.kind == "number" for slot in self.slots)
        undoes = leading & written & CHANGING - GETTING
        if (written & REPORTS and not first & CHANGING) or (sums and "add" in first | leading):
            return frozenset()
        if (first | leading) & LOOKING and not undoes and not first & written & CHANGING:
            return frozenset()
        if (first | leading) & CHANGING:
            verb_first = not any(t & first & CHANGING for t in self.named[1:]) and (
                leading & CHANGING or not any(t & CHANGING for t in self.named)
            )
            return (first if first & CHANGING else frozenset()) | (
                leading if verb_first else frozenset()
            )
        acts = re.match(r"\w+ (an?|the|one|some|all|my)\b", self.summary)
        return first if acts and any(first & terms for terms in self.named) else frozenset()


def profile(definition: str) -> Profile:
    tool = json.loads(definition)
    schema, description = tool["input_schema"], str(tool.get("description") or "")
    slots = [*_slots(schema, schema, (), True)]
    for at, slot in enumerate(slots):
        if re.search(r"(?i)(?:^|_)lat(?:itude)?\d?(?:$|_)", slot.path[-1]):
            other = re.sub(r"(?i)lat(itude)?", "(longitude|long?|lng)", re.escape(slot.name))
            twins = [s for s in slots if re.fullmatch(other, s.name, re.I)]
            slots[at] = replace(slot, longitude=twins[0].path) if twins else slot
    halves = {slot.longitude for slot in slots}
    kept = tuple(slot for slot in slots if slot.path not in halves)
    return Profile(tool["name"], description[:LONGEST_DESCRIPTION], schema, kept)


def _slots(schema: Json, root: Json, path: tuple[str, ...], needed: bool) -> Iterator[Slot]:
    for name, field in schema.get("properties", {}).items():
        field = _plain(field, root)
        required = needed and name in schema.get("required", [])
        text = str(field.get("description", ""))[:LONGEST_DESCRIPTION]
        if field.get("properties") and len(path) < DEEPEST:
            yield from _slots(field, root, (*path, name), required)
        elif field.get("type") == "array":
            yield Slot((*path, name), _plain(field.get("items"), root), text, required, many=True)
        else:
            yield Slot((*path, name), field, text, required)


def _plain(given: Any, root: Json) -> Json:
    """A field with its `$ref` followed, and with only the first of its types that is not null."""
    field: Json = given if isinstance(given, dict) else {}
    for _ in range(2):
        either = field.get("anyOf") or field.get("oneOf") or field.get("allOf") or []
        first = next((e for e in either if isinstance(e, dict) and e.get("type") != "null"), {})
        field = first | (follow(str(field.get("$ref", "")), root) or {}) | field
    if isinstance(types := field.get("type"), list):
        field = field | {"type": next((kind for kind in types if kind != "null"), "null")}
    return field | {"enum": [field["const"]]} if "const" in field else field
