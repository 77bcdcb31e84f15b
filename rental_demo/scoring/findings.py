"""What `review` finds, in three levels, and how that is shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from rental_demo.base.language import tr, translatable
from rental_demo.base.text import count
from rental_demo.display.html import View, Viewable, box, folded, small, stack, words

SHOWN = 3  # findings of one kind, before the rest are folded away

# kind: (level, heading), from the gravest down
KINDS = {
    "refused": ("refused", translatable("Refused by the API")),
    "missing property": ("broken", translatable("Cannot work: missing property")),
    "dangling reference": ("broken", translatable("Cannot work: dangling reference")),
    "misspelt keyword": ("broken", translatable("Cannot work: misspelt keyword")),
    "misplaced keyword": ("broken", translatable("Cannot work: misplaced keyword")),
    "impossible value": ("broken", translatable("Cannot work: impossible value")),
    "contradiction": ("broken", translatable("Cannot work: contradiction")),
    "stray parameter": ("broken", translatable("Cannot work: stray parameter")),
    "near twins": ("advice", translatable("Advice: near twins")),
    "thin description": ("advice", translatable("Advice: thin description")),
    "long description": ("advice", translatable("Advice: long description")),
    "undescribed parameter": ("advice", translatable("Advice: undescribed parameter")),
    "loose schema": ("advice", translatable("Advice: loose schema")),
    "no service prefix": ("advice", translatable("Advice: no service prefix")),
}
TONES = {"refused": "bad", "broken": "wait", "advice": "plain"}


class Finding(NamedTuple):
    kind: str  # a key of KINDS
    tool: str
    detail: str
    fix: str
    path: str  # where in the definition, as in input_schema.properties.city.enum

    @property
    def level(self) -> str:
        """'refused' by the API; 'broken', so that it cannot work as meant; or 'advice'."""
        return KINDS[self.kind][0]

    def __str__(self) -> str:
        line = f"{self.tool} · {self.path}".removesuffix(" · ") + f": {self.detail}"
        # Definitions come from other people's servers, and must not steer a terminal.
        return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)


@dataclass(repr=False)
class Review(Viewable):
    tools: int
    findings: list[Finding]

    @property
    def refused(self) -> list[Finding]:
        """What the API would answer with a 400."""
        return [finding for finding in self.findings if finding.level == "refused"]

    @property
    def broken(self) -> list[Finding]:
        """What the API would take, although it cannot work as meant."""
        return [finding for finding in self.findings if finding.level == "broken"]

    @property
    def advice(self) -> list[Finding]:
        """What makes a model more likely to go wrong."""
        return [finding for finding in self.findings if finding.level == "advice"]

    def view(self) -> View:
        levels = Counter(finding.level for finding in self.findings)
        totals = tr(
            "{tools} · refused: {refused} · cannot work as meant: {broken} · advice: {advice}",
            tools=count(self.tools, "tool"),
            **{level: levels[level] for level in TONES},
        )
        groups = defaultdict(list)
        for finding in self.findings:
            groups[finding.kind, finding.fix].append(str(finding))
        rows = [_group(kind, fix, lines) for (kind, fix), lines in groups.items()]
        clean = box(tr("No findings"), words(tr("These definitions break no known rule.")), "good")
        return stack([small(totals), *(rows or [clean])])


def _group(kind: str, fix: str, lines: list[str]) -> View:
    level, heading = KINDS[kind]
    parts = [words("\n".join(lines[:SHOWN]), mono=True)]
    if lines[SHOWN:]:
        rest = words("\n".join(lines[SHOWN:]), mono=True)
        more = folded(tr("… and {number} more", number=len(lines) - SHOWN), rest)
        parts.append(View(rest.text, more.html))  # plain text has no fold to open
    body = stack([*parts, words(tr("Fix: {fix}", fix=fix))])
    return box(tr(heading), View(f"\n{body.text}", body.html), TONES[level], beside=False)
