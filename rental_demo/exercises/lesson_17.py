"""The exercise of lesson 17."""

from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.exercises.checking import Exercise, call, expect

FIND, BOOK, ROUTE = "mcp__rental__xe_tim", "mcp__rental__xe_dat", "mcp__maps__route"
UP = {"rental": "connected", "maps": "connected"}

# Each server's status, the tools that the agent has, the right answer, and the point of the trial
TRIALS: list[tuple[dict[str, str], list[str], list[str], str]] = [
    (UP, [FIND, BOOK], [], translatable("Everything that is needed is there.")),
    (UP, [FIND, BOOK, ROUTE], [], translatable("A tool more than you need is no problem.")),
    (UP, [FIND], [BOOK], translatable("A connected server can still have a tool left out.")),
    (
        UP,
        [f"{FIND}_nhanh", "mcp__maps__xe_dat"],
        [FIND, BOOK],
        translatable("Compare whole names, and report every tool that is missing."),
    ),
    (
        UP | {"maps": "failed"},
        [FIND, BOOK],
        ["maps"],
        translatable("Look at every server, and report a failed one by its name."),
    ),
    (
        {"rental": "pending", "maps": "needs-auth"},
        [],
        ["rental", "maps", FIND, BOOK],
        translatable("Only a connected server is ready. Report the servers and the tools."),
    ),
]


async def _not_ready(answer: Any) -> str:
    for statuses, tools, wanted, point in TRIALS:
        servers = [{"name": name, "status": status} for name, status in statuses.items()]
        found = await call(answer, {"mcp_servers": servers, "tools": list(tools)}, [FIND, BOOK])
        expect(
            isinstance(found, list) and all(isinstance(name, str) for name in found),
            tr("Return a list of names. If nothing is wrong, return an empty list."),
        )
        should = tr("The answer should be {wanted}.", wanted=wanted)
        expect(sorted(found) == sorted(wanted), f"{tr(point)} {should}")
    return tr("Neither a dead server nor a lost tool can now reach a customer unnoticed.")


EXERCISE = Exercise(
    _not_ready,
    [
        translatable('init["mcp_servers"] is a list of dicts, each with a "name" and a "status".'),
        translatable(
            'init["tools"] is a list of full names. Make two lists, and join them with +.'
        ),
    ],
    """
    def not_ready(init, needed):
        servers = [s["name"] for s in init["mcp_servers"] if s["status"] != "connected"]
        tools = [name for name in needed if name not in init["tools"]]
        return servers + tools
    """,
)
