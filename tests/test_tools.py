"""A Tool checks its arguments and never crashes."""

import asyncio
import datetime
import json
import unicodedata

import pydantic
import pytest
from helpers import json_values
from hypothesis import given, settings

from rental_demo.tools import Tool


@pytest.mark.parametrize(
    ("choice", "sent", "accepted"),
    [
        ("7_cho", "7-CHỖ", True),
        ("hòa", unicodedata.normalize("NFD", "Hoà"), True),
        ("bàn", "ban", True),
        ("bàn", "bán", False),
        ("A+", "a+", True),
        ("A+", "A-", False),
        ("C", "C++", False),
        ("1.5", "15", False),
        ("-1", "1", False),
        ("+", "-", False),
        ("1-2", "12", False),
        ("12", "1 2", False),
        ("_", " ", False),
        (1, "1", False),
    ],
)
async def test_a_choice_may_be_respelled_but_never_changed(choice, sent, accepted):
    schema = {"type": "object", "properties": {"pick": {"enum": [choice]}}}
    text, is_error = await Tool("echo", "", schema, lambda args: args["pick"]).run({"pick": sent})
    assert (text == choice, is_error) == (accepted, not accepted)


async def test_a_result_that_is_not_json_is_an_error_and_no_crash():
    assert (await Tool("pairs", "", {"type": "object"}, lambda args: {(1, 2): 3}).run({})).is_error


@settings(max_examples=25)
@given(json_values)
def test_the_handler_gets_what_was_sent(value):
    schema = {"type": "object", "properties": {"it": {}}}
    for sent in ({"it": value}, {"it": f" {value}\n"}):
        result = asyncio.run(Tool("echo", "", schema, lambda args: args).run(sent))
        assert json.loads(result.text) == sent


async def test_a_handler_cannot_rewrite_the_call_in_the_history():
    sent = {"items": [1, 2]}
    await Tool("pop", "", {"type": "object"}, lambda args: args["items"].pop()).run(sent)
    assert sent == {"items": [1, 2]}


async def test_models_and_dates_come_back_as_json():
    class Order(pydantic.BaseModel):
        due: datetime.date

    orders = Tool("orders", "", {"type": "object"}, lambda args: [Order(due="2027-01-08")])
    assert (await orders.run({})).text == '[{"due": "2027-01-08"}]'


async def test_a_tool_with_no_fields_says_so():
    tool = Tool("mine", "", {"type": "object", "additionalProperties": False}, dict)
    assert (await tool.run({"phone": "1"})).text.endswith("was unexpected). It takes no fields.")
