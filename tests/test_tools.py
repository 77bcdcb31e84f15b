"""A Tool checks its arguments and never crashes."""

import unicodedata

import pytest

from rental_demo.tools import Tool


@pytest.mark.parametrize(
    ("choice", "given", "accepted"),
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
    ],
)
async def test_a_choice_may_be_respelled_but_never_changed(choice, given, accepted):
    schema = {"type": "object", "properties": {"pick": {"enum": [choice]}}}
    text, is_error = await Tool("echo", "", schema, lambda args: args["pick"]).run({"pick": given})
    assert (text == choice, is_error) == (accepted, not accepted)


async def test_a_result_that_is_not_json_is_an_error_and_no_crash():
    assert (await Tool("pairs", "", {"type": "object"}, lambda args: {(1, 2): 3}).run({})).is_error
