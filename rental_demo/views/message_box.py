"""A text box and a Send button that never send half of a message."""

import asyncio
from collections.abc import Callable

from ipywidgets import Button, HBox, Layout, Text

from rental_demo.base.language import tr

GRACE = 1.0  # seconds for the text to follow its Enter


class MessageBox:
    """Calls `send` on the kernel's event loop. What was typed stays until `text` is cleared.

    A box that reports each key holds back its newest text on a slow link, and Enter overtakes it.
    This one reports its whole text once: when it is left, or just after Enter.
    """

    def __init__(self, placeholder: str, send: Callable[[str], None]) -> None:
        self._loop, self._send = asyncio.get_running_loop(), send
        self._entered: asyncio.TimerHandle | None = None
        self.text = Text(placeholder=placeholder, continuous_update=False)
        self.text.layout = Layout(flex="1", width="auto")
        self.button = Button(description=tr("Send"), button_style="primary")
        self.button.layout.width = "80px"
        self.widget = HBox([self.text, self.button])

        on_loop = self._loop.call_soon_threadsafe  # widget events arrive on another thread
        self.text.on_msg(lambda *_: on_loop(self._enter))  # a text box's only message is Enter
        self.text.observe(lambda change: on_loop(self._arrived, change.new), "value")
        self.button.on_click(lambda _: on_loop(self._submit))

    def _enter(self) -> None:
        """No text follows if it has not changed since the box was last left."""
        self._entered = self._entered or self._loop.call_later(GRACE, self._submit)

    def _arrived(self, text: str) -> None:
        if self._entered and text:
            self._submit()

    def _submit(self) -> None:
        if self._entered:
            self._entered.cancel()
            self._entered = None
        self._send(self.text.value)
