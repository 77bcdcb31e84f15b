"""One request and its reply, as they crossed the wire."""

from dataclasses import dataclass, field

from rental_demo.base.wire import Json


@dataclass(eq=False)
class Exchange:
    request: Json
    size: int  # bytes in the request's body
    session: str = ""  # only the Agent SDK names its conversation
    retry: bool = False  # the `anthropic` client says when it is trying again
    status: int = 0  # 0 until the reply is complete
    response: Json = field(default_factory=dict)
    source: str = ""  # practice, local, live, replay, unrecorded, staged or gateway
    recorded_on: str = ""
    recorded_from: str = ""  # live or local
    notes: list[str] = field(default_factory=list)  # what the trace should say about it
    weather: set[str] = field(default_factory=set)  # sources of the forecasts just before it
    lowered: bool = False  # the cap made the gateway lower max_tokens
    retried: bool = False  # it failed, and the client sent it again
    previous: "Exchange | None" = field(default=None, repr=False)
