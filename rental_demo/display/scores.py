"""The results of an evaluation."""

from dataclasses import dataclass, field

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
    right_tool: bool = False
    valid_arguments: bool = False
    calls: list[str] = field(default_factory=list)
    tokens: int = 0
    note: str = ""  # what was wrong with the arguments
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
    def label(self) -> str:
        """Whose score this is."""
        sources = {source for outcome in self.judged for source in outcome.sources}
        if sources == {"live"}:
            return f"Score of {self.model}"
        if sources == {"replay"}:
            return "Score of the recorded model"
        if sources & {"live", "replay"}:
            return "A mixed score: some answers did not come from Claude"
        return "Score of the practice model, not Claude. Tokens are estimates"

    def misses(self) -> View:
        """The cases that went wrong."""
        return _table([outcome for outcome in self.judged if not outcome.valid_arguments])

    def view(self) -> View:
        total, rows = len(self.judged), []
        if total:
            calls = sum(len(outcome.calls) for outcome in self.judged)
            tokens = sum(outcome.tokens for outcome in self.judged)
            scores = {"Right tool": self.right_tool, "… with valid arguments": self.valid_arguments}
            rows += [
                small(self.label),
                *(
                    bar(name, 0, 100 * n / total, "person", f"{n} of {total}")
                    for name, n in scores.items()
                ),
                words(f"{count(calls, 'call')} and {count(tokens, 'token')} in all"),
            ]
        if failed := [outcome for outcome in self.outcomes if outcome.error]:
            problem = f"{count(len(failed), 'case')} could not be judged. {failed[0].error}"
            rows.append(box("Incomplete", words(problem), "bad"))
        return stack([*rows, folded("Every case", _table(self.outcomes))])


def _table(outcomes: list[Outcome]) -> View:
    def verdict(outcome: Outcome) -> str:
        if outcome.error or outcome.valid_arguments:
            return outcome.error or "✓"
        return f"✗ {outcome.note}" if outcome.right_tool else "✗ not the right tool"

    rows = [
        (shorten(o.prompt, 200), ", ".join(o.calls) or "none", shorten(verdict(o), 200), o.tokens)
        for o in outcomes
    ]
    return table(("Question", "Calls", "Verdict", "Tokens"), rows)
