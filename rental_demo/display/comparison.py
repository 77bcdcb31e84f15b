"""What a handler returned, beside what Claude received."""

from typing import Any

from rental_demo.base.language import tr
from rental_demo.base.mask import Mask, map_text
from rental_demo.base.results import as_text
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, blocks, to_json
from rental_demo.display.html import View, box, columns, picture, small, stack, words
from rental_demo.display.trace import call_text

LONGEST_TEXT = 400


def comparison(name: str, arguments: Json, returned: Any, received: Json, mask: Mask) -> View:
    if isinstance(returned, Exception):
        left = box(tr("Your handler raised"), _code(mask.hide(repr(returned))), "bad", beside=False)
    elif returned is None:
        left = box(tr("Your handler"), words(tr("did not run, or returned nothing")), beside=False)
    else:
        is_result = isinstance(returned, dict) and isinstance(returned.get("content"), str | list)
        body = _result(mask.hide(returned)) if is_result else _code(mask.hide(as_text(returned)))
        left = box(tr("Your handler returned"), body, beside=False)
    wire: Json = {
        key: mask.hide(received[key]) for key in ("content", "is_error") if key in received
    }
    tone = "bad" if wire.get("is_error") else "good"
    right = box(tr("Claude received"), _result(wire), tone, beside=False)
    heading = small(tr("Staged call: {call}", call=call_text(name, mask.hide(arguments))))
    return stack([heading, columns(left, right)])


def _result(result: Json) -> View:
    rows = [row for block in blocks(result.get("content")) for row in _block(block)]
    others = [_code(f"{key}: {_brief(value)}") for key, value in result.items() if key != "content"]
    return stack(rows + others or [small(tr("(nothing)"))])


def _block(block: Json) -> list[View]:
    kind, source = block.get("type"), block.get("source", block)
    if kind == "text":
        return [_code(f"text: {block.get('text')}")]
    if kind == "image":
        media_type, data = source.get("media_type") or source.get("mimeType"), source.get("data")
        prefix = f", data starts {data[:22]!r}" if str(data).startswith("data:") else ""
        return [_code(f"image: {media_type or 'no mimeType'}{prefix}"), picture(media_type, data)]
    fields = block.get("resource") or {key: value for key, value in block.items() if key != "type"}
    return [_code(f"{kind}: {_brief(fields)}")]


def _brief(value: Any) -> str:
    return to_json(map_text(value, lambda text: shorten(text, 120)))


def _code(text: str) -> View:
    view = words(shorten(text, LONGEST_TEXT), mono=True)
    return View(view.text, f'<div style="margin:4px 0">{view.html}</div>')
