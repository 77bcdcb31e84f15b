"""The private names of the SDKs that the kit relies on, so that an upgrade breaks only here."""

from pathlib import Path
from typing import Any

from rental_demo.base.wire import Json


def input_schema(tool: Any) -> Json:
    """The JSON Schema that the Agent SDK makes for a `@tool`. A copy of its rules could drift."""
    from claude_agent_sdk import _build_input_schema

    return _build_input_schema(tool)


def tool_content(returned: list[Json]) -> list[Json]:
    """The text and image blocks that the Agent SDK keeps of what a `@tool` returned."""
    from claude_agent_sdk import _convert_tool_content

    return _convert_tool_content(returned)


def has_bundled_cli() -> bool:
    import claude_agent_sdk

    bundled = Path(claude_agent_sdk.__file__).parent / "_bundled"
    return any((bundled / name).is_file() for name in ("claude", "claude.exe"))


def is_interrupt_notice(message: Any) -> bool:
    """Is this the result that the CLI makes up for a call that an interrupt cut short?"""
    return bool(message.tool_use_result == "User rejected tool use")
