"""The exercise of lesson 07."""

import asyncio
import threading
from typing import Any

from rental_demo.base.wire import text_of
from rental_demo.exercises.checking import Exercise, Wrong, expect, run
from rental_demo.exercises.trials import (
    call_tool,
)


async def _stock(answer: Any) -> str:
    stock = {"Huế": 17, "Hà Nội": 23, "Đà Lạt": 31}
    together = threading.Barrier(len(stock), timeout=1)  # it opens only if all three calls overlap

    def count_cars(city: str) -> int:
        try:
            together.wait()
        except threading.BrokenBarrierError:
            raise Wrong("The calls ran one by one: count_cars blocks the event loop.") from None
        return stock[city]

    tool = await run("while it made the tool", answer, count_cars)
    results = await asyncio.gather(*(call_tool(tool, {"city": city}) for city in stock))
    expect(not together.broken, "The calls ran one by one: count_cars blocks the event loop.")
    for result, (city, cars) in zip(results, stock.items(), strict=True):
        expect(str(cars) in text_of(result["content"]), f"For {city}, say what count_cars gave.")
    expect(
        not isinstance(tool.annotations, dict),
        "Give the annotations as ToolAnnotations(...), not as a dict.",
    )
    expect(
        tool.annotations and tool.annotations.read_only_hint,
        "The handler can overlap, but without readOnlyHint the SDK never starts two at once.",
    )
    return "Three calls overlapped, and the SDK is told that they may."


EXERCISE = Exercise(
    _stock,
    [
        "Two things are needed: an annotation, and a handler that does not block.",
        "`await asyncio.to_thread(count_cars, city)` runs a blocking function in a thread.",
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
