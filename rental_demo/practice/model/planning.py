"""Decide the next move towards a goal: call a tool, ask the user, or report what happened."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from rental_demo.base.schemas import violations
from rental_demo.base.text import fold
from rental_demo.base.wire import Json
from rental_demo.practice.model.arguments import fill
from rental_demo.practice.model.candidates import Sentence, looks_like
from rental_demo.practice.model.choosing import NOT_A_REQUEST, Goal, Toolbox
from rental_demo.practice.model.mentions import mentions
from rental_demo.practice.model.profile import Profile, Slot
from rental_demo.practice.model.reading import Conversation, Step
from rental_demo.practice.model.results import ORDINALS, mend, pick
from rental_demo.practice.model.words import termset

MEMORY = 8  # earlier questions that can still give a value
CORRECTING = termset("instead make change switch rather sorry meant đổi")


@dataclass
class Call:
    name: str
    arguments: Json


@dataclass
class Ask:
    missing: list[Slot] = field(default_factory=list)
    problem: str = ""


Move = Call | Ask | Step


class Planner:
    def __init__(self, box: Toolbox, talk: Conversation) -> None:
        self.box, self.talk = box, talk
        self.topic: list[Sentence] = []  # the questions about the present matter, oldest first
        self.goals: list[Goal] = []
        self._asked_in = 0  # the turn in which the goals were last asked for
        for turn in range(max(0, talk.turn - MEMORY), talk.turn + 1):
            self._hear(Sentence(talk.questions[turn], talk.today, talk.system), turn)

    def _hear(self, said: Sentence, turn: int) -> None:
        """A new question starts a new topic, unless it carries on with the one before."""
        goals, before = self.box.goals(said), self.goals[-1].tool if self.goals else None
        if before:
            chain = self.box.chain(before)
            finished = any(step.name == before.name for step in self.talk.steps_in(self._asked_in))
            waiting = not self.talk.steps_in(self._asked_in)
            fitting = [] if NOT_A_REQUEST.match(fold(said.text)) else [
                tool for tool in chain if self._gives_values(tool, said, waiting)
            ]  # fmt: skip
            bare = all(word.filler or word.term.isdecimal() for word in said.words)  # a number
            if waiting and fitting and (bare or all(goal.tool in chain for goal in goals)):
                goals = [Goal(before, said)]  # it answers what the model asked
            elif fitting and not goals and not (fitting[-1].verb and finished):
                goals = [Goal(fitting[-1] if finished else before, said)]  # "And in Huế?"
            elif not goals and chain[1:] and not before.verb and self._points_back(said):
                goals = [Goal(before, said)]  # "And the Kia?"
            shared = self._names(before) & {n for goal in goals for n in self._names(goal.tool)}
            if goals and (not shared or (finished and before.verb and len(chain) == 1)):
                self.topic = []
        if goals or turn == self.talk.turn:
            self.topic, self.goals, self._asked_in = [*self.topic, said], goals, turn

    def _points_back(self, said: Sentence) -> bool:
        """Is every word one that a result held, or a word such as "second"?"""
        results = " ".join(step.text[:5000] for step in self.talk.steps[-MEMORY:])
        heard = termset(said.text) - termset("one 1")
        return bool(heard) and heard <= termset(f"{results} {' '.join(ORDINALS)}")

    def _gives_values(self, tool: Profile, said: Sentence, waiting: bool) -> bool:
        filled = fill(tool, said)
        brief = len(said.words) <= 4 and "?" not in said.text
        explained = {at for m in filled.used for at in range(m.start, m.end)}
        strange = [
            w for w in said.words
            if not (w.filler or w.start in explained or w.term in {*tool.weights, *CORRECTING})
            and not said.text[: w.start].endswith("not ")  # "7 seats, not 4"
        ]  # fmt: skip
        return bool(filled.values) and ((waiting and brief) or len(strange) < len(filled.used))

    def _names(self, tool: Profile) -> set[str]:
        return {slot.name for link in self.box.chain(tool) for slot in link.slots}

    def moves(self, goal: Goal) -> list[Move]:
        now = fill(goal.tool, goal.said)
        variants = [other | goal.changes for other in now.others or [{}]]
        return [self._move(goal.tool, goal.said, values, ()) for values in variants]

    def follow_up(self, steps: list[Step]) -> list[Move]:
        """Report calls that someone else made, or mend them if their errors say how."""
        schemas = {tool.name: tool.schema for tool in self.box.tools}
        return [
            self._outcome(Call(s.name, s.arguments), False, schemas.get(s.name, {"not": {}}))
            for s in steps
        ]

    def _move(self, tool: Profile, said: Sentence, fixed: Json, needy: tuple[Profile, ...]) -> Move:
        values: Json = {}
        required = {slot.name for slot in tool.slots if slot.required}
        for earlier in self.topic[:-1]:
            given = fill(tool, earlier, values).values
            values |= {name: value for name, value in given.items() if name in required}
        now = self._now(tool, said, values) | fixed
        values |= now

        missing: list[Slot] = []
        for slot in tool.slots:
            source = self.box.source(tool, slot)
            if not slot.required:
                continue
            if source and source not in needy and not self._is_named(slot, now):
                move = self._move(source, said, {}, (*needy, tool))
                if isinstance(move, Call) or (isinstance(move, Step) and move.failed):
                    return move
                if isinstance(move, Step):
                    values[slot.name] = self._pick(slot, move)
                    if values[slot.name] is None:
                        return move
                elif move.problem:
                    return move
                elif not self._is_named(slot, values):
                    missing += move.missing or [slot]
                    values[slot.name] = None
            elif slot.name not in values and (value := self._recall(slot)) is not None:
                values[slot.name] = value
            if slot.name not in values:
                missing.append(slot)
        if missing:
            return Ask(list({slot.name: slot for slot in missing}.values()))

        call = Call(tool.name, {s.name: values[s.name] for s in tool.slots if s.name in values})
        for broken in violations(call.arguments, tool.schema)[:1]:
            return Ask(problem=f"{'.'.join(map(str, broken.path))}: {broken.message}".lstrip(": "))
        return self._outcome(call, reuse=bool(needy), schema=tool.schema)

    def _pick(self, slot: Slot, step: Step) -> Any:
        known = {term for tool in self.box.tools for term in tool.weights}
        since = self.talk.questions[step.turn :]
        # A choice outlives a change of dates, but not a whole new request.
        older = [s.text for s in self.topic if s.text not in since] if since[1:] else []
        return pick(slot, step, since, known, older)

    def _now(self, tool: Profile, said: Sentence, known: Json) -> Json:
        """Values from the clause that asked, and for the rest, from the whole question."""
        gaps = any(slot.required and slot.name not in known for slot in tool.slots)
        whole = self.topic[-1] if self.topic else said
        given = fill(tool, said, known if gaps else ()).values
        if said.text == whole.text:
            return given
        shared = fill(tool, whole, known).values
        return {
            s.name: shared[s.name] for s in tool.slots if s.required and s.name in shared
        } | given

    @staticmethod
    def _is_named(slot: Slot, values: Json) -> bool:
        """Did the user give the value, in the form that the other tool would?"""
        value = values.get(slot.name)
        if value is None or slot.kind in ("words", "text", "name"):
            return False
        return not slot.example or looks_like(str(value), slot.example)

    def _recall(self, slot: Slot) -> Any:
        """A value that an earlier result gives by name, or that the system prompt gives."""
        for step in reversed(self.talk.steps[-MEMORY:]):
            if slot.kind == "code" and not step.failed and f'"{slot.name}"' in step.text:
                return pick(slot, step, self.talk.questions[-1:])
        name = re.escape(slot.name).replace("_", "[_ ]")
        found = re.search(
            rf"(?i)\b{name}(?: is|:| =) ([^\n,;]+?)(?:\.?$|\.\s|[\n,;])", self.talk.system
        )
        if found:
            stated = Sentence(f"{slot.name} {found[1]}", self.talk.today, "")
            lone = replace(self.box.tools[0], slots=[slot], weights={})
            return found[1] if slot.kind == "words" else fill(lone, stated).values.get(slot.name)
        listed = [m.value for m in mentions(self.talk.system) if m.kind == slot.kind]
        return listed[0] if slot.kind == "phone" and len(listed) == 1 else None

    def _outcome(self, call: Call, reuse: bool, schema: Json) -> Move:
        """The call, or its result if it was made. A refused call is mended at most once."""
        step = self._made(call, reuse)
        if step and step.failed and (better := mend(step)) and not violations(better, schema):
            second = Call(call.name, better)
            return self._made(second, reuse) or second
        return step or call

    def _made(self, call: Call, reuse: bool) -> Step | None:
        for step in reversed(self.talk.steps):
            same = (step.name, step.arguments) == (call.name, call.arguments)
            if same and (step.turn == self.talk.turn or (reuse and not step.failed)):
                return step
        return None
