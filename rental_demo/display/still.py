"""One output that holds a widget and a still picture of it."""

from typing import Any

from rental_demo.display.html import View, page

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def with_still(widget: Any, still: View) -> dict[str, Any]:
    """A MIME bundle. JupyterLab shows the widget; a stored notebook keeps only the still."""
    model = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: model, "text/html": page(still.html), "text/plain": still.text}
