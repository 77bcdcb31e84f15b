"""Draw a conversation as it crossed the wire, and say who really answered."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rental_demo.base.exchange import Exchange
from rental_demo.base.language import tr, translatable
from rental_demo.base.mask import Mask, map_text, without_sdk_notes
from rental_demo.base.text import count, shorten
from rental_demo.base.wire import Json, blocks, offered_tools, text_of, to_json, turns
from rental_demo.display.html import View, box, folded, picture, small, stack, words

LONGEST_TEXT = 1200
MOST_TOOLS = 16
SOURCES = {
    "practice": translatable("practice model, not Claude"),
    "unrecorded": translatable("not in the recording: practice model, not Claude"),
    "staged": translatable("staged by lab.cue, not Claude"),
    "gateway": translatable("the gateway, not Claude"),
    "live": translatable("live: {model}"),
    "local": translatable("local: {model}, not Claude"),
    "replay": translatable("replay: {model}, recorded on {date}"),
}
LOCAL_REPLAY = translatable("replay: {model}, not Claude, recorded on {date}")
REFUSERS = {  # a request that is refused never reaches the practice model
    "practice": translatable("practice API, not Claude"),
    "unrecorded": translatable("not in the recording: practice API, not Claude"),
}
WEATHER_CREDIT = View(
    "Weather data by Open-Meteo.com (https://open-meteo.com/)",
    '<a style="font-size:13px" href="https://open-meteo.com/">Weather data by Open-Meteo.com</a>',
)


def trace(exchanges: list[Exchange], mask: Mask) -> View:
    if not exchanges:
        return box(tr("Trace"), words(tr("Nothing has been sent yet. Ask a question first.")))
    last = exchanges[-1]
    request = mask.hide(without_sdk_notes(last.request) if last.session else last.request)
    response = mask.hide(last.response)
    if last.source not in ("live", "local", "replay"):
        response.pop("usage", None)  # only an estimate, and one that varies with the machine

    # The last request holds the whole history. The earlier exchanges add who said what, and why.
    attempts = defaultdict(list)
    for exchange in exchanges:
        attempts[len(turns(exchange.request))].append(exchange)
    said = turns(request)
    if last.status == 200:
        said.append({"role": "assistant", "content": response.get("content")})
    sdk = "Agent SDK" if last.session else "Messages API"
    sources = "; ".join(dict.fromkeys(map(_source, exchanges)))
    requests = count(len(exchanges), "request")
    rows = [small(f"{sdk} · {requests} · {sources}"), *_offer(request)]
    for index, message in enumerate([*said, {}]):
        tries = attempts[index]
        used = tries.pop() if tries and message.get("role") == "assistant" else None
        rows += [_dropped(exchange, mask) for exchange in tries]
        if message.get("role") == "assistant":
            rows.append(_reply(message, used))
        else:
            rows += _user(message)

    raw = to_json(map_text(_without_images([request, response]), lambda s: shorten(s, 4000)), 1)
    rows.append(folded(tr("Raw JSON: the last request and its reply"), words(raw, mono=True)))
    return stack([*rows, *_footnotes(exchanges)])


def _footnotes(exchanges: list[Exchange]) -> Iterator[View]:
    yield from map(small, dict.fromkeys(note for e in exchanges for note in e.notes))
    weather = {source for exchange in exchanges for source in exchange.weather}
    if "Open-Meteo" in weather:  # its licence asks for credit wherever its data shows
        if "made up" in weather:
            yield small(tr("Some of this weather is made up. Only the rest is:"))
        yield WEATHER_CREDIT
    elif weather and any(e.source in ("live", "replay", "unrecorded") for e in exchanges):
        yield small(tr("The weather here is made up."))


def _source(exchange: Exchange) -> str:
    model = exchange.response.get("model") or exchange.request.get("model")
    line = LOCAL_REPLAY if exchange.recorded_from == "local" else SOURCES.get(exchange.source, "")
    if exchange.status != 200:
        line = REFUSERS.get(exchange.source, line)
    return tr(line, model=model, date=exchange.recorded_on)


def _offer(request: Json) -> Iterator[View]:
    tools = offered_tools(request)
    names = [str(tool.get("name")) for tool in tools if not tool.get("defer_loading")]
    line = ", ".join(names[:MOST_TOOLS]) or tr("none")
    if len(names) > MOST_TOOLS:
        line = tr("{tools} and {number} more", tools=line, number=len(names) - MOST_TOOLS)
    if len(tools) > len(names):
        line = tr("{tools} (and {number} deferred)", tools=line, number=len(tools) - len(names))
    line += f"\ntool_choice: {to_json(request['tool_choice'])}" if "tool_choice" in request else ""
    yield box(tr("Tools offered"), words(line, mono=True))


def _user(message: Json) -> Iterator[View]:
    for block in blocks(message.get("content")):
        if block.get("type") == "tool_result":
            yield result_box(block)
        else:
            yield box(tr("User"), content([block]), "person")


def result_box(result: Json) -> View:
    body = content(result.get("content"), mono=True)
    if result.get("is_error"):
        return box(tr("Tool error"), body, "bad")
    return box(tr("Tool result"), body, "good")


def _reply(message: Json, exchange: Exchange | None) -> View:
    if exchange is None:
        note = tr("written by your code")
    else:
        note = f"stop_reason: {exchange.response.get('stop_reason')}"
        note += (
            "" if exchange.source in ("practice", "live", "local") else f" · {_source(exchange)}"
        )
    return box(tr("Model"), stack([content(message.get("content")), small(note)]), "model")


def _dropped(exchange: Exchange, mask: Mask) -> View:
    """An exchange whose reply did not become part of the history."""
    if exchange.status == 0:
        return box(tr("Waiting"), words(tr("No reply has arrived yet.")), "wait")
    if exchange.status == 200:
        note = f"stop_reason: {exchange.response.get('stop_reason')} · {_source(exchange)}"
        body = content(mask.hide(exchange.response.get("content")))
        return box(tr("Model (unused)"), stack([body, small(note)]), "wait")
    error = mask.hide(exchange.response.get("error", {}))
    note = f"{error.get('type')} · {_source(exchange)}"
    body = words(shorten(str(error.get("message")), LONGEST_TEXT))
    return box(tr("API error {status}", status=exchange.status), stack([body, small(note)]), "bad")


def content(value: Any, mono: bool = False) -> View:
    """Each block of some content, in the form that suits it."""
    return stack([_block(block, mono) for block in blocks(value)] or [small(tr("(empty)"))])


def call_text(name: object, arguments: object) -> str:
    return shorten(f"{name}({to_json(arguments)})", LONGEST_TEXT)


def _block(block: Json, mono: bool) -> View:
    match block:
        case {"type": "text"}:
            return words(shorten(text_of([block]), LONGEST_TEXT), mono)
        case {"type": "image", "source": {"media_type": media_type, "data": data}}:
            return picture(media_type, data)
        case {"type": "thinking" | "redacted_thinking"}:
            return small(tr("(thinking)"))
        case {"type": "tool_use", "name": name, "input": arguments}:
            line = tr("calls {call}", call=call_text(name, arguments))
        case {"type": "server_tool_use", "name": name, "input": arguments}:
            line = tr("runs on the server: {call}", call=call_text(name, arguments))
        case {"type": "tool_reference", "tool_name": name}:
            line = tr("loads {tool}", tool=name)
        case {"content": {"error_code": code}}:
            line = tr("failed on the server: {code}", code=code)
        case {"content": {"tool_references": found}}:
            names = ", ".join(str(tool.get("tool_name")) for tool in blocks(found))
            line = tr("found: {things}", things=names or tr("nothing"))
        case {"type": "web_search_tool_result", "content": found}:
            titles = "; ".join(str(page.get("title")) for page in blocks(found))
            line = tr("found: {things}", things=titles or tr("nothing"))
        case _:
            line = to_json(block)
    return words(shorten(line, LONGEST_TEXT + 100), mono=True)


def _without_images(value: Any) -> Any:
    if isinstance(value, dict):
        encoded = value.get("type") == "base64"
        return {
            k: "[base64]" if encoded and k == "data" else _without_images(v)
            for k, v in value.items()
        }
    return [_without_images(item) for item in value] if isinstance(value, list) else value
