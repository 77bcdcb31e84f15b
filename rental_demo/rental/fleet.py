"""Cars, customers, quotes and bookings in SQLite, and the rules that keep them right."""

import copy
import re
import sqlite3
import threading
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import count, cycle
from pathlib import Path
from typing import Any

from rental_demo.base.text import shorten, squash
from rental_demo.base.wire import Json
from rental_demo.rental import world
from rental_demo.rental.quote_service import LONGEST_RENTAL, price
from rental_demo.tools import ToolError

VERSION = 1
TABLES = """
CREATE TABLE cars (plate TEXT PRIMARY KEY, model TEXT, type TEXT, branch TEXT, daily_rate INTEGER);
CREATE INDEX cars_by_place ON cars (branch, type, daily_rate);
CREATE TABLE customers (phone TEXT PRIMARY KEY, name TEXT);
CREATE TABLE quotes (id INTEGER PRIMARY KEY, plate TEXT, first TEXT, last TEXT, total INTEGER,
    UNIQUE (plate, first, last, total));
CREATE TABLE bookings (id INTEGER PRIMARY KEY, quote INTEGER, phone TEXT, cancelled INTEGER);
CREATE INDEX bookings_by_quote ON bookings (quote);
CREATE VIEW priced AS SELECT 'BG-' || id AS quote, * FROM quotes JOIN cars USING (plate);
CREATE VIEW booked AS SELECT printf('DX-%04d', b.id) AS booking, b.id AS number, b.cancelled,
    customers.*, priced.*
    FROM bookings b JOIN priced ON priced.id = b.quote JOIN customers USING (phone)
"""
CLASH = "SELECT * FROM booked WHERE plate = {} AND first <= ? AND last >= ? AND NOT cancelled"


class Fleet:
    """The business. It lives in memory unless you give a file. `scale` multiplies the cars."""

    def __init__(self, path: str | Path = ":memory:", *, scale: int = 1) -> None:
        self._signed_in: str | None = None  # a phone number; see `seen_by`
        self._owner: Fleet | None = None
        self._lock = threading.RLock()  # widget clicks arrive on another thread
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._db.row_factory = sqlite3.Row
        weakref.finalize(self, self._db.close)
        with self._transaction():
            version = self.rows("PRAGMA user_version")[0]["user_version"]
            if not self.rows("SELECT name FROM sqlite_master"):
                self._stock(scale)
            elif version != VERSION:
                raise ValueError(f"{path} is not a fleet that this version can open.")

    def seen_by(self, phone: str) -> "Fleet":
        """The same business, in which no other customer or booking can be found, but by `rows`."""
        theirs = copy.copy(self)
        theirs._signed_in = self.customer(phone)["phone"]
        theirs._owner = self  # the database closes when its owner is forgotten
        return theirs

    def _visible(self, rows: list[Json]) -> list[Json]:
        return [row for row in rows if self._signed_in in (None, row["phone"])]

    def rows(self, sql: str, *values: Any) -> list[Json]:
        with self._lock:
            return [dict(row) for row in self._db.execute(sql, values)]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """Nobody else can write between a check and the change that depends on it."""
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def search(self, branch: str, car_type: str, first: str, last: str) -> list[Json]:
        """The free cars, cheapest first."""
        branch, car_type = find_branch(branch), find_type(car_type)
        first, last = check_dates(first, last)
        return self.rows(
            "SELECT * FROM cars WHERE branch = ? AND type = ? "
            f"AND NOT EXISTS ({CLASH.format('cars.plate')}) ORDER BY daily_rate, plate",
            branch, car_type, last, first,
        )  # fmt: skip

    def car(self, plate: str) -> Json:
        usual = re.sub(r"^(\d\d[A-Z])(\d{3})(\d\d)$", r"\1-\2.\3", squash(plate).upper())
        found = self.rows("SELECT * FROM cars WHERE plate = ?", usual)
        return _one(found, "bien_so", plate, "Take a plate from a search.")

    def customer(self, phone: str) -> Json:
        found = self.rows("SELECT * FROM customers WHERE phone = ?", _local(phone))
        advice = "Ask the customer to check the number, or to register at a branch."
        return _one(self._visible(found), "so_dien_thoai", phone, advice)

    def add_customer(self, phone: str, name: str) -> None:
        if self._signed_in:
            self.customer(phone)  # a customer may rename nobody else
        self.rows("INSERT OR REPLACE INTO customers VALUES (?, ?)", _local(phone), name)

    def require_free(self, plate: str, first: str, last: str) -> None:
        clashes = self.rows(CLASH.format("?"), plate, last, first)
        if self._signed_in and (own := self._visible(clashes)):
            raise already_booked(own[0])
        if clashes:
            raise ToolError(
                f"bien_so {plate} is already taken between {first} and {last}. "
                "Search again and offer another car."
            )

    def save_quote(self, plate: str, first: str, last: str, total: int) -> Json:
        """A quote's code comes from its terms, so that a replay gets the same one in any order."""
        values = (plate, first, last, total)
        same = "SELECT * FROM quotes WHERE (plate, first, last, total) IS (?, ?, ?, ?)"
        numbers = count(100_000 + zlib.crc32(str(values).encode()) % 900_000)
        while not (found := self.rows(same, *values)):  # another quote may have that number
            self.rows("INSERT OR IGNORE INTO quotes VALUES (?, ?, ?, ?, ?)", next(numbers), *values)
        return self.rows("SELECT * FROM priced WHERE id = ?", found[0]["id"])[0]

    def check_booking(self, quote_code: str, phone: str) -> Json:
        """What booking this quote would mean. If this customer has booked it, that booking."""
        found = self.rows("SELECT * FROM priced WHERE id = ?", _number("bg", quote_code))
        quote = _one(found, "ma_bao_gia", quote_code, "Get a new quote first.")
        customer = self.customer(phone)
        same = "SELECT * FROM booked WHERE id = ? AND phone = ? AND NOT cancelled"
        if existing := self.rows(same, quote["id"], customer["phone"]):
            return existing[0]
        self.require_free(quote["plate"], quote["first"], quote["last"])
        return quote | customer

    def book(self, quote_code: str, phone: str) -> Json:
        """Book at the quoted price. The same call twice gives the same single booking."""
        with self._transaction():
            plan = self.check_booking(quote_code, phone)
            if "booking" not in plan:
                self.rows("INSERT INTO bookings VALUES (NULL, ?, ?, 0)", plan["id"], plan["phone"])
            return self.check_booking(quote_code, phone)

    def booking(self, code: str) -> Json:
        found = self.rows("SELECT * FROM booked WHERE number = ?", _number("dx", code))
        advice = "Look the customer up to see their bookings."
        return _one(self._visible(found), "ma_don", code, advice)

    def cancel(self, code: str) -> Json:
        with self._transaction():
            self.rows(
                "UPDATE bookings SET cancelled = 1 WHERE id = ?", self.booking(code)["number"]
            )
            return self.booking(code)

    def bookings(self) -> list[Json]:
        """The bookings that stand, oldest first."""
        return self._visible(self.rows("SELECT * FROM booked WHERE NOT cancelled ORDER BY number"))

    def _stock(self, scale: int) -> None:
        for statement in [*TABLES.split(";"), f"PRAGMA user_version = {VERSION}"]:
            self._db.execute(statement)
        self._db.executemany("INSERT INTO customers VALUES (?, ?)", world.CUSTOMERS.items())
        cars, serial = [], count(1)
        for branch, (_, province) in world.BRANCHES.items():
            for kind, models in world.CAR_TYPES.items():
                stock = world.LARGER_STOCK.get((branch, kind), world.USUAL_STOCK[kind]) * scale
                for _, (model, rate) in zip(range(stock), cycle(models.items())):
                    digits = f"{next(serial) * 7919 % 100_000:05}"
                    plate = (
                        f"{province}{'C' if kind == 'ban_tai' else 'A'}-{digits[:3]}.{digits[3:]}"
                    )
                    cars.append((plate, model, kind, branch, rate))
        self._db.executemany("INSERT INTO cars VALUES (?, ?, ?, ?, ?)", cars)
        phones = cycle(list(world.CUSTOMERS)[1:])
        for index, (plate, *_, rate) in enumerate(cars[7::31]):
            first = world.TODAY + timedelta(days=3 + index % 6)
            last = first + timedelta(days=2)
            quote = self.save_quote(plate, str(first), str(last), price(rate, first, last))
            self.rows("INSERT INTO bookings VALUES (NULL, ?, ?, 0)", quote["id"], next(phones))


