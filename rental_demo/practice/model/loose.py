"""Find the user's own words for a parameter whose schema says nothing about its form."""

import re
from typing import NamedTuple

from rental_demo.practice.model.candidates import Sentence, is_titled
from rental_demo.practice.model.mentions import Mention
from rental_demo.practice.model.profile import VAGUE, WRITING, Profile, Slot
from rental_demo.practice.model.words import RELATED, Word, termset

INTRODUCES = re.compile(
    r"(?i)(?::|\b(?:saying|that says|titled|called|named|about|me to|nội dung|rằng))\s+(?=\S)"
)
SENTENCE_LIKE = re.compile(r"(?i)\b(that|is|was|keeps|i)\b")
POINTS_ELSEWHERE = ("my", "this", "that", "the", "our", "your", "some")
LEADS_TO_A_TOPIC = ("for", "of", "about", "on", "with", "ve")


class Span(NamedTuple):
    text: str
    lead: str  # the term just before it
    tied: bool  # does it follow a word such as "for", or touch one of the tool's own words?


def labelled_value(slot: Slot, slots: list[Slot], said: Sentence) -> Mention | None:
    """The text after 'front:' or 'front =', when several parameters are given in that way."""
    if slot.kind not in ("words", "text", "name") or slot.many or not re.search("[:=]", said.text):
        return None
    names = {s: re.escape(s.name).replace("_", "[_ ]") for s in slots}
    label = rf"\b(?:{'|'.join(names.values())}) ?[:=]"
    found = re.search(rf"(?i)\b{names[slot]} ?[:=] ?(.+?)(?=[,;]? {label}|\.?$)", said.text)
    if not found or len(re.findall(f"(?i){label}", said.text)) < 2:
        return None
    return Mention("quote", found[1].strip("\"'"), *found.span(1))


def loose_value(tool: Profile, slot: Slot, said: Sentence, used: list[Mention]) -> str:
    """The one stretch of words that must be the value, or "" if that is not clear."""
    marker = INTRODUCES.search(said.text)
    spans = _spans(tool, slot, said, used, marker.end() if marker else 0)
    if not slot.required:
        spans = [span for span in spans if span.lead in ("with", "voi")]
    named = [span for span in spans if span.lead in termset(slot.name)]
    spans = named or (spans if len(spans) == 1 else [span for span in spans if span.tied])
    if len(spans) != 1:
        return ""
    value, lead, tied = spans[0]
    if not marker and not slot.many and slot.kind != "text" and "search" not in tool.name:
        prose = SENTENCE_LIKE.search(value) or value.count(" ") > (4 if tied else 2)
        if prose or (is_titled(slot) and lead in ("", "my")):
            return ""
    if slot.kind in ("text", "name", "place") and lead in POINTS_ELSEWHERE and not marker:
        return ""
    if slot.kind == "place" and (lead not in ("in", "at", "o", "to") or value.count(" ") > 2):
        return ""
    if slot.kind == "name" and (value.count(" ") > 3 or lead in ("", "many")):
        return ""
    return value


def _spans(
    tool: Profile, slot: Slot, said: Sentence, used: list[Mention], start: int
) -> list[Span]:
    own = {*tool.weights, *VAGUE, *WRITING, *termset("make see put")} - (
        termset(slot.description) - termset(slot.label)
    )
    own |= {term for term, other in RELATED.items() if other in tool.weights}
    whole = bool(start) and slot.kind == "text"  # all that follows "saying" is the text
    taken = used if whole else [*used, *(m for m in said.mentions if m.kind in ("date", "phone"))]
    if start and said.text[:start].rstrip().endswith((":", " to")):
        own -= WRITING  # "New task: pay rent"

    runs: list[list[Word]] = [[]]
    for index, word in enumerate(said.words):
        covered = any(m.start < word.end and word.start < m.end for m in taken)
        # The value comes after its parameter's name, and does not run across the tool's.
        names_it = not start and word.term in termset(slot.name) | tool.name_terms
        gap = said.text[said.words[index - 1].end : word.start] if index else ""
        if runs[-1] and not whole and re.match(r"[.?!] " if slot.many else r"[.?!,] ", gap):
            runs.append([])
        if word.start >= start and not covered and not names_it:
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])

    spans: list[Span] = []
    for run in runs:
        new = run if whole and not spans else [w for w in run if not w.filler and w.term not in own]
        if new:
            last = new[-1]
            if last.term.isdecimal():  # keep what is counted: "7 seats"
                last = next((w for w in run if w.start > last.start and not w.filler), last)
            before = [w.term for w in said.words if w.end <= new[0].start][-2:]
            after = [w.term for w in said.words if w.start >= last.end][:1]
            lead = before[-1] if before else ""
            tied = bool({*before} & {*LEADS_TO_A_TOPIC} or {lead, *after} & tool.name_terms)
            spans.append(Span(said.text[new[0].start : last.end], lead, tied))
    return spans
