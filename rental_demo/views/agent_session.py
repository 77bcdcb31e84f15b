"""Run an agent in the background, so that the kernel stays free to hear a click."""

import asyncio
import inspect
from collections.abc import Callable, Sequence

from rental_demo.approval import EXPIRY, Decision, Gate, Request
from rental_demo.base.language import tr
from rental_demo.base.notebook import in_notebook
from rental_demo.chat import SDKS, Interrupted
from rental_demo.tools import AnyTool, runnable
from rental_demo.views.staff import REFUSALS, Card
from rental_demo.views.transcript import Transcript

Policy = Callable[[Request], Decision | None]  # None means "ask staff"


class AgentSession:
    """One conversation behind the gate. `changed` is called after each step."""

    def __init__(
        self,
        tools: Sequence[AnyTool],
        system: str,
        sdk: str,
        changed: Callable[[], None],
        *,
        expiry: float = EXPIRY,
        policy: Policy | None = None,
        customer: str = "",  # who is signed in, for the cards
    ) -> None:
        if sdk not in SDKS:
            raise ValueError(f"sdk is {sdk!r}. Use 'messages' or 'agent'.")
        self.transcript = Transcript(self._stir)
        self.gate = Gate(list(runnable(tools).values()), self._ask_staff, expiry=expiry)
        self.chat = SDKS[sdk](self.gate, system, self.transcript.hear)
        self.answer = ""
        self.error: Exception | None = None
        self._changed, self._policy, self._customer = changed, policy, customer
        self._task: asyncio.Task[None] | None = None
        self._withdrawn = False
        self._stirred = asyncio.Event()

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def cards(self) -> list[Card]:
        return self.transcript.cards

    @property
    def pending(self) -> Card | None:
        return next((card for card in self.cards if card.state == "waiting"), None)

    def send(self, text: str, *, last: bool = False) -> None:
        self.answer, self.error, self._withdrawn = "", None, False
        self._task = asyncio.create_task(self._turn(text, last))
        self._task.add_done_callback(lambda _: self._stir())
        self.transcript.customer_said(text)

    async def wait(self) -> None:
        """Return when the agent has finished or is waiting for staff. An interrupt stops it.

        An error is raised, unless a notebook shows it and it is no fault of the program.
        """
        await self.pause()
        if self.error and not (in_notebook() and _is_an_outcome(self.error)):
            raise self.error

    async def pause(self) -> None:
        """`wait()`, with any error left to the transcript."""
        try:
            await asyncio.sleep(0)  # let a click that was just made arrive
            while self.busy and not self.pending:
                self._stirred.clear()
                try:  # Jupyter delivers an interrupt only when the event loop wakes
                    await asyncio.wait_for(self._stirred.wait(), 0.2)
                except TimeoutError:
                    continue
        except BaseException as interrupt:
            self.cancel()
            notice = [tr("Interrupted. The agent was stopped.")]
            vars(interrupt)["_render_traceback_"] = lambda: notice  # what IPython shows for it
            raise

    def withdraw(self) -> None:
        """The customer takes back the waiting request, and any that this turn would add."""
        while card := self.pending:
            self._withdrawn = True
            card.refuse("withdrawn")

    def cancel(self) -> None:
        while card := self.pending:
            card.refuse("stopped")
        if self._task:
            self._task.cancel()

    async def close(self) -> None:
        self.cancel()
        if self._task and self.busy:
            await asyncio.wait([self._task])
        await self.chat.close()

    async def _turn(self, text: str, last: bool) -> None:
        earlier = len(self.gate.audit)
        try:
            self.answer = await self.chat.say(text)
        except Exception as error:  # in a background task it would be invisible
            self.error = error
            decisions = [entry.decision for entry in self.gate.audit[earlier:]]
            self.transcript.failed(error, any(d and d.approved for d in decisions))
        finally:
            for card in self.cards:
                card.abandon()
            if last:
                await self.chat.close()

    async def _ask_staff(self, request: Request) -> Decision:
        if self._withdrawn:
            return Decision(False, tr(REFUSALS["withdrawn"]))
        ruling = self._policy(request) if self._policy else None
        if (ruling := await ruling if inspect.isawaitable(ruling) else ruling) is not None:
            return ruling
        await asyncio.sleep(0)  # the Agent SDK may not have reported the call itself yet
        card = Card(request, self.gate.tools[request.tool], self._customer)
        self.transcript.add(card)
        try:
            return await card.wait(self.gate.expiry)
        finally:
            self._stir()

    def _stir(self) -> None:
        self._stirred.set()
        self._changed()


def _is_an_outcome(error: Exception) -> bool:
    """A model may refuse, or never stop, and a person may interrupt."""
    from rental_demo.loop import LoopError  # it imports `anthropic`, which takes a second

    return isinstance(error, LoopError | Interrupted)
