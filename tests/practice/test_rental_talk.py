"""The practice model in conversation with the rental tools."""

import unicodedata

import pytest

from rental_demo.approval import Gate
from rental_demo.chat import SDKS
from rental_demo.rental.world import SYSTEM

TRIP = {"chi_nhanh": "DL01", "loai_xe": "7_cho", "tu_ngay": "2027-01-08", "den_ngay": "2027-01-10"}

REQUEST = "cần xe 7 chỗ ở Đà Lạt từ thứ Sáu tới Chủ nhật"


@pytest.mark.parametrize("sdk", SDKS)
async def test_the_request_works_however_it_is_typed(tools, sdk):
    heard = []
    chat = SDKS[sdk](Gate(tools), SYSTEM, heard.append)
    for text, change in {
        REQUEST: {},
        "can xe 7 cho o da lat tu thu sau toi chu nhat": {},
        unicodedata.normalize("NFD", REQUEST.upper()): {},
        "I need a 7-seater in Hue from 8/1 to 10/1": {"chi_nhanh": "HU01"},
        "Find an SUV in Da Lat from tomorrow to Sunday": {"tu_ngay": "2027-01-05"},
    }.items():
        heard.clear()
        assert "Mitsubishi Xpander" in await chat.say(text)
        assert heard[0]["content"][0]["input"] == TRIP | change, text
    await chat.close()


async def test_the_agent_asks_for_what_is_missing(tools, fleet):
    chat = SDKS["messages"](Gate(tools, lambda request: True), SYSTEM)
    assert "chi nhánh" in await chat.say("cần xe 7 chỗ")
    assert "Kia Sorento" in await chat.say("Đà Lạt, thứ Sáu tới Chủ nhật")
    assert "3,400,000" in await chat.say("How much is the second one?")
    assert "phone" in await chat.say("Book it")
    assert "Booked" in await chat.say("0900000001")
    assert fleet.bookings()[-1]["model"] == "Toyota Innova"
    assert "30/2" in await chat.say("Book a pickup in Hue from 30/2 to 3/3")
    await chat.close()


@pytest.mark.parametrize(
    ("wish", "booked"),
    [
        ("Book the Kia, please. My phone is 0900000002.", ["Kia Sorento"]),
        ("I'll take the second one", ["Toyota Innova"]),
        ("Lấy chiếc Kia", ["Kia Sorento"]),
        ("How much is the Kia? / And the Innova? / OK book it", ["Toyota Innova"]),
        ("How much is the Kia? / Make it Saturday to Monday / Book it", ["Kia Sorento"]),
        ("How much is the second one? / À thôi, đổi sang Huế / Book it", ["Toyota Innova"]),
        ("Book the Honda", []),
        ("Book the most expensive one", []),
        ("Not the Mitsubishi, book another one", []),
    ],
)
async def test_it_books_the_car_that_was_meant_or_none(tools, fleet, wish, booked):
    chat = SDKS["messages"](Gate(tools, lambda request: True), f"{SYSTEM} Phone: 0900000002.")
    for text in (REQUEST, *wish.split(" / ")):
        await chat.say(text)
    assert [booking["model"] for booking in fleet.bookings()[5:]] == booked
    await chat.close()
