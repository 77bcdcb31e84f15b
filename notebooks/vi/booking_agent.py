"""A whole agent: tools, a loop, an approval and a conversation. Replace the tools with your own.

With `pip install anthropic` and ANTHROPIC_API_KEY:  python booking_agent.py "Book a car in Huế"
With no key, on the practice model:                  rental-demo run booking_agent.py
"""

import os
import sys
import unicodedata

import anthropic
from anthropic.lib.tools import ToolError

MODEL = os.environ.get("ANTHROPIC_MODEL", "claude-haiku-5-5")
FREE_CARS = {"75A-123.45": "Hue", "75A-678.90": "Hue", "49A-246.80": "Da Lat"}
YES = ("y", "yes", "ok", "co", "vang", "dongy")  # có, vâng and đồng ý are Vietnamese for yes


def plain(text):
    """'Đà Lạt' -> 'dalat', so that accents, case, spaces and dots do not matter."""
    letters = unicodedata.normalize("NFD", text.lower().replace("đ", "d"))
    return "".join(letter for letter in letters if letter.isalnum())


def ask(question):
    """The typed answer, or nothing when the input has ended."""
    try:
        return input(question).strip()
    except EOFError:
        return ""


@anthropic.beta_tool(strict=True)
def car_search(city: str) -> str:
    """Find the free cars in a city. Use it before booking. It does not hold a car.

    Args:
        city: The city, without accents, e.g. Hue.
    """
    plates = [plate for plate, place in FREE_CARS.items() if plain(place) == plain(city)]
    if not plates:
        cities = ", ".join(sorted(set(FREE_CARS.values()))) or "none"
        raise ToolError(f"No car is free in {city}. Cities with a free car: {cities}.")
    return f"Free in {city}: {', '.join(plates)}"


@anthropic.beta_tool(strict=True)
def car_book(plate: str) -> str:
    """Book one car. Use it only when the customer asks to book. Staff decide, and that is final.

    Args:
        plate: The number plate, from car_search, e.g. 30A-111.22.
    """
    car = next((free for free in FREE_CARS if plain(free) == plain(plate)), None)
    if car is None:
        raise ToolError(f"plate {plate!r} is not free. Search again.")
    if plain(ask(f"Staff: book {car} in {FREE_CARS[car]}? [y/N] ")) not in YES:
        raise ToolError("Staff said no. Nothing was booked.")
    del FREE_CARS[car]
    return f"{car} is booked."


def answer(client, messages):
    """Reply to the customer's last message. Every turn is added to `messages`."""
    runner = client.beta.messages.tool_runner(
        model=MODEL,
        max_tokens=2000,
        max_iterations=10,
        system="You take car bookings. If the customer names no car, take the first free one.",
        tools=[car_search, car_book],
        messages=list(messages),
    )
    for reply in runner:
        if reply.stop_reason not in ("tool_use", "end_turn"):
            return f"(stopped early: {reply.stop_reason})"
        if reply.content:
            messages.append(reply.to_param())
        if reply.stop_reason == "end_turn":
            return "".join(block.text for block in reply.content if block.type == "text")
        messages.append(runner.generate_tool_call_response())  # the runner will not run it again
    return "(stopped early: too many tool calls)"


def main():
    client, messages = anthropic.Anthropic(), []
    if not (client.api_key or client.auth_token or client.credentials):
        sys.exit("No key. Set ANTHROPIC_API_KEY, or use none: rental-demo run booking_agent.py")
    text = " ".join(sys.argv[1:]).strip() or ask("Customer (an empty line ends the talk): ")
    while text:
        messages.append({"role": "user", "content": text})
        try:
            print("\nAgent:", answer(client, messages) or "(no words)")
        except anthropic.AuthenticationError:
            sys.exit("The API refused your key. Check ANTHROPIC_API_KEY.")
        except anthropic.APIError as error:
            print("\nThe request failed. You can try again.", error.message)
        text = ask("Customer: ")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print()
