"""Slips in a schema that the API takes without a word, but that cannot work as meant."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from jsonschema import Draft202012Validator

from rental_demo.base.language import tr
from rental_demo.base.schemas import follow, parts, refuses_type, types, walk
from rental_demo.base.text import squash
from rental_demo.base.wire import Json, to_json
from rental_demo.scoring.findings import Finding

BOUNDS = {
    "minimum": "maximum",
    "minLength": "maxLength",
    "minItems": "maxItems",
    "minProperties": "maxProperties",
}
# The keywords that say nothing about a value of any other type
FOR_TYPE = {
    "string": {"minLength", "maxLength", "pattern"},
    "number": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
    "array": {"items", "prefixItems", "minItems", "maxItems", "uniqueItems", "contains"},
    "object": {"properties", "required", "minProperties", "maxProperties", "patternProperties"},
}
KEYWORDS = {
    "$anchor", "$comment", "$defs", "$dynamicAnchor", "$id", "$schema", "contentEncoding",
    "contentMediaType", "contentSchema", "default", "definitions", "dependencies", "deprecated",
    "description", "else", "examples", "maxContains", "minContains", "readOnly", "then", "title",
    "writeOnly", *Draft202012Validator.VALIDATORS,
}  # fmt: skip
NOTES = {"example", "note", "additionalItems"}  # close to a keyword, and no slip
# What other libraries call them
OTHER_NAMES = {
    "choices": "enum", "options": "enum", "values": "enum", "regex": "pattern",
    "min": "minimum", "max": "maximum", "ge": "minimum", "le": "maximum", "desc": "description",
    "parameters": "properties", "params": "properties", "fields": "properties",
}  # fmt: skip
SPELLINGS = {squash(keyword): keyword for keyword in sorted(KEYWORDS)} | OTHER_NAMES
TOOL_FIELDS = ("strict", "input_examples", "cache_control", "defer_loading", "allowed_callers")
BRANCHING = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else")
JOINING = {"$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties"}

Slip = tuple[str, str, str, str]  # kind, keyword, detail, fix


def slips(tool: Json) -> Iterator[Finding]:
    schema = tool["input_schema"]
    # A branch may require what the schema around it declares.
    inherited: dict[int, set[str]] = {}
    anchors = {f"#{p['$anchor']}" if "$anchor" in p else p.get("$id") for p in parts(schema)}
    for path, part in walk(schema, "input_schema"):
        declared = inherited.get(id(part), set()) | set(part.get("properties", {}))
        if branches := _branches(part, *BRANCHING):
            inherited |= dict.fromkeys(map(id, branches), declared | _joined_names(part, schema))
        found = [*_keywords(part), *_types(part), *_values(part), *_required(part, declared)]
        reference = part.get("$ref")
        if reference and reference not in anchors and follow(reference, schema) is None:
            detail = tr("{reference} is not in this schema.", reference=reference)
            fix = tr("Put the definition in $defs, and refer to it as #/$defs/Name.")
            found.append(("dangling reference", "$ref", detail, fix))
        for kind, keyword, detail, fix in found:
            yield Finding(kind, tool["name"], detail, fix, f"{path}.{keyword}")


def ignored_fields(tool: Json, keys: Iterable[str]) -> Iterator[Finding]:
    """Those of an MCP tool or an OpenAI function that are outside the part that they belong to."""
    for key in keys:
        detail = tr("Here, {key} does nothing.", key=key)
        is_keyword = key in KEYWORDS and key != "description"
        fix = tr("Move it into the schema.") if is_keyword else tr("Move it into function.")
        yield Finding("misplaced keyword", tool["name"], detail, fix, key)


def _branches(part: Json, *keywords: str) -> list[Json]:
    found = [part.get(keyword) for keyword in keywords]
    listed = [one for each in found for one in (each if isinstance(each, list) else [each])]
    return [branch for branch in listed if isinstance(branch, dict)]


def _joined_names(part: Json, root: Json) -> set[str]:
    """The properties of all the schemas that `allOf` and `$ref` join to this one."""
    joined, waiting = {}, [part]
    while waiting:
        if id(each := waiting.pop()) not in joined:
            joined[id(each)] = each.get("properties", {})
            waiting += filter(None, [*_branches(each, "allOf"), follow(each.get("$ref", ""), root)])
    return set().union(*joined.values())


def _required(part: Json, declared: set[str]) -> Iterator[Slip]:
    if part.keys() & JOINING or isinstance(part.get("additionalProperties"), dict):
        return  # the name may be declared somewhere else
    if not declared and "type" not in part:
        return  # a bare condition, to be joined to other schemas
    for name in part.get("required", []):
        if name not in declared:
            detail = tr("{name} is required, but no property has that name.", name=name)
            fix = tr("Correct the name, or add the property.")
            yield "missing property", "required", detail, fix


def _keywords(part: Json) -> Iterator[Slip]:
    move_up = tr("Move it up, beside the tool's name.")
    for key, value in part.items():
        if key in KEYWORDS or key in NOTES or key.startswith("x-"):
            continue
        if key in TOOL_FIELDS:
            detail = tr("Inside the schema, {key} does nothing.", key=key)
            yield "misplaced keyword", key, detail, move_up
        elif isinstance(value, dict) and isinstance(value.get("type"), str) and key != "item":
            detail = tr("{key} looks like a parameter, but it is outside properties.", key=key)
            yield "misplaced keyword", key, detail, tr("Move it into properties.")
        elif key == "nullable" and value is True and refuses_type(part, None):
            detail = tr("JSON Schema has no nullable, so null is not valid here.")
            yield "misspelt keyword", key, detail, tr('List both types: ["string", "null"].')
        elif meant := _meant(key):
            detail = tr("Nothing checks {key}. Did you mean {meant}?", key=key, meant=meant)
            yield "misspelt keyword", key, detail, tr("Use the spelling of JSON Schema.")
    for key, value in part.get("properties", {}).items():
        if isinstance(value, bool) and (key in TOOL_FIELDS or key == "additionalProperties"):
            detail = tr("Here, {key} is the name of a parameter.", key=key)
            fix = move_up if key in TOOL_FIELDS else tr("Move it up, beside properties.")
            yield "misplaced keyword", f"properties.{key}", detail, fix


@lru_cache(maxsize=1024)
def _meant(key: str) -> str:
    """The keyword that differs by a letter or two, or by two letters changing places."""
    word = squash(key)
    swapped = [known for known in SPELLINGS if sorted(known) == sorted(word)]
    close = get_close_matches(word, SPELLINGS, n=1, cutoff=0.85) or swapped
    return SPELLINGS[close[0]] if close else ""


def _types(part: Json) -> Iterator[Slip]:
    kinds = {"number" if kind == "integer" else kind for kind in types(part)}
    for kind, keywords in FOR_TYPE.items() if kinds else ():
        for key in sorted(keywords & part.keys()) if kind not in kinds else ():
            detail = tr("{key} applies only to the type {kind}.", key=key, kind=kind)
            fix = tr("Change the type or the keyword. A rule for a list's members goes in items.")
            yield "misplaced keyword", key, detail, fix


def _values(part: Json) -> Iterator[Slip]:
    agree = tr("Make the type and the listed values agree.")
    stated = {key: [part[key]] for key in ("const", "default") if part.get(key) is not None}
    for key, values in (stated | {"enum": part.get("enum", [])}).items():
        if wrong := [value for value in values if refuses_type(part, value)]:
            shown = {"value": to_json(wrong[0]), "kind": ", ".join(types(part))}
            yield "impossible value", key, tr("{value} is not of type {kind}.", **shown), agree
    if part.get("enum") == []:
        yield "impossible value", "enum", tr("No value is allowed."), tr("List the valid values.")
    elif "enum" in part and "default" in stated and part["default"] not in part["enum"]:
        detail = tr("{value} is not in the enum.", value=to_json(part["default"]))
        yield "impossible value", "default", detail, tr("Choose a default from the enum.")
    for low, high in BOUNDS.items():
        if low in part and high in part and part[low] > part[high]:
            detail = tr("{low} is above {high}, so no value fits.", low=low, high=high)
            yield "impossible value", low, detail, tr("Swap or correct the two limits.")
