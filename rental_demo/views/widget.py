"""Widgets that stay truthful when no kernel is running."""

from collections.abc import Sequence
from typing import Any

from ipywidgets import HTML, Dropdown, Stack, Widget, jsdlink

from rental_demo.base.language import tr
from rental_demo.display.html import View, page, small
from rental_demo.display.still import with_still


class Live:
    """JupyterLab shows the widget. A stored notebook keeps only the still."""

    def __init__(self, widget: Widget, still: View) -> None:
        self.widget, self.still = widget, still

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_still(self.widget, self.still)

    def __repr__(self) -> str:
        return self.still.text


class Answer:
    """A result that is on show only while the dropdowns hold the choices that it was made for.

    Each dropdown turns the pages of a stack, and one page leads on to the result. The browser
    does that by itself, so it works even when the kernel is busy or gone.
    """

    def __init__(self, menus: Sequence[Dropdown]) -> None:
        note = tr(
            "Waiting for the kernel. If nothing comes, it has stopped: "
            "run the cells above, then this one."
        )
        self.menus, self.result, self._waiting = menus, HTML(), HTML(page(small(note).html))
        self._stacks = [
            Stack([self._waiting] * len(m.options), selected_index=m.index) for m in menus
        ]
        self.widget = self._stacks[0]
        for part in (*self._stacks[1:], self.result):
            part.layout.flex = "1"
        for menu, stack in zip(menus, self._stacks, strict=True):
            jsdlink((menu, "index"), (stack, "selected_index"))

    def choices(self) -> list[int]:
        return [menu.index for menu in self.menus]

    def show(self, view: View, choices: list[int]) -> None:
        self.result.value = self._waiting.value  # the stacks change one at a time
        inner = [*self._stacks[1:], self.result]
        for stack, chosen, leads_to in zip(self._stacks, choices, inner, strict=True):
            pages = range(len(stack.children))
            stack.children = [leads_to if i == chosen else self._waiting for i in pages]
        self.result.value = page(view.html)
