"""The booking desk: customer chat, staff queue and bookings in one widget."""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import Any, ClassVar

from ipywidgets import HTML, Accordion, Button, Checkbox, Dropdown, HBox, Layout, VBox

from rental_demo.base.language import tr, translatable
from rental_demo.display.banner import who_answers
from rental_demo.display.html import View, columns, escape, page, small, stack, table
from rental_demo.display.trace import trace
from rental_demo.lab import current
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.identity import make_for
from rental_demo.rental.lean import customer_tools, staff_facts
from rental_demo.rental.world import CUSTOMERS, SYSTEM
from rental_demo.tools import AnyTool
from rental_demo.views.agent_session import AgentSession
from rental_demo.views.message_box import MessageBox
from rental_demo.views.staff import BOOKING_FACTS, Card, shown
from rental_demo.views.widget import Live

EXAMPLES = (
    "cần xe 7 chỗ",
    "Đà Lạt, thứ Sáu tới Chủ nhật",
    translatable("How much is the second one?"),
    translatable("Book it"),
    translatable("Book a pickup in Huế from tomorrow to Friday"),
    translatable("Show my bookings"),
)
PHONE = next(iter(CUSTOMERS))
UNBROKEN = ("Booking", "Plate", "Dates")  # a line must not end at a hyphen in these
LONGEST_MESSAGE = 2000
SHOWN_ITEMS, SHOWN_BOOKINGS = 200, 5


