"""Find the dates in accent-free, lower-case text. 8/1 is the 8th of January, as in Vietnam."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
WEEKDAYS = [
    "monday|mon|thu hai|thu 2|t2", "tuesday|tues?|thu ba|thu 3|t3", "wednesday|wed|thu tu|thu 4|t4",
    "thursday|thurs?|thu nam|thu 5|t5", "friday|fri|thu sau|thu 6|t6",
    "saturday|sat|thu bay|thu 7|t7", "sunday|sun|chu nhat|cn",
]  # fmt: skip
DAYS_AHEAD = {
    "(?:the )?day after tomorrow|ngay kia|ngay mot": 2,
    "tomorrow|(?:ngay|sang|chieu|toi|tu) mai": 1,
    "today|tonight|hom nay|toi nay": 0,
    "yesterday|hom qua": -1,
}
MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may(?! bay)|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
YEAR = r"(?:,? (?:nam )?(?P<year>\d{4}))?"
UNTIL = r" ?(?:-|–|to|until|till|through|den|toi)(?: het)?(?: ngay| the)? ?"
FROM_DAY = rf"(?:(?P<other>\d\d?)(?:st|nd|rd|th)?{UNTIL})?"
FORMS = [
    re.compile(rf"(?<![\w/.])(?:{form})(?![\w/]|\.\d)")
    for form in (
        r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        r"(?P<day>\d\d?)[-.](?P<month>\d\d?)[-.](?P<year>\d{4})",
        rf"{FROM_DAY}(?P<day>\d\d?)/(?P<month>\d\d?)(?:/(?P<year>\d{{4}}|\d\d))?",
        rf"{FROM_DAY}{DAY} (?:of |thang (?=\d))?(?P<month>(?<=thang )\d\d?|{MONTH}){YEAR}",
        rf"(?P<month>{MONTH})\.? {FROM_DAY}{DAY}(?! (?:{MONTH})\b){YEAR}",
        rf"(?P<relative>{'|'.join(DAYS_AHEAD)})",
        r"in (?P<ahead>\d{1,3}) days",
        rf"(?<!xe )(?<!cai )(?<!chiec )(?P<before>next week |last |this )?"
        rf"(?P<weekday>{'|'.join(WEEKDAYS)})(?P<after> (?:of )?next week| tuan sau| tuan toi)?",
        r"(?P<before>next )?(?P<weekend>weekend|cuoi tuan)(?P<after> sau)?",
    )
]


def find_dates(text: str, today: date | None) -> Iterator[tuple[int, int, date | None]]:
    """Each date's start, end and value. An impossible or unknowable date has the value None."""
    found = [match for form in FORMS for match in form.finditer(text)]
    end, before = 0, None
    for match in sorted(found, key=lambda m: (m.start(), -m.end())):
        if match.start() < end:
            continue
        gap = text[end : match.start()]
        closes_range = before if re.fullmatch(UNTIL, gap) else None
        days: list[date | None] = [None]
        with suppress(ValueError, OverflowError):
            days = [*_days(match.groupdict(), today, closes_range)]
        is_range = len(days) > 1
        end, before = match.end(), days[-1]
        if match.groupdict().get("weekday") and re.match(r",? \(?(ngay )?\d\d?/\d", text[end:]):
            before = None  # "Friday 8/1" is one date, and the figures say which
            continue
        for index, day in enumerate(days):
            start = match.start() + index
            yield start, start + 1 if is_range and not index else end, day


def _days(part: dict[str, str], today: date | None, range_start: date | None) -> list[date]:
    if month_text := part.get("month"):
        month = int(month_text) if month_text.isdigit() else MONTHS.index(month_text[:3]) + 1
        day = int(part["day"])
        if month > 12 >= day:  # 1/15 can only be month first
            day, month = month, day
        if part.get("year"):
            last = date(int(part["year"]) + (2000 if len(part["year"]) == 2 else 0), month, day)
        elif near := range_start or today:
            last = date(near.year, month, day)
            last = last.replace(near.year + 1) if (near - last).days > 180 else last
        else:
            raise ValueError("the year is unknown")
        return [last.replace(day=int(part["other"])), last] if part.get("other") else [last]
    if today is None:
        raise ValueError("nobody has said what day it is")
    if word := part.get("relative"):
        return [today + timedelta(next(n for w, n in DAYS_AHEAD.items() if re.fullmatch(w, word)))]
    if part.get("ahead"):
        return [today + timedelta(int(part["ahead"]))]

    monday = today - timedelta(today.weekday())
    next_week = part.get("after") or (part.get("before") or "").startswith("next")
    if part.get("weekend"):
        return [max(today, monday + timedelta(n + (7 if next_week else 0))) for n in (5, 6)]
    weekday = next(n for n, names in enumerate(WEEKDAYS) if re.fullmatch(names, part["weekday"]))
    if part.get("before") == "last ":
        return [today - timedelta((today.weekday() - weekday - 1) % 7 + 1)]
    if next_week:
        return [monday + timedelta(7 + weekday)]
    earliest = range_start or today + timedelta(0 if part.get("before") else 1)
    return [earliest + timedelta((weekday - earliest.weekday()) % 7)]
