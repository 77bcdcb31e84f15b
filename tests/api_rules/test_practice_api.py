"""The practice API: it serves every client, and refuses what the real API refuses."""

import base64
import copy
import typing

import anthropic
import pytest
from helpers import DICE, HELLO, THROW, create, json_values, post, request
from hypothesis import given, settings
from hypothesis import strategies as st

from rental_demo import api_rules, review
from rental_demo.base.wire import ApiError
from rental_demo.models import DEFAULT_MODEL, MODELS, NO_FORCING_MODEL
from rental_demo.practice import api
from rental_demo.practice.site import picture

CALL = {"type": "tool_use", "id": "toolu_1", "name": "throw_dice", "input": {"count": 3}}
RESULT = {"type": "tool_result", "tool_use_id": "toolu_1", "content": "11"}
TEXT = {"type": "text", "text": "Here."}
PNG = base64.b64encode(picture(False)).decode()


def image(media_type="image/png", data=PNG):
    return {"type": "image", "source": {"type": "base64", "media_type": media_type, "data": data}}


def history(*answer, calls=(CALL,)):
    said = [
        {"role": "assistant", "content": list(calls)},
        {"role": "user", "content": list(answer)},
    ]
    return {"tools": [DICE], "messages": [THROW, *said]}


def tool(**changes):
    return {"tools": [DICE | changes]}


def strict(name="a", required=True, **fields):
    schema = {"type": "object", "properties": fields, "additionalProperties": False}
    schema["required"] = list(fields) if required else []
    return {"name": name, "strict": True, "input_schema": schema}


def strict_tool(**fields):
    return {"tools": [strict(**fields)]}


RECURSIVE = strict(a={"$ref": "#/$defs/N"})
RECURSIVE["input_schema"]["$defs"] = {"N": {"type": "array", "items": {"$ref": "#/$defs/N"}}}
REFUSED = [
    (tool(name="tìm xe"), "should match pattern"),
    (tool(name="a" * 129), "should match pattern"),
    ({"tools": [DICE, DICE]}, "must be unique"),
    ({"tools": [{"name": "a"}]}, "Field required"),
    (tool(input_schema={"type": "array"}), "should be 'object'"),
    (tool(input_schema={"type": "object", "required": "count"}), "schema is invalid"),
    (tool(input_schema={"type": "object", "anyOf": [{}]}), "top level"),
    (tool(input_schema={"type": "object", "properties": {"nhánh": {}}}), "Property keys"),
    (tool(colour="red"), "Extra inputs"),
    (tool(input_examples=[{"count": "three"}]), "input_examples"),
    (tool(defer_loading=True), "cannot be deferred"),
    ({"tools": None}, "tools"),
    ({"temperature": 0}, "temperature"),
    ({"messages": []}, "messages"),
    (tool(strict=True), "additionalProperties"),
    (strict_tool(a={"type": "object"}), "additionalProperties"),
    (strict_tool(a={"type": "integer", "minimum": 1}), "minimum"),
    (strict_tool(a={"type": "array", "items": {"type": "string"}, "maxItems": 3}), "maxItems"),
    (strict_tool(a={"type": "array", "items": {"type": "string"}, "minItems": 2}), "minItems"),
    ({"tools": [RECURSIVE]}, "Circular"),
    ({"tools": [strict(f"t{n}") for n in range(21)]}, "Too many strict"),
    (strict_tool(required=False, **{f"p{n}": {"type": "string"} for n in range(25)}), "optional"),
    (strict_tool(**{f"p{n}": {"type": ["string", "null"]} for n in range(17)}), "union"),
    (history(TEXT), "without `tool_result`"),
    (history(TEXT, RESULT), "without `tool_result`"),
    (history(RESULT, RESULT | {"tool_use_id": "other"}), "unexpected `tool_use_id`"),
    (history(RESULT, RESULT), "single result"),
    (history(RESULT, calls=[CALL, CALL]), "must be unique"),
    (history(RESULT, calls=[CALL | {"input": "3"}]), "input"),
    (history(RESULT | {"content": {"a": 1}}), "content"),
    (history(RESULT | {"content": "", "is_error": True}), "cannot be empty"),
    (history(RESULT | {"content": [image()], "is_error": True}), "must be type `text`"),
    (history(RESULT | {"content": [image("image/jpeg")]}), "appears to be a image/png"),
    (history(RESULT | {"content": [image(data="A" * 10_500_000)]}), "10 MB"),
    ({"messages": [HELLO, {"role": "assistant", "content": "Hi"}]}, "prefill"),
    ({"tool_choice": {"type": "any"}}, "while providing tools"),
    (tool() | {"tool_choice": {"type": "tool", "name": "nope"}}, "not found"),
    (tool() | {"tool_choice": {"type": "none", "disable_parallel_tool_use": True}}, "Extra"),
    (tool() | {"tool_choice": {"type": "any"}, "model": NO_FORCING_MODEL}, "not supported"),
    ({"thinking": {"type": "enabled", "budget_tokens": 2000}}, "not supported"),
    ({"thinking": {"type": "disabled"}, "model": NO_FORCING_MODEL}, "not supported"),
]
ACCEPTED = [
    tool(name="a" * 128),
    {"tools": [{"name": "a", "input_schema": {"type": "object"}}]},
    tool(input_schema={"type": "object", "properties": {"n": {"minimum": 1}}}),
    strict_tool(day={"type": "string", "format": "date"}, kind={"enum": ["a", "b"]}),
    {"messages": [HELLO, HELLO]},
    history(RESULT, TEXT),
    history({"type": "tool_result", "tool_use_id": "toolu_1"}),
    history(RESULT | {"content": [image()]}),
    history(RESULT | {"tool_use_id": "b"}, RESULT, calls=[CALL, CALL | {"id": "b"}]),
    {"messages": history(RESULT)["messages"]},
    tool() | {"tool_choice": {"type": "any", "disable_parallel_tool_use": True}},
    {"max_tokens": 0},
]


