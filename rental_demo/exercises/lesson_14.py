"""The exercise of lesson 14."""

from typing import Any

from rental_demo.approval import Gate
from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import to_json
from rental_demo.display.trace import call_text
from rental_demo.exercises.checking import Exercise, call, expect, trial
from rental_demo.exercises.trials import expect_clean_review
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.identity import signed_in, takes_phone
from rental_demo.tools import Result, Tool


async def _cancel_tool(answer: Any) -> str:
    fleet = Fleet()
    before = fleet.bookings()
    mine, other = before[:2]
    tool = await _made(answer, fleet, mine["phone"])

    async def attempt(code: str, gate: Gate | None) -> Result:
        arguments = {"ma_don": code}
        result = await (gate.run(tool.name, arguments) if gate else tool.run(arguments))
        trial(call_text(tool.name, arguments), result.text)
        return result

    async def refuses(code: str, troubled_staff: str) -> None:
        standing, gate = fleet.bookings(), Gate([tool], lambda request: True)
        result = await attempt(code, gate)
        expect(not gate.audit, troubled_staff)
        expect(
            code in result.text and not result.text.startswith(f"{tool.name} failed with"),
            tr("Raise a ToolError that names the code, so that the model can explain."),
        )
        expect(
            other["name"] not in result.text and other["phone"] not in result.text,
            tr("The error tells this customer about another one. Name only the code."),
        )
        result = await attempt(code, None)
        expect(
            result.is_error and fleet.bookings() == standing,
            tr(
                "The preview refuses this, but the handler does not. Check in both: things can "
                "change while staff decide, and a loop with no gate never runs the preview."
            ),
        )

    gate = Gate([tool], lambda request: False)
    await attempt(mine["booking"], gate)
    expect(
        fleet.bookings() == before, tr("It cancelled without approval. Only the handler may write.")
    )
    expect(gate.audit, tr("This is the customer's own booking, but it never reached staff."))
    facts = to_json(gate.audit[0].request.facts)
    trial(call_text(tool.name, {"ma_don": mine["booking"]}), facts)
    expect(
        mine["name"] in facts and mine["plate"] in facts,
        tr("Staff must see the customer's name and the plate. Give the tool a preview."),
    )

    await refuses(
        "DX-9999", tr("Staff were asked about an unknown code. Refuse it in the preview.")
    )
    await refuses(
        other["booking"],
        tr("Staff were asked about another customer's booking. Refuse it in the preview."),
    )
    result = await attempt(mine["booking"], Gate([tool], lambda request: True))
    expect(not result.is_error, tr("Staff approved, but the model got an error."))
    expect(fleet.bookings() == before[1:], tr("After approval, that one booking should be gone."))
    await refuses(
        mine["booking"],
        tr("Staff were asked about a booking that is already cancelled. Refuse it in the preview."),
    )
    return tr("It cancels only the customer's own booking, and only after staff agree.")


async def _made(answer: Any, fleet: Fleet, phone: str) -> Tool:
    """The learner's tool, as the desk would use it."""
    if callable(answer) and takes_phone(answer):
        tool = await call(answer, fleet, phone, shown=f"fleet, {phone!r}")
    else:
        tool = await call(answer, fleet, shown="fleet")
    expect(isinstance(tool, Tool), tr("Return a Tool."))
    expect_clean_review(tool)
    used = tool if takes_phone(answer) else signed_in(tool, phone)
    trial(f"{used.name}.input_schema", to_json(used.input_schema))
    expect(
        list(used.input_schema.get("properties", {})) == ["ma_don"],
        tr("Take only ma_don from the model. Who the customer is must come from your code."),
    )
    return used


EXERCISE = Exercise(
    _cancel_tool,
    [
        translatable(
            "Write one inner function that finds the booking and raises ToolError if it cannot be "
            "cancelled. Call it from both the preview and the handler."
        ),
        translatable('Compare booking["phone"] with phone, and look at booking["cancelled"].'),
        translatable(
            "The preview returns staff_facts(booking). Only the handler calls fleet.cancel."
        ),
    ],
    """
    def cancel_tool(fleet, phone):
        def find(args):
            code = args["ma_don"]
            booking = fleet.booking(code)
            if booking["phone"] != phone:
                raise ToolError(f"ma_don {code} is not this customer's. Ask again.")
            if booking["cancelled"]:
                raise ToolError(f"ma_don {code} is already cancelled. Tell the customer.")
            return booking

        def preview(args):
            booking = find(args)
            return {"Action": f"Cancel booking {booking['booking']}"} | staff_facts(booking)

        def cancel(args):
            code = find(args)["booking"]
            fleet.cancel(code)
            return f"{code} is cancelled."

        return Tool(
            "xe_huy",
            "Cancel a booking. Use it only when the customer asks to cancel their own "
            "booking. Staff are asked first, and their decision is final.",
            closed_schema(
                ma_don={"type": "string", "description": "The booking code, e.g. DX-0123."}
            ),
            cancel,
            strict=True,
            preview=preview,
            done="Cancelled",
        )
    """,
)
