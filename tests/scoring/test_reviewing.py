"""What review() says about tool definitions, and what it rightly leaves alone."""

import anthropic
import claude_agent_sdk
import mcp.types
import pytest
from helpers import DICE, ask_agent, json_values, throw_dice
from hypothesis import given, settings
from hypothesis import strategies as st

from rental_demo import review
from rental_demo.base.wire import short_name
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import lean_tools
from rental_demo.rental.old import old_tools
from rental_demo.scoring.advice import MOST_SENT
from rental_demo.scoring.findings import KINDS
from rental_demo.scoring.reviewing import FIXES
from rental_demo.scoring.slips import KEYWORDS
from rental_demo.tools import read_only

ABOUT = "Water one bed in the garden. Use it when the soil is dry. It will not run at night."
BED = {"type": "string", "description": "The bed, as on its sign."}
TEXT = {"type": "string"}
AT = "input_schema.properties.bed"


def tool(bed=BED, schema=(), **changes):
    whole = {"type": "object", "properties": {"bed": bed}, "required": ["bed"]} | dict(schema)
    return {"name": "bed_water", "description": ABOUT, "input_schema": whole} | changes


def field(**keywords):
    return tool({"description": "The bed, as on its sign."} | keywords)


def strict(bed=BED, schema=(), **changes):
    return tool(bed, {"additionalProperties": False} | dict(schema), strict=True, **changes)


def described(**descriptions):
    return [tool(name=name, description=text) for name, text in descriptions.items()]


def only(kind, tools):
    return [finding for finding in review(tools).findings if finding.kind == kind]


MARK = {"cache_control": {"type": "ephemeral"}}
LOOP = {"$defs": {"N": {"type": "array", "items": {"$ref": "#/$defs/N"}}}}
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
REFUSALS = [
    ([tool(name="bed.water")], "name", "Use 1 to 128 of a-z, A-Z, 0-9, _ and - in the name."),
    ([{"name": "bed_water"}], "input_schema", "Add this field."),
    ([tool(descripton="")], "descripton", "Remove this field, or check its spelling."),
    (
        [tool(schema={"type": "array"})],
        "input_schema.type",
        "Use the value that the message gives.",
    ),
    ([tool(type="tool")], "type", "Use a listed type. A tool of your own needs no type."),
    ([field(type=str)], "", 'Use only JSON values: no NaN, no sets, and "string" for str.'),
    ([tool(), tool()], "name", "Rename or remove one of the tools that share this name."),
    (
        [tool(schema={"properties": {"bed[0]": BED}})],
        f"{AT}[0]",
        "Use 1 to 64 of a-z, A-Z, 0-9, _ . and - in a parameter's name.",
    ),
    ([tool(schema={"oneOf": [{}]})], "input_schema.oneOf", "Move the choice inside a property."),
    ([tool(input_examples=[{"bed": 1}])], "input_examples.0", "Make each example fit the schema."),
    ([strict({"type": "object"})], AT, "Add additionalProperties: false to this object."),
    ([strict({"maximum": 9})], AT, "Check it in your handler instead, or turn strict off."),
    (
        [strict({"$ref": "bed.json"})],
        f"{AT}.$ref",
        "Put the definition in $defs, and refer to it as #/$defs/Name.",
    ),
    (
        [strict({"$ref": "#/$defs/N"}, LOOP)],
        "input_schema",
        "Unroll the recursion to a fixed depth, or turn strict off.",
    ),
    (
        [strict(name=f"bed_{n}") for n in range(21)],
        "strict",
        "Mark fewer tools strict, or make more parameters required.",
    ),
    (
        [tool(defer_loading=True)],
        "defer_loading",
        "Leave at least one tool loaded, such as the search tool.",
    ),
    (
        [tool(defer_loading=True, **MARK), SEARCH],
        "cache_control",
        "Move cache_control to a tool that is not deferred.",
    ),
    (
        [tool(name=f"bed_{n}", **MARK) for n in range(5)],
        "cache_control",
        "Mark only the last tool. Its mark covers all the tools before it.",
    ),
    (
        [SEARCH | {"allowed_domains": ["a.example"], "blocked_domains": ["b.example"]}],
        "allowed_domains",
        "Keep only one of the two lists.",
    ),
    ([{}] * 10_001, "", "Offer fewer tools."),
    ([tool(description=None)], "description", "Correct the part that the message names."),
    ([field(type="str")], f"{AT}.type", "Write this keyword's value as JSON Schema defines it."),
    (
        [field(required=True)],
        f"{AT}.required",
        "Write this keyword's value as JSON Schema defines it.",
    ),
    (
        [field(pattern="(")],
        f"{AT}.pattern",
        "Write this keyword's value as JSON Schema defines it.",
    ),
]