@pytest.mark.parametrize(("parts", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refused(parts, message):
    with pytest.raises(ApiError, match=message) as caught:
        api_rules.check(request(**parts), {"anthropic-version": "2026-10-21"})
    assert caught.value.body["error"]["type"] == "invalid_request_error"


@pytest.mark.parametrize("parts", ACCEPTED)
def test_accepted(parts):
    api_rules.check(request(**parts), {})
    assert anthropic.types.Message.model_validate(api.reply(request(**parts))).stop_reason


def test_a_retired_model_is_a_404(lab):
    with pytest.raises(anthropic.NotFoundError, match="claude-2"):
        create(model="claude-2")


def test_the_installed_sdk_still_lists_our_models():
    listed = {
        name for part in typing.get_args(anthropic.types.Model) for name in typing.get_args(part)
    }
    assert {DEFAULT_MODEL, NO_FORCING_MODEL} <= listed, "choose new ones in rental_demo/models.py"
    assert MODELS[DEFAULT_MODEL].forcing and not MODELS[NO_FORCING_MODEL].forcing


async def test_streams_and_the_async_client_give_the_same_reply(lab):
    asked = request(tools=[DICE], messages=[THROW], thinking={"type": "adaptive"})
    plain = create(**asked)
    async with anthropic.AsyncAnthropic() as client, client.messages.stream(**asked) as stream:
        streamed = await stream.get_final_message()
    assert [block.type for block in plain.content] == ["thinking", "tool_use"]
    assert streamed.to_param() == plain.to_param()
    assert streamed.stop_reason == "tool_use"


def test_history_is_append_only_once_there_is_thinking(lab):
    asked = {"tools": [DICE], "thinking": {"type": "adaptive"}}
    reply = create(messages=[THROW], **asked)
    answer = {"role": "user", "content": [RESULT | {"tool_use_id": reply.content[1].id}]}
    assert create(messages=[THROW, reply.to_param(), answer], **asked).content[-1].text == "11"
    with pytest.raises(anthropic.BadRequestError, match="different conversation"):
        create(messages=[HELLO, reply.to_param(), answer], **asked)


@pytest.mark.parametrize("stream", [False, True])
def test_tool_runner_with_its_defaults(lab, stream):
    @anthropic.beta_tool
    def throw_dice(count: int) -> str:
        """Throw some dice."""
        return f"{count} dice gave 11"

    runner = anthropic.Anthropic().beta.messages.tool_runner(
        **request(tools=[throw_dice], messages=[THROW], stream=stream)
    )
    assert runner.until_done().content[0].text == "3 dice gave 11"


def test_count_tokens_counts_tools_too(lab):
    count = anthropic.Anthropic().messages.count_tokens
    asked = {"model": lab.model, "messages": [HELLO]}
    assert count(**asked, tools=[DICE]).input_tokens > count(**asked).input_tokens + 20


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b"\xff\xfe{", 400),
        (b"[" * 100_000, 400),
        (b" " * 33_600_000, 413),
    ],
    ids=["empty", "list", "bytes", "deep", "huge"],
)
def test_a_malformed_body_gets_the_error_envelope(lab, body, status):
    response = post(lab, content=body)
    assert (response.status_code, response.json()["type"]) == (status, "error")


def places(value):
    """Every (container, key) inside some JSON."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


SEEDS = [
    history(RESULT | {"content": [TEXT]}, TEXT) | {"system": [TEXT], "stream": True},
    tool(strict=False, input_examples=[{"count": 1}], defer_loading=False)
    | {"messages": [THROW], "tool_choice": {"type": "tool", "name": "throw_dice"}},
    {"tools": [RECURSIVE], "thinking": {"type": "adaptive"}, "stop_sequences": ["a"]},
    {
        "messages": [THROW],
        "tools": [
            {"type": "web_search_20250305", "name": "web_search", "allowed_domains": ["example"]},
            {"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"},
            DICE | {"defer_loading": True},
        ],
    },
]


@settings(max_examples=400)
@given(st.sampled_from(SEEDS), st.integers(0, 10_000), json_values)
def test_any_json_gets_a_reply_or_a_clean_4xx(lab, seed, where, value):
    body = copy.deepcopy(request(**seed))
    spots = list(places(body))
    container, key = spots[where % len(spots)]
    container[key] = value
    response = post(lab, json=body)
    assert response.status_code in (200, 400, 404), response.text
    assert lab.trace()._repr_html_()


@pytest.mark.parametrize("parts", [p for p, _ in REFUSED if set(p) == {"tools"} and p["tools"]])
def test_review_refuses_what_the_api_refuses(parts):
    assert review(parts["tools"]).refused[0].fix
