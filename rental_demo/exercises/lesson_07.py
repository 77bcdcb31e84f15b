"""The exercise of lesson 07."""

import asyncio
import re
import threading
from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import text_of
from rental_demo.exercises.checking import Exercise, Wrong, call, expect, trial
from rental_demo.exercises.trials import call_tool

STOCK = {"Huế": 17, "Hà Nội": 23, "Đà Lạt": 0}


async def _stock(answer: Any) -> str:
    together = threading.Barrier(len(STOCK), timeout=1)  # it opens only if all three calls overlap
    event_loop = threading.current_thread()
    blocked = tr("The calls ran one by one: waiting for count_cars blocks the other calls.")

    def count_cars(city: str) -> int:
        if threading.current_thread() is event_loop:
            together.abort()
        try:
            together.wait()
        except threading.BrokenBarrierError:
            trial(f"stock({ {'city': city} })", tr("The other two calls could not start."))
            raise Wrong(blocked) from None
        return STOCK[city]

    tool = await call(answer, count_cars, shown="count_cars")
    results = await asyncio.gather(*(call_tool(tool, {"city": city}) for city in STOCK))
    expect(not together.broken, blocked)
    for result, (city, cars) in zip(results, STOCK.items(), strict=True):
        trial(f"stock({ {'city': city} })", repr(result))
        numbers = set(map(int, re.findall(r"\d+", text_of(result["content"]))))
        expect(
            numbers & {*STOCK.values()} == {cars} and not result.get("is_error"),
            tr("count_cars gave {cars}. Say that, as a normal result.", cars=cars),
        )
    trial(f"{tool.name}.annotations", repr(tool.annotations))
    expect(
        not isinstance(tool.annotations, dict),
        tr("Give the annotations as ToolAnnotations(...), not as a dict."),
    )
    expect(
        tool.annotations and tool.annotations.read_only_hint,
        tr("The handler can overlap, but without readOnlyHint the SDK never starts two at once."),
    )
    return tr("Three calls overlapped, and the SDK is told that they may.")


EXERCISE = Exercise(
    _stock,
    [
        translatable("Two things are needed: an annotation, and a handler that does not block."),
        translatable(
            "`await asyncio.to_thread(count_cars, city)` runs a blocking function in a thread."
        ),
    ],
    """
    def make_stock_tool(count_cars):
        read_only = ToolAnnotations(readOnlyHint=True)

        @tool("stock", "Count the cars in a city.", {"city": str}, annotations=read_only)
        async def stock(args):
            cars = await asyncio.to_thread(count_cars, args["city"])
            return text_result(f"{cars} cars")

        return stock
    """,
)