class Desk:
    """The customer with this `phone` is signed in, and no tool can reach another's records.

    Each of `more_tools` is a tool, or a function that makes one from `(fleet, phone)` or `(fleet)`.
    """

    latest: ClassVar["Desk | None"] = None

    def __init__(
        self, more_tools: Sequence[AnyTool] = (), *, sdk: str = "messages", phone: str = PHONE
    ) -> None:
        self._lab, self._loop, self._more_tools = current(), asyncio.get_running_loop(), more_tools
        self._jobs: set[asyncio.Task[Any]] = set()
        self._order = asyncio.Lock()  # clicks are handled one after another
        self._closed = False
        self.fleet = Fleet()
        self.customer = self.fleet.customer(phone)
        self.session = self._new_session(sdk)
        self._make_controls(sdk)
        self.widget = self._lay_out()
        if Desk.latest and not Desk.latest._loop.is_closed():  # the cell was run again
            Desk.latest._later(Desk.latest.close())
        Desk.latest = self
        self._switch_overload()
        self._draw()

    async def say(self, text: str) -> str:
        """Send a message as a script, and wait until the agent answers or asks for approval."""
        async with self._order:
            if obstacle := self._obstacle(text):
                raise RuntimeError(obstacle)
            await self._send(text)
        await self.session.wait()
        return self.session.answer

    async def withdraw(self) -> None:
        """Take back the request that waits for staff, as the customer."""
        self.session.withdraw()
        await self.session.pause()

    async def reset(self) -> None:
        """Start again with a new fleet, an empty conversation and an empty trace."""
        await self.session.close()
        self.fleet, self.overload.value = Fleet(), False
        self._lab.gateway.log.forget()
        await self._restart()

    async def close(self) -> None:
        self._closed = True
        await self.session.close()
        self.widget.children = [HTML(page(small(self._obstacle("")).html))]

    def trace(self) -> View:
        """This desk's own conversation, whatever other cells have sent since."""
        log = self._lab.gateway.log
        last = next(filter(self.session.chat.sent, reversed(log.recent)), None)
        return trace(log.conversation(last) if last else [], self._lab.gateway.mask)

    async def _restart(self) -> None:
        await self.session.close()
        self.session = self._new_session(self.sdk.value)
        self._draw()

    def _new_session(self, sdk: str) -> AgentSession:
        phone = self.customer["phone"]
        tools = customer_tools(self.fleet, self._lab.quote_url, phone)
        tools += [make_for(more, self.fleet.seen_by(phone), phone) for more in self._more_tools]
        who = f"{self.customer['name']} ({phone})"
        return AgentSession(tools, SYSTEM, sdk, self._draw, customer=who)

    def _obstacle(self, text: str) -> str:
        """Why this message cannot be sent now, if it cannot."""
        if self._closed:
            return tr("This desk is closed. Use the newest one, or make one with Desk().")
        if not text.strip():
            return tr("Write a message first.")
        if len(text) > LONGEST_MESSAGE:
            return tr("Please keep to {limit:,} characters.", limit=LONGEST_MESSAGE)
        if self.session.busy and not self.session.pending:
            return tr("The agent is still working. Send this when it has answered.")
        return ""

    async def _send(self, text: str) -> None:
        await self.withdraw()  # the new message may be "no, wait", so the card must not stay open
        self.session.send(text.strip())

    async def _send_typed(self, text: str) -> None:
        if not text.strip() or text != self.message.value:  # the second half of a double click
            return
        if obstacle := self._obstacle(text):
            return self.session.transcript.add(small(obstacle))
        self.message.value = ""
        await self._send(text)

    async def _click_example(self, text: str) -> None:
        if not (self._closed or self.session.busy):
            await self._send(text)

    def _switch_overload(self) -> None:
        self._lab.gateway.quotes_overloaded = self.overload.value

    def _later(self, job: Coroutine[Any, Any, None]) -> None:
        """Widget events arrive on another thread. Do the work on the kernel's event loop."""

        async def in_order() -> None:
            async with self._order:
                await job

        def begin() -> None:
            self._jobs.add(task := self._loop.create_task(in_order()))
            task.add_done_callback(self._jobs.discard)

        self._loop.call_soon_threadsafe(begin)

    def _make_controls(self, sdk: str) -> None:
        on_loop = self._loop.call_soon_threadsafe
        self.sdk = Dropdown(options={"Messages API": "messages", "Agent SDK": "agent"}, value=sdk)
        self.sdk.layout.width = "140px"
        self.sdk.observe(lambda _: self._later(self._restart()), "value")
        self.overload = Checkbox(description=tr("Overload the quote service"), indent=False)
        self.overload.observe(lambda _: self._switch_overload(), "value")
        self.reset_button = _button(tr("Reset"))
        self.reset_button.on_click(lambda _: on_loop(self.session.cancel))  # it may be stuck
        self.reset_button.on_click(lambda _: self._later(self.reset()))

        self._box = MessageBox(
            tr("Write as the customer"), lambda text: self._later(self._send_typed(text))
        )
        self.message, self.send_button = self._box.text, self._box.button
        self.withdraw_button = _button(tr("Withdraw my request"), button_style="warning")
        self.withdraw_button.on_click(lambda _: on_loop(self.session.withdraw))
        self.examples = [_button(tr(text)) for text in EXAMPLES]
        for button in self.examples:
            button.on_click(lambda clicked: self._later(self._click_example(clicked.description)))

        self._chat, self._bookings, self._trace = HTML(), HTML(), HTML()
        self._queue, self._empty = VBox(), HTML(page(small(tr("Nothing is waiting.")).html))
        self._details = Accordion([self._trace], titles=[tr("Trace: what crossed the wire")])
        self._details.observe(lambda _: on_loop(self._draw), "selected_index")

    def _lay_out(self) -> VBox:
        # A reversed column keeps its scroll position at the newest message.
        scroll = Layout(height="298px", overflow="hidden auto", flex_flow="column-reverse")
        self._chat.layout = Layout(flex="0 0 auto", margin="0 4px auto 0")
        self.withdraw_button.layout = Layout(flex="0 0 auto", width="auto", align_self="flex-start")
        wrap = Layout(flex_flow="row wrap")
        customer = VBox(
            [
                HTML(page(self._heading().html)),
                VBox([self.withdraw_button, self._chat], layout=scroll),
                self._box.widget,
                HBox(self.examples, layout=wrap),
            ],
            layout=Layout(flex="3 1 380px", min_width="0", margin="0 12px 0 0"),
        )
        staff = VBox(
            [HTML(_title(tr("Staff queue")).html), self._queue],
            layout=Layout(flex="2 1 340px", min_width="0"),
        )
        top = HBox([self.sdk, self.reset_button, self.overload], layout=wrap)
        return VBox(
            [top, HBox([customer, staff], layout=wrap), self._bookings, self._details],
            layout=Layout(max_width="960px"),
        )

    def _draw(self) -> None:
        self._chat.value = page(self._conversation().html)
        self._bookings.value = page(self._booking_table().html)
        self._queue.children = [card.widget for card in self._shown_cards()] or [self._empty]
        self.withdraw_button.layout.display = None if self.session.pending else "none"
        self.send_button.disabled = self.session.busy and not self.session.pending
        for button in self.examples:
            button.disabled = self.session.busy
        if self._details.selected_index is not None:
            self._trace.value = page(self.trace().html)

    def _shown_cards(self) -> list[Card]:
        cards = self.session.cards
        return [card for card in cards if card.state == "waiting"] or cards[-1:]

    def _heading(self) -> View:
        name = _title(tr("Signed in: {name}", name=self.customer["name"]))
        return stack([name, who_answers(self._lab.gateway.settings)])

    def _conversation(self) -> View:
        items = self.session.transcript.items[-SHOWN_ITEMS:]
        said = [item for item in items if isinstance(item, View)]
        if self.session.pending:
            said.append(small(tr("Waiting for staff. A new message withdraws the request.")))
        elif self.session.busy:
            said.append(small(tr("Working…")))
        return stack(said)

    def _booking_table(self) -> View:
        bookings = self.fleet.bookings()
        newest = bookings[::-1][:SHOWN_BOOKINGS]
        rows = [shown(staff_facts(row) | {"Customer": row["name"]}).values() for row in newest]
        title = tr("Bookings: {number}, newest first (staff view)", number=len(bookings))
        looks = ["white-space:nowrap" if fact in UNBROKEN else "" for fact in BOOKING_FACTS]
        return stack([_title(title), table([*map(tr, BOOKING_FACTS)], map(list, rows), looks)])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        cards = [card.still() for card in self._shown_cards()]
        staff = stack([_title(tr("Staff queue")), *(cards or [small(tr("Nothing is waiting."))])])
        still = stack(
            [
                small(tr("A picture of the desk. Run the cell to use it.")),
                columns(stack([self._heading(), self._conversation()]), staff),
                self._booking_table(),
            ]
        )
        return Live(self.widget, still)._repr_mimebundle_()


def _button(label: str, **look: str) -> Button:
    return Button(description=label, layout={"width": "auto"}, **look)


def _title(text: str) -> View:
    return View(
        text, f'<div style="font-size:15px;font-weight:600;margin-top:6px">{escape(text)}</div>'
    )
