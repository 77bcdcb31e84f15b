"""When a cell ends, drop the cues that it did not use, so that they surprise no later cell."""

from rental_demo.base.language import tr
from rental_demo.base.text import count
from rental_demo.display.html import show, small
from rental_demo.gateway.cues import Cues
from rental_demo.gateway.log import Log


def lapse(cues: Cues, log: Log, cell_failed: bool) -> None:
    """Cues that have met no request yet, and those of an unfinished conversation, go on waiting."""
    unfinished = any(
        not last.status or last.response.get("stop_reason") in ("tool_use", "pause_turn")
        for last in log.conversation()[-1:]
    )
    if (cell_failed or (cues.had_their_chance and not unfinished)) and (unused := cues.drop()):
        show(small(tr("Not used, and now dropped: {cues}.", cues=count(unused, "cue"))))
