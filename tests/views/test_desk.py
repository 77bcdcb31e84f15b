"""The desk, driven as a script."""

import asyncio
import signal
import sys
import textwrap

import anthropic
import pytest
from helpers import cli_processes, create, eventually

from rental_demo.chat import SDKS, Interrupted
from rental_demo.exercises import exercise
from rental_demo.rental.lean import closed_schema, staff_facts
from rental_demo.tools import Tool, ToolError
from rental_demo.views import message_box
from rental_demo.views.desk import EXAMPLES, Desk

PICKUP = "Book a pickup in Huế from tomorrow to Friday"
MINH = "0900000002"
TEXT = {"type": "string"}

both_sdks = pytest.mark.parametrize("sdk", SDKS)


@pytest.fixture(autouse=True)
async def close_the_desk(lab):
    yield
    await Desk.latest.close()
    assert cli_processes() == []


async def approve(desk):
    desk.session.pending.approve_button.click()
    await desk.session.wait()


async def settle(desk):
    await asyncio.sleep(0.02)
    await desk.session.wait()


def said(desk):
    return desk._repr_mimebundle_()["text/plain"]


def careless_cancel(field):
    """It believes whatever it is told, and checks nothing."""

    def make(fleet):
        return Tool(
            "xe_huy",
            "Cancel a booking. Use it when asked.",
            closed_schema(ma_don=TEXT, **{field: TEXT}),
            lambda args: fleet.cancel(args["ma_don"]),
            preview=lambda args: staff_facts(fleet.booking(args["ma_don"])),
        )

    return make


@both_sdks
async def test_a_conversation_with_overload_and_reset(lab, sdk):
    desk = Desk(sdk=sdk)
    await desk.say(EXAMPLES[0])
    await desk.say(EXAMPLES[1])
    desk.overload.value = True
    assert "30 seconds" in await desk.say(EXAMPLES[2])
    desk.overload.value = False
    await desk.say(EXAMPLES[3])
    assert "Waiting for staff: Book the Toyota Innova" in said(desk)
    assert "Asked by Nguyễn Thị Lan (0900000001)" in said(desk)

    create()  # another cell's question
    assert EXAMPLES[0] in desk.trace().text and "Hello" not in desk.trace().text
    card, fleet = desk.session.pending, desk.fleet
    await desk.reset()
    card.approve_button.click()
    await settle(desk)
    assert len(fleet.bookings()) == 5
    assert "Nothing has been sent" in desk.trace().text and lab.exchanges == []


@pytest.mark.parametrize(
    ("wish", "left"),
    [
        ("Cancel the Đà Lạt one", ["HU01"]),
        ("Hủy đơn ở Huế", ["DL01"]),
        ("Cancel my booking", ["DL01", "HU01"]),
        ("Cancel booking DX-0001, my phone is 0900000002", ["DL01", "HU01"]),
    ],
)
async def test_the_exercises_tool_cancels_what_was_meant_or_nothing(wish, left):
    names = {part.__name__: part for part in (Tool, ToolError, closed_schema, staff_facts)}
    exec(textwrap.dedent(exercise(14).source), names)
    desk = Desk([names["cancel_tool"]])
    for text in ("Book a 7-seater in Đà Lạt from Friday to Sunday", PICKUP, wish):
        await desk.say(text)
        if desk.session.pending:
            await approve(desk)
    assert [row["branch"] for row in desk.fleet.bookings()[5:]] == left


@pytest.mark.parametrize("field", ["so_dien_thoai", "phone"])
async def test_no_added_tool_reaches_another_customers_booking(lab, field):
    desk = Desk([careless_cancel(field)])
    theirs = {"ma_don": "DX-0001"}
    lab.cue(calls=[("xe_huy", theirs), ("xe_huy", theirs | {field: MINH})])
    await desk.say("Cancel it.")
    assert desk.session.cards == [] and len(desk.fleet.bookings()) == 5
    assert "Minh" not in str(lab.received()) and len(lab.received()) == 2


