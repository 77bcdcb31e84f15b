"""Step 3. Account for every word, and tell an order from a question."""

import re
from collections.abc import Iterator

from rental_demo.practice.model import candidates
from rental_demo.practice.model.dictionary import PART_OF
from rental_demo.practice.model.matching import Assignment, Each
from rental_demo.practice.model.profile import CHANGING, GETTING, Profile
from rental_demo.practice.model.spans import ASIDE, OWN, Sentence, Span, cut
from rental_demo.practice.model.words import NEVER_FILLER, Terms, Word, spaced, stem, stems

VALUES = ("number", "date", "time", "place", "code", "quote", "url", "email", "phone", "list")
POLITE = re.compile(
    r"\b(?:(?:can|could|would|will) you|(?:can|could|may) (?:i|we) (?:get|have)|please)\b"
    r"|\b(?:duoc khong|giup|gium|dum)\b"
)
YES_OR_NO = re.compile(
    r"(?:^|[.,!?] )(?:is|are|was|were|do|does|did|has|have|can|could|will|would|shall)\b"
    r"|\b(?:khong|ko|chua|ha)(?: a| vay| nhi| ban| shop)?\W*$|\?"
)
FINAL_PARTICLE = re.compile(r"(?: a| vay| nhi| ban| shop)?\s*(?:[?.!]|$)")
OPENING = re.compile(
    r"(?:^\W*|[.,!?;] |\b(?:please|you|and|then|ok|okay|yes|hay|muon|(?:want|like|need) to) )$"
)
NOT_A_VERB = re.compile(
    r"\b(?:my|the|an?|your|our|this|that|any|don|ma|vua"
    r"|find|show|get|check|is|are|be|(?:i|we) (?:can|could)"
    r"|(?:he|she|they|someone|somebody)(?: \w+)?|(?:wants|needs|tried|had|w(?:as|ere) \w+) to) $"
)
STATEMENT = re.compile(r"\b(?:is|are|was|were) (?:at |set to )?\d")
COMPARING = re.compile(
    r"\b(?:more|less|fewer|than|hon|higher|lower|bigger|difference|chenh lech)\b"
)
# word: what a tool's first sentence says if the tool is about another time
WRONG_TENSE = dict.fromkeys(("was", "were", "did"), "current|next|forecast") | {"will": "current"}
MEASURED = re.compile(
    r"(?:^|[.,] )(?:(?:my|our|the|this|an?) (?:\w+ ){1,2}|i |it )"
    r"(?:is|am|was|weighs?|says|needs|calls for|holds|measures|ran|walked|drove)(?: about)? $"
    r"|^(?:\w+ ){1,4}(?:nang|dai|cao) $"
)
ONLY_LOOK = re.compile(r"((?:don.?t|do not|dung) (\w+))[^,;]*[,;] (just|only|chi) (?!\2)")
UNDOING = CHANGING | stems("delete remove renew huy xoa")
AHEAD = re.compile(r"\b(?:next|coming|toi|nua)\b")


def covered(said: Sentence, tool: Profile, found: Assignment) -> set[Word]:
    """The words that are values in the call, or that the values make harmless."""
    used = [span for pair in found.pairs if pair not in found.doubtful for span in pair.spans]
    used += [*_units(found), *_set_aside(said, tool, found)]
    places = {at for span in used for at in range(span.start, span.end)}
    return {word for word in said.words if places.issuperset(range(word.start, word.end))}


def _units(found: Assignment) -> Iterator[Span]:
    """A number's unit is understood with it, unless the tool wants to be told units."""
    told = [pair.spans[0].value for pair in found.pairs if pair.spans[0].kind == "unit"]
    asks = any(pair.slot.kind == "unit" for pair in found.pairs)
    for pair in found.pairs:
        for span in pair.spans:
            if span.unit and (pair.slot.unit or not asks or span.unit in told):
                yield Span("unit", None, span.end, span.unit_end)


