"""Score a set of tools on questions with known answers. It never runs a tool that may write."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

from anthropic import APIError, APIStatusError, AsyncAnthropic
from anthropic.types import Message

from rental_demo.base.schemas import violations
from rental_demo.base.text import same_text
from rental_demo.base.wire import Json, text_of
from rental_demo.cases import Case
from rental_demo.display.scores import Outcome, Scores
from rental_demo.lab import current
from rental_demo.rental.world import TODAY
from rental_demo.scoring.definitions import definitions
from rental_demo.scoring.progress import Progress
from rental_demo.scoring.reviewing import review
from rental_demo.tools import Result, Tool, failure

MOST_REQUESTS = 4  # for one case
AT_ONCE = 4
HOPELESS = (401, 402, 403, 404, 502)  # every later case would fail in the same way

Runner = Callable[[Json], Awaitable[Result]]


async def evaluate(
    tools: Iterable[Any], cases: Sequence[Case], *, system: str = f"Today is Monday {TODAY}."
) -> Scores:
    """Ask each case's question, and judge the first call of the tool that it expects.

    On the way there, tools marked read-only really run. A call of any other tool ends the case.
    """
    lab, given = current(), tools if isinstance(tools, dict) else list(tools)
    listed = definitions(given)
    if refused := review(listed).refused:
        raise ValueError(f"The API would refuse these tools. {refused[0].detail} {refused[0].fix}")
    if not cases or not all(isinstance(case, Case) for case in cases):
        raise ValueError("Give a list of cases, such as [Case('Roll 2 dice', 'roll_dice')].")
    runners = {d["name"]: run for t, d in zip(given, listed, strict=True) if (run := _runner(t))}
    request = {"model": lab.model, "max_tokens": 2000, "tools": listed, "system": system}

    outcomes = [Outcome(case.prompt) for case in cases]
    progress = Progress(len(cases), len(cases) * (MOST_REQUESTS if runners else 1), lab.mode)
    waiting = iter(zip(cases, outcomes, strict=True))
    stopped: list[str] = []

    async def work(client: AsyncAnthropic) -> None:
        for case, outcome in waiting:
            try:
                if stopped:
                    outcome.error = f"not asked, because: {stopped[0]}"
                else:
                    await _try(client, request, runners, case, outcome)
            except APIError as error:
                outcome.error = getattr(error, "api_message", None) or error.message
                if isinstance(error, APIStatusError) and error.status_code in HOPELESS:
                    stopped.append(outcome.error)
            progress.step()

    async with AsyncAnthropic() as client:
        await asyncio.gather(*(work(client) for _ in range(AT_ONCE if lab.mode == "live" else 1)))
    return Scores(outcomes, lab.model)


def _runner(tool: Any) -> Runner | None:
    if isinstance(tool, Tool):
        return tool.run if tool.read_only is True else None
    if not getattr(getattr(tool, "annotations", None), "read_only_hint", False):
        return None

    async def run(arguments: Json) -> Result:
        try:
            returned = await tool.handler(arguments)
            return Result(
                text_of(returned["content"]) or "(no text)", bool(returned.get("is_error"))
            )
        except Exception as error:
            return failure(tool.name, error)

    return run


async def _try(
    client: AsyncAnthropic, request: Json, runners: dict[str, Runner], case: Case, outcome: Outcome
) -> None:
    schemas = {tool.get("name"): tool.get("input_schema", {}) for tool in request["tools"]}
    messages: list[Json] = [{"role": "user", "content": case.prompt}]
    request = {**request, "messages": messages}
    for _ in range(MOST_REQUESTS):
        raw = await client.messages.with_raw_response.create(**request)
        reply: Message = await raw.parse()
        outcome.sources.add(raw.headers.get("x-answered-by", "live"))
        outcome.tokens += reply.usage.input_tokens + reply.usage.output_tokens
        calls = [block for block in reply.content if block.type == "tool_use"]
        outcome.calls += [call.name for call in calls]
        if not case.names:
            outcome.right_tool = outcome.valid_arguments = not calls
            return
        strays = [call for call in calls if call.name not in (*runners, *case.names)]
        if wanted := [call for call in calls if call.name in case.names]:
            outcome.right_tool = not strays
            outcome.note = _mistake(wanted[0].input, schemas.get(wanted[0].name, {}), case)
            outcome.valid_arguments = outcome.right_tool and not outcome.note
            return
        if strays or not calls or reply.stop_reason != "tool_use":
            return
        results = []
        for call in calls:
            broken = violations(call.input, schemas[call.name])
            result = (
                Result(broken[0].message, True) if broken else await runners[call.name](call.input)
            )
            block = {"tool_use_id": call.id, "content": result.text, "is_error": result.is_error}
            results.append({"type": "tool_result", **block})
        messages += [dict(reply.to_param()), {"role": "user", "content": results}]


def _mistake(arguments: Json, schema: Json, case: Case) -> str:
    for broken in violations(arguments, schema):
        return broken.message
    for name, right in case.arguments.items():
        allowed = right if isinstance(right, tuple) else (right,)
        takes_it = name in schema.get("properties", {})
        if not takes_it and len(case.names) > 1:
            continue  # it belongs to one of the other right tools
        if not any(_same(arguments.get(name), value) for value in allowed):
            return f"{name} was {arguments.get(name)!r}, not {allowed[0]!r}"
    return ""


def _same(given: Any, right: Any) -> bool:
    if isinstance(given, str) and isinstance(right, str):
        return same_text(given, right)
    return bool(given == right)
