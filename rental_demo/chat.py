"""A conversation of many turns with the same tools and gate, through either SDK."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from rental_demo.approval import Gate
from rental_demo.base.wire import Json, short_name
from rental_demo.lab import current
from rental_demo.tools import Tool, by_name

if TYPE_CHECKING:  # each SDK takes about a second to import, so only the one in use is
    from anthropic import AsyncAnthropic
    from claude_agent_sdk import ClaudeSDKClient, McpSdkServerConfig


def as_server(tools: Sequence[Tool], name: str = "rental") -> "McpSdkServerConfig":
    """Serve tools to the Agent SDK. A plain `mcp` server lets them word their own errors."""
    from mcp import types
    from mcp.server import Server

    named = by_name(tools)
    listed = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema,
            annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
        )
        for tool in tools
    ]

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        text, is_error = await named[params.name].run(params.arguments or {})
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)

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

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.close()


@dataclass
class AgentChat:
    """The same through the Agent SDK. One CLI process serves every turn until `close()`."""

    gate: Gate
    system: str
    on_message: Callable[[Json], None] = lambda message: None
    _client: "ClaudeSDKClient | None" = None

    async def say(self, text: str) -> str:
        try:
            return await self._say(text)
        except BaseException:
            await self.close()  # the CLI may be dead or in mid-turn; the next turn starts anew
            raise

    async def _say(self, text: str) -> str:
        import claude_agent_sdk as sdk

        if self._client is None:
            options = current().options(
                mcp_servers={"rental": as_server(list(self.gate.tools.values()))},
                can_use_tool=self.gate.can_use_tool,
                system_prompt=self.system,
            )
            self._client = sdk.ClaudeSDKClient(options)
            await self._client.connect()
        await self._client.query(text)
        kinds: dict[type, str] = {
            sdk.TextBlock: "text", sdk.ToolUseBlock: "tool_use", sdk.ToolResultBlock: "tool_result"
        }  # fmt: skip
        async for message in self._client.receive_response():
            if isinstance(message, sdk.ResultMessage):
                if message.is_error:
                    raise RuntimeError(
                        message.result or "; ".join(message.errors or ["It failed."])
                    )
                return message.result or ""
            if isinstance(message, sdk.AssistantMessage | sdk.UserMessage):
                role = "user" if isinstance(message, sdk.UserMessage) else "assistant"
                for block in [] if isinstance(message.content, str) else message.content:
                    if type(block) in kinds and not getattr(message, "error", None):
                        wire = asdict(block) | {"type": kinds[type(block)]}
                        wire |= {"name": short_name(wire["name"])} if "name" in wire else {}
                        self.on_message({"role": role, "content": [wire]})
        raise RuntimeError("The Agent SDK's process ended before it answered.")

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.disconnect()


Chat = MessagesChat | AgentChat
SDKS: dict[str, type[Chat]] = {"messages": MessagesChat, "agent": AgentChat}
