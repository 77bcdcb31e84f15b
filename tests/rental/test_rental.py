"""The rental business and its tools."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rental_demo.rental.fleet import Fleet
from rental_demo.rental.old import old_tools
from rental_demo.rental.world import CUSTOMERS, TODAY
from rental_demo.tools import ToolError

TRIP = {"chi_nhanh": "DL01", "loai_xe": "7_cho", "tu_ngay": "2027-01-08", "den_ngay": "2027-01-10"}
DATES = {"tu_ngay": "2027-01-08", "den_ngay": "2027-01-10"}
REQUEST = "cần xe 7 chỗ ở Đà Lạt từ thứ Sáu tới Chủ nhật"


def test_the_size_of_the_business(fleet):
    sizes = fleet.rows("SELECT count(*) AS cars, count(DISTINCT branch) AS branches FROM cars")
    assert sizes == [{"cars": 152, "branches": 15}]


async def test_a_search_gives_ten_cheapest_with_no_prices(tools, fleet):
    found = json.loads((await tools[0].run(TRIP | {"chi_nhanh": "HN01", "loai_xe": "4_cho"})).text)
    rates = [fleet.car(car["bien_so"])["daily_rate"] for car in found["available"]]
    assert len(rates) == 10 and rates == sorted(rates)
    assert found["note"].startswith("2 more")
    assert set(found["available"][0]) == {"bien_so", "car", "branch"}


@pytest.mark.parametrize(
    "change",
    [{"chi_nhanh": " dl01"}, {"chi_nhanh": "DA LAT"}, {"loai_xe": "7_CHO"}, {"loai_xe": "7 chỗ"}],
)
async def test_spelling_does_not_change_a_search(tools, change):
    assert await tools[0].run(TRIP | change) == await tools[0].run(TRIP)


def test_a_new_customer_is_found_by_either_form_of_the_number(fleet):
    fleet.add_customer("+84 911 222 333", "An")
    assert fleet.customer("0911222333") == fleet.customer("+84 911 222 333")


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"loai_xe": "SUV lớn"}, "7_cho"),
        ({"chi_nhanh": "Paris'; DROP TABLE cars"}, "DL01"),
        ({"tu_ngay": "2027-02-30"}, "YYYY-MM-DD"),
        ({"tu_ngay": "2027-01-03"}, "in the past"),
        ({"den_ngay": "2027-01-07"}, "before"),
        ({"den_ngay": "2028-01-07"}, "at most 30"),
        ({"tu_ngay": 8}, "string"),
        ({"mau": "red"}, "The fields are"),
    ],
)
async def test_an_error_names_the_field_and_the_next_step(tools, change, advice):
    text, is_error = await tools[0].run(TRIP | change)
    assert is_error and next(iter(change)) in text and advice in text


async def test_a_quote_charges_more_at_weekends_and_survives_overload(lab, tools):
    asked = DATES | {"bien_so": "49a 39595"}
    lab.cue("quote_overloaded")
    assert await tools[1].run(asked) == (
        "The quote service is overloaded. Try again in 30 seconds.",
        True,
    )
    quote = json.loads((await tools[1].run(asked)).text)
    assert quote["price"] == f"{900_000 + 2 * 1_080_000:,} VND"


async def test_booking_twice_books_once_and_shuts_others_out(tools, fleet, booking):
    assert "DX-0006" in (await tools[2].run(booking)).text
    again = await tools[2].run(booking | {"so_dien_thoai": "+84 900 000 001"})
    assert "already has" in again.text and "DX-0006" in again.text
    assert [row["total"] for row in fleet.bookings()[5:]] == [3_060_000]
    other = await tools[2].run(booking | {"so_dien_thoai": "0900000002"})
    assert other.is_error and "already taken" in other.text
    unknown = await tools[2].run(booking | {"ma_bao_gia": "BG-9999"})
    assert unknown.is_error and "Get a new quote" in unknown.text


def test_a_race_between_connections_has_one_winner(tmp_path):
    fleets = [Fleet(tmp_path / "fleet.db") for _ in CUSTOMERS]
    quote = fleets[0].save_quote("49A-395.95", "2027-01-08", "2027-01-10", 1)["quote"]
    with ThreadPoolExecutor(len(fleets)) as pool:
        tries = [
            pool.submit(f.book, quote, phone) for f, phone in zip(fleets, CUSTOMERS, strict=True)
        ]
    assert sorted(type(t.exception()).__name__ for t in tries) == ["NoneType"] + ["ToolError"] * 5
    assert len(Fleet(tmp_path / "fleet.db").bookings()) == 6


steps = st.tuples(
    st.sampled_from(["49A-395.95", "49A-633.52"]),
    st.integers(0, 9),
    st.integers(0, 3),
    st.sampled_from(list(CUSTOMERS)[:2]),
    st.booleans(),
)


@given(st.lists(steps, max_size=12))
def test_search_and_booking_agree_and_nothing_is_booked_twice(steps):
    fleet = Fleet()
    for plate, start, length, phone, cancel in steps:
        first, last = (str(TODAY + timedelta(days)) for days in (start, start + length))
        free = plate in [car["plate"] for car in fleet.search("DL01", "7_cho", first, last)]
        before = len(fleet.bookings())
        with suppress(ToolError):
            assert fleet.book(fleet.save_quote(plate, first, last, 7)["quote"], phone)["total"] == 7
        assert len(fleet.bookings()) == before + free
        if cancel and free:
            fleet.cancel(fleet.bookings()[-1]["booking"])
    for a, b in combinations(fleet.bookings(), 2):
        assert a["plate"] != b["plate"] or a["last"] < b["first"] or b["last"] < a["first"]


def test_quote_codes_do_not_depend_on_order_and_never_collide():
    def codes(totals):
        fleet = Fleet()
        return {n: fleet.save_quote("49A-395.95", "2027-01-08", "2027-01-10", n) for n in totals}

    assert codes([1, 2, 3]) == codes([3, 2, 1])
    many = codes(range(1, 5000))
    assert len({quote["quote"] for quote in many.values()}) == len(many)
    assert all(quote["total"] == total for total, quote in many.items())


async def test_all_fourteen_old_tools_work(lab, fleet):
    values = TRIP | {"so_dien_thoai": "0900000002", "bien_so": "49A-395.95"}
    values |= {"ten": "minh", "ma_don": "DX-0001"}
    tools = old_tools(fleet, lab.quote_url)
    assert len(tools) == 14
    for tool in tools:
        result = await tool.run({name: values[name] for name in tool.input_schema["required"]})
        assert not result.is_error and len(result.text) > 10, tool.name