def already_booked(booking: Json) -> ToolError:
    return ToolError(
        f"The customer already has this car from {booking['first']} to {booking['last']}, as "
        f"booking {booking['booking']}. That booking stands, and no second one was made."
    )


def _one(found: list[Json], field: str, value: str, advice: str) -> Json:
    if not found:
        raise ToolError(f"{field} {shorten(value, 80)!r} is not known. {advice}")
    return found[0]


def _local(phone: str) -> str:
    """'+84 900 000 001' -> '0900000001'."""
    return re.sub(r"^(?:00)?840?(?=\d{9}$)", "0", squash(phone))


def _number(prefix: str, code: str) -> int:
    match = re.fullmatch(rf"{prefix}(\d{{1,9}})", squash(code))
    return int(match[1]) if match else 0


BRANCH_GUIDE = ", ".join(f"{code} ({city})" for code, (city, _) in world.BRANCHES.items())
_BRANCHES = {squash(name): code for name, code in world.OTHER_NAMES.items()} | {
    squash(name): code for code, (city, _) in world.BRANCHES.items() for name in (code, city)
}


def find_branch(name: str) -> str:
    """The code for a branch's code or city, in any spelling."""
    if code := _BRANCHES.get(squash(name)):
        return code
    raise ToolError(f"chi_nhanh {shorten(name, 80)!r} is not valid. Valid values: {BRANCH_GUIDE}.")


def find_type(name: str) -> str:
    for kind in world.CAR_TYPES:
        if squash(kind) == squash(name):
            return kind
    raise ToolError(
        f"loai_xe {shorten(name, 80)!r} is not valid. Valid values: {world.TYPE_GUIDE}."
    )


def check_dates(first: str, last: str) -> tuple[str, str]:
    days = []
    for field, text in (("tu_ngay", first), ("den_ngay", last)):
        try:
            days.append(date.fromisoformat(text))
        except ValueError:
            problem = f"{field} {shorten(text, 80)!r} is not valid. Give a real date as YYYY-MM-DD."
            raise ToolError(problem) from None
    start, end = days
    if start < world.TODAY:
        raise ToolError(
            f"tu_ngay {start} is in the past. Today is {world.TODAY}; ask for new dates."
        )
    if end < start:
        raise ToolError(f"den_ngay {end} is before tu_ngay {start}. Ask which dates are meant.")
    if (end - start).days >= LONGEST_RENTAL:
        raise ToolError(
            f"den_ngay {end} is too late. A rental lasts at most {LONGEST_RENTAL} days."
        )
    return str(start), str(end)
