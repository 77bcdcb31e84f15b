"""The exercise of lesson 09."""

import re
from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.base.text import fold
from rental_demo.base.wire import Json, to_json
from rental_demo.exercises.checking import Exercise, expect, trial
from rental_demo.exercises.trials import expect_clean_review, other_choices, try_schema

USUAL = {"ma_don": "DX-0002", "den_ngay": "2027-01-12", "thanh_toan": "the"}
PAYMENTS = ("tien_mat", "the")
FEWEST_WORDS = 12  # different ones. Three sentences that say anything have more

# Rules cannot judge prose, but they can tell when it is about something else.
# The patterns are English and Vietnamese, without accents.
JOB = (
    r"exten[ds]|long|length|later|renew|postpon|(more|extra) day|new (last|end|return)"
    r"|gia han|keo dai|thue them"
)
SUBJECT = r"book|rent|reserv|\bcars?\b|\bdon\b|\bxe\b"
PARAMETERS = {
    "ma_don": r"book|reserv|rental|code|dx-|\bma\b",
    "den_ngay": r"day|date|\bend|until|return|yyyy|ngay",
    "thanh_toan": r"pay|paid|cash|card|tien|thanh toan",
}


async def _definition(tool: Any) -> str:
    expect(isinstance(tool, dict), tr("Give the definition as a dict."))
    trial("name", repr(tool.get("name")))
    expect(tool.get("name") == "xe_gia_han", tr("The tool's name must be xe_gia_han."))
    expect_clean_review(tool)
    trial("strict", repr(tool.get("strict")))
    expect(tool.get("strict") is True, tr("Set strict, so that the model is held to the schema."))
    _try_calls(tool["input_schema"])
    _read_descriptions(tool)
    examples = tool.get("input_examples")
    trial("input_examples", repr(examples))
    expect(
        examples and all(re.fullmatch(r"DX-\d+", given["ma_don"]) for given in examples),
        tr("Give input_examples that show the form of a booking code, such as DX-0002."),
    )
    return tr(
        "The API would accept it, and the schema stops wrong calls. "
        "No check can judge a description, so compare yours with the solution."
    )


def _try_calls(schema: Json) -> None:
    names = list(schema.get("properties", {}))
    trial("properties", to_json(names))
    expect(set(names) == set(USUAL), tr("The parameters are {names}.", names=", ".join(USUAL)))
    other = {"ma_don": "DX-0137", "den_ngay": "2027-03-01", "thanh_toan": "tien_mat"}
    not_a_date = tr("It lets a last day that is not a date reach your handler.")
    unknown = tr("It lets an unknown way to pay reach your handler.")
    bad: list[tuple[Json, str]] = [
        (USUAL | {"ma_don": 2}, tr("A booking code is a string.")),
        *((USUAL | {"den_ngay": day}, not_a_date) for day in ("Friday", "12/01/2027", 12)),
        *((USUAL | {"thanh_toan": way}, unknown) for way in other_choices(schema, PAYMENTS)),
    ]
    for name in USUAL:
        rest = {key: value for key, value in USUAL.items() if key != name}
        bad.append((rest, tr("{name} must be required.", name=name)))
    try_schema(schema, [USUAL, other], bad)


def _read_descriptions(tool: Json) -> None:
    trial("description", repr(tool["description"]))
    text = fold(tool["description"])
    expect(
        re.search(JOB, text) and re.search(SUBJECT, text),
        tr("Say that it extends a booking. A model chooses a tool by its description."),
    )
    expect(
        len(set(re.findall(r"\w+", text))) >= FEWEST_WORDS,
        tr("Say more: what the tool does, when to use it, and its limits."),
    )
    for name, pattern in PARAMETERS.items():
        said = tool["input_schema"]["properties"][name].get("description", "")
        trial(f"{name}.description", repr(said))
        expect(re.search(pattern, fold(said)), tr("Say what {name} means.", name=name))


EXERCISE = Exercise(
    _definition,
    [
        translatable(
            "Copy the shape of xe_tim.definition. review([xe_gia_han]) shows what is still missing."
        ),
        translatable('A date is {"type": "string", "format": "date"}. A fixed choice is an enum.'),
        translatable(
            'Strict needs "additionalProperties": False. input_examples is a list of arguments.'
        ),
    ],
    """
    xe_gia_han = {
        "name": "xe_gia_han",
        "description": "Extend a booking to a later day. Use it when a customer wants to "
        "keep the car for longer. It cannot shorten or cancel a booking.",
        "strict": True,
        "input_schema": {
            "type": "object",
            "properties": {
                "ma_don": {"type": "string", "description": "Booking code, e.g. DX-0002."},
                "den_ngay": {"type": "string", "format": "date", "description": "New end."},
                "thanh_toan": {
                    "type": "string",
                    "enum": ["tien_mat", "the"],
                    "description": "How to pay: tien_mat (cash) or the (card).",
                },
            },
            "required": ["ma_don", "den_ngay", "thanh_toan"],
            "additionalProperties": False,
        },
        "input_examples": [
            {"ma_don": "DX-0002", "den_ngay": "2027-01-12", "thanh_toan": "the"}
        ],
    }
    """,
)
