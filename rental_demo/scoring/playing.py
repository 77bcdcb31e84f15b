"""Play one case against the model, and judge it. A tool that may write is never run."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from anthropic.types import Message

from rental_demo.base.forms import runs_on_server
from rental_demo.base.language import tr
from rental_demo.base.schemas import Unusable, violations
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, blocks, text_of
from rental_demo.cases import Case
from rental_demo.display.scores import Outcome
from rental_demo.scoring.expecting import difference
from rental_demo.scoring.values import as_json
from rental_demo.tools import Crash, Result, Tool, as_tool, no_handler

MOST_REQUESTS = 6  # for one turn of the user
GOOD_ENDINGS = ("tool_use", "end_turn", "stop_sequence", "pause_turn")
NO_DATA = Result("The call was received. This test has no data to return.")


class Miss(Exception):
    """The model did something that no later step can put right."""


def only_reads(tool: Tool) -> bool:
    return tool.read_only is True or runs_on_server(tool.definition)


@dataclass
class Play:
    send: Callable[[Json], Awaitable[tuple[Message, str]]]  # gives the reply, and who answered
    request: Json
    tools: dict[str, Tool]
    case: Case
    outcome: Outcome
    messages: list[Json] = field(default_factory=list)
    looked_up: Json = field(default_factory=dict)  # the latest value of each look-up's argument
    without_data: str = ""  # a look-up that was asked for, and had neither code nor a result
    crash: str = ""  # what the model was told, if the latest look-up crashed

    async def judge(self) -> None:
        outcome, turns = self.outcome, self.case.turns
        try:
            for turn, following in zip(turns, [*turns[1:], None], strict=True):
                self.messages.append(turn)
                if following is None or turn["role"] == following["role"] == "user":
                    await self._turn(is_last=following is None)
        except Miss as miss:
            outcome.right_tool = outcome.valid_arguments = False
            outcome.note = str(miss)
            return
        if not self.case.names:
            outcome.right_tool = outcome.valid_arguments = True
        elif self.without_data and not outcome.valid_arguments:
            outcome.error = tr(
                "The model asked {name} for data, but it has no code. Give the case results.",
                name=self.without_data,
            )
        elif self.crash and not outcome.right_tool:
            outcome.error = shorten(self.crash, 160)
        elif not outcome.right_tool and (said := text_of(self.messages[-1]["content"])):
            outcome.note = tr("it answered: {text}", text=shorten(" ".join(said.split()), 160))

    async def _turn(self, is_last: bool) -> None:
        for _ in range(MOST_REQUESTS):
            reply = await self._ask()
            content = self.messages[-1]["content"]
            calls = [b for b in content if b["type"] in ("tool_use", "server_tool_use")]
            self.outcome.calls += [call["name"] for call in calls]
            expected = self._expected(calls) if is_last else None
            if calls and is_last and not (self.case.names or self.case.forbidden):
                raise Miss(tr("no call was expected"))
            self._forbid([call for call in calls if call is not expected])
            if expected and not self._goes_on(expected):
                return
            if ours := blocks(content, "tool_use"):
                results = [await self._answer(call) for call in ours]
                failed = any(
                    r["is_error"] and c is expected for c, r in zip(ours, results, strict=True)
                )
                if failed and not self.outcome.valid_arguments:
                    return  # that was a wrong call, and no look-up on the way to the right one
                self.messages.append({"role": "user", "content": results})
            elif reply.stop_reason != "pause_turn":
                if not (self.outcome.calls or text_of(content)):
                    raise Miss(tr("the reply was empty"))
                return
        if not self.outcome.right_tool:
            raise Miss(tr("still calling tools after {n} requests", n=MOST_REQUESTS))

    async def _ask(self) -> Message:
        request: Json = self.request | {"messages": [m for m in self.messages if m["content"]]}
        reply, source = await self.send(request)
        self.outcome.sources.add(source)
        self.outcome.tokens += reply.usage.input_tokens + reply.usage.output_tokens
        if reply.stop_reason not in GOOD_ENDINGS:
            raise Miss(tr("the reply ended with {reason}", reason=reply.stop_reason))
        content = [b.to_dict() for b in reply.content or [] if b.type != "text" or b.text.strip()]
        self.messages.append({"role": "assistant", "content": content})
        return reply

    def _expected(self, calls: list[Json]) -> Json | None:
        """The call that comes nearest to what the case expects. Its verdict is noted."""
        wanted = [c for c in calls if c["name"] in self.case.names and c["name"] in self.tools]
        if self.outcome.valid_arguments or not wanted:
            return None
        best = min(wanted, key=lambda call: bool(self._mistake(call)))
        self.outcome.right_tool, self.outcome.note = True, self._mistake(best)
        self.outcome.valid_arguments = not self.outcome.note
        return best

    def _mistake(self, call: Json) -> str:
        schema, given = self.tools[call["name"]].input_schema, call["input"]
        if broken := violations(given, schema):
            if isinstance(broken[0], Unusable):
                self.outcome.error = f"{call['name']}: {broken[0].message}"
            return broken[0].message
        right = as_json(self.case.arguments)
        if len(self.case.names) > 1 and "properties" in schema:
            # What this tool does not take may have been settled by a look-up on the way to it.
            given = {
                k: v for k, v in self.looked_up.items() if k not in schema["properties"]
            } | given
            right = {k: v for k, v in right.items() if k in given or k in schema["properties"]}
        return difference(given, right, schema, schema)

    def _forbid(self, others: list[Json]) -> None:
        """Beside the expected call, a model may look things up and use what the case answers."""
        case = self.case
        for name in (call["name"] for call in others):
            if name in case.forbidden_names:
                raise Miss(tr("{name} is forbidden here", name=name))
            if name not in self.tools:
                raise Miss(tr("there is no tool {name}", name=name))
            is_allowed = name in case.results and name not in case.names
            if not (only_reads(self.tools[name]) or is_allowed):
                raise Miss(tr("an extra call of {name}, which is not marked read-only", name=name))

    def _goes_on(self, expected: Json) -> bool:
        """Whether what the model does after this call could still change the verdict."""
        tool, case = self.tools[expected["name"]], self.case
        has_result = tool.name in case.results or _may_run(tool)
        if not case.to_the_end:
            return False
        if not self.outcome.valid_arguments:
            return has_result and only_reads(tool)
        any_writes = not all(map(only_reads, self.tools.values()))
        return bool(case.forbidden) or (has_result and any_writes)

    async def _answer(self, call: Json) -> Json:
        tool = self.tools[call["name"]]
        self.looked_up |= call["input"] if isinstance(call["input"], dict) else {}
        if tool.name in self.case.results:
            staged = as_tool(tool, handler=lambda arguments: self.case.results[tool.name])
            result = await staged.run(call["input"])
        elif _may_run(tool):
            result = await tool.run(call["input"])
            self.crash = result.text if isinstance(result, Crash) else ""
        else:
            result, self.without_data = NO_DATA, tool.name
        return {"is_error": False} | result.block(call["id"])


def _may_run(tool: Tool) -> bool:
    return tool.read_only is True and tool.handler is not no_handler
