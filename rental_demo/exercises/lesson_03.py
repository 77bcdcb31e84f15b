"""The exercise of lesson 03."""

from typing import Any

from jsonschema import Draft202012Validator, SchemaError

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json
from rental_demo.exercises.checking import Exercise, Wrong, expect
from rental_demo.exercises.trials import other_choices, try_schema

TYPES = ("4_cho", "7_cho", "ban_tai")


async def _price_schema(schema: Any) -> str:
    schema = getattr(schema, "input_schema", schema)
    expect(
        isinstance(schema, dict) and schema.get("type") == "object" and "properties" in schema,
        tr(
            'Write a full JSON Schema, with "type": "object" and "properties". '
            "The shorthand cannot hold an enum or a range."
        ),
    )
    try:
        Draft202012Validator.check_schema(schema)
    except SchemaError as error:
        raise Wrong(tr("This is not valid JSON Schema: {why}.", why=error.message)) from None
    usual: Json = {"car_type": "4_cho", "days": 1}
    good = [usual | {"car_type": kind} for kind in TYPES]
    good += [usual | {"days": days} for days in (2, 17, 30)]
    good += [usual | {"child_seat": wanted} for wanted in (True, False)]
    unknown = tr("It lets an unknown type of car reach your handler.")
    out_of_range = tr("It lets a number of days outside 1 to 30 reach your handler.")
    not_whole = tr("It lets days that are not a whole number reach your handler.")
    not_boolean = tr("It lets a child_seat that is not true or false reach your handler.")
    bad: list[tuple[Json, str]] = [
        *((usual | {"car_type": kind}, unknown) for kind in other_choices(schema, TYPES)),
        *((usual | {"days": days}, out_of_range) for days in (0, -1, 31)),
        *((usual | {"days": days}, not_whole) for days in (1.5, "3")),
        *((usual | {"child_seat": wanted}, not_boolean) for wanted in ("yes", 1)),
        ({"car_type": "4_cho"}, tr("{name} must be required.", name="days")),
        ({"days": 2}, tr("{name} must be required.", name="car_type")),
    ]
    try_schema(schema, good, bad)
    return tr("It accepts the right calls, and stops each kind of wrong one.")


EXERCISE = Exercise(
    _price_schema,
    [
        translatable("Follow SCHEMA in this lesson: type, properties and required."),
        translatable('A whole number is "integer". A range is "minimum" and "maximum".'),
        translatable(
            'True or false is "boolean". A field is optional when "required" leaves it out.'
        ),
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
