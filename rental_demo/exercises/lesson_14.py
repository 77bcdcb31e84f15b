"""The exercise of lesson 14."""

from typing import Any

from rental_demo.approval import Gate
from rental_demo.base.wire import to_json
from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.trials import (
    expect_clean_review,
)
from rental_demo.rental.fleet import Fleet
from rental_demo.tools import Tool


async def _cancel_tool(answer: Any) -> str:
    fleet = Fleet()
    tool = await run("while it made the tool", answer, fleet)
    expect(isinstance(tool, Tool), f"Return a Tool. It returned {tool!r}.")
    expect_clean_review(tool)
    before = fleet.bookings()
    mine, other = before[:2]
    arguments = {"ma_don": mine["booking"], "so_dien_thoai": mine["phone"]}

    gate = Gate([tool], lambda request: False)
    result = await gate.run(tool.name, arguments)
    expect(fleet.bookings() == before, "It cancelled without approval. Only the handler may write.")
    expect(gate.audit, f"A right call never reached staff. The model got: {result.text}")
    facts = to_json(gate.audit[0].request.facts)
    expect(
        mine["name"] in facts and mine["plate"] in facts,
        "Staff must see the customer's name and the plate. Give the tool a preview.",
    )

    async def refuses(what: str, code: str) -> None:
        gate = Gate([tool], lambda request: True)
        result = await gate.run(tool.name, arguments | {"ma_don": code})
        expect(not gate.audit, f"Staff were asked about {what}. Raise ToolError in the preview.")
        expect(
            code in result.text and not result.text.startswith(f"{tool.name} failed with"),
            f"For {what}, raise a ToolError that names the code. The model got: {result.text}",
        )

    await refuses("an unknown code", "DX-9999")
    await refuses("another customer's booking", other["booking"])
    result = await Gate([tool], lambda request: True).run(tool.name, arguments)
    expect(not result.is_error, f"After approval, the model got an error: {result.text}")
    expect(fleet.bookings() == before[1:], "After approval, that one booking should be gone.")
    await refuses("a booking that is already cancelled", mine["booking"])
    return "It cancels only the customer's own booking, and only after staff agree."


EXERCISE = Exercise(
    _cancel_tool,
    [
        "Write one inner function that finds the booking and raises ToolError if it cannot be "
        "cancelled. Call it from both the preview and the handler.",
        'Compare booking["phone"] with fleet.customer(phone)["phone"], and look at '
        'booking["cancelled"].',
        "The preview returns staff_facts(booking). Only the handler calls fleet.cancel.",
    ],
    """
    def cancel_tool(fleet):
        def find(args):
            code, customer = args["ma_don"], fleet.customer(args["so_dien_thoai"])
            booking = fleet.booking(code)
            if booking["phone"] != customer["phone"]:
                raise ToolError(f"ma_don {code} is not this customer's. Ask again.")
            if booking["cancelled"]:
                raise ToolError(f"ma_don {code} is already cancelled. Tell the customer.")
            return booking

        def cancel(args):
            return f"{fleet.cancel(find(args)['booking'])['booking']} is cancelled."

        return Tool(
            "xe_huy",
            "Cancel a booking. Use it only when the customer asks to cancel their own "
            "booking. Staff are asked first, and their decision is final.",
            closed_schema(
                ma_don={"type": "string", "description": "The booking code, e.g. DX-0123."},
                so_dien_thoai={"type": "string", "description": "The customer's phone number."},
            ),
            cancel,
            strict=True,
            preview=lambda args: staff_facts(find(args)),
            done="Cancelled",
        )
    """,
)
