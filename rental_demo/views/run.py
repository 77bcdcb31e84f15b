"""One customer request in a notebook cell: the conversation, with staff cards where they arise."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ipywidgets import HTML, Box, VBox, Widget

from rental_demo.approval import EXPIRY, Entry
from rental_demo.base.language import tr
from rental_demo.display.banner import who_answers
from rental_demo.display.html import View, page, show, stack
from rental_demo.lab import current
from rental_demo.rental.world import SYSTEM
from rental_demo.tools import AnyTool
from rental_demo.views.agent_session import AgentSession, Policy
from rental_demo.views.staff import Card
from rental_demo.views.widget import Live


class Run:
    """Make one with `await start_run(...)`. Display it again to bring back lost buttons."""

    latest: ClassVar[dict[str, "Run"]] = {}

    def __init__(self, tools: Sequence[AnyTool], system: str, sdk: str, **rules: Any) -> None:
        self.heading = who_answers(current().gateway.settings)
        self.widget = VBox([HTML(page(self.heading.html))])
        self.session = AgentSession(tools, system, sdk, self._draw, **rules)

    @property
    def pending(self) -> Card | None:
        return self.session.pending

    @property
    def answer(self) -> str:
        return self.session.answer

    @property
    def error(self) -> Exception | None:
        return self.session.error

    @property
    def audit(self) -> list[Entry]:
        return self.session.gate.audit

    async def wait(self) -> None:
        """Return when the agent has finished, or is waiting for staff."""
        await self.session.wait()

    async def approve(self) -> None:
        """Click Approve, as a script. Then wait for the agent."""
        self._card().approve_button.click()
        await self.wait()

    async def reject(self, reason: str = "") -> None:
        """Type a reason and click Reject, as a script. Then wait for the agent."""
        self._card().reason.value = reason
        self._card().reject_button.click()
        await self.wait()

    def _card(self) -> Card:
        if self.pending is None:
            raise RuntimeError(tr("No request is waiting for a decision."))
        return self.pending

    def _draw(self) -> None:
        new = self.session.transcript.items[len(self.widget.children) - 1 :]
        self.widget.children += tuple(map(_widget, new))

    def still(self, start: int = 0) -> View:
        items = [self.heading, *self.session.transcript.items][start:]
        return stack(item.still() if isinstance(item, Card) else item for item in items)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return Live(self.widget, self.still())._repr_mimebundle_()


def _widget(item: View | Card) -> Widget:
    return item.widget if isinstance(item, Card) else HTML(page(item.html), layout={"margin": "0"})


async def start_run(
    prompt: str,
    tools: Sequence[AnyTool],
    *,
    name: str = "run",
    sdk: str = "messages",
    system: str = SYSTEM,
    policy: Policy | None = None,
    expiry: float = EXPIRY,
    display: bool = True,
) -> Run:
    """Start the agent behind the gate. Return once it has finished or is waiting for staff.

    A new run stops the earlier one with the same `name`, so running a cell again is safe.
    """
    if earlier := Run.latest.pop(name, None):
        await earlier.session.close()
    run = Run.latest[name] = Run(tools, system, sdk, policy=policy, expiry=expiry)
    run.session.send(prompt, last=True)
    shown = 1 + len(run.session.transcript.items)
    if display:
        show(Live(run.widget, run.still()))
    await run.wait()
    if display:  # the widget above has grown; a stored notebook needs a picture of the new part
        show(Live(Box(), run.still(shown)))
    return run
