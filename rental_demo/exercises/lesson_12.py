"""The exercise of lesson 12. The practice model scores it in every mode, so a check is free."""

from typing import Any

from anthropic.types import Message

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import Json, to_json
from rental_demo.cases import Case
from rental_demo.display.scores import Outcome
from rental_demo.exercises.checking import Exercise, call, expect, trial
from rental_demo.exercises.trials import accepted
from rental_demo.practice import api
from rental_demo.rental.lean import closed_schema
from rental_demo.scoring.expecting import case_problems, expectation
from rental_demo.scoring.playing import Play
from rental_demo.tools import Tool, by_name, definitions

TEXT = {"type": "string"}
UNCHANGED = [
    Tool("su_co_bao", "Report.", closed_schema(bien_so=TEXT, loai=TEXT), str),
    Tool("phat_xem", "Show.", closed_schema(bien_so=TEXT), str),
    Tool("don_them", "Add.", closed_schema(ma_don=TEXT, mon=TEXT), str),
]
# The same jobs as in the lesson's cases, but other questions.
CAR, BOOKING = {"bien_so": "43A-208.16"}, {"ma_don": "DX-0005"}
CASES = [
    Case("Please report a flat tyre on 43A-208.16", "su_co_bao", CAR | {"loai": "lop"}),
    Case("Report a dead battery for car 43A-208.16", "su_co_bao", CAR | {"loai": "ac_quy"}),
    Case("Report a lost key for 43A-208.16", "su_co_bao", CAR | {"loai": "khoa"}),
    Case("Show me the traffic fines for car 43A-208.16", "phat_xem", CAR),
    Case("Please add a child seat to DX-0005", "don_them", BOOKING | {"mon": "ghe"}),
    Case("Add a roof box to booking DX-0005", "don_them", BOOKING | {"mon": "hop"}),
    Case("Thank you!", None),
]


async def _raised_score(answer: Any) -> str:
    if getattr(answer, "__name__", "") == "one_page":
        return await _one_page(answer)
    expect(isinstance(answer, list), tr("Give check() the whole list of tools."))
    listed = definitions(answer)
    if listed == definitions(UNCHANGED):
        raise NotImplementedError
    trial(", ".join(str(tool.get("name")) for tool in listed), "")
    request, tools = accepted(tools=listed) | {"max_tokens": 2000}, by_name(answer)

    outcomes = [Outcome(case.question, expectation(case, tools)) for case in CASES]
    for case, outcome in zip(CASES, outcomes, strict=True):
        for problem in case_problems(case, tools, allow_missing=False):
            expect(False, tr("Keep the firm's names and codes. {problem}", problem=problem))
        await Play(_practice_model, request, tools, case, outcome).judge()
    score = {"right": sum(outcome.valid_arguments for outcome in outcomes), "all": len(CASES)}
    for outcome in outcomes:
        trial(f"{outcome.prompt}\n{outcome.expected}", outcome.note or tr("no call"))
        expect(
            outcome.valid_arguments,
            tr("The practice model gets {right} of {all} new questions. Here is a miss.", **score),
        )
    return tr("The practice model gets all {all} new questions right, too.", all=len(CASES))


async def _practice_model(request: Json) -> tuple[Message, str]:
    return Message.model_validate(api.reply(request)), "practice"


async def _one_page(answer: Any) -> str:
    """Learners hold copies of the lesson that ask for `one_page(cars, page)`."""
    for size, page in ((23, 1), (23, 3), (20, 2), (0, 1)):
        cars = [{"id": f"f3a9-{n}", "plate": f"49A-{n:02}", "model": "Vios"} for n in range(size)]
        got = await call(answer, [dict(car) for car in cars], page, shown=f"[{size} cars], {page}")
        wanted = cars[10 * page - 10 : 10 * page]
        following = page + 1 if size > 10 * page else None
        text = to_json(got["cars"])
        expect(
            [car for car in cars if car["plate"] in text] == wanted
            and text.count("Vios") == len(wanted)
            and "f3a9" not in text,
            tr("Give the plate and the model of each car on this page, and no id."),
        )
        expect(got["next_page"] == following, tr("next_page should be {n}.", n=following))
    return tr("Every car can be reached. A new copy of this lesson has another exercise.")


EXERCISE = Exercise(
    _raised_score,
    [
        translatable(
            "Read the misses. Which words of a question are in no description? "
            "Say what each tool is for, in the words that customers use."
        ),
        translatable(
            "Nothing tells the model that a flat tyre is called lop. Give loai and mon an enum, "
            "and explain each code in the description: lop (flat tyre), and so on."
        ),
        translatable("Describe bien_so and ma_don too, each with an example of its form."),
    ],
    """
    plate = {"type": "string", "description": "The car's number plate, e.g. 49A-123.45."}
    booking = {"type": "string", "description": "The booking code, e.g. DX-0123."}
    fault = {
        "type": "string",
        "enum": ["lop", "ac_quy", "khoa"],
        "description": "The fault: lop (flat tyre), ac_quy (dead battery), khoa (lost key).",
    }
    extra = {
        "type": "string",
        "enum": ["ghe", "hop"],
        "description": "The extra: ghe (child seat), hop (roof box).",
    }
    my_tools = [
        Tool("su_co_bao", "Report a car fault.", closed_schema(bien_so=plate, loai=fault), str),
        Tool("phat_xem", "Show a car's traffic fines.", closed_schema(bien_so=plate), str),
        Tool("don_them", "Add a booking extra.", closed_schema(ma_don=booking, mon=extra), str),
    ]
    """,
)
