"""A signed-in customer reaches their own records, and nobody else's."""

import gc
import json

import pytest

from rental_demo.approval import Gate
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.identity import signed_in
from rental_demo.rental.lean import customer_tools
from rental_demo.tools import Tool, ToolError

LAN, MINH = "0900000001", "0900000002"


async def test_the_tools_act_for_the_customer_and_take_no_phone(lab, fleet, booking):
    tools = customer_tools(fleet, lab.quote_url, "+84 900 000 001")
    gate, quote = Gate(tools, lambda request: True), {"ma_bao_gia": booking["ma_bao_gia"]}
    assert "so_dien_thoai" not in str([tool.definition for tool in tools])
    assert (await gate.run("xe_dat", quote | {"so_dien_thoai": MINH})).is_error
    assert "DX-0001" not in (await gate.run("khach_tra_cuu", {"so_dien_thoai": MINH})).text

    await gate.run("xe_dat", quote)
    assert [row["phone"] for row in fleet.bookings()[5:]] == [LAN]
    mine = json.loads((await gate.run("khach_tra_cuu", {})).text)
    assert [row["ma_don"] for row in mine["latest"]] == ["DX-0006"]


async def test_asking_again_names_the_booking_and_troubles_nobody(lab, fleet, booking):
    gate = Gate(customer_tools(fleet, lab.quote_url, LAN), lambda request: True)
    fleet.book(booking["ma_bao_gia"], LAN)
    dates = {"tu_ngay": "2027-01-08", "den_ngay": "2027-01-09"}
    assert "DX-0006" in (await gate.run("xe_dat", {"ma_bao_gia": booking["ma_bao_gia"]})).text
    assert "DX-0006" in (await gate.run("xe_bao_gia", dates | {"bien_so": "49A-395.95"})).text
    minhs = await gate.run("xe_bao_gia", dates | {"bien_so": "49A-633.52"})
    assert "already taken" in minhs.text and "DX-" not in minhs.text
    assert gate.audit == []


async def test_the_programs_phone_wins_when_the_schema_allows_extra_fields():
    schema = {"type": "object", "properties": {"so_dien_thoai": {}}}
    tool = signed_in(Tool("who", "", schema, lambda args: args["so_dien_thoai"], preview=dict), LAN)
    assert (await tool.run({"so_dien_thoai": MINH})).text == LAN
    assert tool.preview({"so_dien_thoai": MINH}) == {"so_dien_thoai": LAN}


@pytest.mark.parametrize(
    "reach",
    [
        lambda fleet: fleet.customer(MINH),
        lambda fleet: fleet.booking("DX-0001"),
        lambda fleet: fleet.cancel("dx 1"),
        lambda fleet: fleet.seen_by(MINH),
        lambda fleet: fleet.add_customer(MINH, "Somebody"),
        lambda fleet: fleet.book(fleet.rows("SELECT quote FROM booked")[0]["quote"], MINH),
    ],
)
def test_another_customers_records_look_like_none(fleet, reach):
    before = fleet.bookings()
    with pytest.raises(ToolError, match="is not known"):
        reach(fleet.seen_by(LAN))
    assert fleet.bookings() == before


def test_a_customers_view_keeps_the_database_open():
    theirs = Fleet().seen_by(MINH)
    gc.collect()
    assert [row["booking"] for row in theirs.bookings()] == ["DX-0001"]
