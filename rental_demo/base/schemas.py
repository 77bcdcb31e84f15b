"""Walk a JSON Schema, and check a value against one, with no network and no endless pattern."""

import json
import math
from collections.abc import Iterator
from datetime import datetime, time
from functools import lru_cache, partial
from typing import Any
from urllib.parse import unquote

import regex
from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from rental_demo.base.text import moment
from rental_demo.base.wire import Json, to_json

NAMED_PARTS = ("properties", "$defs", "definitions", "patternProperties")
PARTS = (
    *("items", "prefixItems", "contains", "additionalProperties", "propertyNames"),
    *("anyOf", "oneOf", "allOf", "not", "if", "then", "else"),
)
PATTERN_SECONDS = 0.1
MOST_REPEATS = 100_000


class Unusable(ValidationError):
    """The fault is in the schema, and not in the value."""


def walk(schema: Json, path: str = "") -> Iterator[tuple[str, Json]]:
    """A valid schema and every schema inside it, each with its path: '.properties.stops.items'."""
    yield path, schema
    inner = {f"{k}.{name}": part for k in NAMED_PARTS for name, part in schema.get(k, {}).items()}
    for key in PARTS:
        if isinstance(found := schema.get(key), list):
            inner |= {f"{key}.{index}": part for index, part in enumerate(found)}
        else:
            inner[key] = found
    for step, part in inner.items():
        if isinstance(part, dict):
            yield from walk(part, f"{path}.{step}")


def parts(schema: Json) -> Iterator[Json]:
    return (part for _, part in walk(schema))


def follow(reference: str, root: Json) -> Json | None:
    """What a local `$ref` such as '#/$defs/Place' points to."""
    target: Any = root if reference.partition("/")[0] == "#" else None
    for step in unquote(reference).split("/")[1:]:
        if isinstance(target, list):
            target = {str(index): part for index, part in enumerate(target)}
        key = step.replace("~1", "/").replace("~0", "~")
        target = target.get(key) if isinstance(target, dict) else None
    return target if isinstance(target, dict) else None


def without_null(schema: Json) -> Json:
    """`str | None` as `str`."""
    others = [one for one in schema.get("anyOf", []) if one != {"type": "null"}]
    if len(others) == 1 and isinstance(others[0], dict):
        return others[0] | {key: value for key, value in schema.items() if key != "anyOf"}
    return schema


def plain(schema: Any, root: Json) -> Json:
    """Look through the "or null" and the `$ref` that pydantic puts around a value."""
    inner = without_null(schema) if isinstance(schema, dict) else {}
    return (follow(inner.get("$ref", ""), root) or {}) | inner


def types(schema: Json) -> list[str]:
    kinds = schema.get("type", [])
    return [kinds] if isinstance(kinds, str) else list(kinds)


def refuses_type(schema: Json, value: Any) -> bool:
    fits = [Draft202012Validator.TYPE_CHECKER.is_type(value, kind) for kind in types(schema)]
    return bool(fits) and not any(fits)


def matches(pattern: str, text: str) -> bool:
    """Whether a schema's `pattern` is found in the text. A broken or endless one never is."""
    try:
        return _search(pattern, text)
    except (regex.error, TimeoutError):
        return False


def violations(value: Any, schema: Json) -> list[ValidationError]:
    """How a value breaks a valid schema. The empty registry stops a `$ref` from being fetched."""
    try:
        text = to_json(schema)
        schema = json.loads(text, object_hook=_without_dialect)
        kind = _PatternValidator if '"patternProperties"' in text else _Validator
        validator = kind(schema, registry=Registry(), format_checker=_FORMATS)
        return list(validator.iter_errors(value))
    except TimeoutError:
        return [ValidationError("a pattern in the schema takes too long on this text")]
    except regex.error as error:
        return [Unusable(f"a pattern in the schema cannot be used: {error}")]
    except (Unresolvable, RecursionError, TypeError, AttributeError, ArithmeticError):
        return [Unusable("the schema cannot be applied; check each $ref in it")]


def _search(pattern: str, text: str) -> bool:
    return _compiled(pattern).search(text, timeout=PATTERN_SECONDS) is not None


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> regex.Pattern[str]:
    # Compiling has no time limit, and it writes out `(a{1000}){1000}` in full.
    longest = max(map(int, regex.findall(r"(?<![)pPux])\{(\d{1,12})", pattern)), default=1)
    groups = [int(times) or 1 for times in regex.findall(r"\)\{(\d{1,12})", pattern)]
    if max(longest, 1) * math.prod(groups) > MOST_REPEATS:
        raise regex.error("it repeats too many times")
    return regex.compile(pattern)


def _without_dialect(part: Json) -> Json:
    """At a `$schema`, jsonschema would go back to its own validator, which has no time limit."""
    if isinstance(part.get("$schema"), str):
        del part["$schema"]
    return part


def _pattern(validator: Any, pattern: str, value: Any, schema: Json) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _search(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _by_pattern(validator: Any, patterns: Json, value: Any, schema: Json) -> Iterator[Any]:
    for key in value if isinstance(value, dict) else ():
        for pattern, part in patterns.items():
            if _search(pattern, key):
                yield from validator.descend(value[key], part, path=key, schema_path=pattern)


def _additional(validator: Any, allowed: Any, value: Any, schema: Json) -> Iterator[Any]:
    if isinstance(value, dict):
        patterns = schema.get("patternProperties", {})
        rest = {k: v for k, v in value.items() if not any(_search(p, k) for p in patterns)}
        named = {"properties": schema.get("properties", {})}
        yield from _Validator.VALIDATORS["additionalProperties"](validator, allowed, rest, named)


def _is_moment(kind: type, value: Any) -> bool:
    """RFC 3339 demands a time zone. But both SDKs' tools take a local time, and may mean one."""
    return not isinstance(value, str) or isinstance(moment(value), kind)


_FORMATS = FormatChecker()
_FORMATS.checks("date-time")(partial(_is_moment, datetime))
_FORMATS.checks("time")(partial(_is_moment, time))

_extend: Any = validators.extend
_Validator = _extend(Draft202012Validator, {"pattern": _pattern})
_PatternValidator = _extend(
    _Validator,
    {
        "patternProperties": _by_pattern,
        "additionalProperties": _additional,
        "unevaluatedProperties": lambda *_: (),  # not checked: it tries patterns with no limit
    },
)
