"""The booking desk: customer chat, staff queue and bookings in one widget."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, ClassVar

from ipywidgets import HTML, Accordion, Button, Checkbox, Dropdown, HBox, Layout, Text, VBox

from rental_demo.display.banner import who_answers
from rental_demo.display.html import View, columns, escape, page, small, stack, table
from rental_demo.lab import current
from rental_demo.rental.fleet import Fleet
from rental_demo.rental.lean import lean_tools, staff_facts
from rental_demo.rental.world import CUSTOMERS, SYSTEM
from rental_demo.tools import Tool
from rental_demo.views.session import Session
from rental_demo.views.widget import Live

EXAMPLES = (
    "cần xe 7 chỗ",
    "Đà Lạt, thứ Sáu tới Chủ nhật",
    "How much is the second one?",
    "Book it",
    "Book a pickup in Huế from tomorrow to Friday",
)
PHONE = next(iter(CUSTOMERS))
LONGEST_MESSAGE = 2000
SHOWN_ITEMS, SHOWN_BOOKINGS = 200, 5


class Desk:
    """`more_tools` are functions that each make one more `Tool` for the desk's fleet."""

    latest: ClassVar["Desk | None"] = None

    def __init__(
        self, more_tools: Sequence[Callable[[Fleet], Tool]] = (), *, sdk: str = "messages"
    ) -> None:
        self._lab, self._loop, self._more_tools = current(), asyncio.get_running_loop(), more_tools
        self._jobs: set[asyncio.Task[None]] = set()
        self._order = asyncio.Lock()  # clicks are handled one after another
        self._closed = False
        self.fleet = Fleet()
        self.session = self._new_session(sdk)

        self.sdk = Dropdown(options={"Messages API": "messages", "Agent SDK": "agent"}, value=sdk)
        self.sdk.layout.width = "140px"
        self.overload = Checkbox(description="Overload the quote service", indent=False)
        self.message = Text(
            placeholder="Write as the customer", layout=Layout(flex="1", width="auto")
        )
        self.send_button = Button(
            description="Send", button_style="primary", layout={"width": "80px"}
        )
        self.examples = [Button(description=text, layout={"width": "auto"}) for text in EXAMPLES]
        reset = Button(description="Reset", layout={"width": "80px"})
        self._chat, self._bookings, self._trace = HTML(), HTML(), HTML()
        self._queue, self._empty = VBox(), HTML(page(small("Nothing is waiting.").html))
        self._details = Accordion([self._trace], titles=["Trace: what crossed the wire"])

        self.send_button.on_click(lambda _: self._submit())
        self.message.on_msg(lambda *_: self._submit())  # a text box's only message is Enter
        for button in self.examples:
            button.on_click(lambda clicked: self._later(self._send(clicked.description)))
        reset.on_click(lambda _: self._later(self.reset()))
        self.sdk.observe(lambda _: self._later(self._restart()), "value")
        self.overload.observe(lambda _: self._switch_overload(), "value")
        self._details.observe(
            lambda _: self._loop.call_soon_threadsafe(self._draw), "selected_index"
        )

        # A reversed column keeps its scroll position at the newest message.
        scroll = Layout(height="262px", overflow="hidden auto", flex_flow="column-reverse")
        self._chat.layout = Layout(flex="0 0 auto", margin="0 4px auto 0")
        wrap = Layout(flex_flow="row wrap")
        customer = VBox(
            [
                HTML(page(self._heading().html)),
                VBox([self._chat], layout=scroll),
                HBox([self.message, self.send_button]),
                HBox(self.examples, layout=wrap),
            ],
            layout=Layout(flex="3 1 380px", min_width="0", margin="0 12px 0 0"),
        )
        staff = VBox(
            [HTML(_title("Staff queue").html), self._queue],
            layout=Layout(flex="2 1 340px", min_width="0"),
        )
        self.widget = VBox(
            [
                HBox([self.sdk, reset, self.overload], layout=wrap),
                HBox([customer, staff], layout=wrap),
                self._bookings,
                self._details,
            ],
            layout=Layout(max_width="960px"),
        )
        if Desk.latest:  # running the cell again closes the earlier desk
            Desk.latest._later(Desk.latest.close())
        Desk.latest = self
        self._switch_overload()
        self._draw()

    async def say(self, text: str) -> str:
        """Send a message as a script, and wait until the agent answers or asks for approval."""
        if self._closed:
            raise RuntimeError("This desk is closed. Use the newest one, or make one with Desk().")
        if self.session.busy:
            raise RuntimeError("The desk is busy. If a card waits, click Approve or Reject first.")
        await self._send(text)
        await self.session.wait()
        return "" if self.session.pending else self.session.answer

    async def reset(self) -> None:
        """Start again with a new fleet and an empty conversation."""
        await self.session.close()
        self.fleet, self.overload.value = Fleet(), False
        await self._restart()

    async def close(self) -> None:
        self._closed = True
        await self.session.close()
        self.widget.children = [HTML(page(small("This desk is closed. Use the newest one.").html))]

    async def _restart(self) -> None:
        await self.session.close()
        self.session = self._new_session(self.sdk.value)
        self._draw()

    def _new_session(self, sdk: str) -> Session:
        tools = lean_tools(self.fleet, self._lab.quote_url)
        tools += [make(self.fleet) for make in self._more_tools]
        return Session(
            tools, f"{SYSTEM} The customer is signed in with phone {PHONE}.", sdk, self._draw
        )

    def _switch_overload(self) -> None:
        self._lab.gateway.quotes_overloaded = self.overload.value

    def _submit(self) -> None:
        self._later(self._send(self.message.value, typed=True))

    async def _send(self, text: str, typed: bool = False) -> None:
        if self._closed or self.session.busy or not text.strip():
            return  # what was typed stays in the box
        if len(text) > LONGEST_MESSAGE:
            self.session.items.append(small(f"Please keep to {LONGEST_MESSAGE:,} characters."))
            return self._draw()
        if typed:
            self.message.value = ""
        self.session.send(text.strip())

    def _later(self, job: Coroutine[Any, Any, None]) -> None:
        """Widget events arrive on another thread. Do the work on the kernel's event loop."""

        async def in_order() -> None:
            async with self._order:
                await job

        def begin() -> None:
            self._jobs.add(task := self._loop.create_task(in_order()))
            task.add_done_callback(self._jobs.discard)

        self._loop.call_soon_threadsafe(begin)

    def _draw(self) -> None:
        self._chat.value = page(self._conversation().html)
        self._bookings.value = page(self._booking_table().html)
        self._queue.children = [card.widget for card in self.session.cards[-1:]] or [self._empty]
        for button in (self.send_button, *self.examples):
            button.disabled = self.session.busy
        if self._details.selected_index is not None:
            self._trace.value = page(self._lab.trace().html)

    def _heading(self) -> View:
        name = _title(f"Customer: {CUSTOMERS[PHONE]}")
        return stack([name, who_answers(self._lab.gateway.settings)])

    def _conversation(self) -> View:
        said = [item for item in self.session.items[-SHOWN_ITEMS:] if isinstance(item, View)]
        state = "Waiting for staff…" if self.session.pending else "Working…"
        return stack([*said, *[small(state)] * self.session.busy])

    def _booking_table(self) -> View:
        bookings = self.fleet.bookings()
        newest = bookings[::-1][:SHOWN_BOOKINGS]
        rows = [
            (row["booking"], *(staff_facts(row) | {"Customer": row["name"]}).values())
            for row in newest
        ]
        headings = ("Booking", "Customer", "Car", "Plate", "Branch", "Dates", "Price")
        return stack([_title(f"Bookings: {len(bookings)}, newest first"), table(headings, rows)])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        cards = [card.still() for card in self.session.cards[-1:]] or [small("Nothing is waiting.")]
        customer = stack([self._heading(), self._conversation()])
        still = stack(
            [
                small("A picture of the desk. Run the cell to use it."),
                columns(customer, stack([_title("Staff queue"), *cards])),
                self._booking_table(),
            ]
        )
        return Live(self.widget, still)._repr_mimebundle_()


def _title(text: str) -> View:
    return View(
        text, f'<div style="font-size:15px;font-weight:600;margin-top:6px">{escape(text)}</div>'
    )
