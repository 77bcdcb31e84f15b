"""The exercise of lesson 03."""

import re
from typing import Any

from jsonschema import Draft202012Validator, SchemaError

from rental_demo.base.wire import Json, to_json
from rental_demo.exercises.checking import Exercise, Wrong, expect
from rental_demo.exercises.trials import try_schema


async def _price_schema(schema: Any) -> str:
    schema = getattr(schema, "input_schema", schema)
    expect(
        isinstance(schema, dict) and schema.get("type") == "object" and "properties" in schema,
        'Write a full JSON Schema, with "type": "object" and "properties". '
        "The shorthand cannot hold an enum or a range.",
    )
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise Wrong(f"This is not valid JSON Schema: {error.message}.") from None
    usual: Json = {"car_type": "4_cho", "days": 1}
    good = [usual, {"car_type": "7_cho", "days": 30}, {"car_type": "ban_tai", "days": 3}]
    bad: dict[str, Json] = {
        "an unknown type": usual | {"car_type": "SUV"},
        "zero days": usual | {"days": 0},
        "too many days": usual | {"days": 31},
        "part of a day": usual | {"days": 1.5},
        "a call with no days": {"car_type": "4_cho"},
        "a call with no car_type": {"days": 2},
        "a word in place of true or false": usual | {"child_seat": "yes"},
    }
    for word in re.findall(r'"([^"]*)"', to_json(schema)):  # such as a fourth choice in the enum
        if word not in ("4_cho", "7_cho", "ban_tai"):
            try_schema(schema, [], [(usual | {"car_type": word}, "an unknown type")])
    try_schema(schema, [*good, usual | {"child_seat": True}], [(v, k) for k, v in bad.items()])
    return f"It accepts the right calls and stops {len(bad)} kinds of wrong one."


EXERCISE = Exercise(
    _price_schema,
    [
        "Follow SCHEMA in this lesson: type, properties and required.",
        'A whole number is "integer". A range is "minimum" and "maximum".',
        'True or false is "boolean". A field is optional when "required" leaves it out.',
    ],
    """
    price_schema = {
        "type": "object",
        "properties": {
            "car_type": {"type": "string", "enum": ["4_cho", "7_cho", "ban_tai"]},
            "days": {"type": "integer", "minimum": 1, "maximum": 30},
            "child_seat": {"type": "boolean"},
        },
        "required": ["car_type", "days"],
    }
    """,
)
