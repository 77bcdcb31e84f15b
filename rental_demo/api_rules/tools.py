"""The API's rules for tool definitions. `review()` reports the very same problems."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rental_demo.api_rules.caching import mark_problems
from rental_demo.api_rules.schema import invalid, strict_problems
from rental_demo.api_rules.shape import Problem, misfits
from rental_demo.api_rules.tool_fields import DEFINED_TOOLS, CustomTool
from rental_demo.base.schemas import parts, violations
from rental_demo.base.wire import Json

MAX_TOOLS = 10_000
PROPERTY_KEY = r"^[a-zA-Z0-9_.-]{1,64}$"
STRICT_LIMITS = {
    "tools": (20, "Too many strict tools ({}). The maximum number of strict tools is {}."),
    "optional": (24, "Schemas contains too many optional parameters ({}) (limit: {})."),
    "unions": (16, "Schemas contains too many parameters with union types ({}) (limit: {})."),
}


def is_custom(tool: Any) -> bool:
    return not isinstance(tool, dict) or tool.get("type") in (None, "custom")


def tool_problems(tools: list[Any]) -> Iterator[tuple[int | None, Problem]]:
    """Each problem with the index of its tool, or with None if it concerns the whole set."""
    if len(tools) > MAX_TOOLS:
        yield None, Problem("many", "", f"tools: List should have at most {MAX_TOOLS} items")
        return
    sound, names = [], set()
    for index, tool in enumerate(tools):
        problems = list(_shape_problems(tool)) or _json_problems(tool)
        for problem in problems:
            yield index, problem._replace(message=f"tools.{index}.{problem.message}")
        if not problems:
            sound.append(tool)
        if isinstance(tool, dict) and isinstance(name := tool.get("name"), str):
            if name in names:
                yield index, Problem("same name", "name", "tools: Tool names must be unique.")
            names.add(name)

    if tools and all(isinstance(tool, dict) and tool.get("defer_loading") for tool in tools):
        message = "At least one tool must have defer_loading=false. All tools cannot be deferred."
        yield None, Problem("all deferred", "defer_loading", message)
    for message in mark_problems(sound):
        yield None, Problem("cache marks", "cache_control", message)
    yield from ((None, Problem("strict limit", "strict", text)) for text in _past_limits(sound))


def _past_limits(tools: list[Json]) -> Iterator[str]:
    used: Counter[str] = Counter()
    for schema in (
        tool["input_schema"] for tool in tools if is_custom(tool) and tool.get("strict")
    ):
        used["tools"] += 1
        for part in parts(schema):
            required = set(part.get("required", []))
            for name, field in part.get("properties", {}).items():
                used["optional"] += name not in required
                used["unions"] += "anyOf" in field or isinstance(field.get("type"), list)
    for name, (limit, message) in STRICT_LIMITS.items():
        if used[name] > limit:
            yield message.format(used[name], limit)


def _shape_problems(tool: Any) -> Iterator[Problem]:
    kind = "custom" if is_custom(tool) else str(tool["type"])
    if kind != "custom" and kind not in DEFINED_TOOLS:
        family = [known for known in DEFINED_TOOLS if known.startswith(kind.rstrip("_0123456789"))]
        expected = ", ".join(family or ["custom", *DEFINED_TOOLS])
        message = f"type: Input tag '{kind}' does not match any of the expected tags: {expected}"
        yield Problem("unknown type", "type", message)
        return
    for rule, path, message in misfits(DEFINED_TOOLS.get(kind, CustomTool), tool):
        yield Problem(rule, path, f"{kind}.{path}".rstrip(".") + f": {message}")


def _json_problems(tool: Json) -> list[Problem]:
    try:
        text = json.dumps(tool, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:  # only `review` meets Python values
        return [Problem("not JSON", "", f"custom: {error}")]
    return _problems(text)


@lru_cache(maxsize=4096)  # every request of a conversation repeats the same tools
def _problems(tool_json: str) -> list[Problem]:
    tool = json.loads(tool_json)
    found = list(_custom_problems(tool)) if is_custom(tool) else []
    kind = tool.get("type") or "custom"
    if tool.get("allowed_domains") and tool.get("blocked_domains"):
        message = f"{kind}.allowed_domains: Cannot be used together with blocked_domains"
        found.append(Problem("both domains", "allowed_domains", message))
    if tool.get("defer_loading") and tool.get("cache_control"):
        message = f"{kind}: A tool with defer_loading=true cannot have cache_control"
        found.append(Problem("deferred mark", "cache_control", message))
    return found


def _custom_problems(tool: Json) -> Iterator[Problem]:
    schema, at = tool["input_schema"], "input_schema"
    if problems := list(invalid(schema, at)):
        yield from (p._replace(message=f"custom.{at}: {p.message}") for p in problems)
        return
    for key in sorted(schema.keys() & {"oneOf", "allOf", "anyOf"}):
        message = f"custom.{at}: {at} does not support oneOf, allOf, or anyOf at the top level"
        yield Problem("top level", f"{at}.{key}", message)
    for key in schema.get("properties", {}):
        if not re.fullmatch(PROPERTY_KEY, key):
            message = f"custom.{at}.properties: Property keys should match pattern '{PROPERTY_KEY}'"
            yield Problem("property key", f"{at}.properties.{key}", message)
    for index, example in enumerate(tool.get("input_examples", [])):
        for violation in violations(example, schema):
            path = f"input_examples.{index}"
            yield Problem("example", path, f"custom.{path}: {violation.message}")
    if tool.get("strict"):
        yield from (p._replace(message=f"custom: {p.message}") for p in strict_problems(schema, at))
