"""Run one staged call through the real Agent SDK, to compare the two ends of the wire."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from claude_agent_sdk import (
    McpSdkServerConfig,
    Message,
    ResultMessage,
    SdkMcpTool,
    create_sdk_mcp_server,
    query,
)

from rental_demo.base.wire import Json, blocks, text_of
from rental_demo.display.comparison import comparison
from rental_demo.display.html import View, Viewable
from rental_demo.lab import current


@dataclass(repr=False)
class Probe(Viewable):
    returned: Any  # what the handler returned, or the exception it raised; None if it never ran
    received: Json  # the `tool_result` block on the wire
    result: ResultMessage
    messages: list[Message]  # all that `query()` yielded
    picture: View

    @property
    def text(self) -> str:
        return text_of(self.received.get("content"))

    @property
    def is_error(self) -> bool:
        return bool(self.received.get("is_error"))

    @property
    def types(self) -> list[str]:
        return [block["type"] for block in blocks(self.received.get("content"))]

    def view(self) -> View:
        return self.picture


async def probe(
    tool: SdkMcpTool[Any],
    arguments: Json | None = None,
    *,
    serve: Callable[[SdkMcpTool[Any]], McpSdkServerConfig] | None = None,
    **options: Any,
) -> Probe:
    """Show what your handler returned beside what Claude received.

    `serve` makes a server for the tool; the default is `create_sdk_mcp_server`.
    `options` go to `ClaudeAgentOptions`.
    """
    lab, returned = current(), list[Any]([None])

    async def watched(args: Any) -> Json:
        try:
            returned[0] = value = await tool.handler(args)
        except Exception as error:
            returned[0] = error
            raise
        return value

    spy = replace(tool, handler=watched)
    server = serve(spy) if serve else create_sdk_mcp_server("demo", tools=[spy])
    with lab.stage(f"mcp__demo__{tool.name}", arguments) as stage:
        settings = lab.options(
            stage, mcp_servers={"demo": server}, allowed_tools=["mcp__demo"], **options
        )
        messages = [m async for m in query(prompt=f"Call {tool.name}.", options=settings)]
    result = next(m for m in messages if isinstance(m, ResultMessage))
    received = stage.received()[0]
    view = comparison(tool.name, arguments or {}, returned[0], received, lab.gateway.mask)
    return Probe(returned[0], received, result, messages, view)
