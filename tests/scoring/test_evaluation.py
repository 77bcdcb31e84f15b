"""`evaluate` gives no false credit or blame, and never writes."""

import pytest
from claude_agent_sdk import ToolAnnotations, tool
from helpers import DICE
from starlette.responses import JSONResponse

from rental_demo import Case, evaluate, start
from rental_demo.base.wire import ApiError
from rental_demo.cases import RENTAL_CASES, affordable
from rental_demo.display.scores import Outcome, Scores
from rental_demo.practice import api

ORDER = {"type": "object", "properties": {"order": {"type": "string"}}}
A1, Z9 = {"order": "A1"}, {"order": "Z9"}
REFUND = Case("Refund A1", "refund", A1)
LINE = {"properties": {"sku": {}, "gift": {"default": False}, "size": {"enum": ["S", "M"]}}}
BASKET = {
    "name": "basket",
    "input_schema": {
        "type": "object",
        "properties": {"lines": {"type": "array", "items": {"$ref": "#/$defs/Line"}}},
        "$defs": {"Line": LINE},
    },
}


@pytest.fixture
def ran():
    return []


@pytest.fixture
def shop(ran):
    def make(name, **hints):
        async def handler(args):
            ran.append(name)
            return {"content": [{"type": "text", "text": "Shipped"}], "is_error": not args}

        return tool(name, name, ORDER, ToolAnnotations(**hints))(handler)

    listed = {"name": "track", "inputSchema": ORDER, "annotations": {"readOnlyHint": True}}
    return [make("find", readOnlyHint=True), make("refund"), make("cancel"), listed]


def stage(lab, replies):
    """Each reply is an event's name, or the calls that the model makes."""
    for reply in replies:
        lab.cue(reply) if isinstance(reply, str) else lab.cue(calls=reply)


FIND, PAY, END = ("find", A1), ("refund", A1), "end_turn"
TWO_TURNS = Case(["A1 is broken", "Refund it"], "refund", A1)
SCRIPTED = [
    "Refund A1",
    {"role": "assistant", "content": "Are you sure?"},
    {"role": "user", "content": "Yes"},
]


@pytest.mark.parametrize(
    ("case", "replies", "verdict"),
    [
        (REFUND, [[PAY]], "✓"),
        (REFUND, [[FIND], [PAY]], "✓"),
        (REFUND, [[FIND, PAY]], "✓"),
        (REFUND, [[("track", A1)], [PAY]], "✓"),
        (REFUND, [[("refund", Z9)]], 'order was "Z9", not "A1"'),
        (REFUND, [[PAY, ("refund", Z9)]], "extra call of refund"),
        (REFUND, [[PAY, PAY]], "extra call of refund"),
        (REFUND, [[("cancel", A1)]], "extra call of cancel"),
        (REFUND, [[("invented", A1), PAY]], "no tool invented"),
        (REFUND, [END], "it answered: Done."),
        (REFUND, [[FIND]] * 6, "still calling"),
        (REFUND, [[("track", A1)], END], "? The model asked track for data"),
        (Case("Thanks"), [END], "✓"),
        (Case("Thanks"), [[FIND]], "no call was expected"),
        (Case("Thanks"), ["refusal"], "ended with refusal"),
        (Case("Thanks"), ["max_tokens"], "ended with max_tokens"),
        (Case("Where?", "find", A1), [[FIND], END], "✓"),
        (Case("Where?", "find", A1), [[FIND], [PAY]], "extra call of refund"),
        (Case("Where?", "find", A1), [[("find", Z9)], [FIND], END], "✓"),
        (Case("Where?", "find", A1), [[("find", {})]], "order was null"),
        (Case("Can I?", forbidden="refund"), [[FIND], END], "✓"),
        (Case("Can I?", forbidden="refund"), [[FIND], [PAY]], "refund is forbidden"),
        (Case("Refund", "refund", forbidden=["find"]), [[PAY], [FIND]], "find is forbidden"),
        (Case("Both", "refund", results={"cancel": "Done"}), [[("cancel", A1)], [PAY]], "✓"),
        (TWO_TURNS, [[FIND], END, [PAY]], "✓"),
        (TWO_TURNS, [[PAY]], "extra call of refund"),
        (Case(SCRIPTED, "refund", A1), [[PAY]], "✓"),
    ],
)
async def test_a_verdict_and_no_write(lab, shop, ran, case, replies, verdict):
    stage(lab, replies)
    scores = await evaluate(shop, [case])
    assert scores.passed == bool(scores) == (verdict == "✓")
    assert scores.passed or verdict in repr(scores.misses())
    assert set(ran) <= {"find"}
    assert not lab.gateway.cues.replies


