"""A bar that moves while an evaluation runs."""

from typing import Any

from ipywidgets import HBox, IntProgress, Label

from rental_demo.base.text import count
from rental_demo.display.html import show, small
from rental_demo.display.still import with_still


class Progress:
    def __init__(self, cases: int, most_requests: int, mode: str) -> None:
        self._plan = f"{count(cases, 'case')}, at most {count(most_requests, 'request')}"
        self._plan += " billed to your key" if mode == "live" else ""
        self._bar = IntProgress(max=cases)
        show(self)

    def step(self) -> None:
        self._bar.value += 1

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_still(HBox([self._bar, Label(self._plan)]), small(self._plan))

    def __repr__(self) -> str:
        return self._plan
