"""Word a reply, in the language of the question. An answer holds only what tools returned."""

import re
from collections.abc import Iterator
from typing import Any

from rental_demo.base.text import fold, shorten
from rental_demo.base.wire import Json, short_name, to_json
from rental_demo.practice.model.dictionary import SYNONYMS, entries
from rental_demo.practice.model.profile import Profile, Slot
from rental_demo.practice.model.reading import Step
from rental_demo.practice.model.results import parsed
from rental_demo.practice.model.spans import CODE
from rental_demo.practice.model.words import VIETNAMESE, is_vietnamese, spaced
from rental_demo.practice.places import PLACES

LONGEST_ANSWER = 1500
SENTENCES = {
    "unplaced": (
        "I am the practice model, and I could not place {words}, so I called nothing. Say it "
        "without that, or in the words of the tool's description.",
        "Tôi là model luyện tập và chưa hiểu {words}, nên chưa gọi tool nào. Bạn hãy bỏ phần "
        "đó, hoặc dùng từ ngữ trong phần mô tả của tool.",
    ),
    "no tool": (
        "I am the practice model, and no tool here fits {words}. I only match questions to "
        "tools. For a real answer, use a real model.",
        "Tôi là model luyện tập, và không có tool nào hợp với {words}. Tôi chỉ biết ghép câu "
        "hỏi với tool. Muốn có câu trả lời thật, bạn hãy dùng model thật.",
    ),
    "chat": (
        "I am the practice model, and I cannot chat. Ask me for something that a tool can do.",
        "Tôi là model luyện tập nên không biết trò chuyện. Bạn hãy nhờ việc mà tool làm được.",
    ),
    "forbidden": (
        "I am the practice model, and I may not call a tool for this.",
        "Tôi là model luyện tập, và lần này tôi không được gọi tool.",
    ),
    "too long": (
        "I am the practice model, and I read only text of up to {limit:,} characters.",
        "Tôi là model luyện tập, và chỉ đọc được văn bản dài tối đa {limit:,} ký tự.",
    ),
    "too many": (
        "I am the practice model, and I make at most {limit} calls for one question.",
        "Tôi là model luyện tập, và chỉ gọi tối đa {limit} lần cho một câu hỏi.",
    ),
    "doubtful": (
        "I am the practice model, and I cannot tell what {words} is for. Say which value is "
        "which: {names}.",
        "Tôi là model luyện tập và chưa rõ {words} dùng cho mục nào. Bạn hãy nói rõ: {names}.",
    ),
    "rivals": (
        "I cannot tell which tool is meant: {names}. Make their descriptions differ.",
        "Tôi chưa rõ nên dùng tool nào: {names}. Phần mô tả nên nói rõ khi nào dùng từng cái.",
    ),
    "no order": (
        "{name} changes something, so I call it only on a plain order. To go ahead, give one.",
        "{name} làm thay đổi dữ liệu, nên tôi chỉ gọi khi bạn yêu cầu rõ ràng.",
    ),
    "refused": (
        "All right, I have done nothing. If you do want something, say just that.",
        "Vâng, tôi chưa làm gì cả. Nếu cần gì, bạn cứ nói thẳng điều đó.",
    ),
    "still open": (
        "Earlier I could not place {words}, so I have not gone ahead. Say that part in other "
        'words, or say "never mind" and ask again.',
        "Lúc nãy tôi chưa hiểu {words}, nên chưa làm. Bạn hãy nói phần đó theo cách khác, hoặc "
        'nhắn "bỏ qua" rồi yêu cầu lại.',
    ),
    "missing": ("To go on, I need to know: {names}.", "Để làm tiếp, tôi cần biết: {names}."),
    "invalid": (
        "The tool cannot take that. {problem}.",
        "Tool không nhận giá trị đó. {problem}.",
    ),
    "which": ("Tell me which one you mean.", "Bạn hãy cho biết muốn chọn cái nào."),
    "none fits": (
        "None of these fits. Tell me which one you mean.",
        "Không có cái nào khớp. Bạn hãy cho biết muốn chọn cái nào.",
    ),
    "failed": ("That did not go through. {reason}", "Việc này không thành công. {reason}"),
    "image": (
        "The tool returned an image, which the practice model cannot see.",
        "Tool trả về một hình ảnh, mà model luyện tập thì không xem được.",
    ),
    "empty": ("The tool returned nothing.", "Tool không trả về gì."),
    "none": ("none", "không có"),
    "page": ("From a made-up page: {text}", "Theo một trang giả lập: {text}"),
    "no page": ("No made-up page covers that.", "Không có trang giả lập nào nói về điều đó."),
}


def say(sentence: str, vietnamese: bool, **values: Any) -> str:
    return SENTENCES[sentence][vietnamese].format(**values)


def quoted(phrases: list[str]) -> str:
    return ", ".join(f'"{shorten(phrase, 60)}"' for phrase in [*dict.fromkeys(phrases)][:8])


def label(slot: Slot, vietnamese: bool) -> str:
    """What to call a parameter when asking for it."""
    choices = slot.schema.get("enum", [])[:10]
    text = slot.label[:1].lower() + slot.label[1:] if slot.label not in choices else ""
    if slot.longitude:
        text = "địa điểm" if vietnamese else "the place (a well-known city, or its coordinates)"
    elif vietnamese and not is_vietnamese(text):
        text = _in_vietnamese(slot.name)
    text = text or slot.name
    return f"{text} ({', '.join(map(str, choices))})" if choices else text


