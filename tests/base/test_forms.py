"""Tools in every form go through the one conversion, with their results whole."""

import base64
import datetime
import enum
import io
import json
from typing import Literal

import anthropic
import mcp.types
import pydantic
import pytest
from anthropic import beta_async_tool, beta_tool
from anthropic.lib.tools import ToolError
from claude_agent_sdk import ToolAnnotations, tool
from helpers import DICE, HELLO, throw_dice
from PIL import Image

from rental_demo import review
from rental_demo.approval import Gate
from rental_demo.loop import run_loop
from rental_demo.probe import probe
from rental_demo.tools import Tool, as_tool, by_name, definitions, read_only

Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "PNG")
PNG = base64.b64encode(file.getvalue()).decode()
IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PNG}}
CAPTION = {"type": "text", "text": "A chart"}
NAMED = {"name": DICE["name"], "description": DICE["description"]}
LISTED = NAMED | {"inputSchema": DICE["input_schema"], "title": "Dice"}
FUNCTION = NAMED | {"parameters": DICE["input_schema"]}


def returning(value):
    def demo():
        if isinstance(value, Exception):
            raise value
        return value

    return beta_tool(demo)


def agent_returning(*content, **more):
    async def demo(args):
        return {"content": list(content), **more}

    return tool("demo", "", {})(demo)


@pytest.mark.parametrize(
    "given",
    [
        DICE,
        LISTED,
        mcp.types.Tool.model_validate(LISTED),
        mcp.types.Tool.model_validate(LISTED).model_dump(),
        FUNCTION,
        FUNCTION | {"type": "function"},
        {"type": "function", "function": FUNCTION},
        throw_dice,
        beta_tool(lambda count: "11", **DICE),
        Tool(**DICE, handler=str),
    ],
)
def test_every_form_gives_the_same_definition_and_can_be_marked(given):
    assert definitions([given]) == definitions([read_only(given)]) == [DICE]
    assert (as_tool(given).read_only, read_only(given).read_only) == (False, True)


def test_a_tool_keeps_its_own_mark_and_the_rest_of_its_definition():
    hinted = tool("look", "", {}, ToolAnnotations(readOnlyHint=True))(throw_dice.handler)
    listed = LISTED | {"annotations": {"readOnlyHint": True}}
    served = mcp.types.ListToolsResult.model_validate({"tools": [listed]})
    assert as_tool(hinted).read_only is by_name(served)["throw_dice"].read_only is True
    full = DICE | {"strict": True, "input_examples": [{"count": 2}], "defer_loading": True}
    assert as_tool(full).definition == full


@pytest.mark.parametrize(
    "tools", [[len], ["throw_dice"], [None], [{}], [Tool], DICE, throw_dice, mcp.types.Tool(**DICE)]
)
def test_anything_else_is_refused_at_once(tools):
    with pytest.raises(TypeError, match=r"is not a tool|Give a list"):
        Gate(tools)


@pytest.mark.parametrize(
    ("given", "content", "is_error"),
    [
        (returning("Paid"), "Paid", False),
        (returning([{"type": "image", "id": 1}]), '[{"type": "image", "id": 1}]', False),
        (returning(iter([CAPTION, IMAGE])), [CAPTION, IMAGE], False),
        (returning(ToolError("Use Huế")), "Use Huế", True),
        (returning(ToolError([CAPTION, IMAGE])), "A chart [image]", True),
        (agent_returning(CAPTION, is_error=True), "A chart", True),
        (agent_returning(is_error=True), "It failed.", True),
        (agent_returning({"type": "resource", "resource": {"text": "Terms"}}), "Terms", False),
        (agent_returning({"type": "image", "data": PNG, "mimeType": "image/png"}), [IMAGE], False),
    ],
)
async def test_a_result_reaches_the_model_whole(lab, given, content, is_error):
    lab.cue(tool="demo")
    lab.cue("end_turn")
    async with anthropic.AsyncAnthropic() as client:
        gate = Gate([given], lambda request: True)
        await run_loop(client, [HELLO], [given], gate=gate, model=lab.model)
    [received] = lab.received()
    assert (received["content"], received.get("is_error", False)) == (content, is_error)


async def test_pydantic_arguments_are_built_and_their_errors_can_be_corrected():
    class Address(pydantic.BaseModel):
        city: str

        @pydantic.field_validator("city")
        def served(cls, city):
            if city == "Oslo":
                raise ValueError("we ship inside Vietnam")
            return city

    @beta_async_tool
    async def ship(to: Address) -> str:
        return f"Sent to {to.city}"

    assert await as_tool(ship).run({"to": {"city": "Huế"}}) == ("Sent to Huế", False)
    text, is_error = await as_tool(ship).run({"to": {"city": "Oslo"}})
    assert is_error and text.endswith("we ship inside Vietnam")


async def test_nobody_is_asked_to_approve_a_tool_with_no_code():
    gate = Gate([DICE], lambda request: True)
    assert (await gate.run("throw_dice", {"count": 1})).is_error
    assert gate.audit == []