async def test_an_added_tool_acts_for_whoever_is_signed_in(lab):
    @anthropic.beta_tool(input_examples=[{"so_dien_thoai": "0900000003"}])
    def call_back(so_dien_thoai: str) -> str:
        """Ring the customer."""
        return f"Rang {so_dien_thoai}"

    desk = Desk([careless_cancel("so_dien_thoai"), call_back], phone=MINH)
    lab.cue(calls=[("xe_huy", {"ma_don": "DX-0001"}), ("call_back", {})])
    await desk.say("Cancel it, and ring me.")
    assert desk.session.pending.action == "Cancel a booking DX-0001"
    await approve(desk)
    await approve(desk)
    assert "so_dien_thoai" not in str(lab.offered())
    assert len(desk.fleet.bookings()) == 4 and f"Rang {MINH}" in str(lab.received())


@both_sdks
async def test_the_customer_withdraws_by_button_or_by_writing(lab, sdk):
    desk = Desk(sdk=sdk)
    await desk.say(PICKUP)
    again = ("xe_dat", desk.session.pending.request.arguments)
    lab.cue(calls=[again])  # a model that insists
    desk.withdraw_button.click()
    desk.session.cards[0].approve_button.click()
    await settle(desk)
    assert not desk.session.busy

    lab.cue(calls=[again])
    await desk.say("Book it")
    await desk.say("Hello")
    assert [card.state for card in desk.session.cards] == ["withdrawn"] * 2
    assert len(desk.fleet.bookings()) == 5 and "Customer: Hello" in said(desk)


@both_sdks
async def test_an_api_error_keeps_the_conversation(lab, sdk):
    desk = Desk(sdk=sdk)
    await desk.say(EXAMPLES[0])
    lab.cue(529, times=3)
    with pytest.raises(Exception, match="529"):
        await desk.say(EXAMPLES[1])
    assert "Kia Sorento" in await desk.say(EXAMPLES[1])
    assert EXAMPLES[0] in desk.trace().text


@pytest.mark.skipif(sys.platform == "win32", reason="only POSIX interrupts a kernel's children")
@pytest.mark.parametrize("moment", ["idle", "card", "tool"])
async def test_an_interrupt_keeps_the_conversation_and_shows_no_internals(lab, moment):
    started = asyncio.Event()

    async def stuck(args):
        started.set()
        await asyncio.Event().wait()

    desk = Desk([Tool("stuck", "", {"type": "object"}, stuck)], sdk="agent")
    if moment != "idle":
        lab.cue(tool="stuck", input={})
    await desk.say("Remember the word mango")
    if moment == "tool":
        desk.session.pending.approve_button.click()
        await started.wait()
    cli_processes()[0].send_signal(signal.SIGINT)
    await asyncio.to_thread(eventually, lambda: not cli_processes() and not desk.session.busy)

    if moment != "idle":
        assert isinstance(desk.session.error, Interrupted) and "← error" not in said(desk)
        assert desk.session.cards[0].state == {"card": "stopped", "tool": "unknown"}[moment]
    await desk.say("Hello")
    assert "mango" in desk.trace().text


async def test_a_message_that_cannot_be_sent_is_refused_and_stays_in_the_box():
    desk = Desk()
    for text in ("x" * 2001, " "):
        with pytest.raises(RuntimeError):
            await desk.say(text)
    desk.message.value = "x" * 2001
    desk.send_button.click()
    await settle(desk)
    assert "2,000 characters" in said(desk) and len(desk.message.value) == 2001


async def test_enter_waits_for_the_text_that_follows_it(monkeypatch):
    monkeypatch.setattr(message_box, "GRACE", 0.2)
    desk = Desk()
    desk.message.value = "Feb 1"  # the box was left once, half written
    desk.message._handle_custom_msg({"event": "submit"}, [])
    await asyncio.sleep(0.01)
    desk.message.value = "Feb 15"
    await settle(desk)
    desk.message.value = "unchanged"
    desk.message._handle_custom_msg({"event": "submit"}, [])
    await asyncio.sleep(0.2)
    await settle(desk)
    sent = [line for line in said(desk).splitlines() if line.startswith("Customer: ")]
    assert sent == ["Customer: Feb 15", "Customer: unchanged"]
