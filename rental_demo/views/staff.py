"""The staff card: what one request will do, its facts, and the buttons that decide it."""

import asyncio
from typing import Literal

from ipywidgets import HTML, Button, HBox, Layout, Text, VBox

from rental_demo.approval import Decision, Request
from rental_demo.base.language import tr, translatable
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, text_of
from rental_demo.display.html import TONES, View, box, page, small, stack, table, words
from rental_demo.tools import Tool
from rental_demo.views.widget import Live

HEARTBEAT = 2  # seconds. The countdown also shows Jupyter that this kernel is in use

State = Literal[
    "waiting", "running", "done", "failed", "unknown", "rejected", "expired", "withdrawn", "stopped"
]
# state: (the card's last line, its tone)
LOOKS: dict[State, tuple[str, str]] = {
    "waiting": ("", "wait"),
    "running": (translatable("Approved. Running…"), "wait"),
    "done": (translatable("{detail}, with your approval"), "good"),
    "failed": (translatable("Failed after approval: {detail}"), "bad"),
    "unknown": (translatable("Approved, then stopped. Check whether it was done."), "bad"),
    "rejected": (translatable("Rejected: {detail}"), "bad"),
    "expired": (translatable("Not done: nobody decided in time"), "bad"),
    "withdrawn": (translatable("Not done: the customer withdrew the request"), "plain"),
    "stopped": (translatable("Not done: the run was stopped"), "bad"),
}
# What the model is told
REFUSALS: dict[State, str] = {
    "expired": translatable("nobody decided in time"),
    "withdrawn": translatable("the customer withdrew the request"),
    "stopped": translatable("the run was stopped"),
}
# Policies read facts by these keys, so they are translated only here, on the way to the screen.
BOOKING_FACTS = (
    translatable("Booking"), translatable("Customer"), translatable("Car"), translatable("Plate"),
    translatable("Branch"), translatable("Dates"), translatable("Price"),
)  # fmt: skip
DONE_WORDS = (translatable("Done"), translatable("Cancelled"))  # a tool's `done` is shown too

_waiting: list["Card"] = []


