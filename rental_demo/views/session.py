"""An agent that works in the background, so that the kernel stays free to hear a click."""

import asyncio
import inspect
from collections.abc import Callable, Sequence

from rental_demo.approval import EXPIRY, Decision, Gate, Request
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, blocks, text_of
from rental_demo.chat import SDKS
from rental_demo.display.html import View, box, folded, small, words
from rental_demo.display.trace import call_text
from rental_demo.tools import Tool
from rental_demo.views.staff import Card

Policy = Callable[[Request], Decision | None]  # None means "ask staff"


class Session:
    """One conversation. `items` holds what has happened; `changed` is called after each step."""

    def __init__(
        self,
        tools: Sequence[Tool],
        system: str,
        sdk: str,
        changed: Callable[[], None],
        *,
        expiry: float = EXPIRY,
        policy: Policy | None = None,
    ) -> None:
        if sdk not in SDKS:
            raise ValueError(f"sdk is {sdk!r}. Use 'messages' or 'agent'.")
        self.gate = Gate(tools, self._ask_staff, expiry=expiry)
        self.chat = SDKS[sdk](self.gate, system, self._hear)
        self.items: list[View | Card] = []
        self.cards: list[Card] = []
        self.answer = ""
        self._changed, self._policy = changed, policy
        self._task: asyncio.Task[None] | None = None
        self._error: Exception | None = None
        self._stirred = asyncio.Event()

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def pending(self) -> Card | None:
        return next((card for card in self.cards[-1:] if not card.decision.done()), None)

    def send(self, text: str, *, last: bool = False) -> None:
        self._error = None
        self._task = asyncio.create_task(self._turn(text, last))
        self._task.add_done_callback(lambda _: self._add())
        self._add(box("Customer", words(text), "person"))

    async def wait(self) -> None:
        """Return when the agent has finished or is waiting for staff. An interrupt stops it."""
        try:
            await asyncio.sleep(0)  # let a click that was just made arrive
            while self.busy and not self.pending:
                self._stirred.clear()
                try:  # Jupyter delivers an interrupt only when the event loop wakes
                    await asyncio.wait_for(self._stirred.wait(), 0.2)
                except TimeoutError:
                    continue
        except BaseException:
            self.cancel()
            raise
        if self._error:
            raise self._error

    def cancel(self) -> None:
        if card := self.pending:
            card.decision.set_result(Decision(False, "the run was stopped"))
        if self._task:
            self._task.cancel()

    async def close(self) -> None:
        self.cancel()
        if self._task and self.busy:
            await asyncio.wait([self._task])
        await self.chat.close()

    async def _turn(self, text: str, last: bool) -> None:
        try:
            self.answer = await self.chat.say(text)
        except Exception as error:  # in a background task it would be invisible
            self._error = error
            message = getattr(error, "api_message", None) or str(error) or repr(error)
            self._add(box("Error", words(shorten(message, 600)), "bad"))
        finally:
            if card := self.pending:  # the Agent SDK's process died while staff were deciding
                card.decision.set_result(Decision(False, "the run was stopped"))
            if last:
                await self.chat.close()

    async def _ask_staff(self, request: Request) -> Decision:
        ruling = self._policy(request) if self._policy else None
        if (ruling := await ruling if inspect.isawaitable(ruling) else ruling) is not None:
            return ruling
        await asyncio.sleep(0)  # the Agent SDK may not have reported the call itself yet
        card = Card(request, self.gate.tools[request.tool].done)
        self.cards.append(card)
        self._add(card)
        return await card.wait(self.gate.expiry)

    def _hear(self, message: Json) -> None:
        for block in blocks(message["content"]):
            if block["type"] == "text" and message["role"] == "assistant":
                self._add(box("Agent", words(shorten(block["text"], 4000)), "model"))
            elif block["type"] == "tool_use":
                self._add(small(f"→ {call_text(block['name'], block['input'])}"))
            elif block["type"] == "tool_result":
                for card in self.cards:
                    if card.request.call_id == block["tool_use_id"]:
                        card.finish(block)
                text = shorten(text_of(block["content"]), 4000)
                failed = block.get("is_error")
                self._add(
                    small(f"← error: {text}") if failed else folded("result", words(text, True))
                )

    def _add(self, *items: View | Card) -> None:
        self.items += items
        self._stirred.set()
        self._changed()
