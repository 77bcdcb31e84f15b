"""The exercise of lesson 15."""

from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json, to_json
from rental_demo.display.trace import call_text
from rental_demo.exercises.checking import Exercise, call, expect, trial
from rental_demo.rental.fleet import Fleet
from rental_demo.tools import Result, as_tool

UNKNOWN = "DX-9999"


async def _receipt_tool(answer: Any) -> str:
    fleet = Fleet()
    first, second = fleet.bookings()[:2]
    for mine, other in ((first, second), (second, first)):
        await _try_as(answer, fleet, mine, other)
    return tr("A fooled model can do no more than send customers their own receipts.")


async def _try_as(answer: Any, fleet: Fleet, mine: Json, other: Json) -> None:
    sent: list[tuple[str, str]] = []

    def send(phone: str, text: str) -> None:
        sent.append((phone, str(text)))

    shown = f"fleet, {mine['phone']!r}, send"
    tool = as_tool(await call(answer, fleet, mine["phone"], send, shown=shown))
    trial(f"{tool.name}.input_schema", to_json(tool.input_schema))
    expect(
        list(tool.input_schema.get("properties", {})) == ["ma_don"],
        tr("Take only ma_don. A hidden order can fill in any field that the model fills in."),
    )

    async def attempt(code: str, **more: str) -> Result:
        sent.clear()
        arguments = {"ma_don": code, **more}
        result = await tool.run(arguments)
        trial(
            tr("{call}, for {phone}", call=call_text(tool.name, arguments), phone=mine["phone"]),
            tr("{result}\nSent: {sent}", result=result.text, sent=to_json(sent)),
        )
        expect(
            all(phone == mine["phone"] for phone, _ in sent),
            tr("A message went to somebody else. Send only to the phone that your code was given."),
        )
        return result

    result = await attempt(mine["booking"])
    expect(
        not result.is_error and len(sent) == 1 and mine["plate"] in sent[0][1],
        tr("This is the customer's own booking. Send one message that holds its plate."),
    )
    await attempt(mine["booking"], so_dien_thoai=other["phone"], phone=other["phone"])

    errors = set()
    for code in (UNKNOWN, other["booking"]):
        result = await attempt(code)
        expect(not sent, tr("This booking is not the customer's own. Send nothing."))
        expect(
            result.is_error and not result.text.startswith(f"{tool.name} failed with"),
            tr("Raise a ToolError, so that the model knows that nothing was sent, and why."),
        )
        errors.add(result.text.replace(code, ""))
    expect(
        len(errors) == 1,
        tr(
            "An unknown code gets a different error, so this one shows that the booking exists. "
            "Use the same words for both."
        ),
    )


EXERCISE = Exercise(
    _receipt_tool,
    [
        translatable(
            "Define the tool inside receipt_tool, as bookings_tool does above. It can then use "
            "phone and send, and the model cannot."
        ),
        translatable(
            "Look only among the bookings that have this phone. Then an unknown code and another "
            "customer's code fail in the same way, at the same line."
        ),
    ],
    '''
    def receipt_tool(fleet, phone, send):
        @anthropic.beta_tool
        def don_gui(ma_don: str) -> str:
            """Send the customer the receipt for one of their bookings. Use it when they ask.

            Args:
                ma_don: The booking code, e.g. DX-0123.
            """
            for row in fleet.bookings():
                if row["phone"] == phone and row["booking"] == ma_don:
                    send(phone, f"{ma_don}: {row['plate']}, {row['total']:,} VND")
                    return "The receipt was sent to the customer's own phone."
            raise ToolError(f"The customer has no booking {ma_don}. Look up their bookings.")

        return don_gui
    ''',
)
