"""Score a set of tools on questions with known answers. It never runs a tool that may write."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from anthropic import APIError, AsyncAnthropic
from anthropic.types import Message

from rental_demo.base import forms
from rental_demo.base.language import tr
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, about_account
from rental_demo.cases import Case
from rental_demo.display.scores import Outcome, Scores
from rental_demo.lab import current
from rental_demo.scoring.expecting import case_problems, expectation
from rental_demo.scoring.playing import MOST_REQUESTS, Play, only_reads
from rental_demo.scoring.progress import Progress
from rental_demo.scoring.reviewing import review
from rental_demo.tools import AnyTool, Tool, by_name, definitions

AT_ONCE = 4
HOPELESS = (401, 402, 403, 404)  # every later case would fail in the same way
MOST_FAILURES = 2 * AT_ONCE + 1  # in a row. One blip can fail all the requests that are under way


async def evaluate(
    tools: Iterable[AnyTool],
    cases: Iterable[Case],
    *,
    system: str | None = None,
    allow_missing: bool = False,
) -> Scores:
    """Ask each case's question, and judge the calls that the model makes.

    Only tools marked read-only really run. With `allow_missing`, a case whose tool is not among
    `tools` counts as a miss, so that one list of cases can show what a smaller set has lost.
    """
    lab, given = current(), forms.each(tools)
    if refused := review(given).refused:
        problem = tr("The API would refuse these tools.")
        raise ValueError(f"{problem} {refused[0].tool}: {refused[0].detail} {refused[0].fix}")
    named = by_name(given)
    checked = _checked(cases, named, allow_missing)
    request: Json = {"model": lab.model, "max_tokens": 2000, "tools": definitions(given)}

    outcomes = [Outcome(case.question, expectation(case, named)) for case in checked]
    progress = Progress(len(checked), sum(_most_requests(c, named) for c in checked), lab.mode)
    waiting, failures = iter(zip(checked, outcomes, strict=True)), Failures()

    async def send(body: Json) -> tuple[Message, str]:
        raw = await client.messages.with_raw_response.create(**body)
        return await raw.parse(), raw.headers.get("x-answered-by", "live")

    async def work() -> None:
        for case, outcome in waiting:
            prompt = case.system if system is None else system
            if case.names and not named.keys() & set(case.names):
                outcome.note = tr("no tool does this job")
            elif failures.given_up:
                outcome.error = tr("Not asked, because: {reason}", reason=failures.given_up)
            else:
                asked = request | ({"system": prompt} if prompt else {})
                try:
                    await Play(send, asked, named, case, outcome).judge()
                    failures.in_a_row = 0
                except APIError as error:
                    outcome.error = failures.add(error)
            if outcome.error:
                outcome.right_tool = outcome.valid_arguments = False
            progress.step(failed=bool(outcome.error))

    async with AsyncAnthropic() as client:
        await asyncio.gather(*(work() for _ in range(AT_ONCE if lab.mode == "live" else 1)))
    return Scores(outcomes, lab.model)


@dataclass
class Failures:
    """Tells one failed request from a reason to stop asking."""

    in_a_row: int = 0
    given_up: str = ""

    def add(self, error: APIError) -> str:
        status = getattr(error, "status_code", None)
        message: str = getattr(error, "api_message", None) or error.message
        self.in_a_row += status != 400  # a 400 is about one case, unless it is about the account
        no_credit = isinstance(error.body, dict) and about_account(error.body)
        if status in HOPELESS or no_credit or self.in_a_row >= MOST_FAILURES:
            self.given_up = self.given_up or message
        return message


def _checked(cases: Iterable[Case], tools: dict[str, Tool], allow_missing: bool) -> list[Case]:
    listed = list(cases) if isinstance(cases, Iterable) else []
    if not listed or not all(isinstance(case, Case) for case in listed):
        raise ValueError(tr("Give a list of cases, such as [Case('Roll 2 dice', 'roll_dice')]."))
    for number, case in enumerate(listed, 1):
        for problem in case_problems(case, tools, allow_missing):
            where = {"number": number, "question": repr(shorten(case.question, 60))}
            raise ValueError(tr("Case {number}, {question}: {problem}", problem=problem, **where))
    return listed


def _most_requests(case: Case, tools: dict[str, Tool]) -> int:
    may_go_on = case.forbidden or case.results or any(map(only_reads, tools.values()))
    return len(case.turns) * (MOST_REQUESTS if may_go_on else 1)
