"""Find the values in a sentence: quoted text, addresses, dates, places, units and numbers."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from rental_demo.base.text import fold
from rental_demo.practice.model.dates import find_dates
from rental_demo.practice.model.words import FILLER, MEANINGS, read
from rental_demo.practice.places import PLACES

# family: its members, each as "usual name/short form/other spellings"
NAMED = {
    "length": "kilometers/km/kilometres/cay so, miles/mi/dam, meters/m/metres/met, feet/ft/foot, "
    "centimeters/cm/centimetres, inches/in/inch, yards/yd, millimeters/mm",
    "temperature": "celsius/c/do c/centigrade, fahrenheit/f/do f, kelvin/k",
    "weight": "kilograms/kg/kilos/ky, pounds/lb/lbs, grams/g/gam, ounces/oz, stones/st, tonnes/t",
    "volume": "liters/l/litres/lit, milliliters/ml, gallons/gal, pints/pt",
    "speed": "km/h, mph, knots",
    "currency": "USD/$/us dollars/dollars/do la, EUR/€/euros, VND/₫/dong/tien viet, "
    "GBP/£/british pounds/sterling, JPY/¥/japanese yen/yen, CNY/yuan, INR/rupees, THB/baht, "
    "CAD/canadian dollars, AUD/australian dollars, CHF/swiss francs, KRW, SGD, NZD, HKD, SEK, NOK, "
    "DKK, PLN, MXN, BRL, ZAR, MYR, IDR, TWD",
    "language": "English/en/tieng anh, Vietnamese/vi/tieng viet, French/fr/tieng phap, Spanish/es, "
    "German/de/tieng duc, Italian/it, Japanese/ja/tieng nhat, Korean/ko/tieng han, "
    "Chinese/zh/tieng trung, Portuguese/pt, Russian/ru, Thai/th",
}
PATTERNS = {
    "quote": r'"([^"\n]+)"|“([^”\n]+)”|`([^`\n]+)`|(?<!\w)[\'‘]([^\n]{1,500}?)[\'’](?!\w)',
    "url": r"\bhttps?://[^\s<>\"]*[\w/]",
    "email": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "phone": r"(?<![\w.,-])(?:\+\d\d?[ .-]?|0)\d(?:[ .-]?\d){8,9}\b",
    "path": r"(?<![\w./\\~-])[\w./\\~-]*\w\.[a-zA-Z]{2,4}\b",
    "time": r"(?i)\b(\d\d?)(?:(?::(\d\d))? ?([ap])m|[:h](\d\d))\b",
    "mixed": r"\b\d+ ?(?:feet|foot|ft|pounds?|lbs?) \d+ ?(?:inch(?:es)?|in|ounces?|oz)\b",
    "number": r"(?<![\w.,-])-?\d{1,18}(?:[.,]\d{1,12}){0,5}(?:k\b)?"
    r"(?=(?i:km|kg|cm|mm|ml|lbs?|oz|ft|[cfgmlh]|cho)\b(?!-\d)|-[a-zA-Z]{3}|[^\w-]|$)",
    "code": r"(?<![\w.-])(?=[\w.-]{0,60}\d)(?!\d+(?:st|nd|rd|th)\b)\w[\w.-]{0,60}\w",
}
AN_HOUR = (
    r"\b(?:(?:an? )?(?:(?P<half>half|nua)|(?P<quarter>quarter of))(?: an?)?|an?|mot)"
    r"(?=[ -](?:hour|minute|tieng)\b)"
)
NEGATIVE = re.compile(r"(negative|(^|\b(convert|is|to|at|of|from|doi|la) )(minus|am)) $")
MULTIPLES = {"k": 10**3, "thousand": 10**3, "nghin": 10**3, "million": 10**6, "trieu": 10**6}


@dataclass(frozen=True)
class Mention:
    kind: str
    value: Any
    start: int
    end: int
    names: tuple[str, ...] = ()  # other ways to write the same thing
    family: str = ""


def _spellings() -> dict[str, tuple[str, tuple[str, ...], str]]:
    found = {fold(name): ("place", tuple(p.names), "") for p in PLACES for name in p.names}
    for family, members in NAMED.items():
        for member in members.split(", "):
            names = (member,) if family == "speed" else tuple(member.split("/"))
            for name in map(fold, names):
                entry = ("language" if family == "language" else "unit", names, family)
                if family != "language" or len(name) > 2:
                    found |= dict.fromkeys((name, re.sub(r"(?<=...)s$", "", name)), entry)
    return found


SPELLINGS = _spellings()
KNOWN = re.compile(
    rf"(?<![a-z])(?:{'|'.join(map(re.escape, sorted(SPELLINGS, key=len, reverse=True)))})"
    r"(?![a-z_]|(?<=[a-z])\d)"
)


@lru_cache(maxsize=256)
def mentions(text: str, today: date | None = None) -> list[Mention]:
    """The values in NFC text, in order. Where two readings overlap, the surer kind wins."""
    plain, found, taken = fold(text), [], bytearray(len(text))

    def add(kind: str, value: Any, start: int, end: int, *more: Any) -> None:
        if not any(taken[start:end]):
            taken[start:end] = b"x" * (end - start)
            found.append(Mention(kind, value, start, end, *more))

    def scan(*kinds: str) -> None:
        for kind in kinds:
            for match in re.finditer(PATTERNS[kind], text):
                add(kind, _value(kind, match, plain), *match.span())

    scan("quote", "url", "email", "phone", "path")
    for start, end, day in find_dates(plain, today):
        add("date", day.isoformat() if day else text[start:end], start, end)
    for match in re.finditer(AN_HOUR, plain):
        share = 0.5 if match["half"] else 0.25 if match["quarter"] else 1
        more = plain[match.end() :].startswith((" hour and a half", " tieng ruoi"))
        add("number", share + 0.5 * more, *match.span())
    for match in re.finditer(r"\b([12])m(\d\d)\b", plain):  # a height, as in 1m65
        add("number", int(match[1] + match[2]), *match.span())
    scan("time", "mixed", "number", "code")
    for match in KNOWN.finditer(plain):
        kind, names, family = SPELLINGS[match[0]]
        if _really_meant(match, plain):
            said = text[match.start() : match.end()]
            add(kind, said if kind == "place" else names[0], *match.span(), names, family)
    for word in read(text):
        if word.term.isdecimal() and len(word.term) < 3:
            add("number", int(word.term), word.start, word.end)
    for match in re.finditer(r"\b[A-Z]{2,5}\b", text):
        if match[0] != "OK":
            add("symbol", match[0], *match.span())

    run: list[re.Match[str]] = []  # capitalised words in a row are a name
    for token in [*re.finditer(r"\w+|[^\w\s]", text), None]:
        if token and not taken[token.start()] and token[0][0].isupper() and token[0] != "I":
            opens = text[max(0, token.start() - 3) : token.start()].strip()[-1:] in ".?!"
            common = fold(token[0]) in FILLER or fold(token[0]) in MEANINGS
            if run or not (opens or (common and token[0].isupper())):
                run.append(token)
                continue
        if run:
            add("name", text[run[0].start() : run[-1].end()], run[0].start(), run[-1].end())
            run = []
    return sorted(found, key=lambda mention: mention.start)


def _really_meant(match: re.Match[str], plain: str) -> bool:
    """Short forms such as 'in' and 'm' are units only where a unit is expected."""
    before, after = plain[max(0, match.start() - 6) : match.start()], plain[match.end() :][:4]
    if match[0] == "in":
        return bool(re.search(r"\d ?$", before) and re.match(r" (to|in)\b", after))
    if len(match[0]) > 1 or not match[0].isalpha():
        return True
    return bool(re.search(r"(\d ?|°|\b(in|to|sang|ra) )$", before))


def _value(kind: str, match: re.Match[str], plain: str) -> Any:
    if kind == "quote":
        return next(filter(None, match.groups()))
    if kind == "time":
        hour = int(match[1]) % 12 + 12 * (match[3] in "pP") if match[3] else int(match[1])
        return f"{hour:02}:{match[2] or match[4] or '00'}"
    if kind != "number":
        return match[0]
    digits = match[0].removesuffix("k")
    if re.fullmatch(r"-?[1-9]\d{0,2}((,\d{3})+(\.\d+)?)", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"-?[1-9]\d{0,2}((\.\d{3}){2,}|\.000)", digits):
        digits = digits.replace(".", "")
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        return None
    scale = re.match(
        rf" ?({'|'.join(MULTIPLES)})\b", plain[match.end() - match[0].endswith("k") :][:12]
    )
    if scale and not (scale[1] == "k" and re.search(r"celsius|fahrenheit|°|\b[cf]\b", plain)):
        number *= MULTIPLES[scale[1]]  # beside another temperature, K is kelvin
    if NEGATIVE.search(plain[max(0, match.start() - 20) : match.start()]):
        number = -number
    return int(number) if number.is_integer() else number
