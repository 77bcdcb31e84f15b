"""Choose tools for a question, by the words that it shares with their definitions."""

import re
from dataclasses import dataclass, field, replace

from rental_demo.base.text import fold
from rental_demo.base.wire import Json, short_name
from rental_demo.practice.model.arguments import fill
from rental_demo.practice.model.candidates import ARITHMETIC, Sentence, whereabouts
from rental_demo.practice.model.profile import NAME, Profile, Slot
from rental_demo.practice.model.words import RELATED, stem, termset

ENOUGH = 2.6  # below this score the model says that it does not understand
SHORTLIST = 6
MOST_CLAUSES = 20
UNDOING = termset("cancel change")
ASKS_FOR_FACTS = re.compile(r"\W*(what|when|where|which|who|why|how|is|are|was|did|does|do|has)\b")
ASKS_FOR_OWN = re.compile(r"\W*(what (is|are)|show( me)?|list|look up) my\b")
NOT_A_REQUEST = re.compile(
    r"\W*(please |i |no\W+)?(don.?t|do not|never|no need|khong can|khong muon|dung (?!\d)"
    r"|thank|cam on|why |explain|who (invented|wrote|made|created)|how (do|does|can|to) (?!you say)"
    r"|(i|we) (already|love|like|hate) )"
)
CLAUSE_BREAK = re.compile(r"(?i)[.?!;]\s+|,?\s+(?:and then|and also|and|then|but|và|rồi)\s+|,\s+")


@dataclass
class Goal:
    """A tool that the user wants, and the words that asked for it."""

    tool: Profile
    said: Sentence
    rivals: tuple[Profile, ...] = ()  # tools that fit just as well
    changes: Json = field(default_factory=dict)  # "... and in Huế" repeats a goal with new values


class Toolbox:
    def __init__(self, tools: list[Profile]) -> None:
        self.tools = tools
        self._by_name = {short_name(tool.name): tool for tool in tools}

    def source(self, tool: Profile, slot: Slot) -> Profile | None:
        """The tool that a parameter's description says its value comes from."""
        named = (self._by_name.get(word) for word in re.findall(r"\w+[_-][\w-]+", slot.description))
        return next((other for other in named if other and other is not tool), None)

    def chain(self, tool: Profile) -> list[Profile]:
        """A tool, then the tools that it needs, and so on."""
        found = [tool]
        for needy in found:
            for slot in needy.slots:
                if slot.required and (other := self.source(needy, slot)) and other not in found:
                    found.append(other)
        return found

    def goals(self, said: Sentence) -> list[Goal]:
        """One goal for each thing that the sentence asks for."""
        clauses = _clauses(said)
        wanted = [c for c in clauses if not NOT_A_REQUEST.match(fold(c.text))]
        if len(wanted) < len(clauses):
            said = replace(said, text=", ".join(clause.text for clause in wanted))
        found: list[Goal] = []
        whole = self.best(said)
        for clause in wanted if len(wanted) > 1 else []:
            goal = self.best(clause)
            if goal and self._stands_alone(goal, found):
                found.append(goal)
            elif found and (values := _once_more(found[-1], clause)):
                found.append(replace(found[-1], changes=values))
            elif not found and whole and not goal and _is_complete(whole.tool, clause):
                found.append(Goal(whole.tool, clause))
            elif found:
                joined = f"{found[-1].said.text} and {clause.text}"
                found[-1].said = replace(said, text=joined)
        if len(found) < 2:
            return [whole] if whole else []
        needed = {tool for goal in found for tool in self.chain(goal.tool)[1:]}
        return [goal for goal in found if goal.tool not in needed] or found

    def _stands_alone(self, goal: Goal, earlier: list[Goal]) -> bool:
        values = fill(goal.tool, goal.said).values
        required = [slot.name for slot in goal.tool.slots if slot.required]
        if earlier and earlier[-1].tool is goal.tool:
            one_list = any(slot.many and slot.required for slot in goal.tool.slots)
            before = fill(goal.tool, earlier[-1].said).values
            complete = all(name in values and name in before for name in required)
            return complete and _clash(before, {n: values[n] for n in required}) and not one_list
        return bool(goal.tool.name_terms & topics(goal.said).keys())

    def best(self, said: Sentence, enough: float = ENOUGH) -> Goal | None:
        about = topics(said)
        overlap = {tool: _overlap(tool, about) for tool in self.tools if _suits(tool, said, about)}
        shortlist = sorted(overlap, key=lambda tool: -overlap[tool])
        shortlist = shortlist[: SHORTLIST if shortlist and overlap[shortlist[0]] else 30]
        scores = {tool: self._score(tool, said, about, overlap[tool]) for tool in shortlist}
        top = max(scores.values(), default=None)
        if top is None or top < enough:
            return None
        winner, *rivals = (tool for tool in scores if scores[tool] == top)

        # "Book a ..." fits the search as well, but the search is only the first step.
        further = [
            tool
            for tool in shortlist
            if winner in (chain := self.chain(tool))[1:]
            and (tool.name_terms - {t for s in chain[1:] for t in s.name_terms}) & about.keys()
        ]
        if further:
            return Goal(max(further, key=lambda tool: len(self.chain(tool))), said)
        return Goal(winner, said, tuple(rivals))

    def _score(
        self, tool: Profile, said: Sentence, about: dict[str, float], overlap: float
    ) -> float:
        filled = fill(tool, said)
        missing = sum(slot.required and slot.name not in filled.values for slot in tool.slots)
        unsaid = len(tool.name_terms - about.keys())
        if not overlap and (missing or not any(m.kind in ("option", "code") for m in filled.used)):
            return 0
        if (
            not any(slot.required for slot in tool.slots)
            and unsaid
            and overlap < 4
            and not (len(about) <= 3 and overlap >= NAME)
        ):
            return 0  # nothing else could stop a wrong call, so one shared word is not enough
        if tool.name_terms & about.keys() and len(chain := self.chain(tool)) > 1:
            overlap += min(1, fill(chain[-1], said).evidence / 2) * (not unsaid or bool(tool.verb))
        if tool.verb and tool.verb == next((w.term for w in said.words if not w.filler), ""):
            overlap += 2  # "Book it" is an order, whatever else the sentence mentions
        if [s.kind for s in tool.slots] == ["phone"] and ASKS_FOR_OWN.match(fold(said.text)):
            overlap += 1  # "my orders" suits a tool that only needs to know who is asking
        score = overlap + filled.evidence + 0.5 * (not missing)
        return round(score - 0.01 * missing - 0.1 * unsaid + 0.3, 3)


