"""Keep what crossed the wire, and work out which requests form one conversation."""

from collections import deque
from dataclasses import dataclass

from rental_demo.base.exchange import Exchange
from rental_demo.base.wire import Json, blocks, turns

KEPT_EXCHANGES = 100  # a conversation that is still going on keeps all of its own


@dataclass
class Totals:
    """What the model was asked for in all. Staged replies and refusals cost nothing."""

    requests: int = 0
    size: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, exchange: Exchange) -> None:
        if exchange.source != "staged" and (usage := exchange.response.get("usage")):
            self.requests += 1
            self.size += exchange.size
            self.input_tokens += sum(n or 0 for k, n in usage.items() if k.endswith("input_tokens"))
            self.output_tokens += usage.get("output_tokens") or 0


class Log:
    def __init__(self) -> None:
        self.recent: deque[Exchange] = deque(maxlen=KEPT_EXCHANGES)
        self.totals = Totals()

    def add(self, new: Exchange) -> None:
        new.previous = next((old for old in reversed(self.recent) if _continues(new, old)), None)
        if new.previous:
            _share(new.request, new.previous.request)
        self.recent.append(new)

    def conversation(self) -> list[Exchange]:
        """The latest exchange and the ones that led to it, oldest first."""
        found = []
        exchange = self.recent[-1] if self.recent else None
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
        return old.status == 200
    cut_off = old.response.get("stop_reason") == "max_tokens"
    return new.retry or (cut_off and new.request.get("max_tokens") != old.request.get("max_tokens"))


def _share(new: Json, old: Json) -> None:
    """Each request repeats the one before. Keeping the repeats once stops memory from swelling."""
    for key in ("messages", "tools"):
        if isinstance(items := new.get(key), list):
            for index, (item, earlier) in enumerate(zip(items, blocks(old.get(key)), strict=False)):
                if item == earlier:
                    items[index] = earlier
