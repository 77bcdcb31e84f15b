"""The fields of each type of tool, as tables. A test compares them with the SDK's own types."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from rental_demo.api_rules.fields import CacheMark, Citations, Positive, block, shape
from rental_demo.base.wire import Json

Caller = Literal[
    "direct", "code_execution_20250825", "code_execution_20260120", "code_execution_20260521"
]
COMMON: Json = {
    "allowed_callers": list[Caller],
    "cache_control": CacheMark,
    "defer_loading": bool,
    "strict": bool,
}
CLIENT: Json = COMMON | {"input_examples": list[Json]}


@with_config(ConfigDict(extra="allow", strict=True))
class InputSchema(TypedDict):
    type: Literal["object"]


CustomTool = shape(
    {"name": Annotated[str, Field(pattern=r"^[a-zA-Z0-9_-]{1,128}$")], "input_schema": InputSchema},
    type=Literal["custom"] | None,
    description=str,
    eager_input_streaming=bool | None,
    **CLIENT,
)


def named(name: Any, may_have: Json, /, **needs: Any) -> Any:
    """A tool that Anthropic defines. The model was trained on its name, so no other will do."""
    return shape({"type": str, "name": Literal[name], **needs}, **may_have)


WEB = COMMON | {
    "allowed_domains": list[str] | None,
    "blocked_domains": list[str] | None,
    "max_uses": Positive,
}
Place = shape(
    {"type": Literal["approximate"]},
    **dict.fromkeys(("city", "country", "region", "timezone"), str | None),
)
SEARCH = WEB | {"user_location": Place | None}
FETCH = WEB | {"citations": Citations, "max_content_tokens": Positive, "url_sources": Json | None}
INCLUSION: Json = {"response_inclusion": Literal["full", "excluded"]}
COMPUTER = CLIENT | {"display_number": int | None}
SCREEN = {"display_height_px": int, "display_width_px": int}
ADVISOR = COMMON | {"caching": CacheMark, "max_tokens": Positive, "max_uses": Positive}

DEFINED_TOOLS = {
    "advisor_20260301": named("advisor", ADVISOR, model=str),
    "bash_20241022": named("bash", CLIENT),
    "bash_20250124": named("bash", CLIENT),
    "browser_toolset_20260801": block({}, configs=Json | None),
    "code_execution_20250522": named("code_execution", COMMON),
    "code_execution_20250825": named("code_execution", COMMON),
    "code_execution_20260120": named("code_execution", COMMON),
    "code_execution_20260521": named("code_execution", COMMON),
    "computer_20241022": named("computer", COMPUTER, **SCREEN),
    "computer_20250124": named("computer", COMPUTER, **SCREEN),
    "computer_20251124": named("computer", COMPUTER | {"enable_zoom": bool}, **SCREEN),
    "computer_toolset_20260801": block({}, configs=Json | None),
    "mcp_toolset": block(
        {"mcp_server_name": str}, configs=Json | None, default_config=Json, tools=list[Json] | None
    ),
    "memory_20250818": named("memory", CLIENT),
    "text_editor_20241022": named("str_replace_editor", CLIENT),
    "text_editor_20250124": named("str_replace_editor", CLIENT),
    "text_editor_20250429": named("str_replace_based_edit_tool", CLIENT),
    "text_editor_20250728": named(
        "str_replace_based_edit_tool", CLIENT | {"max_characters": Positive}
    ),
    "tool_search_tool_bm25": named("tool_search_tool_bm25", COMMON),
    "tool_search_tool_bm25_20251119": named("tool_search_tool_bm25", COMMON),
    "tool_search_tool_regex": named("tool_search_tool_regex", COMMON),
    "tool_search_tool_regex_20251119": named("tool_search_tool_regex", COMMON),
    "wait_20261101": named("wait", {"cache_control": CacheMark, "max_wait_seconds": int}),
    "web_fetch_20250910": named("web_fetch", FETCH),
    "web_fetch_20260209": named("web_fetch", FETCH),
    "web_fetch_20260309": named("web_fetch", FETCH | {"use_cache": bool}),
    "web_fetch_20260318": named("web_fetch", FETCH | {"use_cache": bool} | INCLUSION),
    "web_search_20250305": named("web_search", SEARCH),
    "web_search_20260209": named("web_search", SEARCH),
    "web_search_20260318": named("web_search", SEARCH | INCLUSION),
}
