"""The API's rules for tool definitions. `review()` reports the very same problems."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, SchemaError

from rental_demo.api_rules.shape import is_custom, tool_shape_problems
from rental_demo.base.schemas import follow, parts, violations
from rental_demo.base.wire import Json

MAX_TOOLS = 10_000
MAX_SCHEMA_DEPTH = 64  # the practice API's own limit
PROPERTY_KEY = r"^[a-zA-Z0-9_.-]{1,64}$"

# The API's docs list minLength and maxLength as well, but a live request with minLength passed.
NOT_STRICT = (
    "exclusiveMaximum", "exclusiveMinimum", "maxItems", "maximum", "minimum", "multipleOf", "not",
    "oneOf",
)  # fmt: skip
STRICT_FORMATS = (
    "date", "time", "date-time", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid",
)  # fmt: skip
STRICT_LIMITS = {
    "tools": (20, "Too many strict tools ({}). The maximum number of strict tools is {}."),
    "optional": (24, "Schemas contains too many optional parameters ({}) (limit: {})."),
    "unions": (16, "Schemas contains too many parameters with union types ({}) (limit: {})."),
}


def tool_problems(tools: list[Any]) -> Iterator[tuple[int | None, str]]:
    """Each problem with the index of its tool, or with None if it concerns the whole set."""
    if len(tools) > MAX_TOOLS:
        yield None, f"tools: List should have at most {MAX_TOOLS} items"
        return
    sound = []
    for index, tool in enumerate(tools):
        problems = list(tool_shape_problems(tool, index))
        problems = problems or [f"tools.{index}.{p}" for p in _problems(json.dumps(tool))]
        yield from ((index, problem) for problem in problems)
        if not problems:
            sound.append(tool)

    names = [tool["name"] for tool in sound if "name" in tool]
    if len(set(names)) < len(names):
        yield None, "tools: Tool names must be unique."
    if tools and all(isinstance(tool, dict) and tool.get("defer_loading") for tool in tools):
        yield None, "At least one tool must have defer_loading=false. All tools cannot be deferred."

    used: Counter[str] = Counter()
    for schema in (t["input_schema"] for t in sound if is_custom(t) and t.get("strict")):
        used["tools"] += 1
        for part in parts(schema):
            for name, field in part.get("properties", {}).items():
                used["optional"] += name not in part.get("required", [])
                used["unions"] += "anyOf" in field or isinstance(field.get("type"), list)
    for name, (limit, message) in STRICT_LIMITS.items():
        if used[name] > limit:
            yield None, message.format(used[name], limit)


@lru_cache(maxsize=4096)  # every request of a conversation repeats the same tools
def _problems(tool_json: str) -> list[str]:
    tool = json.loads(tool_json)
    if not is_custom(tool):
        if tool.get("allowed_domains") and tool.get("blocked_domains"):
            return ["allowed_domains: Cannot be used together with blocked_domains"]
        on_server = tool["type"].startswith(("web_", "code_execution", "tool_search"))
        extra = on_server and "input_examples" in tool
        return ["input_examples: Extra inputs are not permitted"] if extra else []

    schema, at = tool["input_schema"], "custom.input_schema"
    if _depth(schema) > MAX_SCHEMA_DEPTH:
        return [f"{at}: The practice API takes schemas up to {MAX_SCHEMA_DEPTH} levels deep."]
    try:
        Draft202012Validator.check_schema(schema, format_checker=FormatChecker(()))
        for part in parts(schema):
            for pattern in (part.get("pattern", ""), *part.get("patternProperties", {})):
                re.compile(re.sub(r"\\[pP]\{\w+\}", "x", pattern).replace("(?<", "(?:<"))
    except (SchemaError, re.error, OverflowError, RecursionError) as error:
        detail = error.message if isinstance(error, SchemaError) else error
        return [f"{at}: JSON schema is invalid. It must match JSON Schema draft 2020-12: {detail}"]

    found = []
    if schema.keys() & {"oneOf", "allOf", "anyOf"}:
        found += [f"{at}: input_schema does not support oneOf, allOf, or anyOf at the top level"]
    if not all(re.fullmatch(PROPERTY_KEY, key) for key in schema.get("properties", {})):
        found += [f"{at}.properties: Property keys should match pattern '{PROPERTY_KEY}'"]
    for index, example in enumerate(tool.get("input_examples", [])):
        found += [
            f"custom.input_examples.{index}: {v.message}" for v in violations(example, schema)
        ]
    if tool.get("defer_loading") and tool.get("cache_control"):
        found += ["custom: A tool with defer_loading=true cannot have cache_control"]
    if tool.get("strict"):
        found += [f"custom: {problem}" for problem in _strict_problems(schema)]
    return found


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [v for v in level if isinstance(v, dict | list)]:
        depth += 1
        level = [item for v in level for item in (v.values() if isinstance(v, dict) else v)]
    return depth


def _strict_problems(schema: Json) -> Iterator[str]:
    refers_to: dict[str, list[str]] = {}
    for part in parts(schema):
        kind = part.get("type", "object" if "properties" in part else "any")
        about = f"For '{kind}' type,"
        if "object" in kind and part.get("additionalProperties") is not False:
            yield f"{about} 'additionalProperties' must be explicitly set to false"
        refused = [key for key in NOT_STRICT if key in part]
        if any(isinstance(field, bool) for field in part.get("properties", {}).values()):
            refused.append("properties")
        if len(refused) == 1:
            yield f"{about} property '{refused[0]}' is not supported"
        elif refused:
            yield f"{about} properties {', '.join(refused)} are not supported"
        if part.get("minItems", 0) > 1:
            yield f"{about} 'minItems' values other than 0 or 1 are not supported"
        if part.get("format", "date") not in STRICT_FORMATS:
            yield f"{about} format '{part['format']}' is not supported"
        if re.search(r"\(\?<?[=!]|\\[1-9bB]", part.get("pattern", "").replace("\\\\", "")):
            yield f"{about} lookarounds, backreferences and word boundaries are not supported"
        if any(isinstance(option, dict | list) for option in part.get("enum", [])):
            yield f"{about} enum values that are objects or arrays are not supported"
        if "anyOf" in part and part.keys() & {"type", "properties"}:
            yield f"{about} 'anyOf' beside 'type' or 'properties' is not supported"
        if (reference := part.get("$ref")) is not None and reference not in refers_to:
            target = follow(reference, schema)
            if target is None or not any(target is known for known in parts(schema)):
                yield f"Invalid schema: '{reference}' is not a definition inside this schema"
            else:
                refers_to[reference] = [p["$ref"] for p in parts(target) if "$ref" in p]
    try:
        TopologicalSorter(refers_to).prepare()
    except CycleError as error:
        circle = " -> ".join(reference.split("/")[-1] for reference in error.args[1])
        yield f"Invalid schema: Circular reference detected in schema definitions: {circle}."
