"""Run one staged call through the real Agent SDK, to compare the two ends of the wire."""

import inspect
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
from rental_demo.chat import as_server
from rental_demo.display.comparison import comparison
from rental_demo.display.html import View, Viewable
from rental_demo.lab import current
from rental_demo.tools import AnyTool, Result, runnable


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
    tool: AnyTool,
    arguments: Json | None = None,
    *,
    serve: Callable[[Any], McpSdkServerConfig] | None = None,
    **options: Any,
) -> Probe:
    """Show what your handler returned beside what Claude received.

    A `@tool` is served by `create_sdk_mcp_server` and any other by `as_server`, or by your `serve`.
    `options` go to `ClaudeAgentOptions`.
    """
    lab, returned = current(), list[Any]([None])

    if not isinstance(tool, SdkMcpTool):
        [tool] = runnable([tool]).values()

    async def watched(args: Json) -> Any:
        try:
            value = tool.handler(args)
            returned[0] = await value if inspect.isawaitable(value) else value
        except Exception as error:
            returned[0] = error
            raise
        return returned[0]

    spy = replace(tool, handler=watched)
    if serve:
        server = serve(spy)
    elif isinstance(spy, SdkMcpTool):
        server = create_sdk_mcp_server("demo", tools=[spy])
    else:
        server = as_server([spy], "demo")
    with lab.stage(f"mcp__demo__{tool.name}", arguments) as stage:
        settings = lab.options(
            stage, mcp_servers={"demo": server}, allowed_tools=["mcp__demo"], **options
        )
        messages = [m async for m in query(prompt=f"Call {tool.name}.", options=settings)]
    result = next(m for m in messages if isinstance(m, ResultMessage))
    received = stage.received()[0]
    shown = returned[0]._asdict() if isinstance(returned[0], Result) else returned[0]
    view = comparison(tool.name, arguments or {}, shown, received, lab.gateway.mask)
    return Probe(returned[0], received, result, messages, view)
