"""Small things that many tests need."""

import os
import time
from pathlib import Path

import anthropic
import httpx
import psutil
from claude_agent_sdk import create_sdk_mcp_server, query, tool
from hypothesis import strategies as st

from rental_demo.models import DEFAULT_MODEL

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
HELLO = {"role": "user", "content": "Hello"}
DICE = {
    "name": "throw_dice",
    "description": "Throw some dice.",
    "input_schema": {
        "type": "object",
        "properties": {"count": {"type": "integer", "description": "How many dice"}},
        "required": ["count"],
    },
}
THROW = {"role": "user", "content": "Throw 3 dice"}

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3)
    ),
    max_leaves=8,
)


def request(**parts):
    return {"model": DEFAULT_MODEL, "max_tokens": 500, "messages": [HELLO], **parts}


def create(**parts):
    with anthropic.Anthropic() as client:
        return client.messages.create(**request(**parts))


def post(lab, path="/v1/messages", **body):
    headers = {"x-api-key": os.environ["ANTHROPIC_API_KEY"], "anthropic-version": "2026-10-21"}
    return httpx.post(lab.url + path, headers=headers, verify=False, **body)  # plain HTTP


@tool(DICE["name"], DICE["description"], DICE["input_schema"])
async def throw_dice(args):
    return {"content": [{"type": "text", "text": f"{args['count']} dice gave 11"}]}


def dice_server():
    server = create_sdk_mcp_server("games", tools=[throw_dice])
    return {"mcp_servers": {"games": server}, "allowed_tools": ["mcp__games__*"]}


async def ask_agent(options, prompt="Throw 3 dice"):
    return [message async for message in query(prompt=prompt, options=options)][-1]


def cli_processes(parent=None):
    children = psutil.Process(parent).children(recursive=True)
    return [child for child in children if alive(child) and child.name().startswith("claude")]


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