@pytest.mark.parametrize(("tools", "path", "fix"), REFUSALS, ids=[fix for *_, fix in REFUSALS])
def test_a_refusal_has_its_path_and_its_fix(tools, path, fix):
    assert [(f.kind, f.path, f.fix) for f in review(tools).refused] == [("refused", path, fix)]


def test_a_required_name_may_be_declared_through_references():
    schema = {
        "type": "object",
        "properties": {"order": {"$ref": "#/$defs/Order"}},
        "$defs": {
            "Base": {"type": "object", "properties": {"bed": BED}},
            "Middle": {"allOf": [{"$ref": "#/$defs/Base"}, {"$ref": "#/$defs/Middle"}]},
            "Order": {"allOf": [{"$ref": "#/$defs/Middle"}, ROW | {"required": ["bed", "beds"]}]},
        },
    }
    (finding,) = only("missing property", [tool(input_schema=schema)])
    assert finding.detail.startswith("beds is required")


def test_every_fix_is_tried():
    assert set(FIXES.values()) <= {fix for *_, fix in REFUSALS}


SPELL = "misspelt keyword", "Use the spelling of JSON Schema."
AGREE = "impossible value", "Make the type and the listed values agree."
DECLARE = "missing property", "Correct the name, or add the property."
DEFINE = "dangling reference", "Put the definition in $defs, and refer to it as #/$defs/Name."
MOVE_UP = "misplaced keyword", "Move it up, beside the tool's name."
RETYPE = (
    "misplaced keyword",
    "Change the type or the keyword. A rule for a list's members goes in items.",
)
ROW = {"type": "object", "properties": {"row": BED}}
SLIPS = [
    (tool(schema={"required": ["beds"]}), "input_schema.required", DECLARE),
    (tool(input_schema={"type": "object", "required": ["a"]}), "input_schema.required", DECLARE),
    (field(type="array", items=ROW | {"required": ["rows"]}), f"{AT}.items.required", DECLARE),
    (field(**{"$ref": "#/$defs/Bed"}), f"{AT}.$ref", DEFINE),
    (field(**{"$ref": "https://garden.example/bed.json"}), f"{AT}.$ref", DEFINE),
    (field(anyOf=[{"$ref": "#/definitions/Bed"}]), f"{AT}.anyOf.0.$ref", DEFINE),
    (field(type="string", enums=["a"]), f"{AT}.enums", SPELL),
    (field(type="string", choices=["a"]), f"{AT}.choices", SPELL),
    (field(type="string", max_length=9), f"{AT}.max_length", SPELL),
    (field(type="integer", minimun=1), f"{AT}.minimun", SPELL),
    (field(tpye="string"), f"{AT}.tpye", SPELL),
    (field(ref="#"), f"{AT}.ref", SPELL),
    (field(type="array", item={"type": "string"}), f"{AT}.item", SPELL),
    (tool(schema={"requried": ["bed"]}), "input_schema.requried", SPELL),
    (tool(schema={"additional_properties": False}), "input_schema.additional_properties", SPELL),
    (tool(schema={"strict": True}), "input_schema.strict", MOVE_UP),
    (tool(schema={"input_examples": []}), "input_schema.input_examples", MOVE_UP),
    (field(type="string", strict=True), f"{AT}.strict", MOVE_UP),
    (
        tool(schema={"properties": {"bed": BED, "strict": True}}),
        "input_schema.properties.strict",
        MOVE_UP,
    ),
    (
        tool(schema={"properties": {"bed": BED, "additionalProperties": False}}),
        "input_schema.properties.additionalProperties",
        ("misplaced keyword", "Move it up, beside properties."),
    ),
    (
        tool(schema={"litres": {"type": "number"}}),
        "input_schema.litres",
        ("misplaced keyword", "Move it into properties."),
    ),
    (
        field(type="string", nullable=True),
        f"{AT}.nullable",
        ("misspelt keyword", 'List both types: ["string", "null"].'),
    ),
    (field(type="string", maximum=9), f"{AT}.maximum", RETYPE),
    (field(type="array", maxLength=9), f"{AT}.maxLength", RETYPE),
    (field(type="integer", enum=["1", "2"]), f"{AT}.enum", AGREE),
    (field(type="array", enum=("a", "b")), f"{AT}.enum", AGREE),
    (field(type="boolean", default="false"), f"{AT}.default", AGREE),
    (field(enum=[]), f"{AT}.enum", ("impossible value", "List the valid values.")),
    (
        field(enum=["a"], default="b"),
        f"{AT}.default",
        ("impossible value", "Choose a default from the enum."),
    ),
    (
        field(minimum=9, maximum=1),
        f"{AT}.minimum",
        ("impossible value", "Swap or correct the two limits."),
    ),
]


