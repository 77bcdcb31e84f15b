"""A bar that moves while an evaluation runs."""

from typing import Any

from ipywidgets import HBox, IntProgress, Label

from rental_demo.base.language import tr
from rental_demo.base.text import count
from rental_demo.display.html import show, small
from rental_demo.display.still import with_still


class Progress:
    def __init__(self, cases: int, most_requests: int, mode: str) -> None:
        sizes = {"cases": count(cases, "case"), "requests": count(most_requests, "request")}
        if mode == "live":
            self._plan = tr("{cases}, at most {requests} billed to your key", **sizes)
        else:
            self._plan = tr("{cases}, at most {requests}", **sizes)
        self._bar = IntProgress(max=cases)
        show(self)

    def step(self, failed: bool) -> None:
        self._bar.value += 1
        if failed:
            self._bar.bar_style = "danger"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_still(HBox([self._bar, Label(self._plan)]), small(self._plan))

    def __repr__(self) -> str:
        return self._plan
