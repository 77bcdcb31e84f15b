"""The gate between a model's request and a tool that changes something. It fails closed."""

import asyncio
import copy
import inspect
import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rental_demo.base.forms import runs_on_server
from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json
from rental_demo.tools import (
    AnyTool,
    Result,
    Tool,
    ToolError,
    by_name,
    failure,
    no_handler,
    unknown,
)

if TYPE_CHECKING:
    from claude_agent_sdk import PermissionResult, ToolPermissionContext

EXPIRY = 15 * 60  # seconds
REFUSAL = translatable("Not approved: {reason}. Nothing was done, and the decision is final.")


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
    """Lets read-only tools through, and asks `decide` about every other call.

    `decide` is any function, plain or async. Only `True` or `Decision(True)` approves.
    While an async one waits, other conversations go on.
    `server` is the tools' key in the Agent SDK's `mcp_servers`.
    """

    def __init__(
        self,
        tools: Iterable[AnyTool],
        decide: Decide | None = None,
        *,
        expiry: float = EXPIRY,
        server: str = "rental",
    ) -> None:
        self.server = server
        self.tools = by_name(tools)
        self.decide = decide
        self.expiry = expiry
        self.audit: list[Entry] = []

    def expect(self, offered: Iterable[Tool]) -> None:
        """The gate runs its own copy of each tool, so it would miss a mark on another copy."""
        for tool in offered:
            own = self.tools.get(tool.name)
            if not runs_on_server(tool.definition) and (own is None or _marks(own) != _marks(tool)):
                problem = tr("The gate lacks {name}, or has another version of it.", name=tool.name)
                raise ValueError(f"{problem} {tr('Give the gate and the loop the same tools.')}")

    async def run(self, name: str, arguments: Json, call_id: str = "") -> Result:
        """For a Messages loop: ask if need be, then run the tool."""
        try:
            if name not in self.tools:
                raise unknown(name, self.tools)
            if self.tools[name].handler is no_handler:
                no_handler(arguments)  # before anyone is asked to approve it
            approved = await self._admit(self.tools[name], arguments, call_id)
        except Exception as error:
            return failure(name, error)
        return await self.tools[name].run(approved)

    async def can_use_tool(
        self, name: str, arguments: Json, context: "ToolPermissionContext"
    ) -> "PermissionResult":
        """For the Agent SDK, which runs the tool itself. Leave `allowed_tools` empty."""
        from claude_agent_sdk import PermissionResultAllow, PermissionResultDeny

        try:
            approved = await self._admit(self._find(name), arguments, context.tool_use_id or "")
        except Exception as error:
            return PermissionResultDeny(message=failure(name, error).text)
        return PermissionResultAllow(updated_input=approved)

    def _find(self, full_name: str) -> Tool:
        """The tool that the Agent SDK means by a name such as mcp__rental__xe_dat."""
        if full_name.startswith("mcp__"):
            for name, tool in self.tools.items():
                if full_name in (name, _sdk_spelling(f"mcp__{self.server}__{name}")):
                    return tool
            # Under another key it may be ours or a namesake. So preview it, and always ask.
            if names := [n for n in self.tools if full_name.endswith(_sdk_spelling(f"__{n}"))]:
                return replace(self.tools[max(names, key=len)], name=full_name, read_only=False)
        return Tool(full_name, "", {"type": "object"}, no_handler)  # built in or unknown: ask

    async def _admit(self, tool: Tool, arguments: Json, call_id: str) -> Json:
        """The exact arguments that may run. Anything else raises ToolError."""
        arguments = tool.check(copy.deepcopy(arguments))
        if tool.read_only is True:
            return arguments
        # Others get copies, so nothing that they do can change what runs.
        facts = (tool.preview or dict)(copy.deepcopy(arguments))
        facts = await facts if inspect.isawaitable(facts) else facts
        entry = Entry(Request(tool.name, copy.deepcopy(arguments), facts, call_id))
        self.audit.append(entry)
        try:
            entry.decision = await self._ask(copy.deepcopy(entry.request))
        finally:
            entry.decision = entry.decision or Decision(False, tr("the run was stopped"))
        if not entry.decision.approved:
            reason = entry.decision.reason.rstrip(". ") or tr("no reason was given")
            raise ToolError(tr(REFUSAL, reason=reason))
        return arguments

    async def _ask(self, request: Request) -> Decision:
        if self.decide is None:
            return Decision(False, tr("nobody is there to ask"))
        expired = Decision(False, tr("nobody decided in time"))
        clock = asyncio.get_running_loop().time
        deadline = clock() + self.expiry
        try:
            async with asyncio.timeout_at(deadline):
                answer = self.decide(request)
                answer = await answer if inspect.isawaitable(answer) else answer
        except TimeoutError:
            return expired
        except Exception as error:
            return Decision(False, tr("the approval step failed with {error}", error=repr(error)))
        if clock() > deadline:  # a plain function cannot be cut short
            return expired
        if isinstance(answer, Decision):
            return Decision(answer.approved is True, str(answer.reason))
        return Decision(answer is True)


def _marks(tool: Tool) -> tuple[Json, bool, bool]:
    return tool.input_schema, tool.read_only, tool.preview is not None


def _sdk_spelling(name: str) -> str:
    return re.sub(r"[^a-zA-Z0-9_-]", "_", name)
