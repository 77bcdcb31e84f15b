"""What the practice model makes of one tool definition: its topics and its parameters."""

import json
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rental_demo.base.schemas import follow
from rental_demo.base.text import fold
from rental_demo.base.wire import Json, short_name
from rental_demo.practice.model.words import terms, termset

NAME, FIRST_SENTENCE, ELSEWHERE = 3.0, 2.0, 1.0  # what a term weighs, by where it stands
VAGUE = termset("get search lookup list check show fetch return current latest info data tool new")
WRITING = termset("add book buy cancel change create order pay post save send set transfer write")
DENIAL = re.compile(r"(?i)\b(not|never|no|không|chưa)\b|n't")

# The kind of value that a string parameter takes, by the words in its name or description.
KINDS = {
    "url": termset("url uri endpoint link website"),
    "email": termset("email"),
    "phone": termset("phone"),
    "time": termset("time hour hh"),
    "date": termset("date day yyyy checkin checkout deadline due"),
    "unit": termset("unit currency"),
    "language": termset("language lang"),
    "place": termset(
        "city location place destination origin branch airport country timezone station stop"
    ),
    "path": termset("file path filename"),
    "code": termset("id code ma ticker symbol sku plate number isbn reference"),
    "expression": termset("expression formula equation"),
    "command": termset("command sql script"),
    "name": termset("name people customer author artist recipient contact user username team"),
    "text": termset("text message body content sentence string phrase"),
}
FORMATS = {"date": "date", "date-time": "date", "time": "time", "uri": "url", "email": "email"}
ROLES = {
    "from": {"from", "source", "origin", "start", "departure", "base", "tu", "di", "in", "begin"},
    "to": {"to", "target", "destination", "end", "return", "until", "den", "out", "arrival"},
}


@dataclass(frozen=True, eq=False)
class Slot:
    """One parameter."""

    name: str
    schema: Json
    required: bool
    many: bool  # an array: `schema` then describes one item

    @cached_property
    def description(self) -> str:
        return str(self.schema.get("description", ""))[:2000]

    @cached_property
    def type(self) -> str:
        kinds = self.schema.get("type", "string")
        return kinds if isinstance(kinds, str) else next((k for k in kinds if k != "null"), "null")

    @cached_property
    def label(self) -> str:
        """The start of the description, without its examples."""
        return re.split(r"[.,:;(]", self.description)[0].strip()

    @cached_property
    def example(self) -> str:
        found = re.search(
            r"(?:e\.g\.|example|such as|like|ví dụ):? [\"']?(\w[\w.-]*\w)", self.description
        )
        return found[1] if found else ""

    @cached_property
    def role(self) -> str:
        parts = set(re.findall(r"[a-z]+", fold(re.sub(r"(?=[A-Z][a-z])", "_", self.name))))
        return next((role for role, names in ROLES.items() if parts & names), "")

    @cached_property
    def kind(self) -> str:
        if "enum" in self.schema:
            return "option"
        if self.type in ("number", "integer"):
            sides = ("latitude", "longitude")
            name = self.name.lower().replace("lng", "lon")
            return next((side for side in sides if name in (side, side[:3])), "number")
        if self.type != "string":
            return self.type
        if self.schema.get("format") in FORMATS:
            return FORMATS[self.schema["format"]]
        if "YYYY" in self.description:
            return "date"
        if termset(self.name) & termset("query search keyword topic title subject type loai"):
            return "words"
        for clues in (termset(self.name), frozenset(terms(self.label)[:3]) - termset("name")):
            if kind := next((kind for kind, words in KINDS.items() if clues & words), None):
                return kind
        return "words"


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    description: str
    schema: Json
    slots: list[Slot]
    weights: dict[str, float]

    @cached_property
    def name_terms(self) -> frozenset[str]:
        return termset(short_name(self.name)) - VAGUE

    @cached_property
    def verb(self) -> str:
        """The action, if the tool changes something."""
        opening = [*terms(self.description)[:1], *terms(short_name(self.name))[:1]]
        return next((term for term in opening[:1] if term in WRITING), "") or next(
            (term for term in opening[1:] if term in WRITING and opening[0] not in VAGUE), ""
        )


def slots_of(schema: Json, root: Json) -> list[Slot]:
    slots = []
    for name, field in schema.get("properties", {}).items():
        field = _plain(field, root)
        many = field.get("type") == "array"
        if many:
            field = {"description": field.get("description", "")} | _plain(field.get("items"), root)
        slots.append(Slot(name, field, name in schema.get("required", []), many))
    return slots


def _plain(field: object, root: Json) -> Json:
    """Look through a `$ref`, a `const` or an 'X or null'."""
    if not isinstance(field, dict):
        return {}
    choices = [*field.get("anyOf", []), *field.get("oneOf", []), *field.get("allOf", [])]
    inner = next((c for c in choices if isinstance(c, dict) and c.get("type") != "null"), {})
    merged: Json = inner | field
    if "$ref" in merged:
        target = follow(merged["$ref"], root)
        defined = [d for key in ("$defs", "definitions") for d in root.get(key, {}).values()]
        merged = (target or {}) | merged if target in defined else merged
    return merged | {"enum": [merged["const"]]} if "const" in merged else merged


@lru_cache(maxsize=4096)
def profile(tool_json: str) -> Profile:
    tool = json.loads(tool_json)
    description, schema = tool.get("description", "")[:2000], tool["input_schema"]
    slots = slots_of(schema, schema)
    # What a tool says that it does not do must not attract questions, nor must other tools' names.
    prose = re.sub(r"\w+_\w+", "", description[:600])
    sentences = [s for s in re.split(r"[.;!?]\s+", prose) if not DENIAL.search(s)] or [""]
    places = [(ELSEWHERE, f"{slot.name} {slot.label}") for slot in slots]
    places += [(ELSEWHERE, text) for text in sentences[1:]]
    places += [(FIRST_SENTENCE, sentences[0]), (NAME, short_name(tool["name"]))]
    weights = {
        term: weight * (0.3 if term in VAGUE else 1)
        for weight, text in places
        for term in terms(text)
        if not term.isdecimal()
    }
    return Profile(tool["name"], description, schema, slots, weights)