@pytest.mark.parametrize(("given", "path", "said"), SLIPS, ids=[path for _, path, _ in SLIPS])
def test_what_cannot_work_as_meant(given, path, said):
    found = review([given])
    assert [(f.path, (f.kind, f.fix)) for f in found.broken] == [(path, said)]
    assert not found.refused


@pytest.mark.parametrize(
    "given",
    [
        tool(),
        strict(),
        tool(description="Water a bed."),
        tool(
            schema={"properties": {"bed": {"description": "From YYYY-MM-DD."}, "last_day": BED}},
        ),
        tool(schema={"properties": {"bed": BED, "uid": TEXT, "depth_cm": TEXT}}),
        tool(
            schema={"properties": {"bed": BED, "bed_idx": TEXT}},
            description="Water a bed by index, from 0.",
        ),
        tool(description="查询指定城市未来七天的天气预报，包括气温和降雨。"),
        field(
            type="string", default=None, example="Roses", note="Red", title="Bed", **{"x-enum": 1}
        ),
        field(type=["string", "null"], maxLength=9, nullable=True),
        field(type="number", enum=[1, 2.5], default=1),
        field(**ROW, anyOf=[{"required": ["row"]}, {"type": "object", "required": ["row"]}]),
        field(allOf=[ROW, {"type": "object", "required": ["row"]}]),
        field(allOf=[ROW], type="object", required=["row"]),
        field(anyOf=[BED, {"$ref": "#/properties/bed/anyOf/0"}, {"$ref": "#"}]),
        tool({"$ref": "#/$defs/a~1b"}, {"$defs": {"a/b": BED}}),
        tool({"$ref": "#bed", "description": "A bed."}, {"$defs": {"B": {"$anchor": "bed"}}}),
        tool(schema={"properties": {"bed": BED, "strict": {"type": "boolean"}, "enums": BED}}),
        tool(schema={"properties": {"bed": BED, "value": {}, "timeoutMs": {"type": "integer"}}}),
        tool(schema={"properties": {"bed": {"type": "string"}, "page_size": {"type": "integer"}}}),
        field(type="string", description="A plant, e.g.: 'rose' or 'mint'."),
        tool(schema={"properties": {"bed": BED, "day": BED | {"description": "As YYYY-MM-DD."}}}),
        field(type="string", pattern=r"^\p{Script=Latin}+(?<n>\d)$"),
        SEARCH,
    ],
)
def test_a_sound_tool_is_left_alone(given):
    assert review([given]).findings == []


NUMBER = {"type": "number"}
TIGHTEN = (
    "loose schema",
    "Give each value a type, a fixed choice an enum, a date a format, and an object properties.",
)
SAY = "undescribed parameter", "Say it in the parameter's description, with an example."