def _is_complete(tool: Profile, said: Sentence) -> bool:
    values, required = fill(tool, said).values, [slot for slot in tool.slots if slot.required]
    return len(required) > 1 and all(s.name in values for s in required) and not whereabouts(said)


def _once_more(goal: Goal, clause: Sentence) -> Json:
    """The values in a clause such as 'and Max 40 grams', when they replace a full request's."""
    tool, before = goal.tool, fill(goal.tool, goal.said)
    if any(slot.required and (slot.many or slot.name not in before.values) for slot in tool.slots):
        return {}
    clause = replace(clause, text=f"and {clause.text}")
    # With no other clue, a value replaces the last one of its kind.
    now = fill(replace(tool, slots=tool.slots[::-1]), clause) if len(clause.words) < 5 else None
    now = now if now and len(now.used) == 1 else fill(tool, clause)
    explained = {at for mention in now.used for at in range(mention.start, mention.end)}
    strange = [
        word
        for word in clause.words
        if not (word.filler or word.start in explained or word.term in tool.weights)
    ]
    fits = _clash(before.values, now.values) and not strange and not before.others
    return now.values if fits else {}


def _clash(before: Json, now: Json) -> bool:
    """Is this a second request? A switch that is only flipped is a correction of the first."""
    return any(before.get(k, v) != v and not isinstance(v, bool) for k, v in now.items())


def topics(said: Sentence) -> dict[str, float]:
    """The terms that a sentence is about, and how directly."""
    values = [m for m in said.mentions if m.kind not in ("name", "symbol", "unit", "number")]
    inside = {at for mention in values for at in range(mention.start, mention.end)}
    heard = {word.term for word in said.words if not word.filler and word.start not in inside}
    families = [m.family for m in said.mentions if m.family]
    hinted = {stem(m.kind) for m in values if m.kind in ("url", "language", "phone")} | set(
        map(stem, families)
    )
    if len([m for m in said.mentions if m.kind == "unit"]) > 1:
        heard |= termset("convert currency" if "currency" in families else "convert unit")
    if ARITHMETIC.search(said.text) and not any(
        m.kind in ("date", "phone", "code") for m in values
    ):
        heard.add(stem("calculate"))
    related = {RELATED[term] for term in heard if term in RELATED}
    return dict.fromkeys(hinted, 0.4) | dict.fromkeys(related, 0.7) | dict.fromkeys(heard, 1.0)


def _overlap(tool: Profile, about: dict[str, float]) -> float:
    return sum(tool.weights[term] * about[term] for term in about.keys() & tool.weights.keys())


def _suits(tool: Profile, said: Sentence, about: dict[str, float]) -> bool:
    """Looking, making and undoing are different wishes, however many words they share."""
    opening = {word.term for word in [w for w in said.words if not w.filler][:2]}
    choices = termset(" ".join(str(c) for slot in tool.slots for c in slot.schema.get("enum", [])))
    undoing = opening & UNDOING - choices - tool.weights.keys()
    if undoing and not (undoing == termset("change") and tool.verb in ("set", "")):
        return False
    if tool.verb in UNDOING and tool.verb not in about:
        return False
    if tool.verb and any(asks.match(fold(said.text)) for asks in (ASKS_FOR_FACTS, ASKS_FOR_OWN)):
        sums = all(slot.kind == "number" for slot in tool.slots) and tool.verb == stem("add")
        return sums
    makes = opening & termset("add create") - choices
    return (
        not makes
        or bool(tool.verb)
        or bool({*makes, *map(RELATED.get, makes)} & tool.weights.keys())
    )


def _clauses(said: Sentence) -> list[Sentence]:
    """Split at 'and', commas and full stops, but not inside a value or after a colon."""
    limit = colon.start() if (colon := re.search(r":\s|\bsaying\b", said.text)) else len(said.text)
    cuts = [
        match.span()
        for match in CLAUSE_BREAK.finditer(said.text, 0, limit)
        if not any(m.start <= match.start() < m.end for m in said.mentions)
        and said.text.count("(", 0, match.start()) == said.text.count(")", 0, match.start())
    ][:MOST_CLAUSES]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(said.text)]
    return [replace(said, text=said.text[a:b]) for a, b in zip(starts, ends, strict=True) if a < b]
