"""A small dictionary: reduce English and Vietnamese words to terms that can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from rental_demo.text import fold

# term: other ways to say it. Vietnamese is written without accents.
SYNONYMS = {
    "add": "plus, sum, cong, them",
    "available": "free, vacant, con trong, trong, availability",
    "balance": "so du",
    "book": "reserve, reservation, dat, giu cho",
    "branch": "chi nhanh",
    "calculate": "compute, math, arithmetic, evaluate, tinh, tinh toan",
    "cancel": "delete, remove, drop, erase, cancellation, huy, xoa",
    "car": "vehicle, xe, o to, oto",
    "change": "update, edit, modify, rename, reschedule, move, cap nhat, sua doi",
    "chart": "graph, plot, bieu do",
    "city": "town, thanh pho",
    "coffee": "ca phe",
    "convert": "conversion, exchange, doi, chuyen doi, quy doi",
    "create": "make, generate, schedule, put, tao",
    "customer": "client, khach hang, khach",
    "day": "ngay",
    "define": "definition, meaning, mean, nghia",
    "dice": "die, xuc xac",
    "divide": "divided, chia",
    "email": "mail, e mail",
    "event": "meeting, appointment, calendar, agenda, su kien, lich hop, cuoc hop",
    "fetch": "download, load, tai ve",
    "flight": "fly, chuyen bay, may bay",
    "history": "past, previous, lich su",
    "hour": "hourly, gio, tieng",
    "image": "picture, photo, png, jpg, hinh anh, hinh",
    "large": "big, lon",
    "light": "lamp",
    "lookup": "look up, tra cuu, tra",
    "message": "sms, tin nhan",
    "minute": "min, phut",
    "movie": "film, phim",
    "multiply": "times, multiplied",
    "order": "don hang",
    "people": "person, guest, passenger, nguoi",
    "percent": "%, percentage, phan tram",
    "phone": "telephone, so dien thoai, dien thoai, sdt",
    "pickup": "pick up truck, ban tai",
    "plate": "bien so",
    "precipitation": "rain, raining, rainy, snow, umbrella, mua",
    "price": "cost, quote, how much, fee, worth, gia, bao gia, bao nhieu tien",
    "remind": "nhac, nhac nho",
    "rent": "rental, hire, thue",
    "search": "find, look for, looking for, tim, tim kiem",
    "seat": "seater",
    "send": "gui",
    "small": "nho",
    "song": "music, bai hat",
    "status": "tinh trang, trang thai",
    "stock": "share, co phieu, ton kho",
    "subtract": "minus, tru",
    "task": "todo, to do list, cong viec",
    "temperature": "temp, hot, cold, warm, nhiet do, bao nhieu do, nong, lanh",
    "translate": "dich, do you say",
    "weather": "forecast, thoi tiet, du bao",
}
# A question with the first term is also a little about the second.
RELATED_TO = {
    "precipitation": "weather", "temperature": "weather", "weather": "temperature",
    "add": "create", "create": "add", "book": "order", "buy": "order", "search": "lookup",
    "lookup": "search", "calculate": "add", "multiply": "calculate", "divide": "calculate",
}  # fmt: skip
FILLER = frozenset(
    """a about again all also am an and any anything are as at be been but by can could d did do
    does else for from give go going had has have hello help here hey hi how i if in into is it its
    just kindly know let like ll m many me much my need next no not now of ok okay on one or our
    out please re right s should so some something t tell than thank thanks that the their them
    then there these they thing this those to today too up us use using ve very want wanted was we
    were what when where which who why will with would yes you your
    anh ban bao cac cai cam chi chiec cho co con cua dau de den di duoc em gi giup hay khong la minh
    mot muon nao nay nhe nhieu nhung o oi ra roi sang se thi toi tu va vao ve voi vui long xin
    """.split()  # noqa: SIM905
)


class Word(NamedTuple):
    term: str
    start: int
    end: int
    filler: bool


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Strip English endings, so that 'translate', 'translating' and 'translation' agree."""
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    word = re.sub(r"(?<=.{3})(ing|ed)$|(?<=.{5})(ion|er|or)$", "", word)
    return re.sub(r"(?<=.{3})e$|(?<=.{2}([lnpt]))\1$", "", word)


MEANINGS = {
    spelling: stem(term)
    for term, others in SYNONYMS.items()
    for other in others.split(", ")
    for spelling in (other, other + "s")
}
RELATED = {stem(term): stem(other) for term, other in RELATED_TO.items()}


def read(text: str) -> list[Word]:
    """The words of NFC text, with their positions. A known phrase counts as one word."""
    tokens = list(re.finditer(r"[^\W\d_]+|\d+|%", fold(text)))
    plain = [token[0] for token in tokens]
    words, at = [], 0
    while at < len(tokens):
        phrases = (" ".join(plain[at : at + size]) for size in (3, 2, 1))
        phrase = next((phrase for phrase in phrases if phrase in MEANINGS), plain[at])
        term, last = MEANINGS.get(phrase) or stem(phrase), at + phrase.count(" ")
        filler = phrase in FILLER
        if phrase == "cho" and at and plain[at - 1] in COUNTS:  # "7 chỗ" is seats; "cho" is "for"
            term, filler = "seat", False
        term = COUNTS.get(phrase, term) if phrase.isascii() and phrase not in ALSO_WORDS else term
        words.append(Word(term, tokens[at].start(), tokens[last].end(), filler))
        at = last + 1
    return words


_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve"
COUNTS = (
    {word: str(n) for n, word in enumerate(_ENGLISH.split())}
    | {"fifteen": "15", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50"}
    | {"hai": "2", "ba": "3", "bon": "4", "nam": "5", "sau": "6", "bay": "7", "muoi": "10"}
    | {str(n): str(n) for n in range(100)}
)
ALSO_WORDS = ("nam", "sau")  # without accents these are also "year" and "after"


@lru_cache(maxsize=8192)
def terms(text: str) -> tuple[str, ...]:
    """The meaningful terms of a name or a description, in order."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return tuple(word.term for word in read(spaced) if not word.filler)


def termset(text: str) -> frozenset[str]:
    return frozenset(terms(text))