def _in_vietnamese(name: str) -> str:
    """'chi_nhanh' and 'branch' -> 'chi nhánh', as far as the word list goes."""
    return re.sub(_KNOWN_WORDS, lambda match: _SPELLED[match[0]], spaced(name).lower())


def _in_english(name: str, value: Any) -> str:
    """'unit_price' -> 'unit price'. A Vietnamese name for a code tells the reader nothing."""
    return "code" if is_vietnamese(spaced(name)) and CODE.fullmatch(str(value)) else spaced(name)


def _spelled() -> dict[str, str]:
    found = {"tu": "từ", "den": "đến", "ma": "mã", "latest": "mới nhất", "dates": "thời gian"}
    found |= {"bookings": "tổng số đơn", "booked": "đã đặt", "cancelled": "đã hủy"}
    found |= {"available": "còn trống"}
    for term, others in entries(SYNONYMS):
        native = [o for o in others if not o.isascii() or o in VIETNAMESE]
        found = (
            {fold(o): o for o in native}
            | dict.fromkeys((term, f"{term}s"), native[0] if native else term)
            | found
        )
    return found


_SPELLED = _spelled()
_KNOWN_WORDS = re.compile(rf"\b(?:{'|'.join(sorted(_SPELLED, key=len, reverse=True))})\b")


def reports(steps: list[Step], tools: list[Profile], vietnamese: bool) -> list[str]:
    """What each call returned. If there are several, each is headed by what sets its call apart."""
    names = {
        s.name: s.label.lower().removeprefix("the ")
        for t in tools
        for s in t.slots
        if s.kind == "code"
    }
    texts = [_report(step, names, vietnamese) for step in steps]
    if len(steps) < 2:
        return texts
    headed = zip((_heading(step, steps) for step in steps), texts, strict=True)
    return [text if head in text else f"{head}: {text}" for head, text in headed]


def _heading(step: Step, steps: list[Step]) -> str:
    alike = [other.arguments for other in steps if other.name == step.name]
    own = [v for k, v in step.arguments.items() if any(other.get(k) != v for other in alike)]
    cities = [
        p.names[0]
        for p in PLACES
        if {p.latitude, p.longitude} <= {v for v in own if isinstance(v, float)}
    ]
    values = ", ".join(cities or [shorten(str(value), 40) for value in own])
    if len(alike) == len(steps) and values:
        return values
    return f"{short_name(step.name)} ({values})" if values else short_name(step.name)


def _report(step: Step, names: dict[str, str], vietnamese: bool) -> str:
    if step.failed:
        reason = shorten(re.sub(r"</?tool_use_error>", "", step.text), LONGEST_ANSWER)
        return say("failed", vietnamese, reason=reason)
    data = parsed(step)
    is_data = isinstance(data, dict | list)
    text = "\n".join(_lines(data, names, vietnamese)) if is_data else step.text
    if is_data and vietnamese:
        text = re.sub(r"(?<=\d) to (?=\d)", " đến ", text)
    text = shorten(text.strip(), LONGEST_ANSWER)
    return (
        f"{text}\n{say('image', vietnamese)}".strip()
        if step.images
        else text or say("empty", vietnamese)
    )


def _lines(data: Json | list[Any], names: dict[str, str], vietnamese: bool) -> Iterator[str]:
    """A record becomes a sentence, and a list of records gets numbers to choose by."""

    if isinstance(data, list):
        yield from (f"{at}. {_row(item, vietnamese)}" for at, item in enumerate(data, 1))
        return
    called = {
        k: _in_vietnamese(k) if vietnamese else names.get(k) or _in_english(k, v)
        for k, v in data.items()
    }
    lists = {
        k: v for k, v in data.items() if isinstance(v, list) and all(isinstance(i, dict) for i in v)
    }
    remarks = {
        k: v for k, v in data.items() if isinstance(v, str) and (k == "status" or v.endswith("."))
    }
    facts = [
        f"{called[k]} {_row(v, vietnamese)}" for k, v in data.items() if k not in lists | remarks
    ]
    opening = [remarks.pop("status")] if "status" in remarks else []
    opening = [_SPELLED.get(word, word) if vietnamese else word for word in opening]
    if sentence := ": ".join(filter(None, [*opening, ", ".join(facts)])):
        yield f"{_capital(sentence)}."
    for key, items in lists.items():
        yield f"{_capital(called[key])}:" + ("" if items else f" {say('none', vietnamese)}.")
        yield from _lines(items, names, vietnamese)
    yield from remarks.values()


def _row(value: Any, vietnamese: bool) -> str:
    if isinstance(value, list):
        return f"({', '.join(_row(item, vietnamese) for item in value) or say('none', vietnamese)})"
    if not isinstance(value, dict):
        return value if isinstance(value, str) else to_json(value)
    codes = [v for v in value.values() if isinstance(v, str) and CODE.fullmatch(v)]
    rest = [
        v if isinstance(v, str) else f"{spaced(k)} {_row(v, vietnamese)}"
        for k, v in value.items()
        if v not in codes
    ]
    return f"{', '.join(rest)} ({', '.join(codes)})" if rest and codes else ", ".join(rest + codes)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
