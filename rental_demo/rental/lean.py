"""The lean set: four tools, each with one job and a description that says when to use it."""

from dataclasses import replace

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json
from rental_demo.rental.fleet import BRANCH_GUIDE, Fleet, already_booked
from rental_demo.rental.identity import signed_in
from rental_demo.rental.quotes import get_quote
from rental_demo.rental.world import BRANCHES, CAR_TYPES, TYPE_GUIDE
from rental_demo.tools import Tool

MOST_RESULTS = 10


def closed_schema(**fields: Json) -> Json:
    """An object in which every field is required and no other is allowed."""
    parts = {"type": "object", "properties": fields}
    return parts | {"required": list(fields), "additionalProperties": False}


def _string(description: str, **more: object) -> Json:
    return {"type": "string", "description": description, **more}


def car_summary(car: Json) -> Json:
    """Names and plates, which a model and a customer can both read."""
    return {"bien_so": car["plate"], "car": car["model"], "branch": BRANCHES[car["branch"]][0]}


def rental_summary(row: Json) -> Json:
    dates = {"dates": f"{row['first']} to {row['last']}"}
    return car_summary(row) | dates | {"price": f"{row['total']:,} VND"}


def booking_summary(row: Json) -> Json:
    return {"ma_don": row["booking"], "customer": row["name"]} | rental_summary(row)


def staff_facts(row: Json) -> Json:
    """What staff need to see about a booking. Every value comes from the database."""
    code = {"Booking": row["booking"]} if "booking" in row else {}
    return code | {
        "Customer": f"{row['name']} ({row['phone']})",
        "Car": row["model"],
        "Plate": row["plate"],
        "Branch": BRANCHES[row["branch"]][0],
        "Dates": f"{row['first']} to {row['last']}",
        "Price": f"{row['total']:,} VND",
    }


def lean_tools(fleet: Fleet, quote_url: str) -> list[Tool]:
    """xe_tim (find), xe_bao_gia (quote), xe_dat (book) and khach_tra_cuu (look up a customer)."""

    def xe_tim(args: Json) -> Json:
        cars = fleet.search(args["chi_nhanh"], args["loai_xe"], args["tu_ngay"], args["den_ngay"])
        found: Json = {"available": [car_summary(car) for car in cars[:MOST_RESULTS]]}
        if not cars:
            found["note"] = "No car is free. Offer other dates, or another type or branch."
        elif len(cars) > MOST_RESULTS:
            found["note"] = f"{len(cars) - MOST_RESULTS} more are free; these are the cheapest."
        return found

    async def xe_bao_gia(args: Json) -> Json:
        quote = await get_quote(
            fleet, quote_url, args["bien_so"], args["tu_ngay"], args["den_ngay"]
        )
        return {"ma_bao_gia": quote["quote"]} | rental_summary(quote)

    def preview_xe_dat(args: Json) -> Json:
        plan = fleet.check_booking(args["ma_bao_gia"], args["so_dien_thoai"])
        if "booking" in plan:
            raise already_booked(plan)
        return {"Action": tr("Book the {car}", car=plan["model"])} | staff_facts(plan)

    def xe_dat(args: Json) -> Json:
        preview_xe_dat(args)  # things may have changed while staff were deciding
        booking = fleet.book(args["ma_bao_gia"], args["so_dien_thoai"])
        return {"status": "booked"} | booking_summary(booking)

    def khach_tra_cuu(args: Json) -> Json:
        customer = fleet.customer(args["so_dien_thoai"])
        theirs = [row for row in fleet.bookings() if row["phone"] == customer["phone"]]
        latest = [booking_summary(row) for row in theirs[-MOST_RESULTS:]]
        return {"customer": customer["name"], "bookings": len(theirs), "latest": latest}

    dates = {
        "tu_ngay": _string("When the rental starts, as YYYY-MM-DD.", format="date"),
        "den_ngay": _string("When the rental ends, as YYYY-MM-DD. That day counts.", format="date"),
    }
    phone = _string("The customer's phone number.")
    return [
        Tool(
            "xe_tim",
            "Find cars that are available to rent at a branch between two dates. Use it when a "
            "customer needs a car or asks what is free. It does not give prices; xe_bao_gia does."
            f" It returns at most {MOST_RESULTS} cars, cheapest first, and says if there are more.",
            closed_schema(
                chi_nhanh=_string(f"Where to collect the car: a branch code, e.g. {BRANCH_GUIDE}."),
                loai_xe=_string(f"The type of car: {TYPE_GUIDE}.", enum=list(CAR_TYPES)),
                **dates,
            ),
            xe_tim,
            strict=True,
            read_only=True,
        ),
        Tool(
            "xe_bao_gia",
            "Quote the total price of one car between two dates. Use it when a customer asks what "
            "a rental costs. It does not hold the car. It returns the quote code for xe_dat.",
            closed_schema(bien_so=_string("The plate, from xe_tim, e.g. 49A-123.45."), **dates),
            xe_bao_gia,
            strict=True,
            read_only=True,  # it notes the quote, but commits nobody to anything
        ),
        Tool(
            "xe_dat",
            "Book a car at its quoted price. Use it only when the customer asks to book. Staff may "
            "be asked first, and their decision is final. The same call twice makes one booking.",
            closed_schema(
                ma_bao_gia=_string("The quote code, from xe_bao_gia, e.g. BG-123456."),
                so_dien_thoai=phone,
            ),
            xe_dat,
            strict=True,
            preview=preview_xe_dat,
            done=translatable("Booked"),
        ),
        Tool(
            "khach_tra_cuu",
            "Look up a customer and their bookings by phone number. Use it when someone asks who a "
            "customer is, or about their history. It does not change anything. It returns the "
            f"name and the latest {MOST_RESULTS} bookings.",
            closed_schema(so_dien_thoai=phone),
            khach_tra_cuu,
            strict=True,
            read_only=True,
        ),
    ]


def customer_tools(fleet: Fleet, quote_url: str, phone: str) -> list[Tool]:
    """The same four tools for one signed-in customer. None takes a phone number from the model."""
    *others, look_up = lean_tools(fleet.seen_by(phone), quote_url)
    description = (
        "List the signed-in customer's own bookings. Use it when they ask about their bookings or "
        "history, or to find a booking's code. It does not change anything, and cannot show anyone "
        f"else's. It returns their name and the latest {MOST_RESULTS} bookings."
    )
    return [signed_in(tool, phone) for tool in (*others, replace(look_up, description=description))]
