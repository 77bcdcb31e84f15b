"""What review() says when a description disagrees with the schema or with the list of tools."""

import functools

import pytest
from mcp.server import MCPServer

from rental_demo import review

ABOUT = "Water one bed in the garden."
AT = "input_schema.properties.bed"


def tool(about=ABOUT, name="bed_water", key="bed", required=True, **field):
    schema = {"type": "object", "properties": {key: {"type": "string"} | field}}
    schema["required"] = [key] * required
    return {"name": name, "description": about, "input_schema": schema}


def broken(*tools):
    return [(finding.kind, finding.path, finding.detail) for finding in review(tools).broken]


@pytest.mark.parametrize(
    "given",
    [
        tool(description="Optional. The bed's sign."),
        tool(description="The bed's sign (optional)."),
        tool(description="The bed's sign. Defaults to the driest bed."),
        tool(description="The bed's sign (default: Roses)"),
        tool(description="The bed's sign. If not provided, all beds are watered."),
        tool(f"{ABOUT}\n\n    Args:\n        bed (str): The sign.\n            Defaults to Roses."),
    ],
)
def test_a_required_parameter_that_is_described_as_optional(given):
    assert broken(given) == [
        ("contradiction", AT, "bed is required, but is described as optional.")
    ]


@pytest.mark.parametrize(
    ("kind", "default", "text", "detail"),
    [
        ("integer", 20, "Litres (default: 200)", "is 20, but the description says 200."),
        ("number", 1.5, "Litres. Defaults to 2.5.", "is 1.5, but the description says 2.5."),
        ("boolean", False, "Mist. Default is True", "is false, but the description says true."),
    ],
)
def test_two_different_defaults(kind, default, text, detail):
    given = tool(required=False, type=kind, default=default, description=text)
    assert broken(given) == [("contradiction", AT, f"The default {detail}")]


def test_a_docstring_that_explains_other_parameters():
    about = f"{ABOUT}\n\nArgs:\n  plot: Its sign.\n  litres (int): How much.\n  ctx: The context."
    detail = "It explains litres, plot, which the schema does not have."
    assert broken(tool(about)) == [("contradiction", "description", detail)]


@pytest.mark.parametrize(
    "given",
    [
        tool(required=False, description="Optional. The bed's sign."),
        tool(type=["string", "null"], description="Optional. The bed's sign."),
        tool(type="object", description="Its sign, and its row (optional)."),
        tool(description="The bed's sign. If not specified, ask the gardener."),
        tool(description="The bed's sign, with an optional row number."),
        tool(description="As JSON, with a sign and a row (optional). " + ABOUT * 9),
        tool(required=False, type="number", default=2, description="Litres (default: 2.0)"),
        tool(required=False, type="integer", default=5000, description="In ml (default 5 litres)."),
        tool(required=False, type="integer", default=0, description="Litres (default: 30)"),
        tool(required=False, type="boolean", default=True, description="Past the cap (default 25)"),
        tool(f"{ABOUT}\n\nArgs:\n  bed: Its sign.\n    roses: by the wall\n\nReturns:\n  wet: yes"),
        tool(f"{ABOUT}\n\nArgs:\n  Note: it takes a while."),
        tool("Call a function with args and kwargs.", key="kwargs", type="object"),
        tool(key="ctx", description="What the gardener said before."),
        tool(key="kwargs", required=False),
        tool(key="cls", enum=["rose", "mint"]),
        tool(description="A sign with a row (optional), such as Roses:2."),
        tool(description="The bed's sign. If omitted, the call fails."),
        tool(description="Optional feed to add. Send an empty string for none."),
        tool(required=False, type="integer", default=1000, description="Số ml (default: 1.000)"),
        tool(required=False, type="integer", default=20, description="Beats the tap's default 9."),
        tool(f"{ABOUT}\n\nArgs:\n  bed: As listed at\n  https://garden.example"),
    ],
)
def test_no_contradiction(given):
    assert broken(given) == []


@pytest.mark.filterwarnings("ignore:Tool 'logged' has parameters")
@pytest.mark.parametrize("wraps", [False, True])
async def test_a_decorator_that_hides_the_parameters(wraps):
    def bed_water(bed: str) -> str:
        """Water one bed."""

    def logged(**kwargs):
        """Water one bed."""

    server = MCPServer("garden")
    server.add_tool(functools.wraps(bed_water)(logged) if wraps else logged)
    found = [(kind, path) for kind, path, _ in broken(*await server.list_tools())]
    assert found == ([] if wraps else [("stray parameter", "inputSchema.properties.kwargs")])


@pytest.mark.parametrize(
    ("words", "lost"),
    [
        ("Use bed_list first.", True),
        ("Call `bed_list`, and then use bed_list again.", True),
        ("Signs come from the bed_list tool.", True),
        ("Use bed_find first.", False),
        ("Use bed_sign to choose it.", False),  # a parameter
        ("Use bed_id from the answer.", False),
        ("Use bed_soak for a dry one.", False),  # an enum's value
        ("Use web_search to learn how much.", False),  # not one of this family
        ("Use bed_get_* to see it, or use bed_plan.md.", False),
    ],
)
def test_a_pointer_to_a_tool_that_is_not_there(words, lost):
    tools = tool(f"{ABOUT} {words}", enum=["bed_soak"]), tool(name="bed_find", key="bed_sign")
    detail = "It points to bed_list, which is not in this list."
    assert broken(*tools) == [("dangling reference", "description", detail)] * lost


def test_a_pointer_may_lead_to_a_server_tool():
    search = {"type": "web_search_20250305", "name": "web_search"}
    assert broken(tool("Use web_search first.", "web_click"), tool(name="web_type"), search) == []


def test_a_tool_that_is_reviewed_alone_may_point_to_others():
    assert broken(tool(f"{ABOUT} Use bed_list first.")) == []
