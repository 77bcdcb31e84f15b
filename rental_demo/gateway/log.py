"""Keep what crossed the wire, and work out which requests form one conversation."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any

from rental_demo.base.exchange import Exchange
from rental_demo.base.wire import Json, about_account, blocks, text_of, turns

KEPT_EXCHANGES = 100  # a conversation that is still going on keeps all of its own


@dataclass
class Totals:
    """What the model was asked for in all. Staged replies and refusals cost nothing."""

    requests: int = 0
    size: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    failed: int = 0  # for the account's or the network's sake, and not put right by a retry
    unrecorded: int = 0  # asked in replay mode, and not found

    def add(self, exchange: Exchange) -> None:
        if exchange.source != "staged" and (usage := exchange.response.get("usage")):
            self.requests += 1
            self.size += exchange.size
            self.input_tokens += sum(n or 0 for k, n in usage.items() if k.endswith("input_tokens"))
            self.output_tokens += usage.get("output_tokens") or 0
        self.unrecorded += exchange.source == "unrecorded"
        if exchange.source in ("live", "local") and not exchange.retried:
            self.failed += exchange.status > 400 or about_account(exchange.response)


class Log:
    def __init__(self) -> None:
        self.recent: deque[Exchange] = deque()
        self.weather: set[str] = set()  # where the forecasts since the last request came from
        self._earlier = Totals()
        self._under_way: list[Exchange] = []  # no longer recent, and not yet counted

    @property
    def totals(self) -> Totals:
        totals = replace(self._earlier)
        for exchange in [*self._under_way, *self.recent]:
            totals.add(exchange)
        return totals

    def add(self, new: Exchange) -> None:
        before = [old for old in reversed(self.recent) if _continues(new, old)]
        new.previous = max(before, key=lambda old: _closeness(new, old), default=None)
        if new.previous:
            new.previous.retried = new.previous.status != 200 and _same_turns(new, new.previous)
            _share(new.request, new.previous.request)
        new.weather, self.weather = self.weather, set()
        self.recent.append(new)
        self.forget(keep=KEPT_EXCHANGES)

    def forget(self, keep: int = 0) -> None:
        """Clear the trace. The totals stay."""
        while len(self.recent) > keep:
            self._under_way.append(self.recent.popleft())
        for exchange in [exchange for exchange in self._under_way if exchange.status]:
            self._under_way.remove(exchange)
            self._earlier.add(exchange)

    def conversation(self, last: Exchange | None = None) -> list[Exchange]:
        """An exchange, by default the latest, and the ones that led to it, oldest first."""
        found = []
        exchange = last or (self.recent[-1] if self.recent else None)
        while exchange:
            found.append(exchange)
            exchange = exchange.previous
        return found[::-1]


def _continues(new: Exchange, old: Exchange) -> bool:
    if new.session or old.session:
        return new.session == old.session
    before, now = turns(old.request), turns(new.request)
    if not before or before != now[: len(before)]:
        return False
    if len(now) > len(before):
        reply = old.response.get("content")
        return old.status == 200 and _gist(reply) == _gist(now[len(before)].get("content"))
    if old.response.get("stop_reason") == "max_tokens":
        return new.request.get("max_tokens") != old.request.get("max_tokens")
    return new.retry and old.status != 200 and not old.retried and new.request == old.request


def _gist(content: Any) -> tuple[str, list[Any]]:
    """Enough of a reply to know it again, in whichever way the client copied it."""
    calls = [(block.get("id"), block.get("input")) for block in blocks(content) if "input" in block]
    return text_of(content), calls


def _closeness(new: Exchange, old: Exchange) -> tuple[int, int]:
    """Of conversations that open alike, take the longest, then the one with the same set-up."""
    if new.session:
        return 0, 0
    alike = [new.request.get(key) == old.request.get(key) for key in ("model", "system", "tools")]
    return len(turns(old.request)), sum(alike)


def _same_turns(new: Exchange, old: Exchange) -> bool:
    return len(turns(new.request)) == len(turns(old.request))


def _share(new: Json, old: Json) -> None:
    """Each request repeats the one before. Keeping the repeats once stops memory from swelling."""
    for key in ("messages", "tools"):
        if isinstance(items := new.get(key), list):
            for index, (item, earlier) in enumerate(zip(items, blocks(old.get(key)), strict=False)):
                if item == earlier:
                    items[index] = earlier
