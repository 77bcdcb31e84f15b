"""Show a widget together with a still picture of it, for when no kernel is running."""

from typing import Any

from ipywidgets import Widget

from rental_demo.views.html import View, page

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Live:
    """JupyterLab shows the widget. A stored notebook keeps only the still."""

    def __init__(self, widget: Widget, still: View) -> None:
        self.widget, self.still = widget, still

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        model = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {
            WIDGET_VIEW: model,
            "text/html": page(self.still.html),
            "text/plain": self.still.text,
        }

    def __repr__(self) -> str:
        return self.still.text
