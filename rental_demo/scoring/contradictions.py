"""Where a description says one thing and the schema or the tool list another."""

import inspect
import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from rental_demo.base.language import tr, translatable
from rental_demo.base.schemas import parts
from rental_demo.base.wire import Json, short_name, to_json
from rental_demo.scoring.findings import Finding

AGREE = translatable("Make the description and the schema agree.")

ARGS = re.compile(r"(?m)^(?:Args|Arguments|Parameters):[ \t]*\n((?:[ \t]+\S.*\n?)+)")
ENTRY = re.compile(r"(?am)^([a-z]\w*)(?: \([^()\n]*\))?:(?!//)(.*(?:\n[ \t].*)*)")
INJECTED = {"ctx", "context", "self"}  # a docstring may explain what the framework passes in
# A decorator without functools.wraps, or a method with no object, puts these in a schema.
PYTHON_NAMES = {"kwargs", "self", "cls", "ctx"}

OPTIONAL = re.compile(
    r"^optional\b|\(optional\)\.?$|\. defaults to\b|\(default: [^()]*\)\.?$"
    r"|(^|\. )if (omitted|not (provided|specified|given|set)), (?!use|ask)"
)
NEEDED_ANYWAY = re.compile(r"\b(empty|fails|error|required)\b")
# In a long description, or that of an object or list, "optional" is mostly about one part.
BRIEF = 200  # characters
SIMPLE_TYPES = ("string", "number", "integer", "boolean")  # with "null", it is optional after all

# Only a bare value, since "default 5 GB" may well be 5000000000.
DEFAULT = r"(?:\(default|\bdefaults?(?: is| to|:| ?=)) ?({value})(?:\)|\.?$|\. )"
STATED_TRUTH = re.compile(DEFAULT.format(value="true|false"))
STATED_NUMBER = re.compile(DEFAULT.format(value=r"\d+(?:\.\d\d?)?"))  # 1.000 may be 1000

FIELD_NAME = r"[a-z]+_(?:ids?|name|code|key|token|url|number)\b"  # such as a result's order_id
TOOL_NAME = rf"""[`'"]?(?!{FIELD_NAME})([a-z]+(?:_[a-z]+)+)(?![\w*=/-]|\.\w)[`'"]?"""
POINTER = re.compile(rf"\b(?:[Uu]se|[Cc]all) {TOOL_NAME}|\bthe {TOOL_NAME} tool")


def contradictions(tool: Json) -> Iterator[Finding]:
    name, schema, description = tool["name"], tool["input_schema"], tool.get("description", "")
    fields = {k: f for k, f in schema.get("properties", {}).items() if isinstance(f, dict)}
    required, documented = set(schema.get("required", [])), _documented(description)
    for key, field in fields.items():
        path = f"input_schema.properties.{key}"
        said = " ".join((field.get("description") or documented.get(key, "")).lower().split())
        if stated := _other_default(field.get("default"), said):
            shown = {"stated": stated, "default": to_json(field["default"])}
            detail = tr("The default is {default}, but the description says {stated}.", **shown)
            yield Finding("contradiction", name, detail, tr(AGREE), path)
        if key in required and _sounds_optional(field, said):
            detail = tr("{name} is required, but is described as optional.", name=key)
            yield Finding("contradiction", name, detail, tr(AGREE), path)
        is_bare = key in required and not said and "enum" not in field
        if is_bare and key in PYTHON_NAMES and key not in description:
            detail = tr("Each call must send {name}, which looks like a Python detail.", name=key)
            fix = tr("Name each real parameter. A decorator needs functools.wraps to keep them.")
            yield Finding("stray parameter", name, detail, fix, path)
    if documented and (absent := sorted(documented.keys() - _keys(tool) - INJECTED)):
        detail = tr("It explains {names}, which the schema does not have.", names=", ".join(absent))
        yield Finding("contradiction", name, detail, tr(AGREE), "description")


def _documented(description: str) -> dict[str, str]:
    """The entries under a docstring's "Args:"."""
    section = ARGS.search(inspect.cleandoc(description))
    return dict(ENTRY.findall(textwrap.dedent(section[1]))) if section else {}


def _keys(tool: Json) -> set[str]:
    return {key for part in parts(tool["input_schema"]) for key in part.get("properties", {})}


def _sounds_optional(field: Json, said: str) -> bool:
    is_simple = field.get("type") in SIMPLE_TYPES and len(said) <= BRIEF
    return is_simple and bool(OPTIONAL.search(said)) and not NEEDED_ANYWAY.search(said)


def _other_default(default: object, said: str) -> str:
    """The default that a description gives, if none that it gives is the schema's."""
    if isinstance(default, bool):
        stated = STATED_TRUTH.findall(said)
        agrees = to_json(default) in stated
    elif isinstance(default, int | float) and default > 0:  # 0 and -1 often mean "not given"
        stated = STATED_NUMBER.findall(said)
        agrees = default in map(float, stated)
    else:
        return ""
    return "" if agrees else " / ".join(stated)


def lost_pointers(tools: list[Json], all_names: list[str]) -> Iterator[Finding]:
    """A description says to use a tool that is named like the others, but is not among them."""
    names = set(map(short_name, all_names))
    first_words = Counter(name.partition("_")[0] for name in names)
    known = names.union(*map(_keys, tools))
    for tool in tools:
        named = set(map("".join, POINTER.findall(tool.get("description", "")))) - known
        lost = {name for name in named if first_words[name.partition("_")[0]] > 1}
        if lost:  # it may be a value of an `action` parameter
            lost -= set(re.findall(r"\w+", to_json(tool["input_schema"])))
        for name in sorted(lost):
            detail = tr("It points to {other}, which is not in this list.", other=name)
            fix = tr("Correct the name, or offer that tool too.")
            yield Finding("dangling reference", tool["name"], detail, fix, "description")
