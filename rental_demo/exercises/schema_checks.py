"""Judge a learner's schema by what it lets through, however it is written."""

from collections.abc import Iterable

from rental_demo.exercises.checking import expect
from rental_demo.schemas import violations
from rental_demo.wire import Json, to_json


def try_schema(schema: Json, good: Iterable[Json], bad: dict[str, Json]) -> None:
    """`bad` maps what is wrong with some arguments to those arguments."""
    for arguments in good:
        for problem in violations(arguments, schema):
            expect(False, f"It refuses {to_json(arguments)}, a right call: {problem.message}.")
    for flaw, arguments in bad.items():
        expect(
            violations(arguments, schema),
            f"It accepts {to_json(arguments)}, so {flaw} would reach your handler.",
        )
