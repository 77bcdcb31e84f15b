"""The fields of a request, as tables. A test compares them with the SDK's own types."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NotRequired, Union

from pydantic import ConfigDict, Discriminator, Field, Tag, with_config
from typing_extensions import TypedDict

from rental_demo.base.wire import Json

UNSAID = ("_str", "_list", "_error", "_turn", "_note")  # tags that the path of an error leaves out


def shape(needs: Json, /, **may_have: Any) -> Any:
    """An object with the fields that it needs, those that it may have, and no others."""
    fields = needs | {name: NotRequired[kind] for name, kind in may_have.items()}
    typed_dict: Any = TypedDict
    return with_config(ConfigDict(extra="forbid", strict=True))(typed_dict("Shape", fields))


def typed(needs: Json, /, **may_have: Any) -> Any:
    """A shape that is chosen by its `type`."""
    return shape({"type": str} | needs, **may_have)


def either(tag_of: Callable[[Any], str | None], problem: str, **kinds: Any) -> Any:
    """One of several shapes. `tag_of` says which one a value should have."""
    shapes = tuple(Annotated[kind, Tag(tag)] for tag, kind in kinds.items())
    chooser = Discriminator(tag_of, custom_error_type="shape", custom_error_message=problem)
    return Annotated[Union[shapes], chooser]  # noqa: UP007


def by_type(**kinds: Any) -> Any:
    """An object whose `type` field picks its shape."""
    problem = f"Input should be an object whose 'type' is one of: {', '.join(kinds)}"
    return either(lambda v: str(v.get("type")) if isinstance(v, dict) else None, problem, **kinds)


def text_or(**kinds: Any) -> Any:
    """A string, or a list of these blocks."""
    problem = "content must either be a string or a list of content blocks."
    listed = list[by_type(**kinds)]  # type: ignore[misc, valid-type]
    return either(lambda value: f"_{type(value).__name__}", problem, _str=str, _list=listed)


CacheMark = shape({"type": Literal["ephemeral"]}, ttl=Literal["5m", "1h"]) | None
CallId = Annotated[str, Field(pattern=r"^[a-zA-Z0-9_-]+$")]
ServerCallId = Annotated[str, Field(pattern=r"^srvtoolu_[a-zA-Z0-9_]+$")]
Positive = Annotated[int, Field(gt=0)] | None
Citations = shape({}, enabled=bool) | None
ImageType = Literal["image/jpeg", "image/png", "image/gif", "image/webp"]
Effort = Literal["low", "medium", "high", "xhigh", "max"] | None
ServerToolName = Literal[
    "advisor", "web_search", "web_fetch", "code_execution", "bash_code_execution",
    "text_editor_code_execution", "tool_search_tool_regex", "tool_search_tool_bm25",
]  # fmt: skip


def block(needs: Json, /, **may_have: Any) -> Any:
    """A content block that can carry a cache mark."""
    return typed(needs, cache_control=CacheMark, **may_have)


ELSEWHERE = {"url": typed({"url": str}), "file": typed({"file_id": str})}
Text = block({"text": str}, citations=list[Json] | None)
Image = block(
    {"source": by_type(base64=typed({"media_type": ImageType, "data": str}), **ELSEWHERE)},
    transformations=Json | None,
)
DocumentSource = by_type(
    base64=typed({"media_type": Literal["application/pdf"], "data": str}),
    text=typed({"media_type": Literal["text/plain"], "data": str}),
    content=typed({"content": text_or(text=Text, image=Image)}),
    **ELSEWHERE,
)
MEDIA = {
    "text": Text,
    "image": Image,
    "document": block(
        {"source": DocumentSource}, citations=Citations, context=str | None, title=str | None
    ),
    "search_result": block(
        {"content": list[Json], "source": str, "title": str}, citations=Citations
    ),
}
ResultContent = text_or(
    **MEDIA,
    tool_reference=block({"tool_name": str}),
    browser_state=Json,
)
CALL = {"id": CallId, "name": str, "input": Json}
SERVER_RESULT = {"tool_use_id": str, "content": Json}
ServerResult = block(SERVER_RESULT)
WebPage = typed({"encrypted_content": str, "title": str, "url": str}, page_age=str | None)
SearchContent = either(
    lambda value: "_list" if isinstance(value, list) else "_error",
    "",
    _list=list[by_type(web_search_result=WebPage)],  # type: ignore[misc]
    _error=by_type(web_search_tool_result_error=typed({"error_code": str})),
)
Content = text_or(
    **MEDIA,
    thinking=typed({"thinking": str, "signature": str}),
    redacted_thinking=typed({"data": str}),
    tool_use=block(CALL, caller=Json | None, toolset_name=str | None),
    tool_result=block(
        {"tool_use_id": CallId},
        content=ResultContent | None,
        is_error=bool | None,
        status=Literal["running", "completed", "failed"],
        toolset_name=str | None,
    ),
    server_tool_use=block(CALL | {"id": ServerCallId, "name": ServerToolName}, caller=Json | None),
    web_search_tool_result=block(SERVER_RESULT | {"content": SearchContent}, caller=Json | None),
    web_fetch_tool_result=block(SERVER_RESULT, caller=Json | None),
    advisor_tool_result=ServerResult,
    code_execution_tool_result=ServerResult,
    bash_code_execution_tool_result=ServerResult,
    text_editor_code_execution_tool_result=ServerResult,
    tool_search_tool_result=ServerResult,
    mcp_tool_use=block(CALL | {"server_name": str}),
    mcp_tool_result=block({"tool_use_id": str}, content=Any, is_error=bool),
    mcp_tool_listing=typed({"mcp_server_name": str, "tools": list[Json]}),
    container_upload=block({"file_id": str}),
    compaction=block(
        {}, content=str | None, encrypted_content=str | None, signature=str | None, tool_changes=Any
    ),
    tool_addition=block({"tool": Json}),
    tool_removal=block({"tool": Json}),
    fallback=typed({"from": Json, "to": Json}, trigger=Any),
)
Message = either(
    lambda value: "_note" if isinstance(value, dict) and value.get("role") == "system" else "_turn",
    "",
    _turn=shape({"role": Literal["user", "assistant"], "content": Content}),
    _note=shape(
        {"role": Literal["system"]},
        content=text_or(text=Text, tool_addition=Json, tool_removal=Json),
        clear_at=Literal["next_user_message", "never"] | None,
        output_config=shape({}, effort=Effort) | None,
    ),
)

SHOWN = {
    "display": Literal["summarized", "omitted", "updates", "titles"] | None,
    "block_binding": Json | None,
}
Messages = Annotated[list[Message], Field(min_length=1, max_length=100_000)]  # type: ignore[valid-type]
NEEDED = {"model": str, "messages": Messages}
# What `count_tokens` takes too. Tools are checked one at a time, so that `review` can do the same.
COUNTED = {
    "system": text_or(text=Text),
    "tools": list[Any],
    "tool_choice": by_type(
        auto=typed({}, disable_parallel_tool_use=bool),
        any=typed({}, disable_parallel_tool_use=bool),
        tool=typed({"name": str}, disable_parallel_tool_use=bool),
        none=typed({}),
    ),
    "thinking": by_type(
        enabled=typed({"budget_tokens": Annotated[int, Field(ge=1024)]}, **SHOWN),
        adaptive=typed({}, **SHOWN),
        disabled=typed({}),
        between_tools=typed({}),
    ),
    "output_config": shape(
        {},
        effort=Effort,
        format=by_type(json_schema=typed({"schema": Json})) | None,
        task_budget=Json | None,
    ),
    "cache_control": CacheMark,
    "speed": Literal["standard", "fast"] | None,
}
GENERATING = {
    "max_tokens": Annotated[int, Field(ge=0)],
    "stream": bool,
    "stop_sequences": list[str],
    "metadata": shape({}, user_id=str | None),
    "service_tier": Literal["auto", "standard_only"],
    "inference_geo": str | None,
    "container": Any,
    "diagnostics": Json | None,
}
BETA_FIELDS = (
    "billing_policy", "compaction", "context_management", "fallback_credit_token", "fallbacks",
    "mcp_servers", "resumption", "server_timeout_minutes", "thread",
)  # fmt: skip
SAMPLING = ("temperature", "top_p", "top_k")  # only before API version 2026-10-21
Request = shape(NEEDED, **COUNTED, **GENERATING, **dict.fromkeys(BETA_FIELDS + SAMPLING, Any))