def taking(key, schema, about=ABOUT, **changes):
    return tool(
        schema={"properties": {key: schema}, "required": [key]}, description=about, **changes
    )


@pytest.mark.parametrize(
    ("key", "schema", "advice", "words"),
    [
        ("start_date", TEXT, TIGHTEN, "how to write the date"),
        ("dueAt", {"anyOf": [TEXT, {"type": "null"}]}, TIGHTEN, "how to write the date"),
        ("tu_ngay", {"type": ["string", "null"]}, TIGHTEN, "how to write the date"),
        ("status", TEXT | {"description": "Filter by status"}, TIGHTEN, "which values"),
        ("sprayMode", TEXT | {"default": ""}, TIGHTEN, "which values"),
        ("status", {"type": "integer"}, TIGHTEN, "which values"),
        ("loai_cay", TEXT, TIGHTEN, "which values"),
        ("settings", {"type": "object"}, TIGHTEN, "what goes inside"),
        ("steps", {"type": "array", "items": {"type": "object"}}, TIGHTEN, "what goes inside"),
        ("plant", {}, TIGHTEN, "has no type"),
        ("duration", NUMBER, SAY, "the unit"),
        ("amount", NUMBER | {"description": "The amount of water."}, SAY, "the unit"),
        ("priority", NUMBER, SAY, "the scale"),
        ("row", NUMBER, SAY, "from 0 or from 1"),
        ("sign_colour", TEXT, SAY, "how to write"),
        ("arg1", TEXT, SAY, "how to write"),
        ("ma_don", TEXT, SAY, "how to write"),
        ("filter", TEXT, SAY, "how to write"),
        ("sort_by", TEXT, TIGHTEN, "which values"),
        ("soil_details", {"type": "object"}, TIGHTEN, "what goes inside"),
    ],
)
def test_advice_says_what_is_left_to_guess(key, schema, advice, words):
    (finding,) = review([taking(key, schema)]).findings
    assert (finding.level, finding.kind, finding.fix) == ("advice", *advice)
    assert finding.path == f"input_schema.properties.{key}"
    assert key in finding.detail and words in finding.detail


@pytest.mark.parametrize(
    "given",
    [
        *(taking(key, TEXT) for key in ("gardener", "mime_type", "status_message", "action_id")),
        taking("duration_minutes", NUMBER),
        taking("duration", NUMBER, "Water a bed for some minutes."),
        taking("duration", NUMBER | {"description": "Turns of the dial."}),
        taking("priority", NUMBER | {"maximum": 5}),
        taking("row", NUMBER | {"minimum": 1}),
        taking("start_date", TEXT | {"format": "date"}),
        taking("start_date", TEXT, input_examples=[{"start_date": "2027-01-04"}]),
        taking("mode", TEXT | {"enum": ["mist", "jet"]}),
        taking("mode", TEXT | {"description": "mist or jet"}),
        taking("mode", TEXT, "Water a bed in one mode (mist, jet)."),
        taking("mode", TEXT, "Water a bed.\n\nArgs:\n  mode: The mode.\n    Either mist or jet."),
        taking("mode", TEXT, "给花坛浇水，可以喷雾或者喷射。"),
        taking("mode", TEXT, ABOUT * 5),
        taking("kind", TEXT, "Describe one resource in a namespace."),
        taking("spray", {"type": "object", "properties": {"mode": TEXT}, "required": ["mode"]}),
        taking("mode", TEXT | {"default": "mist"}),
        taking("mode", TEXT, "Water a bed. See tap_open for the choices."),
        taking("spray_mode", TEXT, "Water a bed. Mode: mist, jet."),
        taking("updates", {"type": "object"}, "Change any of a bed's fields (sign, soil)."),
        taking("kind", TEXT, "Lay a path (gravel/bark)."),
        taking("mode", TEXT, "Water a bed.\n- mist\n- jet"),
        taking("width", NUMBER),
        taking("end_time", TEXT | {"description": "End time in ms"}),
        taking("plan_url", {}),
        taking("mode", TEXT, "DEPRECATED: this tool always fails."),
        taking("amount", NUMBER, "Open the tap (0 = shut, 10 = full)."),
        taking("amount", NUMBER | {"description": "New quantity."}),
        taking("type", TEXT, "Edit a DNS record of the garden's site."),
        taking("period", TEXT, "Resumen de un período YYYY-MM."),
        taking("steps", {"type": "array"}, "Water in turn. Each step has a 'bed'."),
        taking("headers", {"type": "object"}),
        taking("settings", {"type": "object", "properties": {"mode": TEXT}}),
    ],
)
def test_a_plain_name_or_an_answer_anywhere_is_enough(given):
    assert review([given]).findings == []


