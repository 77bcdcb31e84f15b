"""The kit beside the SDKs' own defaults, against the same practice API."""

import asyncio
import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import time
from unittest.mock import patch

from benchmarks.timing import against, medians, ms
from claude_agent_sdk import ClaudeAgentOptions, ResultError
from helpers import ask_agent, create, dice_server
from upstream import Upstream

import rental_demo
from rental_demo.approval import Gate
from rental_demo.chat import SDKS, as_server
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import lean_tools
from rental_demo.rental.world import SYSTEM

FIRST_ANSWER = """
import asyncio, os
from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, query, tool
{set_up}
@tool("throw_dice", "Throw some dice.", {{"count": int}})
async def dice(args):
    return {{"content": [{{"type": "text", "text": "11"}}]}}
async def main():
    servers = {{"games": create_sdk_mcp_server("games", tools=[dice])}}
    settings = options(mcp_servers=servers, allowed_tools=["mcp__games__throw_dice"])
    messages = [message async for message in query(prompt="Throw 3 dice", options=settings)]
    os._exit(messages[-1].result != "11")
asyncio.run(main())
"""


def python(code, **env):
    command = [sys.executable, "-c", code]
    return lambda _: subprocess.run(command, env=os.environ | env, check=True, capture_output=True)


def start_up():
    lab = rental_demo.start()
    with tempfile.TemporaryDirectory() as plain:
        # What a plain `pip install` adds beside JupyterLab, and this project leaves out.
        install = ["uv", "pip", "install", "-q", "--no-config", "--compile-bytecode", "--target"]
        packages = ["--no-deps", "jsonschema>=4.25", "rfc3987-syntax", "lark"]
        subprocess.run([*install, plain, *packages], check=True)
        kit = "import rental_demo; options = rental_demo.start().options"
        ours, theirs, started, sdks = medians(
            python(FIRST_ANSWER.format(set_up=kit)),
            python(FIRST_ANSWER.format(set_up="options = ClaudeAgentOptions"), PYTHONPATH=plain),
            python("import os, rental_demo; rental_demo.start(); os._exit(0)"),
            python("import os, anthropic, claude_agent_sdk; os._exit(0)"),
        )
    yield "New process to first Agent SDK answer", against(ours, theirs)
    yield (
        "import and start(), beside both SDKs",
        f"{against(started, sdks)} ({started / sdks:.2f}×)",
    )
    lab.stop()


def requests():
    lab, sizes = rental_demo.start(), []
    for options in (lab.options(**dice_server()), ClaudeAgentOptions(**dice_server())):
        asyncio.run(ask_agent(options))
        sizes.append(sum(exchange.size for exchange in lab.exchanges))
    yield (
        "Bytes for a one-tool question",
        f"{sizes[0]:,} against {sizes[1]:,}: {sizes[1] / sizes[0]:.0f}× fewer",
    )

    tools = lean_tools(Fleet(), lab.quote_url)
    fresh = lab.options(
        mcp_servers={"rental": as_server(tools)},
        allowed_tools=["mcp__rental"],
        system_prompt=SYSTEM,
    )
    for name, kind in SDKS.items():
        chat = kind(Gate(tools), SYSTEM)

        async def follow_up(n, chat=chat):
            await chat.say(f"Find a sedan in Hue from {n + 5}/1 to {n + 6}/1")
            if n == 14:
                await chat.close()

        ours, theirs = medians(
            follow_up,
            lambda n: ask_agent(fresh, f"Find a sedan in Hue from {n + 5}/1 to {n + 6}/1"),
        )
        yield f"Follow-up question ({name}), beside a fresh query()", against(ours, theirs)
    lab.stop()


def failures():
    """This takes three minutes, because the SDK's default does."""

    async def fail(options):
        with contextlib.suppress(ResultError):
            await ask_agent(options)

    def fail_messages(_):
        with contextlib.suppress(Exception):
            create()

    upstream, ours = Upstream(), {}
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        urls = {
            "Bad key": upstream.url,
            "No network": f"http://127.0.0.1:{closed.getsockname()[1]}",
        }
        for label, url in urls.items():
            with patch.dict(os.environ, ANTHROPIC_BASE_URL=url, ANTHROPIC_API_KEY="sk-test-wrong"):
                lab = rental_demo.start("live")
                ours[label] = medians(lambda _, lab=lab: fail(lab.options()), fail_messages, runs=3)
                lab.stop()

        lab = rental_demo.start()
        for setting in ("CLAUDE_CODE_MAX_RETRIES", "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST"):
            del os.environ[setting]  # each of them cuts the retries short

        async def default(url):
            start = time.perf_counter()
            await fail(lab.options(env={"ANTHROPIC_BASE_URL": url}))
            return time.perf_counter() - start

        async def both():
            return await asyncio.gather(*map(default, urls.values()))

        for (label, (agent, messages)), theirs in zip(
            ours.items(), asyncio.run(both()), strict=True
        ):
            yield f"{label} to a message, Agent SDK", against(agent, theirs)
            yield f"{label} to a message, anthropic", ms(messages)
    lab.stop()
