"""The results of an evaluation."""

from dataclasses import dataclass, field

from rental_demo.base.language import tr
from rental_demo.base.text import count, shorten
from rental_demo.display.html import (
    View,
    Viewable,
    bar,
    box,
    folded,
    small,
    stack,
    table,
    words,
)


@dataclass
class Outcome:
    prompt: str
    expected: str = ""
    right_tool: bool = False
    valid_arguments: bool = False
    calls: list[str] = field(default_factory=list)
    tokens: int = 0
    note: str = ""  # why it is a miss
    error: str = ""  # why the case could not be judged
    sources: set[str] = field(default_factory=set)


@dataclass(repr=False)
class Scores(Viewable):
    outcomes: list[Outcome]
    model: str

    @property
    def judged(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.error]

    @property
    def right_tool(self) -> int:
        return sum(outcome.right_tool for outcome in self.judged)

    @property
    def valid_arguments(self) -> int:
        return sum(outcome.valid_arguments for outcome in self.judged)

    @property
    def passed(self) -> bool:
        """Every case was judged, and was right."""
        return self.valid_arguments == len(self.outcomes)

    def __bool__(self) -> bool:
        return self.passed

    @property
    def label(self) -> str:
        """Whose score this is."""
        sources = {source for outcome in self.judged for source in outcome.sources}
        if sources == {"live"}:
            return tr("Score of {model}", model=self.model)
        if sources == {"replay"}:
            return tr("Score of the recorded model")
        if sources == {"local"}:
            return tr("Score of {model}, a local model, not Claude", model=self.model)
        if "local" in sources:
            return tr(
                "A mixed score of {model} and staged or practice answers, not Claude",
                model=self.model,
            )
        if sources & {"live", "replay"}:
            return tr("A mixed score: some answers did not come from Claude")
        return tr("Score of the practice model, not Claude. Tokens are estimates")

    def misses(self) -> View:
        """The cases that went wrong, or could not be judged."""
        missed = [outcome for outcome in self.outcomes if not outcome.valid_arguments]
        return _table(missed) if missed else words(tr("No misses."))

    def view(self) -> View:
        rows = []
        if self.judged:
            calls = count(sum(len(outcome.calls) for outcome in self.outcomes), "call")
            tokens = count(sum(outcome.tokens for outcome in self.outcomes), "token")
            rows += [
                small(self.label),
                self._bar(tr("Right tool"), self.right_tool),
                self._bar(tr("… with valid arguments"), self.valid_arguments),
                words(tr("{calls} and {tokens} in all", calls=calls, tokens=tokens)),
            ]
        if failed := [outcome for outcome in self.outcomes if outcome.error]:
            problem = tr("{cases} could not be judged.", cases=count(len(failed), "case"))
            rows.append(box(tr("Incomplete"), words(f"{problem} {failed[0].error}"), "bad"))
        return stack([*rows, folded(tr("Every case"), _table(self.outcomes))])

    def _bar(self, name: str, right: int) -> View:
        total = len(self.outcomes)
        return bar(name, 0, 100 * right / total, "person", tr("{n} of {all}", n=right, all=total))


def _table(outcomes: list[Outcome]) -> View:
    headings = (tr("Question"), tr("Expected"), tr("Calls"), tr("Verdict"))
    rows = [(o.prompt, o.expected, ", ".join(o.calls) or tr("none"), _verdict(o)) for o in outcomes]
    widths = [f"width:{share}%;word-break:break-word" for share in (20, 28, 15, 37)]
    return table(headings, [[shorten(cell, 200) for cell in row] for row in rows], widths)


def _verdict(outcome: Outcome) -> str:
    if outcome.error:
        return f"? {outcome.error}"
    if outcome.valid_arguments:
        return "✓"
    return f"✗ {outcome.note or tr('the expected call was not made')}"
