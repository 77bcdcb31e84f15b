"""The fields and types of a request. Pydantic words its errors just as the API does."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, NotRequired, Required, Union

from pydantic import ConfigDict, Discriminator, Field, Tag, TypeAdapter, ValidationError
from pydantic import with_config as configured
from pydantic_core import from_json
from typing_extensions import TypedDict

from rental_demo.base.wire import ApiError, Json

closed = configured(ConfigDict(extra="forbid", strict=True))
open_ended = configured(ConfigDict(extra="allow", strict=True))

SAMPLING = ("temperature", "top_p", "top_k")
OTHER_FIELDS = (
    "cache_control", "container", "diagnostics", "inference_geo", "metadata", "output_config",
    "service_tier", "speed",
)  # fmt: skip


def either(tag_of: Callable[[Any], str | None], problem: str, **kinds: Any) -> Any:
    """One of several shapes. A tag that starts with `_` is left out of error messages."""
    shapes = tuple(Annotated[kind, Tag(tag)] for tag, kind in kinds.items())
    chooser = Discriminator(tag_of, custom_error_type="shape", custom_error_message=problem)
    return Annotated[Union[shapes], chooser]  # noqa: UP007


def by_type(**kinds: Any) -> Any:
    """An object whose `type` field picks its shape. `_other` takes the types not listed."""

    def tag_of(value: Any) -> str | None:
        if not isinstance(value, dict) or not isinstance(kind := value.get("type"), str):
            return None
        return kind if kind in kinds else "_other"

    listed = "" if "_other" in kinds else f": {', '.join(kinds)}"
    return either(tag_of, f"Input should be an object with a valid 'type'{listed}", **kinds)


def content_of(block: Any) -> Any:
    problem = "content must either be a string or a list of content blocks."
    return either(lambda value: f"_{type(value).__name__}", problem, _str=str, _list=list[block])


@open_ended
class Text(TypedDict):
    text: str


@open_ended
class Base64(TypedDict):
    media_type: Literal["image/jpeg", "image/png", "image/gif", "image/webp"]
    data: str


ImageSource: Any = by_type(base64=Base64, url=Json, file=Json)


@open_ended
class Image(TypedDict):
    source: ImageSource


@open_ended
class ToolReference(TypedDict):
    tool_name: str


@open_ended
class Thinking(TypedDict):
    thinking: str
    signature: str


@open_ended
class ToolUse(TypedDict):
    id: Annotated[str, Field(pattern=r"^[a-zA-Z0-9_-]+$")]
    name: str
    input: Json


ResultContent: Any = content_of(
    by_type(
        text=Text, image=Image, tool_reference=ToolReference,
        document=Json, search_result=Json, browser_state=Json,
    )
)  # fmt: skip


@closed
class ToolResult(TypedDict, total=False):
    type: str
    tool_use_id: Required[Annotated[str, Field(pattern=r"^[a-zA-Z0-9_-]+$")]]
    content: ResultContent | None
    is_error: bool | None
    status: Literal["running", "completed", "failed"]
    cache_control: Any
    toolset_name: Any


Content: Any = content_of(
    by_type(
        text=Text, image=Image, thinking=Thinking,
        tool_use=ToolUse, server_tool_use=ToolUse, tool_result=ToolResult, _other=Json,
    )
)  # fmt: skip


@closed
class Message(TypedDict):
    role: Literal["user", "assistant", "system"]
    content: Content
    output_config: NotRequired[Any]
    clear_at: NotRequired[Any]


@open_ended
class InputSchema(TypedDict):
    type: Literal["object"]


@closed
class CustomTool(TypedDict, total=False):
    name: Required[Annotated[str, Field(pattern=r"^[a-zA-Z0-9_-]{1,128}$")]]
    input_schema: Required[InputSchema]
    type: Any
    description: str
    strict: bool
    defer_loading: bool
    input_examples: list[Json]
    allowed_callers: list[str]
    eager_input_streaming: bool | None
    cache_control: Any


@open_ended
class DefinedTool(TypedDict, total=False):
    """A tool that Anthropic defines. Its type ends in a date, as in web_search_20250305."""

    type: Annotated[str, Field(pattern=r"^(\w+_\d{8}|tool_search_tool_\w+|mcp_toolset)$")]
    name: str
    allowed_domains: list[str] | None
    blocked_domains: list[str] | None


@closed
class NoTool(TypedDict):
    type: str


@closed
class SomeTool(NoTool):
    disable_parallel_tool_use: NotRequired[bool]


@closed
class OneTool(SomeTool):
    name: str


def is_custom(tool: Any) -> bool:
    return not isinstance(tool, dict) or tool.get("type") in (None, "custom")


AnyTool: Any = either(
    lambda tool: "custom" if is_custom(tool) else "_defined", "", custom=CustomTool,
    _defined=DefinedTool,
)  # fmt: skip
System: Any = content_of(by_type(text=Text))
ToolChoice: Any = by_type(auto=SomeTool, any=SomeTool, tool=OneTool, none=NoTool)
ThinkingConfig: Any = by_type(enabled=Json, disabled=Json, adaptive=Json, between_tools=Json)


@open_ended
class Request(TypedDict, total=False):
    model: Required[str]
    messages: Required[Annotated[list[Message], Field(min_length=1, max_length=100_000)]]
    max_tokens: Annotated[int, Field(ge=0)]
    system: System
    tools: list[Any]  # checked one at a time, by `tool_shape_problems`
    tool_choice: ToolChoice
    thinking: ThinkingConfig
    stop_sequences: list[str]
    stream: bool


_request = TypeAdapter(Request)
_tool: TypeAdapter[Any] = TypeAdapter(AnyTool)


def parse(body: bytes) -> Json:
    try:
        request = from_json(body, allow_inf_nan=False)  # it refuses nesting past 200 levels
    except ValueError as error:
        raise ApiError(f"The request body is not valid JSON: {error}") from None
    if not isinstance(request, dict):
        raise ApiError("The request body must be a JSON object.")
    return request


def shape_problems(request: Json, headers: Mapping[str, str], counting: bool) -> Iterator[str]:
    known = {*Request.__annotations__, *OTHER_FIELDS}
    if headers.get("anthropic-version", "") < "2026-10-21":
        known |= set(SAMPLING)
    if counting:
        known -= {"max_tokens", "stream"}
    elif "max_tokens" not in request:
        yield "max_tokens: Field required"
    if "anthropic-beta" not in headers:  # each beta brings fields of its own
        yield from (f"{name}: Extra inputs are not permitted" for name in request.keys() - known)
    yield from _problems(_request, request)


def tool_shape_problems(tool: Any, index: int) -> Iterator[str]:
    return _problems(_tool, tool, "tools", index)


def _problems(shape: TypeAdapter[Any], value: Any, *start: str | int) -> Iterator[str]:
    try:
        shape.validate_python(value)
    except ValidationError as error:
        for found in error.errors(include_url=False, include_input=False):
            path = ".".join(p for p in map(str, (*start, *found["loc"])) if not p.startswith("_"))
            message = found["msg"].replace("a valid dictionary", "an object")
            yield f"{path}: {message.replace('valid list', 'valid array')}"
