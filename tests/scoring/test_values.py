"""A case's values are written as people write them, and only the right call matches."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pydantic
import pytest
from anthropic import beta_tool

from rental_demo import Case, evaluate
from rental_demo.scoring.values import as_json, same
from rental_demo.tools import Tool, ToolError


class Payee(pydantic.BaseModel):
    name: str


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


async def test_an_expected_tool_with_a_dangling_reference_is_an_error(lab):
    schema = {"type": "object", "properties": {"to": {"$ref": "#/$defs/Payee"}}}
    with pytest.raises(ValueError, match="Payee is not in this schema"):
        await evaluate([{"name": "pay", "input_schema": schema}], [Case("Pay Lan", "pay")])
    assert not lab.exchanges


@pytest.mark.parametrize(
    ("error", "not_judged"),
    [
        (ConnectionError("down"), "find failed with ConnectionError('down')."),
        (ToolError("No."), ""),
    ],
)
async def test_the_model_is_not_blamed_for_a_look_up_that_crashed(lab, error, not_judged):
    def handler(arguments):
        raise error

    find = Tool("find", "Find a bill.", {"type": "object"}, handler, read_only=True)
    lab.cue(tool="find", input={})
    lab.cue(text="Sorry, try later.")
    scores = await evaluate([find, pay], [Case("Pay Lan", "pay")])
    assert not scores.passed
    assert scores.outcomes[0].error == not_judged
