"""The gate fails closed, through both SDKs, with a function or with buttons."""

import asyncio
import threading

import pytest
from claude_agent_sdk import ToolPermissionContext

from rental_demo.approval import Decision, Gate
from rental_demo.tools import Tool, ToolError


def new_bookings(fleet):
    return fleet.bookings()[5:]


async def never(request):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    "decide",
    [None, never, lambda r: False, lambda r: "yes", lambda r: Decision("no"), lambda r: 1 / 0],
    ids=["nobody", "expiry", "no", "truthy", "truthy decision", "error"],
)
async def test_anything_but_a_clear_yes_books_nothing(tools, fleet, booking, decide):
    gate = Gate(tools, decide, expiry=0.05)
    assert (await gate.run("xe_dat", booking)).is_error
    assert new_bookings(fleet) == []
    assert gate.audit[0].decision.approved is False


@pytest.mark.parametrize(
    ("decide", "reason"),
    [
        (None, "không có ai để hỏi"),
        (never, "hết hạn mà chưa ai quyết định"),
        (lambda r: 1 / 0, "bước duyệt gặp lỗi ZeroDivisionError"),
    ],
)
async def test_a_refusal_is_all_in_the_learners_language(monkeypatch, decide, reason):
    monkeypatch.setenv("RENTAL_DEMO_LANG", "vi")
    gate = Gate([Tool("pay", "Pay.", {"type": "object"}, str)], decide, expiry=0.05)
    assert (await gate.run("pay", {})).text.startswith(f"Không được duyệt: {reason}")


async def test_an_unclassified_tool_needs_approval():
    ran = []
    assert (await Gate([Tool("new", "", {"type": "object"}, ran.append)]).run("new", {})).is_error
    assert ran == []


def look(**fields):
    return Tool("look", "", {"type": "object"}, dict, **fields)


async def allowed(gate, name):
    return (await gate.can_use_tool(name, {}, ToolPermissionContext())).behavior == "allow"


@pytest.mark.parametrize(
    "name", ["Bash", "look", "mcp__rental__new", "mcp__other__look", "mcp__rental__x__look"]
)
async def test_built_in_tools_unknown_tools_and_namesakes_are_asked_about(name):
    gate = Gate([look(read_only=True)], lambda request: False)
    assert await allowed(gate, "mcp__rental__look")
    assert not await allowed(gate, name)
    assert [entry.request.tool for entry in gate.audit] == [name]


@pytest.mark.parametrize("key", ["rental", "shop", "my__shop", "c_a_h_ng"])
async def test_the_preview_runs_under_any_key(key):
    def preview(arguments):
        raise ToolError("That order is someone else's.")

    assert not await allowed(Gate([look(preview=preview)], lambda r: True), f"mcp__{key}__look")


async def test_a_key_is_spelt_as_the_sdk_spells_it():
    assert await allowed(Gate([look(read_only=True)], server="cửa hàng"), "mcp__c_a_h_ng__look")


async def test_a_blocking_decide_in_a_thread_holds_up_nobody_else():
    answered = threading.Event()

    def ask_staff(request):
        return request.arguments["who"] == "Lan" or answered.wait(10)

    gate = Gate([look()], lambda request: asyncio.to_thread(ask_staff, request))
    waiting = asyncio.create_task(gate.run("look", {"who": "Minh"}))
    await asyncio.sleep(0)
    assert not (await gate.run("look", {"who": "Lan"})).is_error
    assert not waiting.done()
    answered.set()
    assert not (await waiting).is_error


async def test_a_waiting_approval_holds_up_nobody_else():
    async def decide(request):
        return request.arguments["who"] == "Lan" or await never(request)

    gate = Gate([look()], decide)
    waiting = asyncio.create_task(gate.run("look", {"who": "Minh"}))
    await asyncio.sleep(0)
    assert not (await asyncio.wait_for(gate.run("look", {"who": "Lan"}), 5)).is_error
    assert gate.audit[0].decision is None
    waiting.cancel()
