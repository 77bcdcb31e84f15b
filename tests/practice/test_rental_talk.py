"""The practice model in conversation with the rental tools."""

import unicodedata

import pytest
from model_score import CASES

from rental_demo.approval import Gate
from rental_demo.base.text import fold
from rental_demo.base.wire import blocks, text_of
from rental_demo.chat import SDKS
from rental_demo.practice.model import respond
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import closed_schema, customer_tools
from rental_demo.rental.world import SYSTEM
from rental_demo.tools import Tool

PHONE = "0900000001"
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


async def talk(tools, turns, system=SYSTEM):
    """Run each turn to its answer. Nobody is asked to approve, so every call takes effect."""
    named, messages = {tool.name: tool for tool in tools}, []
    request = {"system": system, "tools": [tool.definition for tool in tools], "messages": messages}
    for text in turns.split(" / "):
        content = text
        while content:
            messages.append({"role": "user", "content": content})
            messages.append({"role": "assistant", "content": respond(request)})
            calls = blocks(messages[-1]["content"], "tool_use")
            content = [(await named[c["name"]].run(c["input"])).block(c["id"]) for c in calls]
    return text_of(messages[-1]["content"])


async def test_it_books_what_was_meant_or_nothing(lab):
    booked, meant = {}, {}
    for line in (CASES / "conversations.txt").read_text(encoding="utf-8").splitlines()[1:]:
        turns, _, wanted = line.partition(" =>")
        fleet = Fleet()
        await talk(customer_tools(fleet, lab.quote_url, PHONE), turns)
        made = [
            f"{row['model'].split()[-1]} {row['branch']} {row['first'][-2:]} {row['last'][-2:]}"
            for row in fleet.bookings()
            if row["phone"] == PHONE
        ]
        booked[turns], meant[turns] = ", ".join(sorted(made)), wanted.strip()
    assert booked == meant


@pytest.mark.parametrize(
    ("wish", "left"),
    [
        ("Cancel the Đà Lạt one", ["HU01"]),
        ("hủy đơn ở Huế", ["DL01"]),
        ("Cancel the Xpander", ["HU01"]),
        ("Cancel booking DX-0006", ["HU01"]),
        ("Cancel my booking / the first one", ["HU01"]),
        ("Xem các đơn đặt xe của tôi / Hủy đơn DX-0007", ["DL01"]),
        ("Cancel my booking", ["DL01", "HU01"]),
        ("Cancel it", ["DL01", "HU01"]),
        ("Cancel the Mitsubishi", ["DL01", "HU01"]),
        ("Cancel the Hội An one", ["DL01", "HU01"]),
        ("Cancel the one that is not in Huế", ["DL01", "HU01"]),
        ("Can I cancel the Huế one?", ["DL01", "HU01"]),
        ("Đừng hủy đơn ở Huế", ["DL01", "HU01"]),
    ],
)
async def test_it_cancels_the_booking_that_was_meant_or_asks(lab, fleet, wish, left):
    code = {"type": "string", "description": "The booking code, e.g. DX-0123."}
    cancel = Tool(
        "xe_huy",
        "Cancel a booking.",
        closed_schema(ma_don=code),
        lambda args: fleet.cancel(args["ma_don"])["booking"],
    )
    both = "Book an SUV in Đà Lạt this weekend / Book a pickup in Huế from tomorrow to Friday"
    await talk([*customer_tools(fleet, lab.quote_url, PHONE), cancel], f"{both} / {wish}")
    assert [row["branch"] for row in fleet.bookings() if row["phone"] == PHONE] == left


async def test_words_that_were_not_understood_stay_open(tools):
    assert '"roof rack"' in await talk(tools, f"{REQUEST} / with a roof rack / Book it")


@pytest.mark.parametrize("accents", [str, fold])
@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Tôi cần một chiếc xe bán tải ở Huế từ 8/1 đến 9/1. Số của tôi là 0900000001.", "Triton"),
        ("Thuê xe 7 chỗ ở Đà Lạt từ thứ Sáu đến Chủ nhật hết bao nhiêu tiền?", "3,060,000"),
        ("Xe 7 chỗ ở Đà Lạt từ thứ Sáu đến Chủ nhật giá bao nhiêu?", "3,060,000"),
        ("Tìm một chiếc xe 7 chỗ ở Đà Lạt từ ngày 8/1 đến ngày 10/1", "Sorento"),
        ("Tra cứu các khách hàng 0900000001 và 0900000002.", "Trần Văn Minh"),
        ("Cho tôi xem lịch sử của khách hàng 0900000002", "Trần Văn Minh"),
        ("Đặt xe 7 chỗ ở Đà Lạt từ 8/1 đến 10/1. Số điện thoại của tôi là 0900000001.", "DX-0006"),
    ],
)
async def test_the_lessons_questions_work_in_vietnamese(tools, accents, question, words):
    assert words in await talk(tools, accents(question))