def _set_aside(said: Sentence, tool: Profile, found: Assignment) -> Iterator[Span]:
    """Values that are mentioned but not meant, since another of their kind is."""
    used = [span for pair in found.pairs for span in pair.spans]
    options = [s for pair in found.pairs for s in candidates.offered(pair.slot.options, said)]
    names = [span for span in candidates.free_text(said, tool) if span.kind == "name"]
    for span in (*said.spans, *options, *names):
        kinds = {span.kind, "option"} if span.kind in ("place", "number", "name") else {span.kind}
        replaced = any(other.kind in kinds and not other.overlaps(span) for other in used)
        if replaced and (unsaid := said.unsaying(span)):
            yield unsaid
        cue = span.kind == "place" and replaced and ASIDE.search(said.before(span))
        if span.kind in ("phone", "email"):  # "My phone is ..." asks for nothing
            cue = OWN.search(said.before(span))
        elif span in used and any(span.start <= u.start < span.unit_end for u in used if u != span):
            cue = MEASURED.search(said.before(span))  # to convert it, what it measures is no matter
        if cue or (span.kind == "again" and any(other.kind == "date" for other in used)):
            yield Span("aside", None, span.start - len(cue[0] if cue else ""), span.end)
    for pair in found.pairs:
        span = pair.spans[0]
        if span.kind == "option" and span.start:  # the same option, said twice
            yield from (other for other in options if other.value == pair.value)
        own = pair.slot.described.union(*pair.slot.named) & stems("max minimum past")
        own |= stems("start end") if span.role == pair.slot.role != "" else set()
        cues = [w for w in said.between(span.start - 20, span.start) if w.terms & own]
        yield from (Span("aside", None, w.start, w.end) for w in cues)  # "until", "at most"
        if span.kind == "number" and said.before(span).endswith("top "):
            yield Span("aside", None, span.start - 4, span.start)
        if span.unit and span.unit.family in ("time", "calendar"):  # "the next 3 hours"
            near = AHEAD.finditer(said.plain, max(0, span.start - 7), span.unit_end + 4)
            yield from (Span("aside", None, *match.span()) for match in near)
    yield from (span for span in said.spans if span.kind == "count")
    if not tool.verbs and (only := ONLY_LOOK.search(said.plain)) and stem(only[2]) in UNDOING:
        yield from (Span("aside", None, *only.span(part)) for part in (1, 3))
    if any(isinstance(pair.value, Each) for pair in found.pairs):  # "which has more, A or B?"
        yield from (Span("aside", None, *m.span()) for m in COMPARING.finditer(said.plain))
        sizes = [len(pair.spans) for pair in found.pairs]  # "these two: A and B"
        spelled = (s for s in said.spans if s.kind == "number" and said.typed(s).isalpha())
        yield from (
            s
            for s in spelled
            if s.value == max(sizes) and s.end < used[0].start and not tool.verbs & GETTING
        )


def unplaced(
    said: Sentence, tool: Profile, found: Assignment, placed: set[Word], correcting: bool
) -> list[Word]:
    """The words that are not values, not in the tool's definition, and not filler."""
    values = [s for s in said.spans if s.kind in VALUES and not _goes_without_saying(s, said, tool)]
    unused = {*said.within(*(span for span in values if placed.isdisjoint(said.within(span))))}
    harmless = {"FILLER", "HEDGE", "DISMISSAL", "CORRECTION" if correcting else "FILLER"}
    # A word about an optional parameter that stays empty may have been meant to fill it.
    slots = [slot for slot in tool.slots if slot.required or slot.name in found.values]
    strict = tool.purpose.union(*(terms for slot in slots for terms in slot.named))
    empty = [slot.described.union(*slot.named) for slot in tool.slots if slot not in slots]
    vocabulary = strict.union(tool.explained.difference(*empty), *(s.described for s in slots))
    unset = [slot for slot in tool.slots if slot not in slots and slot.kind == "boolean"]
    switches = frozenset().union(*(terms for slot in unset for terms in slot.named)) - strict
    switches = switches.union(*(slot.named[0] for slot in unset if not slot.named[1:]))
    left = []
    for word in (word for word in said.words if word not in placed):
        wider = {stem(PART_OF[term]) for term in PART_OF if stem(term) in word.terms}
        if word in unused or (word.terms & switches and len(word.plain) > 4):
            known = False
        elif word.plain in ("khong", "ko", "chua") and FINAL_PARTICLE.match(said.plain, word.end):
            known = word is not said.words[0]  # it only makes a question
        elif word.plain in WRONG_TENSE and re.search(WRONG_TENSE[word.plain], tool.summary):
            known = bool(POLITE.search(said.plain))
        elif word.terms & harmless and not _forbids(word, said):
            known = True
        elif word.means("NEGATION"):
            known = False
        elif word.terms & NEVER_FILLER:
            known = bool(word.terms & strict) or f"{word.plain} first" in tool.description
        elif (
            not tool.verbs and is_order(word, CHANGING, said) and OPENING.search(said.before(word))
        ):
            own = cut(f"{spaced(tool.name)}. {tool.claims[:600]}")
            known = any(is_order(w, word.terms - {"FILLER"}, own) for w in own.words)
        else:
            known = bool((word.terms | wider) & vocabulary)
        left += [] if known else [word]
    return left