async def test_a_look_up_gets_the_cases_result_in_place_of_running(lab, shop, ran):
    stage(lab, [[FIND], [PAY]])
    await evaluate(shop, [Case("Refund A1", "refund", results={"find": {"paid": 20}})])
    assert (lab.received()[0]["content"], ran) == ('{"paid": 20}', [])


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ([{"sku": ("B2", "ca phe"), "gift": False}], ""),
        ([{"sku": "tra"}], 'lines.0.sku was "Cà Phê", not "tra"'),
        ([{"gift": 0}], "lines.0.gift was false, not 0"),
        ([{}, {}], "lines was"),
    ],
)
async def test_nested_values_compare_like_the_others(lab, lines, note):
    lab.cue(tool="basket", input={"lines": [{"sku": "Cà Phê", "size": "S"}]})
    [outcome] = (await evaluate([BASKET], [Case("Buy", "basket", {"lines": lines})])).outcomes
    assert outcome.note.startswith(note)
    assert (outcome.right_tool, outcome.valid_arguments) == (True, not note)


@pytest.mark.parametrize(
    ("case", "problem"),
    [
        (Case("Buy", "baskte"), "no tool baskte"),
        (Case("Buy", forbidden="pay"), "no tool pay"),
        (Case("Buy", results={"pay": ""}), "no tool pay"),
        (Case("Buy", "basket", forbidden="basket"), "both expected and forbidden"),
        (Case("Buy", "basket", {"line": []}), "no argument line."),
        (Case("Buy", "basket", {"lines": [{"skew": 1}]}), "no argument lines.0.skew"),
        (Case("Buy", "basket", {"lines": [{"size": "XL"}]}), 'not allow "XL"'),
    ],
)
async def test_a_mistake_in_a_case_is_found_before_any_request(lab, case, problem):
    with pytest.raises(ValueError, match=f"Case 2, 'Buy': .*{problem}"):
        await evaluate([BASKET], [Case("Hello"), case])
    assert not lab.exchanges


@pytest.mark.parametrize("prompt", ["", " ", [], None, SCRIPTED[:2], [{"content": "Hi"}]])
def test_a_case_needs_a_question(prompt):
    with pytest.raises(ValueError, match="needs a question"):
        Case(prompt)


async def test_a_dropped_job_can_count_as_a_miss(lab):
    scores = await evaluate([DICE], [REFUND], allow_missing=True)
    assert 'refund(order="A1")  none   ✗ no tool does this job' in repr(scores.misses())
    assert not lab.exchanges


async def test_only_the_rental_cases_get_the_firms_date(lab):
    await evaluate([DICE], [Case("Hello")])
    assert "system" not in lab.exchanges[-1].request
    await evaluate([DICE], RENTAL_CASES[-1:])
    assert lab.exchanges[-1].request["system"] == "Today is Monday 2027-01-04."


async def test_a_quote_for_the_wrong_place_gets_no_credit(lab, tools):
    case = RENTAL_CASES[16]  # a price in Đà Lạt
    dates = {"tu_ngay": "2027-01-08", "den_ngay": "2027-01-10"}
    lab.cue(tool="xe_tim", input={"chi_nhanh": "HU01", "loai_xe": "7_cho"} | dates)
    lab.cue(tool="xe_bao_gia", input={"bien_so": "75A-000.01"} | dates)
    assert (await evaluate(tools, [case])).outcomes[0].note == 'chi_nhanh was "HU01", not "DL01"'


@pytest.mark.parametrize("sources", [{"local"}, {"local", "practice"}])
def test_a_local_score_is_never_taken_for_claudes(sources):
    label = Scores([Outcome("Hello", sources=sources)], "qwen3:4b").label
    assert "qwen3:4b" in label
    assert "not Claude" in label


@pytest.mark.parametrize(
    ("status", "failing", "judged"), [(502, 4, 16), (400, 12, 8), (401, 20, 0)]
)
async def test_a_failed_request_loses_only_its_case(
    live, upstream, capsys, status, failing, judged
):
    asked = []

    def respond(body):
        asked.append(number := int(body["messages"][0]["content"].split()[-1]))
        if number < failing:
            return JSONResponse(ApiError("No.", status).body, status, {"x-should-retry": "false"})
        return JSONResponse(api.reply(body))

    upstream.respond = respond
    scores = await evaluate([DICE], [Case(f"Hello {number}") for number in range(20)])
    assert "at most 20 requests billed to your key" in capsys.readouterr().out
    assert scores.valid_arguments == len(scores.judged) == judged
    assert f"{failing} cases could not be judged" in repr(scores)
    assert "? No." in repr(scores.misses())
    assert not scores.passed
    assert (len(set(asked)) == 20) == (status != 401)


def test_only_a_costly_live_model_gets_fewer_cases(upstream):
    for mode, model, kept in [
        ("practice", "claude-fable-5-1", 40),
        ("live", "claude-sonnet-5-6", 40),
        ("live", "claude-fable-5-1", 8),
    ]:
        start(mode, model=model)
        assert len(affordable(RENTAL_CASES)) == kept
