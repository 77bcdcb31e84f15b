"""A conversation of many turns with the same tools and gate, through either SDK."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from rental_demo.approval import Gate
from rental_demo.base import results
from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr
from rental_demo.base.sdk import is_interrupt_notice
from rental_demo.base.wire import Json, short_name, turns
from rental_demo.lab import current
from rental_demo.tools import AnyTool, runnable

if TYPE_CHECKING:  # each SDK takes about a second to import, so only the one in use is
    from anthropic import AsyncAnthropic
    from claude_agent_sdk import ClaudeSDKClient, ContentBlock, McpSdkServerConfig, ResultMessage


class Interrupted(RuntimeError):
    def __init__(self) -> None:
        super().__init__(tr("The agent was interrupted before it answered."))


def as_server(tools: Sequence[AnyTool], name: str = "rental") -> "McpSdkServerConfig":
    """Serve tools to the Agent SDK. A plain `mcp` server lets them word their own errors."""
    from mcp import types
    from mcp.server import Server

    named = runnable(tools)
    listed = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema,
            annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
        )
        for tool in named.values()
    ]

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        result = await named[params.name].run(params.arguments or {})
        return types.CallToolResult.model_validate(results.mcp_result(*result))

    server = Server(name, on_list_tools=list_tools, on_call_tool=call_tool)
    return {"type": "sdk", "name": name, "instance": server}


@dataclass
class MessagesChat:
    """`on_message` hears each reply and each tool result, in the Messages API's form."""

    gate: Gate
    system: str
    on_message: Callable[[Json], None] = lambda message: None
    messages: list[Json] = field(default_factory=list)
    _client: "AsyncAnthropic | None" = None

    async def say(self, text: str) -> str:
        from anthropic import AsyncAnthropic

        from rental_demo.loop import run_loop

        self._client = self._client or AsyncAnthropic()
        self.messages.append({"role": "user", "content": text})
        return await run_loop(
            self._client, self.messages, list(self.gate.tools.values()),
            gate=self.gate, on_message=self.on_message, model=current().model, system=self.system,
        )  # fmt: skip

    def sent(self, exchange: Exchange) -> bool:
        """Is this request part of this conversation?"""
        history = turns(exchange.request)
        alike = exchange.request.get("system") == self.system
        return alike and history == self.messages[: len(history)]

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()


@dataclass
class AgentChat:
    """The same through the Agent SDK. One CLI process serves every turn until `close()`.

    An interrupt in Jupyter ends that process, even an idle one. The next takes up its session.
    """

    gate: Gate
    system: str
    on_message: Callable[[Json], None] = lambda message: None
    session_id: str | None = None
    _client: "ClaudeSDKClient | None" = None

    async def say(self, text: str) -> str:
        from claude_agent_sdk import ClaudeSDKError

        client = await self._connected()
        try:
            result = await self._turn(client, text)
        except BaseException as error:
            await self.close()  # the CLI is dead or in mid-turn
            if isinstance(error, ClaudeSDKError):
                raise Interrupted from error
            raise
        if result is None or result.terminal_reason in ("aborted_streaming", "aborted_tools"):
            await self.close()
            raise Interrupted
        if result.terminal_reason == "max_turns":
            from rental_demo.loop import LoopError

            raise LoopError(tr("The model went on calling tools, and gave no answer."))
        if result.is_error:
            raise RuntimeError(result.result or "; ".join(result.errors or [result.subtype]))
        return result.result or ""

    async def _connected(self) -> "ClaudeSDKClient":
        from claude_agent_sdk import ClaudeSDKClient, ClaudeSDKError

        if self._client:
            with suppress(ClaudeSDKError, TimeoutError):  # any question shows whether it is alive
                await asyncio.wait_for(self._client.get_mcp_status(), 2)
                return self._client
            await self.close()
        options = current().options(
            mcp_servers={"rental": as_server(list(self.gate.tools.values()))},
            can_use_tool=self.gate.can_use_tool,
            system_prompt=self.system,
            extra_args={},  # keep the session, in the lab's scratch folder
            resume=self.session_id,
        )
        self.session_id = None  # a session that cannot be taken up must not fail every later turn
        client = ClaudeSDKClient(options)
        await client.connect()
        self._client, self.session_id = client, options.resume
        return client

    async def _turn(self, client: "ClaudeSDKClient", text: str) -> "ResultMessage | None":
        import claude_agent_sdk as sdk

        await client.query(text)
        async for message in client.receive_response():
            match message:
                case sdk.SystemMessage(subtype="init"):
                    self.session_id = message.data["session_id"]
                case sdk.AssistantMessage(error=None):
                    self._report("assistant", message.content)
                case sdk.UserMessage(content=list(content)) if not is_interrupt_notice(message):
                    self._report("user", content)
                case sdk.ResultMessage():
                    return message
        return None

    def _report(self, role: str, content: "list[ContentBlock]") -> None:
        import claude_agent_sdk as sdk

        for block in content:
            match block:
                case sdk.TextBlock():
                    changes = {"type": "text"}
                case sdk.ToolUseBlock():
                    changes = {"type": "tool_use", "name": short_name(block.name)}
                case sdk.ToolResultBlock():
                    changes = {"type": "tool_result"}
                case _:
                    continue
            self.on_message({"role": role, "content": [asdict(block) | changes]})

    def sent(self, exchange: Exchange) -> bool:
        return exchange.session == self.session_id

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.disconnect()


Chat = MessagesChat | AgentChat
SDKS: dict[str, type[Chat]] = {"messages": MessagesChat, "agent": AgentChat}
