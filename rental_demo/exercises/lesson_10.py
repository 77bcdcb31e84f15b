"""The exercise of lesson 10."""

from dataclasses import dataclass
from typing import Any

import anthropic
import httpx2
from anthropic.types import Message

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import ApiError, Json, tool_calls
from rental_demo.exercises.checking import Exercise, Wrong, call, expect, trial
from rental_demo.exercises.trials import accepted
from rental_demo.models import MODELS
from rental_demo.practice import api

ARGUMENTS = {"xe_tim": {"chi_nhanh": "HU01"}, "khach_tra_cuu": {"so_dien_thoai": "0900000001"}}
TOOLS = [{"name": name, "input_schema": {"type": "object"}} for name in ARGUMENTS]
REFUSAL = ApiError('tool_choice: type "tool" and "any" are not supported for this model.')
OVERLOAD = ApiError("Overloaded", 529)


@dataclass
class Case:
    story: str
    forceable: bool
    prefers: list[str]  # what it calls when it is free to choose
    works: bool  # can the arguments be had?
    name: str = "khach_tra_cuu"
    cut_off: bool = False
    overloaded: bool = False


CASES = [
    Case(translatable("It can be forced. Left alone, it only talks."), True, [], True),
    Case(
        translatable("It can be forced. It prefers another tool."),
        True,
        ["khach_tra_cuu"],
        True,
        name="xe_tim",
    ),
    Case(translatable("It refuses forcing, but calls the tool."), False, ["khach_tra_cuu"], True),
    Case(translatable("It refuses forcing, and calls both tools."), False, [*ARGUMENTS], True),
    Case(translatable("It refuses forcing, and only talks."), False, [], False),
    Case(translatable("It refuses forcing, and calls another tool."), False, ["xe_tim"], False),
    Case(
        translatable("Its call is cut off by max_tokens."),
        True,
        ["khach_tra_cuu"],
        False,
        cut_off=True,
    ),
    Case(translatable("The API is overloaded at first."), True, [], False, overloaded=True),
]


async def _arguments_for(answer: Any) -> str:
    if getattr(answer, "__name__", "") == "choice_for":
        return await _choice_for(answer)
    for case in CASES:
        await _try_case(answer, case)
    return tr("It forces where it can, asks where it cannot, and trusts no reply blindly.")


async def _try_case(answer: Any, case: Case) -> None:
    sent: list[Json] = []

    def send(tool_choice: Json) -> Message:
        sent.append(tool_choice)
        trial(f"{tr(case.story)}\nsend({tool_choice!r})", "")
        expect(len(sent) <= 2, tr("It made more than 2 requests. Each one costs money."))
        request = accepted(tools=TOOLS, tool_choice=tool_choice)
        if case.overloaded and len(sent) == 1:
            raise _raised(anthropic.OverloadedError, OVERLOAD)
        return _reply(case, request)

    try:
        got = await call(answer, send, case.name, shown=f"send, {case.name!r}")
    except Wrong as problem:
        if isinstance(problem.__cause__, anthropic.OverloadedError):
            return
        if problem.__cause__:
            trial(_told(case, sent), repr(problem.__cause__))
        raise
    trial(_told(case, sent), repr(got))
    expect(not case.overloaded, tr("An overloaded API is not a refusal. Let that error through."))
    wanted = ARGUMENTS[case.name] if case.works else None
    expect(got == wanted, tr("It should return {wanted}.", wanted=wanted))
    expect(
        len(sent) == 1 or not (case.forceable and case.works),
        tr("One request is enough for a model that can be forced."),
    )


def _told(case: Case, sent: list[Json]) -> str:
    return "\n".join([tr(case.story), f"name = {case.name!r}", *(f"send({one})" for one in sent)])


def _reply(case: Case, request: Json) -> Message:
    choice = request.get("tool_choice", {"type": "auto"})
    if choice["type"] in ("any", "tool") and not case.forceable:
        raise _raised(anthropic.BadRequestError, REFUSAL)
    names = {
        "auto": case.prefers,
        "none": [],
        "any": case.prefers or ["xe_tim"],
        "tool": [choice.get("name")],
    }[choice["type"]]
    calls = [(name, {} if case.cut_off else ARGUMENTS[name]) for name in names]
    calls = calls[:1] if choice.get("disable_parallel_tool_use") else calls
    said = [{"type": "text", "text": "Let me see."}] if choice["type"] in ("auto", "none") else []
    stop = "max_tokens" if case.cut_off else "tool_use" if calls else "end_turn"
    return Message.model_validate(
        api.message(request, said + tool_calls(request, calls, "staged"), stop)
    )


def _raised(kind: type[anthropic.APIStatusError], error: ApiError) -> Exception:
    response = httpx2.Response(error.status, request=httpx2.Request("POST", "/v1/messages"))
    return kind(str(error), response=response, body=error.body)


async def _choice_for(answer: Any) -> str:
    """Learners hold copies of the lesson that ask for `choice_for(model, name)`."""
    for model in MODELS:
        for name in ARGUMENTS:
            wanted: Json = (
                {"type": "tool", "name": name} if MODELS[model].forcing else {"type": "auto"}
            )
            wanted["disable_parallel_tool_use"] = True
            got = await call(answer, model, name)
            expect(got == wanted, tr("It should return {wanted}.", wanted=wanted))
    return tr("Each model accepts its choice. A new copy of this lesson has a harder exercise.")


EXERCISE = Exercise(
    _arguments_for,
    [
        translatable(
            "You do not know the model, so try forcing first. "
            "A model that refuses makes send raise anthropic.BadRequestError. Catch only that."
        ),
        translatable(
            "With auto, the reply may hold text, another tool's call, or no call. "
            "Pick a block by its type and its name."
        ),
        translatable("A call is whole only when stop_reason is tool_use."),
    ],
    """
    def arguments_for(send, name):
        try:
            reply = send({"type": "tool", "name": name})
        except anthropic.BadRequestError:
            reply = send({"type": "auto"})
        if reply.stop_reason != "tool_use":
            return None
        for block in reply.content:
            if block.type == "tool_use" and block.name == name:
                return block.input
        return None
    """,
)
