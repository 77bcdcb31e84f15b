"""The old set: 14 tools that all work, with thin descriptions, loose schemas and near twins."""

from collections.abc import Callable
from typing import Any

from rental_demo.base.text import squash
from rental_demo.base.wire import Json
from rental_demo.rental.fleet import Fleet, find_branch, find_type
from rental_demo.rental.quotes import get_quote
from rental_demo.rental.world import BRANCHES, CAR_TYPES
from rental_demo.tools import Tool, ToolError


def old_tools(fleet: Fleet, quote_url: str) -> list[Tool]:
    tools = []

    def add(name: str, description: str, fields: str, handler: Callable[..., Any]) -> None:
        names = fields.split()
        properties = {field: {"type": "string"} for field in names}
        schema = {"type": "object", "properties": properties, "required": names}

        def run(args: Json) -> Any:
            return handler(*(args[field] for field in names))

        tools.append(Tool(name, description, schema, run, read_only=name != "dat_xe"))

    def cars_at(branch: str) -> list[Json]:
        return fleet.rows("SELECT * FROM cars WHERE branch = ?", find_branch(branch))

    def cars_of_type(branch: str, car_type: str) -> list[Json]:
        kind = find_type(car_type)
        return [car for car in cars_at(branch) if car["type"] == kind]

    async def quote(branch: str, car_type: str, first: str, last: str) -> Json:
        if not (cars := fleet.search(branch, car_type, first, last)):
            raise ToolError("No car of this loai_xe is free. Try other dates.")
        return await get_quote(fleet, quote_url, cars[0]["plate"], first, last)

    async def book(branch: str, car_type: str, first: str, last: str, phone: str) -> Json:
        fleet.customer(phone)
        return fleet.book((await quote(branch, car_type, first, last))["quote"], phone)

    def named(name: str) -> list[Json]:
        customers = fleet.rows("SELECT * FROM customers")
        return [customer for customer in customers if squash(name) in squash(customer["name"])]

    def history(phone: str) -> list[Json]:
        return fleet.rows("SELECT * FROM booked WHERE phone = ?", fleet.customer(phone)["phone"])

    def branch_details(branch: str) -> Json:
        code = find_branch(branch)
        return {"code": code, "city": BRANCHES[code][0], "cars": len(cars_at(code))}

    def branches() -> Json:
        return {code: city for code, (city, _) in BRANCHES.items()}

    trip = "chi_nhanh loai_xe tu_ngay den_ngay"
    add("tim_xe", "Find cars.", "chi_nhanh loai_xe", cars_of_type)
    add("tim_xe_trong", "Find free cars.", trip, fleet.search)
    add("tra_xe_chi_nhanh", "Find branch cars.", "chi_nhanh", cars_at)
    add("tinh_gia", "Calculate a price.", trip, quote)
    add("dat_xe", "Book a car.", f"{trip} so_dien_thoai", book)
    add("xem_xe", "Show a car.", "bien_so", fleet.car)
    add("ds_loai_xe", "List car types.", "", lambda: list(CAR_TYPES))
    add("bang_gia", "List prices.", "", lambda: CAR_TYPES)
    add("ds_chi_nhanh", "List branches.", "", branches)
    add("xem_chi_nhanh", "Show a branch.", "chi_nhanh", branch_details)
    add("tim_khach", "Find a customer.", "ten", named)
    add("lay_khach", "Get a customer.", "so_dien_thoai", fleet.customer)
    add("lich_su_khach", "Customer history.", "so_dien_thoai", history)
    add("xem_don", "Show a booking.", "ma_don", fleet.booking)
    return tools
