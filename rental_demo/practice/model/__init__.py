"""The practice model: a few general rules that read only the request. It is not Claude.

reading -> choosing (which tool?) -> arguments (with what?) -> planning (what next?) -> results
"""

import json
from typing import Any

from rental_demo.base.schemas import violations
from rental_demo.base.text import fold
from rental_demo.base.wire import Json, blocks, deferred_names, short_name, tool_calls, turns
from rental_demo.practice.model import server_tools
from rental_demo.practice.model.arguments import fill
from rental_demo.practice.model.candidates import Sentence
from rental_demo.practice.model.choosing import NOT_A_REQUEST, Goal, Toolbox, topics
from rental_demo.practice.model.planning import Ask, Call, Move, Planner
from rental_demo.practice.model.profile import Profile, Slot, profile
from rental_demo.practice.model.reading import Step, loaded_tools, read_request
from rental_demo.practice.model.results import report
from rental_demo.practice.model.words import termset

LONGEST_QUESTION = 4000  # characters
MOST_CALLS = 30  # for one question
LOST = (
    "I am the practice model, and {}. I only match questions to tools. "
    "For a real answer, use live mode."
)
BLANKS: dict[str, Any] = {"string": "<UNKNOWN>", "number": 0, "integer": 0, "boolean": False}


def respond(request: Json, searched: bool = False) -> list[Json]:
    """The content blocks of the next reply."""
    talk = read_request(request)
    choice = request.get("tool_choice", {"type": "auto"})
    talk.questions = [q if len(q) <= LONGEST_QUESTION else "" for q in talk.questions] or [""]
    if not talk.questions[-1]:
        return _say(LOST.format(f"I read only text of up to {LONGEST_QUESTION:,} characters"))
    if resumed := server_tools.resume(request):
        return resumed
    offered = [tool for tool in loaded_tools(request) if tool.get("type") in (None, "custom")]
    if choice["type"] == "tool":
        offered = [
            t for t in request["tools"] if t.get("name") == choice["name"] and "input_schema" in t
        ]
    box = Toolbox([profile(json.dumps(tool)) for tool in offered if tool["name"] != "ToolSearch"])
    said = Sentence(talk.questions[-1], talk.today, talk.system)
    planner = Planner(box, talk)
    done = [step for step in talk.steps_in(talk.turn) if step.name != "ToolSearch"]
    goals = [goal for goal in planner.goals if not goal.rivals]
    moves = [move for goal in goals for move in planner.moves(goal)]

    # Results that this model did not ask for, such as staged ones, are simply reported.
    ours = {tool.name for goal in goals for tool in box.chain(goal.tool)}
    called = {b["id"] for m in turns(request)[-2:] for b in blocks(m["content"], "tool_use")}
    if done and (not {s.name for s in done} & ours or any("practice" not in id for id in called)):
        moves = planner.follow_up(done[-max(1, len(called)) :])
    calls = [move for move in moves if isinstance(move, Call)]
    calls = [call for at, call in enumerate(calls) if call not in calls[:at]][
        : MOST_CALLS - len(done)
    ]

    if choice["type"] in ("any", "tool") and not calls:
        calls = _forced(planner.goals, box, said)
    if calls and choice["type"] != "none" and len(done) < MOST_CALLS:
        calls = calls[:1] if choice.get("disable_parallel_tool_use") else calls
        return tool_calls(request, [(call.name, call.arguments) for call in calls], "practice")
    if choice["type"] == "none":
        reports = [report(step) for step in done]
        return _say("\n".join(reports) or LOST.format("I may not call a tool for this"))
    wants_something = not NOT_A_REQUEST.match(fold(said.text))
    if not done and not searched and wants_something:
        if names := _worth_loading(request, said, box, bool(moves)):
            return tool_calls(request, [("ToolSearch", {"query": f"select:{names}"})], "practice")
        if not moves and (search := server_tools.search_tools(request, said)):
            after = request | {
                "messages": [*request["messages"], {"role": "assistant", "content": search}]
            }
            return search + respond(after, searched=True)
    if not moves and wants_something and (search := server_tools.search_web(request, said.text)):
        return search
    answer = _answer(moves or [*done], planner.goals)
    if any(isinstance(move, Step) and move.turn < talk.turn for move in moves):
        answer += (
            "\nI cannot tell which one you mean."  # an old result, and nothing to pick from it
        )
    return _say(answer)


def _say(text: str) -> list[Json]:
    return [{"type": "text", "text": text}]


def _answer(moves: list[Move], goals: list[Goal]) -> str:
    lines = [report(move) for move in moves if isinstance(move, Step)]
    asks = [move for move in moves if isinstance(move, Ask)]
    lines += [f"The tool cannot take that. {ask.problem}." for ask in asks if ask.problem]
    if wanted := dict.fromkeys(_label(slot) for ask in asks for slot in ask.missing):
        lines.append(f"To go on, I need to know: {'; '.join(wanted)}.")
    for goal in goals:
        if goal.rivals and not lines:
            names = " or ".join(tool.name for tool in (goal.tool, *goal.rivals))
            lines.append(f"I cannot tell which tool is meant: {names}.")
    return "\n".join(dict.fromkeys(lines)) or LOST.format("no tool here fits that")


def _label(slot: Slot) -> str:
    label = slot.label[:1].lower() + slot.label[1:] if slot.label else slot.name
    choices = slot.schema.get("enum", [])[:10]
    label = slot.name if slot.label in choices else label  # the description only lists them
    return f"{label} ({', '.join(map(str, choices))})" if choices else label


def _worth_loading(request: Json, said: Sentence, box: Toolbox, has_plan: bool) -> str:
    """Deferred Agent SDK tools whose names fit the question, if none of them is loaded yet."""
    about = topics(said).keys()
    fits = {name: len(termset(short_name(name)) & about) for name in deferred_names(request)}
    top = max(fits.values(), default=0)
    best = [name for name in fits if fits[name] == top > 0][:5]
    searches = [b["input"] for m in turns(request)[-2:] for b in blocks(m["content"], "tool_use")]
    own_tools_first = any(name.startswith("mcp__") for name in best) or not has_plan
    loaded = {tool.name for tool in box.tools}
    if searches or not own_tools_first or loaded & set(best[:1]):
        return ""
    return ",".join(name for name in best if name not in loaded)


def _forced(goals: list[Goal], box: Toolbox, said: Sentence) -> list[Call]:
    """Told to call something, a model fills the gaps with whatever fits the schema."""
    nearest = [goal.tool for goal in (*goals, box.best(said, enough=0)) if goal]
    for tool in (*nearest, *box.tools):
        given = fill(tool, said).values
        for arguments in (_blanks(tool, said) | given, _blanks(tool, said)):
            if not violations(arguments, tool.schema):
                return [Call(tool.name, arguments)]
    return []


def _blanks(tool: Profile, said: Sentence) -> Json:
    def blank(slot: Slot) -> Any:
        if slot.many or slot.type == "object":
            return [] if slot.many else {}
        if slot.kind == "date":
            return str(said.today or "2000-01-01")
        return next(
            iter(slot.schema.get("enum", [])), slot.schema.get("minimum", BLANKS.get(slot.type))
        )

    return {slot.name: blank(slot) for slot in tool.slots if slot.required}