@pytest.mark.parametrize(
    ("key", "findings"),
    [("start_date", 0), ("sign_colour", 0), ("filter", 0), ("start_time", 1), ("tu_ngay", 1)],
)
def test_an_optional_parameter_is_spared_if_the_usual_guess_is_often_right(key, findings):
    assert len(review([tool(schema={"properties": {"bed": BED, key: TEXT}})]).findings) == findings


def test_a_required_date_is_found_at_any_depth():
    dates = {"type": "object", "properties": {"day": TEXT, "end_day": TEXT}, "required": ["day"]}
    (finding,) = review([taking("visits", {"type": "array", "items": dates})]).findings
    assert finding.path == "input_schema.properties.visits.items.properties.day"


def test_a_docstring_entry_that_repeats_the_name_is_no_answer():
    about = "Water a bed.\n\nArgs:\n  mode (str): The mode\n  bed (str): Bed 1"
    assert len(only("loose schema", [taking("mode", TEXT, about)])) == 1


@pytest.mark.parametrize(
    ("given", "thin"),
    [
        (tool(description=""), True),
        (tool(description="Tưới."), True),
        (taking("mode", TEXT, "Spray it."), True),
        (taking("mode", TEXT, "This tool waters a bed."), True),
        (taking("bed", TEXT, "Spray it."), True),
        (tool(description="A helper function."), True),
        (tool(description="List the beds."), False),
        (taking("id", TEXT, "Delete a bed."), False),
        (tool(description="GPS定位花坛"), False),
        (taking("bed_name", TEXT, "Water beds."), False),
        (taking("mode", TEXT), False),
        (tool(description="This tool waters a bed."), False),
    ],
)
def test_a_short_description_is_thin_when_each_call_needs_a_guess(given, thin):
    found = [(f.path, f.fix[:29]) for f in only("thin description", [given])]
    assert found == [("description", "Write three or more sentences")] * thin


@pytest.mark.parametrize(
    "pair",
    [
        described(a_one=ABOUT, a_two=ABOUT),
        described(plant_find="Search for plants by name.", seek="Find plants by name."),
        [
            tool(TEXT, description="List plants."),
            tool(TEXT, name="b", description="List dry plants."),
        ],
        described(
            get_plant="Give one plant, with its label.", plantFetchV2="Read the label of one plant."
        ),
    ],
)
def test_twins(pair):
    (finding,) = only("near twins", pair)
    assert finding.tool == pair[1]["name"] and pair[0]["name"] in finding.detail
    assert finding.fix == "Merge them, or say in each description when to use the other."


@pytest.mark.parametrize(
    "pair",
    [
        described(dig="Dig a bed in a Green Thumb garden", share="Share a Green Thumb garden"),
        [
            taking("bed", BED, "Show the plan of a bed.", name="show_plan"),
            taking("tap", BED, "Get the plan of a tap.", name="get_plan"),
        ],
        described(bed_get_plan=ABOUT, tap_get_plan=ABOUT),
        described(plants="List plants.", thirsty="List dry plants."),
        described(opening="Open the tap.", closing="Close the tap."),
        described(plants="List plants.", notes="List plant notes."),
        described(get_plant="Get a plant.", get_plants="Get plants."),
        described(litres_to_pints="Litres to pints.", pints_to_litres="Pints to litres."),
        described(one="", two=""),
        described(one="TODO", two="TODO"),
        described(bed_show="Draw a plan of the bed.", bed_fetch="Bring compost from the heap."),
        described(tap_on="Turn on the tap.", tap_off="Turn off the tap."),
        described(move_to="Move pots to the shed.", move_from="Move pots from the shed."),
        described(dig="Dig a bed by hand.", dig_in="Dig a bed in the shed by hand."),
        described(get_plant="Get a plant.", fetch_plant="Slow. Try get_plant first."),
    ],
)
def test_not_twins(pair):
    assert only("near twins", pair) == []


