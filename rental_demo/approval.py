"""The gate between a model's request and a tool that changes something. It fails closed."""

import asyncio
import copy
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rental_demo.base.wire import Json
from rental_demo.tools import Result, Tool, ToolError, by_name, failure, unknown

if TYPE_CHECKING:
    from claude_agent_sdk import PermissionResult, ToolPermissionContext

EXPIRY = 15 * 60  # seconds


@dataclass(frozen=True)
class Request:
    tool: str
    arguments: Json
    facts: Json  # from the tool's `preview`, which reads the database; else just the arguments
    call_id: str = ""


@dataclass(frozen=True)
class Decision:
    approved: bool
    reason: str = ""


@dataclass
class Entry:
    request: Request
    decision: Decision | None = None  # None while it waits


Decide = Callable[[Request], bool | Decision | Awaitable[bool | Decision]]


class Gate:
    """Lets read-only tools through, and asks `decide` about every other call, one at a time.

    `decide` is any function, plain or async. Only `True` or `Decision(True)` approves.
    `server` is the tools' key in the Agent SDK's `mcp_servers`.
    """

    def __init__(
        self,
        tools: Sequence[Tool],
        decide: Decide | None = None,
        *,
        expiry: float = EXPIRY,
        server: str = "rental",
    ) -> None:
        self._prefix = f"mcp__{server}__"
        self.tools = by_name(tools)
        self.decide = decide
        self.expiry = expiry
        self.audit: list[Entry] = []
        self._turn = asyncio.Lock()

    async def run(self, name: str, arguments: Json, call_id: str = "") -> Result:
        """For a Messages loop: ask if need be, then run the tool."""
        try:
            if name not in self.tools:
                raise unknown(name, self.tools)
            approved = await self._admit(self.tools[name], arguments, call_id)
        except Exception as error:
            return failure(name, error)
        return await self.tools[name].run(approved)

    async def can_use_tool(
        self, name: str, arguments: Json, context: "ToolPermissionContext"
    ) -> "PermissionResult":
        """For the Agent SDK, which runs the tool itself. Leave `allowed_tools` empty."""
        from claude_agent_sdk import PermissionResultAllow, PermissionResultDeny

        # A built-in tool, or one from another server, is unclassified: it needs approval.
        ours = name.startswith(self._prefix) and self.tools.get(name.removeprefix(self._prefix))
        tool = ours or Tool(name, "", {"type": "object"}, handler=dict)
        try:
            approved = await self._admit(tool, arguments, context.tool_use_id or "")
        except Exception as error:
            return PermissionResultDeny(message=failure(name, error).text)
        return PermissionResultAllow(updated_input=approved)

    async def _admit(self, tool: Tool, arguments: Json, call_id: str) -> Json:
        """The exact arguments that may run. Anything else raises ToolError."""
        arguments = tool.check(copy.deepcopy(arguments))
        if tool.read_only is True:
            return arguments
        async with self._turn:
            # Others get copies, so nothing that they do can change what runs.
            facts = (tool.preview or dict)(copy.deepcopy(arguments))
            facts = await facts if inspect.isawaitable(facts) else facts
            entry = Entry(Request(tool.name, copy.deepcopy(arguments), facts, call_id))
            self.audit.append(entry)
            try:
                entry.decision = await self._ask(copy.deepcopy(entry.request))
            finally:
                entry.decision = entry.decision or Decision(False, "the run was stopped")
        if not entry.decision.approved:
            reason = entry.decision.reason.rstrip(". ") or "no reason was given"
            raise ToolError(f"Not approved: {reason}. Nothing was done, and the decision is final.")
        return arguments

    async def _ask(self, request: Request) -> Decision:
        if self.decide is None:
            return Decision(False, "nobody is there to ask")
        expired = Decision(False, "nobody decided in time")
        clock = asyncio.get_running_loop().time
        deadline = clock() + self.expiry
        try:
            async with asyncio.timeout_at(deadline):
                answer = self.decide(request)
                answer = await answer if inspect.isawaitable(answer) else answer
        except TimeoutError:
            return expired
        except Exception as error:
            return Decision(False, f"the approval step failed with {error!r}")
        if clock() > deadline:  # a plain function cannot be cut short
            return expired
        if isinstance(answer, Decision):
            return Decision(answer.approved is True, str(answer.reason))
        return Decision(answer is True)
