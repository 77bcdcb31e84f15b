"""The staff card: the facts of one request, and the buttons that decide it."""

import asyncio

from ipywidgets import HTML, Button, HBox, Layout, Text, VBox

from rental_demo.approval import Decision, Request
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, text_of
from rental_demo.display.html import TONES, View, box, page, small, stack, table, words

HEARTBEAT = 2  # seconds. The countdown also shows Jupyter that this kernel is in use


class Card:
    def __init__(self, request: Request, done: str) -> None:
        self.request, self._done = request, done
        self._loop = asyncio.get_running_loop()
        self.decision: asyncio.Future[Decision] = self._loop.create_future()
        self.status = ""
        self._tone = "wait"

        self.approve_button = Button(description="Approve", button_style="success")
        self.reject_button = Button(description="Reject", button_style="danger")
        self.reason = Text(
            placeholder="Reason, if you reject", layout=Layout(flex="1", width="auto")
        )
        self.approve_button.on_click(lambda _: self._click(Decision(True)))
        self.reject_button.on_click(
            lambda _: self._click(Decision(False, self.reason.value.strip()))
        )
        for button in (self.approve_button, self.reject_button):
            button.layout = Layout(width="100px", flex="0 0 auto")
        self._facts, self._clock = HTML(), HTML()
        self._controls = HBox([self.approve_button, self.reject_button, self.reason])
        self.widget = VBox(
            [self._facts, self._controls, self._clock],
            layout=Layout(max_width="560px", flex="0 0 auto"),
        )
        self._draw()

    def _click(self, decision: Decision) -> None:
        """Clicks come from another thread, and even from disabled buttons. The first one wins."""

        def deliver() -> None:
            if not self.decision.done():
                self.decision.set_result(decision)

        self._loop.call_soon_threadsafe(deliver)

    async def wait(self, expiry: float) -> Decision:
        deadline = self._loop.time() + expiry
        try:
            while not self.decision.done():
                minutes, seconds = divmod(max(0, round(deadline - self._loop.time())), 60)
                self._clock.value = small(f"Expires in {minutes}:{seconds:02}").html
                await asyncio.wait([self.decision], timeout=HEARTBEAT)
        except asyncio.CancelledError:
            self.decision.cancel()
            late = self._loop.time() >= deadline - 0.1
            self._close(
                f"Rejected: {'nobody decided in time' if late else 'the run was stopped'}", "bad"
            )
            raise
        decision = self.decision.result()
        if decision.approved:
            self._close("Approved. Running…", "wait")
        else:
            self._close(
                f"Rejected: {shorten(decision.reason, 500) or 'no reason was given'}", "bad"
            )
        return decision

    def finish(self, result: Json) -> None:
        """Say what the tool really did. An approval alone is not yet a booking."""
        if self.status.startswith("Approved"):
            if result.get("is_error"):
                self._close(f"Failed after approval: {text_of(result.get('content'))}", "bad")
            else:
                self._close(f"{self._done}, with your approval", "good")

    def _close(self, status: str, tone: str) -> None:
        self.status, self._tone = status, tone
        self.widget.children = [self._facts]
        self._draw()

    def _draw(self) -> None:
        self._facts.value = page(self._view().html)

    def _view(self) -> View:
        # No fact is cut short: staff must see all of what they approve.
        body = [table((), self.request.facts.items())]
        if self.status:
            body.append(View(self.status, f"<b>{words(self.status).html}</b>"))
        title = "Staff decision" if self.status else "Waiting for staff"
        return box(f"{title}: {self.request.tool}", stack(body), self._tone, beside=False)

    def still(self) -> View:
        """The card as a picture, for a stored notebook."""
        view = self._view()
        if not self.status:
            look = "display:inline-block;padding:3px 22px;margin-right:6px;color:#fff"
            buttons = "".join(
                f'<span style="{look};background:rgb({TONES[tone]})">{label}</span>'
                for label, tone in (("Approve", "good"), ("Reject", "bad"))
            )
            note = small("A picture of the card. Run the cell to get real buttons.")
            view = stack([view, View("[Approve] [Reject]", buttons), note])
        return View(view.text, f'<div style="max-width:560px">{view.html}</div>')
