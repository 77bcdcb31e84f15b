"""A conversation as its people see it: words, calls, results and staff cards, in order."""

from collections.abc import Callable

from rental_demo.base.language import tr
from rental_demo.base.text import shorten
from rental_demo.base.wire import Json, blocks, text_of
from rental_demo.display.html import View, box, folded, small, stack, words
from rental_demo.display.trace import call_text
from rental_demo.views.staff import Card

LONGEST_TEXT = 4000


class Transcript:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.items: list[View | Card] = []
        self.cards: list[Card] = []
        self._changed = changed

    def add(self, item: View | Card) -> None:
        self.items.append(item)
        if isinstance(item, Card):
            self.cards.append(item)
        self._changed()

    def customer_said(self, text: str) -> None:
        self.add(box(tr("Customer"), words(text), "person"))

    def failed(self, error: Exception, after_approval: bool) -> None:
        message = getattr(error, "api_message", None) or str(error) or repr(error)
        body = [words(shorten(message, 600))]
        if after_approval:
            body.append(words(tr("This does not undo what was approved before it.")))
        self.add(box(tr("Error"), stack(body), "bad"))

    def hear(self, message: Json) -> None:
        """Take in a reply or a tool result, in the Messages API's form."""
        for block in blocks(message["content"]):
            if block["type"] == "text" and message["role"] == "assistant":
                self.add(box(tr("Agent"), words(shorten(block["text"], LONGEST_TEXT)), "model"))
            elif block["type"] == "tool_use":
                self.add(small(f"→ {call_text(block['name'], block['input'])}"))
            elif block["type"] == "tool_result":
                self._result(block)

    def _result(self, block: Json) -> None:
        for card in self.cards:
            if card.request.call_id == block["tool_use_id"]:
                card.finish(block)
        text = shorten(text_of(block["content"]), LONGEST_TEXT)
        if block.get("is_error"):
            self.add(small(tr("← error: {text}", text=text)))
        else:
            self.add(folded(tr("result"), words(text, mono=True)))