class Card:
    """`asked_by` is the signed-in customer, if there is one."""

    def __init__(self, request: Request, tool: Tool, asked_by: str = "") -> None:
        self.request, self._tool, self._asked_by = request, tool, asked_by
        self._loop = asyncio.get_running_loop()
        self.decision: asyncio.Future[Decision] = self._loop.create_future()
        self.state: State = "waiting"
        self._detail = ""

        self.approve_button = Button(description=tr("Approve"), button_style="success")
        self.reject_button = Button(description=tr("Reject"), button_style="danger")
        # Sent whole when the box is left, and so before the click. Key by key it can lag behind.
        self.reason = Text(placeholder=tr("Reason, if you reject"), continuous_update=False)
        self.reason.layout = Layout(flex="1", width="auto")
        self.approve_button.on_click(lambda _: self._click("running", Decision(True)))
        self.reject_button.on_click(
            lambda _: self._click("rejected", Decision(False, self.reason.value.strip()))
        )
        for button in (self.approve_button, self.reject_button):
            button.layout = Layout(width="100px", flex="0 0 auto")
        self._facts, self._clock = HTML(page(self._view().html)), HTML()
        controls = HBox([self.approve_button, self.reject_button, self.reason])
        self.widget = VBox(
            [self._facts, controls, self._clock], layout=Layout(max_width="560px", flex="0 0 auto")
        )

    @property
    def action(self) -> str:
        """What approval will do: the preview's "Action", or the start of the tool's description."""
        facts = self.request.facts if self._tool.preview else {}  # else the model wrote them
        if "Action" in facts:
            return str(facts["Action"])
        job = self._tool.description.strip().partition("\n")[0].partition(". ")[0].rstrip(".")
        return f"{shorten(job, 100) or self._tool.name} {facts.get('Booking', '')}".strip()

    @property
    def status(self) -> str:
        return tr(LOOKS[self.state][0], detail=self._detail)

    async def wait(self, expiry: float) -> Decision:
        deadline = self._loop.time() + expiry
        _waiting.append(self)
        try:
            while not self.decision.done():
                minutes, seconds = divmod(max(0, round(deadline - self._loop.time())), 60)
                self._clock.value = small(
                    tr("Expires in {time}", time=f"{minutes}:{seconds:02}")
                ).html
                await asyncio.wait([self.decision], timeout=HEARTBEAT)
        except asyncio.CancelledError:
            self.refuse("expired" if self._loop.time() >= deadline - 0.1 else "stopped")
            raise
        finally:
            _waiting.remove(self)
        return self.decision.result()

    def refuse(self, state: State) -> None:
        self._decide(state, Decision(False, tr(REFUSALS[state])))

    def finish(self, result: Json) -> None:
        """Say what the tool really did. An approval alone is not yet a booking."""
        if self.state == "running" and result.get("is_error"):
            self._become("failed", text_of(result.get("content")))
        elif self.state == "running":
            self._become("done", tr(self._tool.done))

    def abandon(self) -> None:
        """The turn is over, so no decision is wanted and no result will come."""
        self.refuse("stopped")
        if self.state == "running":
            self._become("unknown")

    def _click(self, state: State, decision: Decision) -> None:
        self._loop.call_soon_threadsafe(self._decide, state, decision)  # from another thread

    def _decide(self, state: State, decision: Decision) -> None:
        """Clicks come even from buttons that have gone. The first decision wins."""
        if self.state == "waiting":
            self.decision.set_result(decision)
            self._become(state, shorten(decision.reason, 500) or tr("no reason was given"))

    def _become(self, state: State, detail: str = "") -> None:
        self.state, self._detail = state, detail
        self.widget.children = [self._facts]
        self._facts.value = page(self._view().html)

    def _view(self) -> View:
        facts = dict(self.request.facts)
        if self._tool.preview:
            facts.pop("Action", None)
            facts = shown(facts)
        body = [table((), facts.items())]  # never cut short: staff must see all that they approve
        if self._asked_by:
            body.append(small(tr("Asked by {customer}, signed in", customer=self._asked_by)))
        if self.state == "waiting":
            title = tr("Waiting for staff: {action}", action=self.action)
        elif self.state in REFUSALS:
            title = tr("Request closed: {action}", action=self.action)
        else:
            title = tr("Staff decision: {action}", action=self.action)
        if self.state != "waiting":
            body.append(View(self.status, f"<b>{words(self.status).html}</b>"))
        content = stack(body)
        content.text = f"\n{content.text}"
        return box(title, content, LOOKS[self.state][1], beside=False)

    def still(self) -> View:
        """The card as a picture, for a stored notebook."""
        view = self._view()
        if self.state == "waiting":
            look = "display:inline-block;padding:3px 22px;margin-right:6px;color:#fff"
            labels = {"good": tr("Approve"), "bad": tr("Reject")}
            buttons = View(
                " ".join(f"[{label}]" for label in labels.values()),
                "".join(
                    f'<span style="{look};background:rgb({TONES[tone]})">{label}</span>'
                    for tone, label in labels.items()
                ),
            )
            note = small(tr("A picture of the card. Run the cell to get real buttons."))
            view = stack([view, buttons, note])
        return View(view.text, f'<div style="max-width:560px">{view.html}</div>')


def shown(facts: Json) -> Json:
    """A preview's facts, in words that suit the learner's language."""
    if isinstance(facts.get("Dates"), str):
        facts = facts | {"Dates": facts["Dates"].replace(" to ", " – ")}
    return {tr(key) if key in BOOKING_FACTS else key: value for key, value in facts.items()}


def waiting_cards() -> Live | View:
    """Every card that waits in this kernel, with buttons that work. Use it after a page reload."""
    if not _waiting:
        return small(tr("Nothing is waiting."))
    return Live(VBox([card.widget for card in _waiting]), stack(card.still() for card in _waiting))
