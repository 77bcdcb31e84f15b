"""review() and evaluate()."""

from helpers import DICE, throw_dice
from starlette.responses import JSONResponse

from rental_demo import Case, evaluate
from rental_demo.base.wire import ApiError
from rental_demo.cases import RENTAL_CASES
from rental_demo.practice import api
from rental_demo.rental.old import old_tools


async def test_evaluate_prefers_the_lean_set_and_never_books(lab, fleet, tools):
    before = fleet.bookings()
    old = await evaluate(old_tools(fleet, lab.quote_url), RENTAL_CASES)
    lean = await evaluate(tools, RENTAL_CASES)
    assert lean.valid_arguments > old.valid_arguments + 10
    assert fleet.bookings() == before
    assert "practice model, not Claude" in lean.label


async def test_evaluate_judges_tool_and_arguments_apart(lab):
    cases = [
        Case("Throw 3 dice", "throw_dice", {"count": 3}),
        Case("Throw 3 dice", "throw_dice", {"count": 4}),
        Case("Throw 3 dice", None),
        Case("Hello", "throw_dice"),
    ]
    outcomes = (await evaluate([throw_dice], cases)).outcomes
    verdicts = [(outcome.right_tool, outcome.valid_arguments) for outcome in outcomes]
    assert verdicts == [(True, True), (True, False), (False, False), (False, False)]


async def test_evaluate_forgives_spelling_but_not_a_sign(lab):
    schema = {"type": "object", "properties": {"grade": {"enum": ["A+", "A-"]}}}
    stock = {"name": "stock", "description": "Get the stock of a grade.", "input_schema": schema}
    cases = [Case("Stock of grade A-", "stock", {"grade": right}) for right in ("a-", "A+")]
    outcomes = (await evaluate([stock], cases)).outcomes
    assert [outcome.valid_arguments for outcome in outcomes] == [True, False]


async def test_a_live_evaluation_keeps_what_finished(live, upstream, capsys):
    def respond(body):
        if "7" in body["messages"][0]["content"]:
            return JSONResponse(ApiError("No.").body, 400)
        return JSONResponse(api.reply(body))

    upstream.respond = respond
    scores = await evaluate([DICE], [Case(f"Throw {n} dice", "throw_dice") for n in range(2, 10)])
    assert "at most 8 requests billed to your key" in capsys.readouterr().out
    assert (scores.right_tool, len(scores.judged)) == (7, 7)
    assert "1 case could not be judged" in repr(scores)
    assert scores.label == f"Score of {live.model}"
