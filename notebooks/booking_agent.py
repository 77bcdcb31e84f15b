"""A whole agent: tools, a loop and an approval. Try: python booking_agent.py "Book a car in Hue"

It needs `pip install anthropic` and ANTHROPIC_API_KEY. Replace the two tools with your own.
"""

import os
import sys

import anthropic
from anthropic.lib.tools import ToolError

MODEL = os.environ.get("ANTHROPIC_MODEL", "claude-haiku-5-5")
FREE_CARS = {"75A-123.45": "Hue", "75A-678.90": "Hue", "49A-246.80": "Da Lat"}


@anthropic.beta_tool(strict=True)
def car_search(city: str) -> str:
    """Find the free cars in a city. Use it before booking. It does not hold a car.

    Args:
        city: The city, without accents, e.g. Hue.
    """
    plates = [plate for plate, place in FREE_CARS.items() if place.lower() == city.lower()]
    if not plates:
        cities = ", ".join(sorted(set(FREE_CARS.values())))
        raise ToolError(f"No car is free in {city}. Cities with a free car: {cities}.")
    return f"Free in {city}: {', '.join(plates)}"


@anthropic.beta_tool(strict=True)
def car_book(plate: str) -> str:
    """Book one car. Use it only when the customer asks to book. Staff decide, and that is final.

    Args:
        plate: The number plate, from car_search, e.g. 30A-111.22.
    """
    if plate not in FREE_CARS:
        raise ToolError(f"plate {plate!r} is not free. Search again.")
    if input(f"Staff: book {plate} in {FREE_CARS[plate]}? [y/N] ").strip().lower() != "y":
        raise ToolError("Staff said no. Nothing was booked.")
    del FREE_CARS[plate]
    return f"{plate} is booked."


if __name__ == "__main__":
    runner = anthropic.Anthropic().beta.messages.tool_runner(
        model=MODEL,
        max_tokens=2000,
        max_iterations=10,
        system="You take car bookings. If the customer names no car, take the first free one.",
        tools=[car_search, car_book],
        messages=[{"role": "user", "content": " ".join(sys.argv[1:]) or input("Customer: ")}],
    )
    reply = runner.until_done()
    text = "".join(block.text for block in reply.content if block.type == "text")
    print("\nAgent:", text if reply.stop_reason == "end_turn" else f"({reply.stop_reason})")
