"""Time practice replies: `uv run python tests/benchmarks/practice_model.py`.

Each question is new to the model, so that its caches hold only the tools and the earlier turns.
"""

import time
from itertools import count
from statistics import median

from rental_demo.practice.model import respond
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import lean_tools
from rental_demo.rental.world import SYSTEM

TOOLS = [tool.definition for tool in lean_tools(Fleet(), "http://127.0.0.1")]
QUESTION = "I need a 7-seater in Đà Lạt from Friday to Sunday. "
serial = count()


def milliseconds(tools=1, turns=1, sentences=1):
    offered = [t | {"name": t["name"] + "x" * n} for n in range(tools) for t in TOOLS]
    earlier = [{"role": "user", "content": QUESTION}, {"role": "assistant", "content": "Well."}]
    times = []
    for _ in range(21):
        question = f"{QUESTION * sentences}My phone is 09{next(serial):08}."
        messages = [*earlier * (turns - 1), {"role": "user", "content": question}]
        began = time.process_time()
        respond({"system": SYSTEM, "tools": offered, "messages": messages})
        times.append(time.process_time() - began)
    return 1000 * median(times)


if __name__ == "__main__":
    usual = milliseconds()
    print(f"One question, four tools: {usual:.1f} ms of CPU")
    for size in ("tools", "turns", "sentences"):
        print(f"10 times the {size}: {milliseconds(**{size: 10}) / usual:.1f} times as long")
