"""The gate fails closed, through both SDKs, with a function or with buttons."""

import asyncio

import anthropic
import pytest

from rental_demo.approval import Decision, Gate
from rental_demo.chat import SDKS
from rental_demo.rental.world import SYSTEM
from rental_demo.tools import Tool

BOOK = "Book a 7-seater in Đà Lạt from Friday to Sunday. My phone is 0900000001."
both_sdks = pytest.mark.parametrize("sdk", SDKS)


@pytest.fixture
async def client(lab):
    async with anthropic.AsyncAnthropic() as client:
        yield client


def new_bookings(fleet):
    return fleet.bookings()[5:]


async def say(sdk, gate, text="Go on."):
    chat = SDKS[sdk](gate, SYSTEM)
    try:
        return await chat.say(text)
    finally:
        await chat.close()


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


async def test_an_unclassified_tool_needs_approval():
    ran = []
    assert (await Gate([Tool("new", "", {"type": "object"}, ran.append)]).run("new", {})).is_error
    assert ran == []
