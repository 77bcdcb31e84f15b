"""The practice API: it serves every client, and refuses what the real API refuses."""

import base64
import copy
import typing

import anthropic
import pytest
from helpers import DICE, HELLO, THROW, ask_agent, create, dice_server, json_values, post, request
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


def said(*content, role="user"):
    before, after = ([], []) if role == "user" else ([HELLO], [HELLO])
    return {"messages": [*before, {"role": role, "content": list(content)}, *after]}


def marked(part, ttl="5m"):
    return part | {"cache_control": {"type": "ephemeral", "ttl": ttl}}


def output(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def budget(tokens, **more):
    thinking = {"type": "enabled", "budget_tokens": tokens}
    return {"model": "claude-haiku-4-5", "thinking": thinking, **more}


BLANK = {"type": "text", "text": ""}
SPACE = {"type": "text", "text": "\n\n"}
WEB = {"type": "web_search_20250305", "name": "web_search"}
SEARCH = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []}
PAPER = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "Hi"}}
NOTE = {"role": "system", "output_config": {"effort": "low"}}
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
    ({"thinking": {"type": "adaptive"}, "model": "claude-haiku-4-5"}, "adaptive thinking is"),
    (budget(1000, max_tokens=2000), "greater than or equal to 1024"),
    (budget(2000, max_tokens=2000), "must be greater than `thinking.budget_tokens`"),
    (history(RESULT, calls=[BLANK, CALL]), "must be non-empty"),
    ({"system": [BLANK]}, "system: text content blocks"),
    (said(SPACE), "non-whitespace"),
    ({"messages": [{"role": "user", "content": " "}]}, "non-whitespace"),
    (said(role="assistant"), "optional final assistant message"),
    (said(), "user messages must have non-empty"),
    ({"messages": [NOTE]}, "at least one user message"),
    ({"messages": [{"role": "system", "content": "Be kind."}, HELLO]}, "top-level 'system'"),
    ({"messages": [HELLO, {"role": "tool", "content": "11"}]}, "messages.1.role"),
    ({"messages": [HELLO | {"name": "An"}]}, "messages.0.name: Extra"),
    ({"messages": [HELLO, {"role": "assistant", "content": "Hi "}]}, "trailing whitespace"),
    ({"stop_sequences": ["\n"]}, "each stop sequence"),
    (said({"type": "image_url", "image_url": {}}), "'type' is one of"),
    (said(TEXT | {"parsed_output": None}), "content.0.text.parsed_output: Extra"),
    (said({"type": "image", "source": {"type": "url"}}), "source.url.url: Field required"),
    (history(RESULT, calls=[CALL | {"arguments": "{}"}]), "arguments: Extra"),
    (history(RESULT | {"content": [TEXT | {"annotations": None}]}), "annotations: Extra"),
    (said(image(), role="assistant"), "`image` blocks can only be in `user`"),
    (said(PAPER, role="assistant"), "`document` blocks can only be in `user`"),
    (said(SEARCH, FOUND), "`server_tool_use` blocks can only be in `assistant`"),
    (said(TEXT | {"citations": [{}]}), "cannot have citations"),
    (said(FOUND, role="assistant"), "corresponding `server_tool_use` block"),
    (said(SEARCH, role="assistant"), "without a corresponding `web_search_tool_result`"),
    (history(RESULT, TEXT, calls=[SEARCH, CALL]), "without a corresponding `web_search"),
    ({"metadata": {"session": "1"}}, "metadata.session: Extra"),
    ({"output_config": {"effort": "extreme"}}, "output_config.effort"),
    ({"response_format": {}}, "response_format: Extra"),
    ({"context_management": {}}, "context_management: Extra"),
    (output({"type": "object"}), "output_config.format.schema: For 'object' type"),
    (output({"type": "dict"}), "schema is invalid"),
    (
        {"tools": [marked(DICE)], "system": [marked(TEXT)] * 2} | said(*[marked(TEXT)] * 2),
        "Found 5",
    ),
    (marked({"system": [marked(TEXT)] * 4}), "Found 5"),
    (history(RESULT | {"content": [marked(TEXT)] * 5}), "Found 5"),
    ({"system": [marked(TEXT)]} | said(marked(TEXT, "1h")), "must not come after"),
    (marked(said(marked(TEXT, "1h"))), "ttl must match"),
    (said(marked(TEXT, "2h")), "cache_control.ttl"),
    ({"tools": [WEB | {"name": "search"}]}, "should be 'web_search'"),
    ({"tools": [{"type": "web_search_20250305"}]}, "name: Field required"),
    ({"tools": [WEB | {"type": "web_search"}]}, "expected tags: web_search_20250305, "),
    ({"tools": [WEB | {"description": "Search."}]}, "description: Extra"),
    ({"tools": [WEB | {"max_uses": 0}]}, "greater than 0"),
    (strict_tool(a={"type": "array", "uniqueItems": True}), "'uniqueItems' is not supported"),
    (strict_tool(a={"const": [1]}), "const values"),
    (strict_tool(a={"allOf": [{"anyOf": [{}]}, {}]}), "several schemas"),
]
ACCEPTED = [
    marked(said(marked(TEXT, "1h")), "1h"),
    history(RESULT, calls=[SPACE, CALL]),
    history(RESULT, calls=[SEARCH, CALL]),
    said(SEARCH, FOUND, TEXT, role="assistant"),
    {"tools": [WEB], "messages": [HELLO, {"role": "assistant", "content": [SEARCH]}]},
    {"messages": [HELLO, NOTE], "model": NO_FORCING_MODEL},
    {"system": ""},
    said(PAPER, TEXT),
    marked({"system": [marked(TEXT, "1h")] * 3} | said(marked(TEXT))),
    budget(1024, max_tokens=2000),
    output({"type": "object", "additionalProperties": False}),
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


def test_a_beta_brings_only_its_own_fields():
    beta = {"anthropic-beta": "context-management-2025-06-27"}
    api_rules.check(request(context_management={}), beta)
    with pytest.raises(ApiError, match="colour: Extra"):
        api_rules.check(request(colour="red"), beta)


def test_the_cli_may_send_fields_of_its_own_but_no_unknown_block():
    cli = {"anthropic-beta": "interleaved-thinking-2025-05-14,claude-code-20250219"}
    api_rules.check(request(colour="red", **said(TEXT | {"scope": 1}), **budget(9000)), cli)
    with pytest.raises(ApiError, match="'type' is one of"):
        api_rules.check(request(**said({"type": "image_url"})), cli)


def test_another_makers_model_is_held_to_all_but_the_rules_for_thinking():
    thought = {"type": "thinking", "thinking": "Hm.", "signature": ""}
    asked = request(**budget(2000) | said(thought, TEXT, role="assistant") | {"model": "open:1b"})
    api_rules.check(asked, {}, any_model=True)
    with pytest.raises(ApiError, match="without `tool_result`"):
        api_rules.check(asked | history(TEXT), {}, any_model=True)


def words(**parts):
    asked = request(**history(RESULT | {"content": "One red die. Two blue dice."}), **parts)
    return api.reply(asked)


def test_a_stop_sequence_ends_the_text_before_the_earliest_one():
    whole, cut = words(), words(stop_sequences=["blue", "die.", "green"])
    text = whole["content"][0]["text"]
    assert cut["content"] == [{"type": "text", "text": text[: text.index("die.")]}]
    assert (cut["stop_reason"], cut["stop_sequence"]) == ("stop_sequence", "die.")
    assert cut["usage"]["output_tokens"] < whole["usage"]["output_tokens"]
    assert words(stop_sequences=["green"]) == whole
    assert words(stop_sequences=[text[:3]])["content"] == []


def test_max_tokens_cuts_the_text_even_before_a_stop_sequence():
    cut = words(max_tokens=2, stop_sequences=["blue"])
    assert cut["content"] == [{"type": "text", "text": words()["content"][0]["text"][:8]}]
    assert (cut["stop_reason"], cut["stop_sequence"]) == ("max_tokens", None)
    assert cut["usage"]["output_tokens"] == 2
    assert words(max_tokens=0)["content"] == []


def test_max_tokens_leaves_a_call_half_written():
    cut = api.reply(request(tools=[DICE], messages=[THROW], max_tokens=5))
    assert cut["stop_reason"] == "max_tokens"
    assert [(block["name"], block["input"]) for block in cut["content"]] == [("throw_dice", {})]


def test_a_model_that_always_thinks_does_so_unasked_and_takes_its_thoughts_back(lab):
    asked = {"model": NO_FORCING_MODEL, "tools": [DICE]}
    reply = create(messages=[THROW], **asked)
    assert [block.type for block in reply.content] == ["thinking", "tool_use"]
    answer = {"role": "user", "content": [RESULT | {"tool_use_id": reply.content[1].id}]}
    dumped = {"role": "assistant", "content": [block.model_dump() for block in reply.content]}
    last = create(messages=[THROW, dumped, answer], **asked)
    assert [block.type for block in last.content] == ["thinking", "text"]
    assert [block.type for block in create().content] == ["text"]


def test_it_thinks_before_a_staged_reply_and_takes_that_back_too(lab):
    lab.cue(text="Hi")
    reply = create(model=NO_FORCING_MODEL)
    assert [block.type for block in reply.content] == ["thinking", "text"]
    assert create(model=NO_FORCING_MODEL, messages=[HELLO, reply.to_param(), HELLO]).content


def test_a_staged_reply_has_no_signature_that_the_real_api_would_refuse(live):
    live.cue(text="Hi")
    assert [block.type for block in create(model=NO_FORCING_MODEL).content] == ["text"]


async def test_it_thinks_for_the_agent_sdk_too(lab):
    result = await ask_agent(lab.options(model=NO_FORCING_MODEL, **dice_server()))
    assert "3 dice gave 11" in result.result
    assert [e.response["content"][0]["type"] for e in lab.exchanges] == ["thinking", "thinking"]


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
    {"messages": [HELLO, {"role": "assistant", "content": [SEARCH, FOUND]}, HELLO, NOTE]},
    marked(said(PAPER, marked(TEXT))) | output({"type": "string"}) | {"model": NO_FORCING_MODEL},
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
