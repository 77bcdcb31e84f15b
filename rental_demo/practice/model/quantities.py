"""Find numbers, and the units that go with them."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rental_demo.base.text import fold
from rental_demo.practice.model.dictionary import UNITS, entries


class Unit(NamedTuple):
    names: tuple[str, ...]  # the usual name, then the short form, then the others
    family: str
    size: float  # against the others of its family, or 0 where no exact factor is known


def _spellings() -> dict[str, Unit]:
    found: dict[str, Unit] = {}
    for family, members in entries(UNITS):
        for member in members:
            written, size = member.split("=")
            names = tuple(re.split(r"(?<!\bm)(?<!\bkm)/|/(?![hs]\b|s\d|s²)", written))
            for name in map(fold, names):
                singular = re.sub(r"(?<=..[^u])s$", "", name)
                found |= dict.fromkeys((name, singular), Unit(names, family, float(size)))
    return found


SPELLINGS = _spellings()
_ANY_UNIT = "|".join(map(re.escape, sorted(SPELLINGS, key=len, reverse=True)))
UNIT = re.compile(rf"(?:(?<![^\W\d])|(?=\W))(?:{_ANY_UNIT})(?:(?<!\w)|(?![\w/]))")
# These are ordinary words too, so they are units only after a number.
DOUBTFUL = re.compile("in|it|hi|do|can|ky|nam|tan|second|dam|met|ha|ko|bo")
NO_UNIT = re.compile(r"in\b(?! (to|in)\b|\W*$)|nam (muoi|tram)\b")

ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SPELLED = (
    {word: n for n, word in enumerate(ENGLISH.split())}
    | {word: 10 * n for n, word in enumerate(TENS.split(), 2)}
    | {"half a": 0.5, "half an": 0.5, "a half": 0.5, "half": 0.5, "a dozen": 12, "half a dozen": 6}
    | {"a": 1, "an": 1, "next": 1, "a quarter": 0.25, "a quarter of an": 0.25}
    | {"a quarter of a": 0.25, "three quarters of a": 0.75, "three quarters of an": 0.75}
    | {"a pair of": 2, "½": 0.5, "¼": 0.25, "¾": 0.75}
)
VIETNAMESE = "nửa một hai ba bốn năm sáu bảy tám chín mười"
SPELLED_VIETNAMESE = {word: n or 0.5 for n, word in enumerate(fold(VIETNAMESE).split())} | {
    "lam": 5
}
NEEDS_A_UNIT = {"a", "an", "next", "half", "half a", "half an", "a half", "a quarter", "nua"}
FRACTIONS = {"and a half": 0.5, "ruoi": 0.5, "and a quarter": 0.25, "and three quarters": 0.75}
FRACTIONS |= {"½": 0.5, "¼": 0.25, "¾": 0.75, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75}
FRACTION = re.compile(rf" ?({'|'.join(FRACTIONS)})(?![\d/])")
MULTIPLES = {
    "hundred": 100, "tram": 100, "k": 10**3, "thousand": 10**3, "nghin": 10**3, "ngan": 10**3,
    "million": 10**6, "trieu": 10**6, "tr": 10**6, "billion": 10**9, "ty": 10**9, "muoi": 10,
}  # fmt: skip
_SIGN = r"(?P<sign>(?<![\w)])[-−]|\bnegative |\bminus |\bam (?=\d+ ?(?:do|°)))?"
_MULTIPLE = rf"(?: ?(?P<multiple>{'|'.join(MULTIPLES)})\b)?"


def _pattern(figures: str, spelled: dict[str, float]) -> re.Pattern[str]:
    words = "|".join(sorted(spelled, key=len, reverse=True))
    ones = "|".join(ENGLISH.split()[1:10])
    return re.compile(
        rf"{_SIGN}(?P<money>[$€£¥] ?)?(?:(?<![\w.])(?P<figures>{figures})(?P<power>e[-+]?\d\d?)?"
        rf"(?:/(?P<divisor>[1-9]\d?)\b|(?:st|nd|rd|th| out of (?:5|10))\b)?"
        rf"|\b(?P<spelled>{words})(?:(?<=ty)[ -](?P<ones>{ones}))?\b){_MULTIPLE}"
    )


NUMBER = {
    False: _pattern(r"\d{1,3}(?:,\d{3}){1,5}(?!\d)(?:\.\d+)?|\d{0,18}\.\d{1,18}|\d{1,18}", SPELLED),
    True: _pattern(
        r"\d{1,3}(?:[.,]\d{3}){1,5}(?!\d)|\d{1,18}(?:[.,]\d{1,18})?", SPELLED_VIETNAMESE
    ),
}


class Quantity(NamedTuple):
    start: int
    end: int
    value: float
    unit: Unit | None
    unit_end: int
    room: int  # a spelled number that goes on after this one must be smaller: 100, for "hundred"


def find_numbers(text: str, vietnamese: bool) -> list[Quantity]:
    """Parts that stand together are one number: "1 hour 20 minutes", "two hundred and five"."""
    found: list[Quantity] = []
    for part in _parts(text, vietnamese):
        if found and (total := _together(found[-1], part, text, vietnamese)):
            part = part._replace(start=found.pop().start, value=tidy(total))
        if text[part.start : part.end].lower() not in (
            "lăm",
            "lam",
            "mốt",
        ):  # these only end a number
            found.append(part)
    return found


def _together(first: Quantity, second: Quantity, text: str, vietnamese: bool) -> float | None:
    if text[first.unit_end : second.start] not in (" ", " and ") or first.value < 0:
        return None
    if (big := first.unit) and (small := second.unit):
        smaller = big.family == small.family and 0 < second.value * small.size < big.size
        exact = smaller and big.size % small.size == 0
        return first.value * big.size / small.size + second.value if exact else None
    # "Hai trăm ba" is 230, so in Vietnamese only the last figure may come without its multiple.
    goes_on = second.room or first.room == 10 if vietnamese else text[second.start].isalpha()
    return first.value + second.value if goes_on and not big and second.value < first.room else None


def _parts(text: str, vietnamese: bool) -> Iterator[Quantity]:
    """In Vietnamese 1.500 is a whole number and 1,5 is not. In English it is the other way."""
    plain, previous_end = fold(text), -9
    for match in NUMBER[vietnamese].finditer(plain):
        start, end = match.span()
        typed = text[slice(*match.span("spelled"))].lower()
        strange = typed and not text.isascii() and typed not in f"{VIETNAMESE} lăm mốt".split()
        if start < previous_end or (vietnamese and (strange or plain.startswith("bay gio", start))):
            continue  # another word with the same letters
        multiple = MULTIPLES.get(match["multiple"], 1)
        if match["multiple"] == "k" and text[end - 1] == "K" and not match["money"]:
            end, multiple = match.start("multiple"), 1  # kelvin
        value = _figures(match, vietnamese) * multiple
        after = UNIT.match(plain, end + (plain[end : end + 1] in (" ", "-")))
        if after and NO_UNIT.match(plain, after.start()):
            after = None
        counts = multiple > 1 or (after and _is_one_of(match, after, plain))
        if match["spelled"] in NEEDS_A_UNIT and not counts:
            continue
        unit_end = after.end() if after else end
        if part := FRACTION.match(plain, unit_end):
            value, end = value + FRACTIONS[part[1]] * (1 if after else multiple), part.end()
            after = after or UNIT.match(plain, end + 1)
            unit_end = max(end, after.end() if after else 0)
        if match["sign"] == "minus " and previous_end == start - 1:
            start = match.end("sign")  # it stands between two numbers
        elif match["sign"]:
            value = -value
        name = match["money"].strip() if match["money"] else after[0] if after else ""
        previous_end, room = end, multiple if multiple > 1 else 10 * (match["spelled"] == "muoi")
        yield Quantity(start, end, tidy(value), SPELLINGS.get(name), unit_end, room)


def _is_one_of(number: re.Match[str], unit: re.Match[str], plain: str) -> bool:
    """Is "a mile" a distance? Not in "$2 a mile". And "next week" is no length of time."""
    if number["spelled"] == "next":
        return unit[0] == "hour"
    measured = SPELLINGS[unit[0]].family in ("length", "weight", "time") and len(unit[0]) > 3
    return measured and not re.search(r"\d $", plain[: number.start()][-2:])


def _figures(match: re.Match[str], vietnamese: bool) -> float:
    if word := match["spelled"]:
        return (SPELLED | SPELLED_VIETNAMESE)[word] + SPELLED.get(match["ones"], 0)
    figures = match["figures"]
    if vietnamese and re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", figures):
        figures = re.sub(r"\D", "", figures)
    figures = figures.replace(",", "." if vietnamese else "")
    if figures.isdecimal() and not (match["power"] or match["divisor"]):
        return int(figures)
    return float(figures + (match["power"] or "")) / int(match["divisor"] or 1)


def tidy(value: float) -> float:
    """Without the noise of binary fractions, and as an int where it is whole."""
    value = value if isinstance(value, int) else float(f"{value:.12g}")
    return int(value) if value == int(value) and abs(value) < 1e15 else value


def find_units(plain: str, number_ends: Collection[int] = ()) -> Iterator[tuple[int, int, Unit]]:
    """Short forms count only after a number, or after a word such as "to"."""
    for match in UNIT.finditer(plain):
        before = plain[max(0, match.start() - 12) : match.start()]
        counted = match.end() in number_ends and SPELLINGS[match[0]].family != "language"
        aimed = re.search(r"\b(to|in|into|from|and|many|sang|ra|thanh|nhieu) $", before)
        clear = len(match[0]) > 2 or not match[0].isalpha() or aimed
        native = aimed and aimed[1] in ("sang", "ra", "thanh", "nhieu") and match[0] != "do"
        if counted or native or (clear and not DOUBTFUL.fullmatch(match[0])):
            yield *match.span(), SPELLINGS[match[0]]