async def test_a_description_is_long_when_the_agent_sdk_cuts_it(lab):
    def made(name, length):
        text = "w" * length
        schema = {"type": "object", "properties": {"bed": TEXT | {"description": text}}}
        return claude_agent_sdk.tool(name, text, schema)(throw_dice.handler)

    tools = [made("whole", MOST_SENT), made("cut", MOST_SENT + 1)]
    server = claude_agent_sdk.create_sdk_mcp_server("s", tools=tools)
    await ask_agent(lab.options(mcp_servers={"s": server}), "Hello")
    sent = {short_name(each["name"]): each for each in lab.exchanges[0].request["tools"]}
    assert sent["whole"]["description"] == "w" * MOST_SENT
    assert sent["cut"]["description"] == "w" * MOST_SENT + "… [truncated]"
    assert sent["cut"]["input_schema"] == tools[1].input_schema
    for listed in (tools, map(read_only, tools)):
        assert [finding.tool for finding in only("long description", listed)] == ["cut"]
    assert only("long description", [tool(description=ABOUT * 100)]) == []  # the API takes it whole


def test_prefixes_are_one_finding_and_only_where_they_help():
    things = ["bed", "tap", "seed", "order"]
    verb_first = [tool(name=f"{verb}_{thing}") for thing in things for verb in ("get", "list")]
    (finding,) = only("no service prefix", verb_first)
    assert finding.fix == "Start each name with the thing it works on, as in car_search."
    thing_first = [tool(name=f"{thing}_{verb}") for thing in things for verb in ("get", "list")]
    from_a_server = [{"name": t["name"], "inputSchema": t["input_schema"]} for t in verb_first]
    for tools in (thing_first, from_a_server, verb_first[:4]):
        assert only("no service prefix", tools) == []


def test_review_tells_the_old_set_from_the_lean():
    found = review(old_tools(Fleet(), ""))
    advice = {kind for kind, (level, _) in KINDS.items() if level == "advice"}
    assert {finding.kind for finding in found.findings} == advice - {"long description"}
    twins = {finding.tool for finding in found.advice if finding.kind == "near twins"}
    assert twins == {"tim_xe_trong", "tra_xe_chi_nhanh"}
    assert review(lean_tools(Fleet(), "")).findings == []


def test_review_takes_any_kind_of_tool():
    @anthropic.beta_tool
    def flip(count: int) -> str:
        """Flip."""

    assert review([throw_dice]).findings == review([DICE]).findings
    assert review([flip]).findings[0].tool == "flip"
    with pytest.raises(TypeError, match="list of tools"):
        review(DICE)


def test_a_path_is_spelt_as_in_the_form_that_was_given():
    schema = tool(schema={"required": ["beds"]})["input_schema"]
    served = mcp.types.Tool(name="served", input_schema=schema)
    function = {"type": "function", "function": {"name": "called", "parameters": schema}}
    paths = [finding.path for finding in review([served, function]).broken]
    assert paths == ["inputSchema.required", "parameters.required"]


def test_the_text_has_every_finding_with_the_gravest_first():
    thin = described(**{f"bed_{n}": f"Bed{n}." for n in range(5)})
    text = str(review([*thin, tool(schema={"strict": True}), tool(name="\x1b[2J\n")]))
    assert text.startswith("7 tools · refused: 1 · cannot work as meant: 1 · advice: 5\n")
    assert text.index("Refused") < text.index("Cannot work") < text.index("bed_4 · description")
    assert "\\x1b[2J\\n · name" in text


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from([*sorted(KEYWORDS), "x"]), json_values, max_size=2))
def test_any_schema_gets_a_review(keywords):
    found = review([field(**keywords), strict(keywords, name="two"), tool(BED, keywords, name="3")])
    assert str(found).startswith("3 tools")
