"""Find the dates in accent-free, lower-case text. 8/1 is the 8th of January, as in Vietnam."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
WEEKDAYS = [
    "monday|mon(?= ?(?:-|to|$))|thu hai|thu 2|t2", "tuesday|tues?|thu ba|thu 3|t3",
    "wednesday|wed|thu tu|thu 4|t4", "thursday|thurs?|thu nam|thu 5|t5",
    "friday|fri|thu sau|thu 6|t6", "saturday|sat|thu bay|thu 7|t7", "sunday|sun|chu nhat|cn",
]  # fmt: skip
DAYS_AHEAD = {
    "(?:the )?day after tomorrow|ngay kia|ngay mot": 2,
    "tomorrow|ngay mai|(?<=tu )mai|mai(?= den| toi)": 1,
    "today|tonight|hom nay": 0,
    "yesterday|hom qua": -1,
}
COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
COUNTS |= {"mot": 1, "hai": 2, "ba": 3}
COUNT = rf"\d{{1,3}}|{'|'.join(COUNTS)}"
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?! bay)|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
WEEKDAY = "|".join(WEEKDAYS)
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
YEAR = r"(?:,? (?:nam )?(?P<year>\d{4}))?"
UNTIL = r" ?(?:-|–|->|to|until|till|through|thru|den|toi)(?: het)?(?: ngay| the)? ?"
LEAD = rf"(?:(?P<named>{WEEKDAY}),? )?(?:ngay |the )?"
FROM_DAY = rf"(?:(?P<other>\d\d?)(?:st|nd|rd|th)?{UNTIL})?"
NEXT_WEEK = re.compile(r"\b(?:next week|tuan (?:sau|toi))\b")
THIS_WEEK = r"this week|tuan nay"
FORMS = [
    re.compile(rf"(?<![\w/.])(?:{form})(?![\w/]|\.\d)")
    for form in (
        rf"{LEAD}(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        rf"{LEAD}(?P<day>\d\d?)[-.](?P<month>\d\d?)[-.](?P<year>\d{{4}})",
        rf"{LEAD}{FROM_DAY}(?P<day>\d\d?)/(?P<month>\d\d?)(?:/(?P<year>\d{{4}}|\d\d))?",
        rf"{LEAD}{FROM_DAY}{DAY} (?:of |thang (?=\d))?(?P<month>(?<=thang )\d\d?|{MONTH}){YEAR}",
        rf"{LEAD}(?P<month>{MONTH})\.? {FROM_DAY}{DAY}(?! (?:{MONTH})\b){YEAR}",
        rf"(?P<relative>{'|'.join(DAYS_AHEAD)})",
        rf"in (?P<count>{COUNT}) (?:day|week)s?",
        rf"(?<!for )(?P<count>{COUNT}) (?:day|week)s? (?:from now|(?P<ago>ago))",
        rf"(?P<before>next |last |this )?(?P<weekday>{WEEKDAY})(?P<this> (?:{THIS_WEEK}|nay))?",
        r"(?P<before>next |this )?(?P<weekend>weekend|cuoi tuan)(?P<after> sau| nay)?",
    )
]
LASTING = re.compile(rf"\b(?P<count>{COUNT})[ -](?P<unit>days?|ngay|nights?|dem|weeks?|tuan)\b")
ONLY = re.compile(r"(?<=\w) (?:only|thoi)\b")
ONE_DAY = re.compile(r"\b(?:(?:back|return\w*)(?: it)?(?: on)?(?: the)? same day|trong ngay\W*$)")
DAY_ALONE = re.compile(
    r"(?:(?<=on |to )|(?<=from |till )|(?<=until ))the (?P<day>\d\d?)(?:st|nd|rd|th)\b(?! o)"
    r"|(?:\bngay |(?<=ngay \d den )|(?<=ngay \d\d den ))(?P<figure>\d\d?)\b"
    r"(?![/.:]| (?:ngay|dem|cho|gio|nguoi|lan|thang))"
)
LONGER = re.compile(
    r"\b(?P<lead>(?:add|(?:extend|shorten|keep)(?: it)?(?: by| for)?|(?:thue )?them|bot) )?"
    rf"(?P<count>{COUNT}) (?P<how>more |extra )?"
    r"(?:day|ngay|night|week|tuan)s?"
    r"(?P<trail> (?:more|longer|nua|shorter|less|later|earlier))?\b"
)
WEEK_ON = re.compile(rf"(?<!not )\b(?:for|to|but|about|days|dates|sang|qua) ({NEXT_WEEK.pattern})")
Dates = tuple[date, date | None]  # the first and last day of a range that is being discussed


class Day(NamedTuple):
    start: int
    end: int
    value: date | None  # None if it is impossible, or if nobody has said what day it is
    role: str = ""  # "from" or "to", at the ends of a range


def find_dates(text: str, today: date | None, held: Dates | None = None) -> list[Day]:
    """The dates in order. Some are told by how they differ from those that are `held`."""
    matches: list[re.Match[str]] = []
    begun, forms = held and held[0], [*FORMS, DAY_ALONE] if today else FORMS
    everything = (match for form in forms for match in form.finditer(text))
    for match in sorted(everything, key=lambda m: (m.start(), -m.end())):
        if not matches or match.start() >= matches[-1].end():
            matches.append(match)
    joined = {b for a, b in pairwise(matches) if re.fullmatch(UNTIL, text[a.end() : b.start()])}
    week = NEXT_WEEK.search(text)
    days: list[Day] = []
    for match in matches:
        earlier = days[-1].value if days and (match in joined or len(matches) == 2) else None
        values: list[date | None] = [None]
        with suppress(ValueError, OverflowError):
            lone = begun if len(matches) == 1 else None
            values = [*_values(match, today, earlier or lone, bool(week))]
        if len(values) == 2:
            days += _range(match.start(), match.end(), *values)
        elif match in joined:
            days[-1:] = [
                days[-1]._replace(role="from"),
                Day(days[-1].end, match.end(), values[0], "to"),
            ]
        else:
            days.append(Day(*match.span(), values[0]))
    if week and len(days) == 2 and _wraps(days, week.start()):
        days = [day._replace(value=day.value and day.value - timedelta(7)) for day in days]
    with suppress(OverflowError):
        if held and held[1] and today and (moved := _moved(text, today, held[0], held[1])):
            if not days:
                return moved
            if [day.value for day in days] == [moved[0].value]:  # it is said both ways
                return [Day(moved[0].start, moved[0].end, days[0].value, "again"), *days]
    if (
        not days
        and begun
        and re.search(rf"\b(for|trong|make it|thanh) (?={LASTING.pattern})", text)
    ):
        return [*_closed(text, [Day(0, 0, begun)])]
    return [*days, *_closed(text, days)]


def _moved(text: str, today: date, first: date, last: date) -> list[Day]:
    """The range after "one more day", "start a day earlier" or "the same days next week"."""
    starts = re.search(r"\b(start|pick|collect|nhan|before|truoc)", text)
    ends = re.search(r"\b(return|drop|end|until|till|tra)\b", text)
    if (week := WEEK_ON.search(text)) and not (starts or ends or LASTING.search(text)):
        this_week = (first - today).days < 7 - today.weekday()
        return _range(*week.span(1), first + timedelta(7), last + timedelta(7)) * this_week
    match = LONGER.search(text)
    if not match or not (match["how"] or match["trail"] or re.match("[^k]", match["lead"] or "")):
        return []
    days = _length(match)
    change = timedelta(-days if re.search("bot|short|less|earlier", match[0]) else days)
    if match["trail"] not in (" later", " earlier"):
        return [] if starts else [Day(*match.span(), last + change, "to")]
    if bool(starts) == bool(ends):
        return []
    return [Day(*match.span(), *((first + change, "from") if starts else (last + change, "to")))]


def _range(start: int, end: int, first: date | None, last: date | None) -> list[Day]:
    """Two dates that share their words. Each takes a part, so that neither can be dropped."""
    return [Day(start, start + 1, first, "from"), Day(start + 1, end, last, "to")]


def _wraps(days: list[Day], week_at: int) -> bool:
    """In "Friday to Monday next week", only the end lies in that week."""
    first, last = (day.value for day in days)
    return bool(first and last and last.weekday() < first.weekday() and week_at >= days[1].end)


def _closed(text: str, days: list[Day]) -> Iterator[Day]:
    """The last day, where only one date is named: "Friday for 3 days", "Saturday only"."""
    if len(days) != 1 or not (first := days[0].value):
        return
    if only := ONLY.match(text, days[0].end) or ONE_DAY.search(text, days[0].end):
        yield Day(*only.span(), first, "to")
    for match in LASTING.finditer(text):
        nights = _length(match) - (not match["unit"].startswith(("night", "dem")))
        if match.start() >= days[0].end or match.end() <= days[0].start:
            with suppress(OverflowError):
                yield Day(*match.span(), first + timedelta(nights), "to")


def _length(match: re.Match[str]) -> int:
    count = COUNTS.get(match["count"]) or int(match["count"])
    return count * 7 if re.search("week|tuan", match[0]) else count


def _weekday(name: str) -> int:
    return next(n for n, names in enumerate(WEEKDAYS) if re.fullmatch(names, name))


def _values(
    match: re.Match[str], today: date | None, earlier: date | None, next_week: bool
) -> list[date]:
    part = match.groupdict()
    if part.get("month"):
        return _written_out(part, earlier or today)
    if today is None:
        raise ValueError("nobody has said what day it is")
    if match.re is DAY_ALONE:
        ahead = (today + timedelta(n) for n in range(366))
        fitting = [day for day in ahead if day.day == int(part["day"] or part["figure"])]
        return [min(fitting, key=lambda day: abs(day - (earlier or today)))]
    if word := part.get("relative"):
        ahead_by = next(n for w, n in DAYS_AHEAD.items() if re.search(w, f"tu {word}"))
        return [today + timedelta(ahead_by)]
    if part.get("count"):
        return [today + timedelta(-_length(match) if part.get("ago") else _length(match))]

    this_week = part["before"] == "this " or part.get("this")
    later = (
        part["before"] == "next " or part.get("after") == " sau" or (next_week and not this_week)
    )
    monday = today + timedelta(7 * later - today.weekday())
    if part.get("weekend"):
        return [max(today, monday + timedelta(n)) for n in (5, 6)]
    earliest = max(monday, earlier or today + timedelta(0 if this_week else 1))
    if part["before"] == "last ":
        earliest = today - timedelta(7)
    elif earlier and not re.search(
        r"(to|until|till|den|toi|tra xe|return[a-z ]{0,12}|-) ?$",
        match.string[: match.start()][-30:],
    ):
        earliest = max(monday, today + timedelta(1), earlier - timedelta(3))
    return [earliest + timedelta((_weekday(part["weekday"]) - earliest.weekday()) % 7)]


def _written_out(part: dict[str, str], near: date | None) -> list[date]:
    day, name = int(part["day"]), part["month"]
    month = int(name) if name.isdigit() else MONTHS.index(name[:3]) + 1
    if month > 12 >= day:  # 1/15 can only be month first
        day, month = month, day
    if part.get("year"):
        last = date(int(part["year"]) + (2000 if len(part["year"]) == 2 else 0), month, day)
    elif near:
        last = date(near.year, month, day)
        last = last.replace(near.year + 1) if (near - last).days > 180 else last
    else:
        raise ValueError("the year is unknown")
    days = [last.replace(day=int(part["other"])), last] if part.get("other") else [last]
    if part["named"] and _weekday(part["named"]) != days[0].weekday():
        raise ValueError("that date falls on another day of the week")
    return days
