"""A case's values are written as people write them, and only the right call matches."""

from datetime import UTC, date, datetime, time
from decimal import Decimal

import pydantic
import pytest
from anthropic import beta_tool

from rental_demo import Case, evaluate
from rental_demo.scoring.values import as_json, same
from rental_demo.tools import Tool, ToolError


class Payee(pydantic.BaseModel):
    name: str
    tags: list[str] = pydantic.Field(default_factory=list)


@beta_tool
def pay(day: date, amount: Decimal, to: Payee, parts: int) -> str:
    """Pay a bill."""


@pytest.mark.parametrize(
    ("given", "right", "is_same"),
    [
        ("2027-01-05T16:00:00+07:00", datetime(2027, 1, 5, 9, tzinfo=UTC), True),
        ("2027-01-05T09:00:00", "2027-01-05T09:00:00Z", False),
        (19.9, Decimal("19.90"), True),
        ("7", 7, True),
        ("007", 7, False),
        (True, 1, False),
        ("1", True, False),
        ("Ha Noi", "hanoi", True),
        ("7 Chỗ", "7_cho", True),
        ("a-17", "A-17", True),
        ("A17", "A-17", False),
        ("Ann.Lee@shop.example", "ann.lee@shop.example", True),
        ("ann_lee@shop.example", "ann-lee@shop.example", False),
        ("17A", "17-A", False),
        ("my_file.txt", "my-file.txt", False),
        ("Hanoi Terminal 2.", "Ha Noi Terminal 2", True),
        ("09:30", time(9, 30), True),
        ("19.9", Decimal("19.90"), True),
        (100, Decimal("1E+2"), True),
        ("notes/my file", "notes/myfile", False),
    ],
)
def test_the_same_value(given, right, is_same):
    assert same(given, as_json(right)) is is_same


async def test_a_case_may_hold_python_values(lab):
    sent = {"day": "2027-01-05", "amount": 19.99, "to": {"name": "Lan"}, "parts": 2}
    right = {"day": date(2027, 1, 5), "amount": Decimal("19.99"), "to": Payee(name="Lan")}
    lab.cue(tool="pay", input=sent)
    scores = await evaluate([pay], [Case("Pay Lan", "pay", right | {"parts": ("2", "3")})])
    assert scores.passed, scores.misses()
    assert 'day="2027-01-05"' in scores.outcomes[0].expected


@pytest.mark.parametrize("arguments", [{"parts": "two"}, {"parts": 1.5}, {"to": "Lan"}])
async def test_a_value_of_a_type_that_no_call_can_have_is_an_error(lab, arguments):
    with pytest.raises(ValueError, match="The schema does not allow"):
        await evaluate([pay], [Case("Pay Lan", "pay", arguments)])
    assert not lab.exchanges


@pytest.mark.parametrize(
    ("field", "sent", "right"),
    [
        ({"enum": ["last_7_days"]}, "last_7_days", "last-7-days"),
        ({"$ref": "#word"}, "a", "a"),
        ({"prefixItems": [{"type": "boolean"}], "items": {"type": "string"}}, [True], [True]),
    ],
)
async def test_a_value_that_the_schema_allows_is_right(lab, field, sent, right):
    parts = {"properties": {"to": field}, "$defs": {"W": {"$anchor": "word", "type": "string"}}}
    tool = {"name": "pay", "input_schema": {"type": "object"} | parts}
    lab.cue(tool="pay", input={"to": sent})
    assert (await evaluate([tool], [Case("Pay", "pay", {"to": right})])).passed


async def test_a_call_that_meets_a_dangling_reference_is_not_judged(lab):
    schema = {"type": "object", "properties": {"to": {"$ref": "#/$defs/Payee"}}}
    lab.cue(tool="pay", input={"to": "Lan"})
    lab.cue(tool="pay", input={})
    scores = await evaluate([{"name": "pay", "input_schema": schema}], [Case("Pay", "pay")] * 2)
    assert [(o.right_tool, o.error) for o in scores.outcomes] == [
        (False, "pay: the schema cannot be applied; check each $ref in it"),
        (True, ""),
    ]


def find(arguments):
    if arguments["bill"] == "unknown":
        raise ToolError("There is no such bill.")
    return {"B-1": "due"}[arguments["bill"]]


def looking_up(*bills):
    return [("find", {"bill": bill}) for bill in bills]


@pytest.mark.parametrize(
    ("calls", "is_judged"),
    [
        (looking_up("crash"), False),
        (looking_up("unknown"), True),
        (looking_up("crash", "B-1"), True),
        ([*looking_up("crash"), ("pay", {})], True),
    ],
)
async def test_giving_up_after_a_crash_is_not_the_models_fault(lab, calls, is_judged):
    for call in calls:
        lab.cue(calls=[call])
    lab.cue(text="Sorry, try later.")
    finder = Tool("find", "Find a bill.", {"type": "object"}, find, read_only=True)
    scores = await evaluate([finder, pay], [Case("Pay Lan", "pay")])
    assert not scores.passed
    assert scores.outcomes[0].error[:25] == ("" if is_judged else "find failed with KeyError")
