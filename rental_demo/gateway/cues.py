"""Staged events, so that a lesson can show a rare thing on demand."""

import json
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass

from rental_demo.base.language import tr, translatable
from rental_demo.base.wire import ApiError, Json, blocks, short_name, tool_calls, turns, typed_text

Calls = Sequence[tuple[str, Json]]

ERRORS = {401: "API key is invalid.", 429: "Rate limited.", 500: "Server error.", 529: "Overloaded"}
STOPS = {
    "end_turn": translatable("Done."),
    "max_tokens": translatable("This reply is cut off in the mid"),
    "model_context_window_exceeded": translatable("This reply is cut off in the mid"),
    "schema_enforcement_failed": "",
    "refusal": "",
}
SEARCHES = ("pause_turn", "search_failed")
WEATHER = ("weather_null", "weather_calm")
SERVICES = ("quote_overloaded", *WEATHER)
STAGED_SEARCH = "srvtoolu_staged"


@dataclass(frozen=True)
class Cue:
    """One staged thing: an event, or a reply made of text and calls."""

    event: int | str | None = None
    calls: Calls = ()
    text: str = ""


def read_cue(event: str | int | None, calls: Calls, text: str) -> Cue:
    known: list[int | str] = [*ERRORS, *STOPS, *SEARCHES, *SERVICES]
    match = next((k for k in known if str(k) == str(event).strip().lower()), None)
    is_reply = bool(calls or text)
    if (event is not None) == is_reply or (match is None and not is_reply):
        listed = ", ".join(map(repr, known))
        raise ValueError(f"Give one event ({listed}), or tool= with input=, calls= or text=.")
    if not all(isinstance(name, str) and isinstance(given, dict) for name, given in calls):
        raise ValueError("A staged call needs a tool's name and a dict of arguments.")
    if not isinstance(text, str):
        raise ValueError("text must be a string. For messages.parse, give the JSON as text.")
    return Cue(match, json.loads(json.dumps(calls, allow_nan=False)), text)


class Cues:
    def __init__(self) -> None:
        self.replies: deque[Cue] = deque()
        self.services: Counter[str] = Counter()
        self.had_their_chance = False  # a request has come since the last cue was given

    def add(self, cue: Cue, times: int = 1) -> None:
        if not 1 <= times <= 1000:
            raise ValueError(f"times is {times}. Use 1 to 1000.")
        self.had_their_chance = False
        if cue.event in SERVICES:
            self.services[str(cue.event)] += times
        else:
            self.replies.extend([cue] * times)

    def drop(self) -> int:
        """Forget the unused cues, and say how many there were."""
        unused = len(self.replies) + self.services.total()
        self.replies.clear()
        self.services.clear()
        return unused

    def take(self, service_event: str) -> bool:
        """Is this event due at a service? Asking uses it up."""
        due = self.services[service_event] > 0
        self.services[service_event] -= due
        return due


def staged(cue: Cue, request: Json) -> tuple[list[Json], str]:
    """The content and the stop reason of a staged reply."""
    event = cue.event
    if isinstance(event, int):
        raise ApiError(ERRORS[event], event, retry=event != 401)
    if event in STOPS:
        return _said(tr(STOPS[event])), event
    if event is None:
        names = [tool.get("name", "") for tool in blocks(request.get("tools"))]
        full = {short_name(name): name for name in names} | {name: name for name in names}
        calls = [(full.get(name, name), arguments) for name, arguments in cue.calls]
        content = _said(cue.text) + tool_calls(request, calls, "staged")
        return content, "tool_use" if calls else "end_turn"

    asked = [text for m in turns(request) if m["role"] == "user" and (text := typed_text(m))]
    search_id = f"{STAGED_SEARCH}_{len(turns(request)):02}"
    query = {"query": asked[-1] if asked else ""}
    search = {"type": "server_tool_use", "id": search_id, "name": "web_search", "input": query}
    if event == "pause_turn":
        return [search], event
    error = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
    result = {"type": "web_search_tool_result", "tool_use_id": search_id, "content": error}
    return [search, result, *_said(tr("The search did not work."))], "end_turn"


def _said(text: str) -> list[Json]:
    return blocks(text) if text else []


def without_staged_searches(request: Json) -> Json:
    """The real API never began a staged search, so it must not be asked to finish one."""

    def is_staged(message: Json) -> bool:
        searches = blocks(message.get("content"), "server_tool_use")
        return any(str(block.get("id")).startswith(STAGED_SEARCH) for block in searches)

    messages = blocks(request.get("messages"))
    kept = [message for message in messages if not is_staged(message)]
    return request if len(kept) == len(messages) else request | {"messages": kept}
