"""A private line to the gateway, for the kit's own staged calls.

It has its own address, so it leaves the learner's cues alone, and two can be open at once.
"""

from dataclasses import dataclass, field

from rental_demo.base.exchange import Exchange
from rental_demo.base.wire import Json, blocks_in, turns
from rental_demo.gateway.cues import Cue


@dataclass
class Stage:
    url: str  # give it to a client as its base URL
    cues: list[Cue]
    exchanges: list[Exchange] = field(default_factory=list)

    def next_cue(self, exchange: Exchange) -> Cue:
        """After its last cue a stage ends the turn, so no model is ever asked or paid."""
        self.exchanges.append(exchange)
        return self.cues.pop(0) if self.cues else Cue("end_turn")

    def received(self) -> list[Json]:
        """The `tool_result` blocks that came back."""
        return [b for e in self.exchanges[-1:] for b in blocks_in(turns(e.request), "tool_result")]
