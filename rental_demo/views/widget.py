"""Show a widget together with a still picture of it, for when no kernel is running."""

from typing import Any

from ipywidgets import Widget

from rental_demo.display.html import View
from rental_demo.display.still import with_still


class WithStill:
    """JupyterLab shows the widget. A stored notebook keeps only the still."""

    def __init__(self, widget: Widget, still: View) -> None:
        self.widget, self.still = widget, still

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_still(self.widget, self.still)

    def __repr__(self) -> str:
        return self.still.text


Live = WithStill
