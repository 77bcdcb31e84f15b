"""Everyday operations at a lesson's size and at ten times that, and some extreme inputs."""

import base64
import io
import random
import subprocess
import sys
import time
from dataclasses import replace

import anthropic
import psutil
from answers import Answers
from benchmarks.timing import medians, ms
from claude_agent_sdk import tool
from helpers import DICE, request
from PIL import Image

import rental_demo
from rental_demo import evaluate, review
from rental_demo.cases import RENTAL_CASES
from rental_demo.exercises import exercise
from rental_demo.probe import probe
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import lean_tools
from rental_demo.rental.old import old_tools
from rental_demo.rental.world import SYSTEM


def conversation(turns, n):
    messages = []
    for turn in range(turns):
        call = {
            "type": "tool_use",
            "id": f"t{turn}",
            "name": "throw_dice",
            "input": {"count": turn},
        }
        result = {"type": "tool_result", "tool_use_id": f"t{turn}", "content": f"{n + turn}"}
        said = [f"Throw {turn + n} dice", [call], [result], f"{n + turn}"]
        messages += [
            {"role": ("user", "assistant")[i % 2], "content": c} for i, c in enumerate(said)
        ]
    return [
        *messages,
        {"role": "user", "content": f"Find an SUV in Hue from 8/1 to {9 + n % 20}/1"},
    ]


def copies(tools, times, mark=""):
    return [
        replace(
            tool, name=f"{tool.name}_{n}{mark}", description=f"{tool.description} Area {n}{mark}."
        ).definition
        | {"strict": False}
        for n in range(times)
        for tool in tools
    ]


def operations():
    lab, fleets = rental_demo.start(), {1: Fleet(), 10: Fleet(scale=10)}
    client = anthropic.Anthropic()
    lean, old = lean_tools(fleets[1], lab.quote_url), old_tools(fleets[1], lab.quote_url)
    offered = {size: [DICE, *copies(lean, size)] for size in fleets}
    searches = {size: lean_tools(fleet, lab.quote_url)[0] for size, fleet in fleets.items()}
    trip = {
        "chi_nhanh": "HN01",
        "loai_xe": "4_cho",
        "tu_ngay": "2027-01-08",
        "den_ngay": "2027-01-10",
    }

    def reply(size, n):
        asked = request(system=SYSTEM, tools=offered[size], messages=conversation(2 * size, n))
        client.messages.create(**asked)

    jobs = {
        "Practice reply (5 tools, 2 turns)": reply,
        "review (14 tools never seen before)": lambda size, n: repr(review(copies(old, size, n))),
        "Search (152 cars)": lambda size, n: searches[size].run(trip),
        "evaluate (40 cases)": lambda size, n: evaluate(lean, RENTAL_CASES * size),
    }
    for label, job in jobs.items():
        small, large = medians(
            *(lambda n, size=size, job=job: job(size, n) for size in fleets), runs=5
        )
        yield label, f"{ms(small)}; at 10×: {ms(large)} ({large / small:.1f}×)"

    traces = []
    for size in fleets:
        reply(size, 0)
        traces += medians(lambda _: lab.trace()._repr_html_())
    yield (
        "Trace of that reply",
        f"{ms(traces[0])}; at 10×: {ms(traces[1])} ({traces[1] / traces[0]:.1f}×)",
    )

    for lesson in range(1, 12):
        task = exercise(lesson)
        answer = Answers(lesson, ["CERTIFICATES", "PLACE", "HOURS", "IMAGE_TYPES"]).answer(
            task.source, lab=lab
        )
        yield (
            f"Check of exercise {lesson}",
            ms(*medians(lambda _, t=task, a=answer: t.check(a), runs=3)),
        )
    lab.stop()


def extremes():
    lab = rental_demo.start()
    client, lean = anthropic.Anthropic(), lean_tools(Fleet(), lab.quote_url)

    def reply(**parts):
        client.messages.create(**request(system=SYSTEM, **parts))
        lab.trace()._repr_html_()

    many, long = medians(
        lambda n: reply(tools=copies(lean, 50, n), messages=conversation(0, n)),
        lambda n: reply(tools=[DICE], messages=conversation(200, n)),
        runs=3,
    )
    yield "Reply and trace, 200 tools never seen before", ms(many)
    yield "Reply and trace, 200 turns", ms(long)

    noise = Image.frombytes("RGB", (1500, 1120), random.Random(0).randbytes(1500 * 1120 * 3))
    noise.save(file := io.BytesIO(), "png")
    block = {
        "type": "image",
        "mimeType": "image/png",
        "data": base64.b64encode(file.getvalue()).decode(),
    }

    @tool("photo", "A photo.", {})
    async def photo(args):
        return {"content": [block]}

    yield (
        "probe with a 5 MB image",
        ms(*medians(lambda _: probe(photo, max_buffer_size=10**8), runs=3)),
    )
    lab.stop()

    code = "import httpx, rental_demo; lab = rental_demo.start()\n"
    code += "print(httpx.get(lab.quote_url), flush=True); input()"
    start, pipes = time.perf_counter(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    labs = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(30)]
    answered = sum(b"Response" in lab.stdout.readline() + lab.stdout.readline() for lab in labs)
    each = psutil.Process(labs[0].pid).memory_info().rss / 1e6
    yield (
        "30 gateways at once",
        f"{answered} answered in {ms(time.perf_counter() - start)}, {each:.0f} MB each",
    )
    for lab in labs:
        lab.communicate(b"\n")
