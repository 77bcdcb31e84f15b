"""Walk a JSON Schema, and check a value against one without touching the network."""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from referencing import Registry
from referencing.exceptions import Unresolvable

from rental_demo.base.wire import Json

NAMED_PARTS = ("properties", "$defs", "definitions", "patternProperties")
PARTS = ("items", "prefixItems", "anyOf", "oneOf", "allOf", "not", "additionalProperties")


def parts(schema: Json) -> Iterator[Json]:
    """A valid schema and every schema inside it."""
    yield schema
    inner = [part for key in NAMED_PARTS for part in schema.get(key, {}).values()]
    for found in (schema[key] for key in PARTS if key in schema):
        inner += found if isinstance(found, list) else [found]
    for part in inner:
        if isinstance(part, dict):
            yield from parts(part)


def follow(reference: str, root: Json) -> Json | None:
    """What a local `$ref` such as '#/$defs/Place' points to."""
    target: Any = root if reference.startswith("#") else None
    for key in reference.split("/")[1:]:
        target = target.get(key) if isinstance(target, dict) else None
    return target if isinstance(target, dict) else None


def violations(value: Any, schema: Json) -> list[ValidationError]:
    """How a value breaks a valid schema. The empty registry stops a `$ref` from being fetched."""
    validator = Draft202012Validator(schema, registry=Registry(), format_checker=FormatChecker())
    try:
        return list(validator.iter_errors(value))
    except (Unresolvable, RecursionError, TypeError, AttributeError, ArithmeticError):
        return [ValidationError("the schema cannot be applied; check each $ref in it")]