async def test_probe_takes_a_beta_tool(lab):
    seen = await probe(returning([CAPTION, IMAGE]))
    assert seen.types[:2] == ["text", "image"]
    assert "Your handler returned: text: A chart" in repr(seen)


FAILED = mcp.types.TextContent(type="text", text="No such order")
LINK = {"type": "resource_link", "name": "a", "uri": "file:///a"}
PHOTO = {"type": "image", "url": "a.png", "mimeType": "image/png"}
PICTURE = mcp.types.ImageContent(type="image", data=PNG, mime_type="image/png")


@pytest.mark.parametrize(
    ("value", "result"),
    [
        (mcp.types.CallToolResult(content=[FAILED], is_error=True), ("No such order", True)),
        (mcp.types.CallToolResult(content=[], is_error=True), ("It failed.", True)),
        (mcp.types.CallToolResult(content=[PICTURE]), ([IMAGE], False)),
        (mcp.types.CallToolResult(content=[], structured_content={"n": 1}), ('{"n": 1}', False)),
        ({"content": [CAPTION], "is_error": True}, ("A chart", True)),
        ({"content": [CAPTION], "isError": True}, ("A chart", True)),
        ({"content": [], "isError": True}, ("It failed.", True)),
        (
            mcp.types.CallToolResult(content=[FAILED], is_error=True).model_dump(),
            ("No such order", True),
        ),
        ({"content": [LINK], "structuredContent": {}}, ("a\nfile:///a", False)),
        ({"content": [PHOTO]}, (json.dumps({"content": [PHOTO]}), False)),
        ({"content": [], "meta": {"page": 2}}, ('{"content": [], "meta": {"page": 2}}', False)),
        ({"content": []}, ('{"content": []}', False)),
        ({"content": [{"type": "image"}]}, ('{"content": [{"type": "image"}]}', False)),
    ],
)
async def test_a_handler_may_pass_on_an_mcp_result(value, result):
    assert await as_tool(LISTED, handler=lambda arguments: value).run({"count": 1}) == result


@pytest.mark.parametrize("key", ["paramaters", "input_schema", "schema"])
def test_a_function_does_not_lose_a_schema_under_another_name(key):
    given = {"type": "function", "function": NAMED | {key: DICE["input_schema"]}}
    assert [finding.path for finding in review([given]).refused] == ["parameters"]
    with pytest.raises(TypeError, match="needs a name and a schema"):
        as_tool(given)


@pytest.mark.parametrize(
    ("given", "path", "fix"),
    [
        (LISTED | {"required": ["count"]}, "required", "Move it into the schema."),
        (FUNCTION | {"required": ["count"]}, "required", "Move it into the schema."),
        (
            {"type": "function", "function": FUNCTION, "strict": True},
            "strict",
            "Move it into function.",
        ),
    ],
)
def test_a_field_that_the_conversion_leaves_out_is_reported(given, path, fix):
    assert [(finding.path, finding.fix) for finding in review([given]).broken] == [(path, fix)]


def test_a_function_with_no_parameters_may_describe_its_output():
    given = NAMED | {"type": "function", "parameters": None, "output_schema": DICE["input_schema"]}
    assert as_tool(given).input_schema == {"type": "object", "properties": {}}


@pytest.mark.parametrize(
    ("choices", "sent", "words"),
    [
        ([False, {"type": "string"}], 1, "to 1 is not valid."),
        ([{"required": ["a", "b"]}, {"type": "null"}], {}, "'b' is a required property of to."),
    ],
)
async def test_a_value_that_fits_no_choice_is_explained(choices, sent, words):
    schema = {"type": "object", "properties": {"to": {"anyOf": choices}}}
    assert words in (await Tool("pay", "Pay.", schema, str).run({"to": sent})).text


class Route(enum.Enum):
    ORAL = "oral"


@beta_tool
def dose(
    at: datetime.datetime | None = None,
    hour: datetime.time | None = None,
    form: Literal["pill", "drip"] | None = None,
    route: Route | None = None,
) -> str:
    return str(at or hour or form or route)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ({"at": "2027-01-05T09:00:00"}, "2027-01-05 09:00:00"),
        ({"at": "2027-01-05T09:00:00Z"}, "2027-01-05 09:00:00+00:00"),
        ({"hour": "09:30"}, "09:30:00"),
        ({"at": "2027-02-30T09:00"}, "Give a real date and time as YYYY-MM-DDTHH:MM:SS."),
        ({"at": "2027-01-05"}, "Give a real date and time as YYYY-MM-DDTHH:MM:SS."),
        ({"at": "2027-01-05+07:00"}, "Give a real date and time as YYYY-MM-DDTHH:MM:SS."),
        ({"hour": "25:00"}, "hour '25:00' is not valid. Give a real time as HH:MM:SS."),
        ({"form": "Pill"}, "pill"),
        ({"route": "Oral"}, "Route.ORAL"),
        ({"form": "jab"}, "form 'jab' is not valid. Valid values: pill, drip."),
        ({"route": "nose"}, "route 'nose' is not valid. Valid values: oral."),
    ],
)
async def test_local_times_and_optional_choices_work_as_python_types(arguments, text):
    assert (await as_tool(dose).run(arguments)).text.endswith(text)