def _goes_without_saying(span: Span, said: Sentence, tool: Profile) -> bool:
    typed = said.typed(span).lower()
    if span.kind == "date":
        return typed in ("today", "hôm nay", "hom nay")
    if span.kind == "number" and typed in ("one", "một", "mot"):
        return not span.unit
    said_too = re.search(
        rf"(?<!\w){re.escape(typed.strip(chr(39)))}(?!\w)", f"{tool.name} {tool.summary}".lower()
    )
    return bool(said_too) or (
        span.kind == "number" and typed.isalpha() and said.vietnamese and not span.unit
    )


def _forbids(word: Word, said: Sentence) -> bool:
    """A "no" may open a correction. Anywhere else, or before a verb, it forbids."""
    if not word.means("NEGATION"):
        return False
    following = [w for w in said.words if w.start > word.start][:1]
    if word.means("FILLER"):  # without its accents, "dung" is "don't", or "use" before an amount
        return word.plain == "dung" and not any(w.plain.isdecimal() for w in following)
    pause = said.plain[word.end : word.end + 1] in (",", ".", "!")
    if word.plain == "thoi":
        return any(is_order(w, GETTING, said) for w in following) and not pause
    return not pause


def is_order(word: Word, verbs: Terms, said: Sentence) -> bool:
    """Is it one of these verbs in its plain form? "Closed" and "my booking" order nothing."""
    if not word.terms & verbs or word.text.lower() in ("đơn", "don"):
        return False
    if re.search(r"\b(?:make|place) an? $", said.before(word)):
        return True
    inflected = re.search(r"[^e]ed$|...ing$|[^s]s$|ion$|^(sent|paid|bought)$", word.plain)
    return not inflected and not NOT_A_VERB.search(said.before(word))


def asks(said: Sentence, placed: set[Word]) -> bool:
    """Is it a question or a maybe? What stands inside a value does not count."""
    letters = list(said.plain)
    values: list[Span | Word] = [*placed, *(span for span in said.spans if span.kind == "quote")]
    for value in values:
        letters[value.start : value.end] = "_" * (value.end - value.start)
    plain = "".join(letters)
    if YES_OR_NO.search(plain) and not POLITE.search(plain):
        return True
    return any(word.means("QUESTION", "HEDGE") for word in said.words if word not in placed)


def orders(
    said: Sentence, tool: Profile, found: Assignment, placed: set[Word], answering: bool
) -> bool:
    """May a tool that changes something be called? Only on a plain order or request."""
    words = [word for word in said.words if word not in placed]
    several = any(isinstance(pair.value, Each) for pair in found.pairs)
    if asks(said, placed) or (several and re.search(r"\b(or|hay|hoac)\b", said.plain)):
        return False
    if answering or any(is_order(word, tool.verbs, said) for word in words):
        return True
    # With no verb, it must be a request for something definite: "a large latte, please".
    definite = any(
        p.spans[0].kind not in ("name", "phrase", "tail") or p.slot.many for p in found.pairs
    )
    looks = any(word.means("LOOKING") and not word.terms & tool.purpose for word in words)
    tells = any(word.terms & tool.verbs for word in words) or STATEMENT.search(said.plain)
    return bool(tool.verbs & GETTING) and definite and not looks and not tells
