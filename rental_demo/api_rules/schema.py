"""The API's rules for a JSON Schema: those for every schema, and those for a strict one."""

import re
from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

from rental_demo.api_rules.shape import Problem
from rental_demo.base.schemas import follow, parts, walk
from rental_demo.base.wire import Json

MAX_DEPTH = 64  # the practice API's own limit
DRAFT = "https://json-schema.org/draft/2020-12/schema"
INVALID = "JSON schema is invalid. It must match JSON Schema draft 2020-12"

# The API's docs list minLength and maxLength as well, but live requests with them have passed.
NOT_STRICT = (
    "contains", "dependentRequired", "dependentSchemas", "else", "exclusiveMaximum",
    "exclusiveMinimum", "if", "maxContains", "maxItems", "maxProperties", "maximum", "minContains",
    "minProperties", "minimum", "multipleOf", "not", "oneOf", "patternProperties", "prefixItems",
    "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties", "uniqueItems",
)  # fmt: skip
STRICT_FORMATS = (
    "date", "time", "date-time", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid",
)  # fmt: skip


@cache
def _schema_of_schemas() -> Draft202012Validator:
    """The standard's own, with its references followed once and for all, which is much faster."""
    whole: Json = {"type": ["object", "boolean"], "properties": {}}

    def inline(value: Any, resolver: Any) -> Any:
        if isinstance(value, list):
            return [inline(item, resolver) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("$dynamicRef") == "#meta":
            return whole
        if isinstance(value.get("$ref"), str):
            found = resolver.lookup(value["$ref"])
            return inline(found.contents, found.resolver)
        return {key: inline(item, resolver) for key, item in value.items()}

    root = REGISTRY.resolver().lookup(DRAFT)
    for file in (root, *(root.resolver.lookup(part["$ref"]) for part in root.contents["allOf"])):
        whole["properties"] |= inline(file.contents["properties"], file.resolver)
    return Draft202012Validator(whole)


def invalid(schema: Json, at: str) -> Iterator[Problem]:
    """Why something is no JSON Schema at all. The other rules need a valid one."""
    if _depth(schema) > MAX_DEPTH:
        yield Problem("deep", at, f"The practice API takes schemas up to {MAX_DEPTH} levels deep.")
        return
    errors = [best_match([error]) for error in _schema_of_schemas().iter_errors(schema)]
    found = {".".join([at, *map(str, error.absolute_path)]): error.message for error in errors}
    for path, message in found.items():
        yield Problem("invalid", path, f"{INVALID}: {message}")
    for path, part in () if found else walk(schema, at):
        for pattern in (part.get("pattern", ""), *part.get("patternProperties", {})):
            try:  # Python spells Unicode classes and named groups differently from JSON Schema
                re.compile(re.sub(r"\\[pPu]\{[\w=]+\}", "x", pattern).replace("(?<", "(?:<"))
            except (re.error, OverflowError, RecursionError) as error:
                yield Problem("invalid", f"{path}.pattern", f"{INVALID}: {error}")


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [v for v in level if isinstance(v, dict | list)]:
        depth += 1
        level = [item for v in level for item in (v.values() if isinstance(v, dict) else v)]
    return depth


def strict_problems(schema: Json, at: str) -> Iterator[Problem]:
    inside = {id(part) for part in parts(schema)}
    refers_to: dict[str, list[str]] = {}
    for path, part in walk(schema, at):
        kind = part.get("type", "object" if "properties" in part else "any")
        if "object" in kind and part.get("additionalProperties") is not False:
            closed = "'additionalProperties' must be explicitly set to false"
            yield Problem("open object", path, f"For '{kind}' type, {closed}")
        for feature in _unsupported(part):
            yield Problem("not strict", path, f"For '{kind}' type, {feature} not supported")
        if (reference := part.get("$ref")) is not None and reference not in refers_to:
            target = follow(reference, schema)
            if target is None or id(target) not in inside:
                message = f"Invalid schema: '{reference}' is not a definition inside this schema"
                yield Problem("reference", f"{path}.$ref", message)
            else:
                refers_to[reference] = [p["$ref"] for p in parts(target) if "$ref" in p]
    try:
        TopologicalSorter(refers_to).prepare()
    except CycleError as error:
        circle = " -> ".join(reference.split("/")[-1] for reference in error.args[1])
        message = f"Invalid schema: Circular reference detected in schema definitions: {circle}."
        yield Problem("circular", at, message)


def _unsupported(part: Json) -> Iterator[str]:
    refused = [key for key in NOT_STRICT if key in part]
    if any(isinstance(field, bool) for field in part.get("properties", {}).values()):
        refused.append("properties")
    if len(refused) == 1:
        yield f"property '{refused[0]}' is"
    elif refused:
        yield f"properties {', '.join(refused)} are"
    if part.get("minItems", 0) > 1:
        yield "'minItems' values other than 0 or 1 are"
    if part.get("format", "date") not in STRICT_FORMATS:
        yield f"format '{part['format']}' is"
    if re.search(r"\(\?<?[=!]|\\[1-9bB]", part.get("pattern", "").replace("\\\\", "")):
        yield "lookarounds, backreferences and word boundaries are"
    if any(isinstance(value, dict | list) for value in [*part.get("enum", []), part.get("const")]):
        yield "enum and const values that are objects or arrays are"
    if "anyOf" in part and part.keys() & {"type", "properties"}:
        yield "'anyOf' beside 'type' or 'properties' is"
    joined = [member for member in part.get("allOf", []) if isinstance(member, dict)]
    if len(joined) > 1 and any(member.keys() & {"$ref", "anyOf", "allOf"} for member in joined):
        yield "'$ref', 'anyOf' and 'allOf' inside an 'allOf' of several schemas are"
