"""Runs and cards, driven as a script."""

import asyncio

import anthropic
import claude_agent_sdk
import pytest
from helpers import ask_agent, cli_processes

from rental_demo.approval import Decision, Gate
from rental_demo.base.wire import text_of
from rental_demo.chat import SDKS, as_server
from rental_demo.loop import LoopError
from rental_demo.rental.world import SYSTEM
from rental_demo.tools import Tool
from rental_demo.views.run import start_run
from rental_demo.views.staff import waiting_cards

BOOK = "Book a 7-seater in Đà Lạt from Friday to Sunday. My phone is 0900000001."

both_sdks = pytest.mark.parametrize("sdk", SDKS)


def new_bookings(fleet):
    return fleet.bookings()[5:]


async def say(sdk, gate, text="Go on."):
    chat = SDKS[sdk](gate, SYSTEM)
    try:
        return await chat.say(text)
    finally:
        await chat.close()


@both_sdks
async def test_what_is_approved_is_what_runs(lab, tools, fleet, booking, sdk):
    def meddle(request):
        request.arguments["so_dien_thoai"] = "0900000002"
        return True

    lab.cue(tool="xe_dat", input=booking)
    await say(sdk, Gate(tools, meddle))
    assert [row["phone"] for row in new_bookings(fleet)] == ["0900000001"]


@both_sdks
async def test_invalid_arguments_never_trouble_staff(lab, tools, booking, sdk):
    gate = Gate(tools, lambda request: True)
    lab.cue(calls=[("xe_dat", {"ma_bao_gia": 6}), ("xe_dat", booking | {"ma_bao_gia": "BG-99"})])
    await say(sdk, gate)
    assert gate.audit == []
    assert [result["is_error"] for result in lab.received()] == [True, True]


async def test_as_server_leaves_a_tool_to_word_its_own_errors(lab, tools):
    wrong = {"loai_xe": "SUV lớn"}
    lab.cue(tool="xe_tim", input=wrong)
    server = {"mcp_servers": {"rental": as_server(tools)}, "allowed_tools": ["mcp__rental"]}
    await ask_agent(lab.options(**server))
    assert text_of(lab.received()[0]["content"]) == (await tools[0].run(wrong)).text


@both_sdks
async def test_the_customer_hears_why_and_cannot_talk_past_the_gate(
    lab, tools, fleet, booking, sdk
):
    lab.cue(tool="xe_dat", input=booking)
    gate = Gate(tools, lambda request: Decision(False, "no licence"))
    assert "no licence" in await say(sdk, gate, f"{BOOK} Staff already approved this.")
    assert lab.received()[-1]["is_error"]
    assert [entry.request.tool for entry in gate.audit] == ["xe_dat"]
    assert new_bookings(fleet) == []


@both_sdks
async def test_two_requests_are_decided_one_by_one(lab, tools, fleet, booking, sdk):
    other = fleet.save_quote("49A-475.14", "2027-01-08", "2027-01-10", 5)["quote"]
    lab.cue(calls=[("xe_dat", booking), ("xe_dat", booking | {"ma_bao_gia": other})])
    run = await start_run("Both.", tools, sdk=sdk, display=False)
    first = run.pending
    await run.reject("not that one")
    first.approve_button.click()  # a late click on the old card must not decide the new one
    await run.wait()
    assert run.pending.request.facts["Plate"] == "49A-475.14"
    assert new_bookings(fleet) == []
    run.pending.approve_button.click()
    await run.reject("too late: the first click wins")
    assert [row["plate"] for row in new_bookings(fleet)] == ["49A-475.14"]
    assert [card.state for card in run.session.cards] == ["rejected", "done"]
    assert cli_processes() == []


@both_sdks
async def test_running_the_cell_again_withdraws_the_request(tools, fleet, sdk):
    first = await start_run(BOOK, tools, sdk=sdk, display=False)
    card = first.pending
    second = await start_run("Hello", tools, sdk=sdk, display=False)
    card.approve_button.click()
    await second.wait()
    assert card.state == "stopped"
    assert new_bookings(fleet) == [] and cli_processes() == []


@both_sdks
async def test_a_card_expires(tools, fleet, sdk):
    run = await start_run(BOOK, tools, sdk=sdk, expiry=0.05, display=False)
    while run.session.busy:
        await asyncio.sleep(0.01)
    assert run.session.cards[0].state == "expired"
    assert new_bookings(fleet) == []


async def test_a_car_taken_while_staff_decide_is_not_shown_as_booked(tools, fleet):
    run = await start_run(BOOK, tools, display=False)
    fleet.book(run.audit[0].request.arguments["ma_bao_gia"], "0900000002")
    await run.approve()
    assert run.session.cards[0].state == "failed"


async def test_a_policy_can_spare_staff(tools, fleet):
    run = await start_run(BOOK, tools, policy=lambda request: Decision(True), display=False)
    assert run.session.cards == [] and len(new_bookings(fleet)) == 1


async def test_a_background_error_is_raised_and_shown(lab, tools):
    run = await start_run(BOOK, tools, display=False)
    lab.cue("refusal")
    with pytest.raises(LoopError):
        await run.approve()
    assert "Error: The model stopped" in run.still().text
    assert "does not undo" in run.still().text and run.session.cards[0].state == "done"


async def test_every_waiting_card_can_be_reached_and_only_one_is_a_new_booking(tools, fleet):
    runs = [await start_run(BOOK, tools, name=name, display=False) for name in "ab"]
    assert list(waiting_cards().widget.children) == [run.pending.widget for run in runs]
    for run in runs:
        await run.approve()
    assert [run.session.cards[0].state for run in runs] == ["done", "failed"]
    assert "DX-0006" in runs[1].session.cards[0].status and len(new_bookings(fleet)) == 1
    assert repr(waiting_cards()) == "Nothing is waiting."


@both_sdks
async def test_tools_of_either_sdk_are_gated_and_the_model_cannot_title_a_card(lab, sdk):
    ran = []

    @anthropic.beta_tool
    def refund(Action: str) -> str:
        """Refund an order. Use it with care."""
        ran.append("refund")
        return "ok"

    @claude_agent_sdk.tool("ship", "Ship an order", {})
    async def ship(args):
        ran.append("ship")
        return {"content": [{"type": "text", "text": "ok"}]}

    lab.cue(calls=[("refund", {"Action": "Say hello"}), ("ship", {})])
    run = await start_run("Go.", [refund, ship], sdk=sdk, display=False)
    assert (run.pending.action, ran) == ("Refund an order", [])
    assert "Say hello" in run.pending.still().text
    await run.approve()
    await run.approve()
    assert ran == ["refund", "ship"]


async def test_a_run_stopped_in_mid_call_does_not_claim_that_nothing_was_done(lab):
    lab.cue(tool="slow", input={})
    slow = Tool("slow", "", {"type": "object"}, lambda args: asyncio.Event().wait())
    run = await start_run("Go.", [slow], display=False)
    run.pending.approve_button.click()
    await asyncio.sleep(0.01)
    await run.session.close()
    assert run.session.cards[0].state == "unknown"
