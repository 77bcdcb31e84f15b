import pytest

from rental_demo.base.schemas import follow, matches, violations, walk

ENDLESS, TEXT = r"^(a|a)+$", "a" * 60 + "!"
DIALECT = "https://json-schema.org/draft/2020-12/schema"


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        (r"^[\p{L} ]+$", "Đà Lạt", True),
        (r"^[\p{L} ]+$", "Quận 1", False),
        (r"^(?<code>\d{4})$", "2027", True),
        (r"\d", "room 7b", True),
        ("(", "(", False),
        (ENDLESS, TEXT, False),
        (r"((a{999}){999}){999}", "a", False),
    ],
)
def test_matches(pattern, text, found):
    assert matches(pattern, text) is found


@pytest.mark.parametrize(
    ("value", "schema"),
    [
        ([TEXT] * 10_000, {"items": {"pattern": ENDLESS}}),
        ({TEXT: 1}, {"propertyNames": {"pattern": ENDLESS}}),
        ({TEXT: 1}, {"additionalProperties": False, "patternProperties": {ENDLESS: {}}}),
        ({TEXT: 1}, {"unevaluatedProperties": False, "patternProperties": {ENDLESS: {}}}),
        ([TEXT], {"$schema": DIALECT, "items": {"$ref": "#"}, "pattern": ENDLESS}),
    ],
)
def test_an_endless_pattern_is_given_up_wherever_it_stands(value, schema):
    [problem] = violations(value, schema)
    assert "takes too long" in problem.message


def test_pattern_properties_still_mean_the_same():
    schema = {
        "properties": {"id": {}},
        "patternProperties": {r"^\p{Lu}": {"type": "integer"}},
        "additionalProperties": False,
    }
    assert not violations({"id": "x", "Đ": 1}, schema)
    assert [list(problem.path) for problem in violations({"Đ": "1"}, schema)] == [["Đ"]]
    assert "'đ' was unexpected" in violations({"đ": 1}, schema)[0].message


def test_parts_are_found_by_path_and_by_reference():
    day = {"type": "string"}
    schema = {"properties": {"a/b c": {"anyOf": [True, day]}}}
    assert list(walk(schema, "input"))[-1] == ("input.properties.a/b c.anyOf.1", day)
    assert follow("#/properties/a~1b%20c/anyOf/1", schema) is day
    assert follow("#/properties/a~1b%20c/anyOf/2", schema) is None
