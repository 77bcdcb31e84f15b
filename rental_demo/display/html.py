"""The building blocks of every view. All text is escaped here.

Only inline styles survive in an untrusted notebook. Text keeps the theme's own colour and
backgrounds are translucent, so one design serves the light and the dark theme.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape as _escape
from itertools import zip_longest

from rental_demo.base.language import tr
from rental_demo.base.notebook import in_notebook

TONES = {
    "plain": "127,127,127",
    "person": "59,130,246",
    "model": "160,110,240",
    "good": "34,170,100",
    "wait": "230,155,20",
    "bad": "235,75,70",
}
# Linux's usual monospace font, DejaVu Sans Mono, lacks some Vietnamese letters.
MONO = "font-family:Consolas,'Noto Sans Mono','Liberation Mono',Menlo,monospace;font-size:13.5px"
WRAP = "white-space:pre-wrap;overflow-wrap:break-word"


@dataclass(repr=False)
class View:
    """Something to look at: HTML in a notebook, plain text anywhere else."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return page(self.html)


class Viewable:
    """A result that shows itself in a notebook as its `view()`."""

    def view(self) -> View:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.view().text

    def _repr_html_(self) -> str:
        return page(self.view().html)


def page(html: str) -> str:
    # The classes stop MathJax from reading "$5 or $6" as a formula.
    style = "font-size:15px;line-height:1.45;max-width:960px;text-align:left"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{html}</div>'


def escape(text: object) -> str:
    """Make text safe for HTML. JupyterLab would cut "$...$" out as maths, so hide the signs."""
    return _escape(str(text)).replace("$", "&#36;").replace("\\", "&#92;")


def show(view: object) -> None:
    if in_notebook():
        from IPython.display import display

        display(view)  # type: ignore[no-untyped-call]
    else:
        print(view)


def stack(views: Iterable[View]) -> View:
    views = list(views)
    return View("\n".join(v.text for v in views if v.text), "".join(v.html for v in views))


def words(text: object, mono: bool = False) -> View:
    return View(str(text), f'<div style="{WRAP};{MONO if mono else ""}">{escape(text)}</div>')


def small(text: str) -> View:
    return View(text, f'<div style="{WRAP};font-size:13px;opacity:.8">{escape(text)}</div>')


def picture(media_type: object, data: object) -> View:
    """An image from base64. Anything that is not plainly one is named, not shown."""
    known = media_type in ("image/png", "image/jpeg", "image/gif", "image/webp")
    if not (known and isinstance(data, str) and re.fullmatch(r"[A-Za-z0-9+/]+=*", data)):
        return words(tr("[an image that cannot be shown]"), mono=True)
    if len(data) > 200_000:  # the notebook file would grow by this much for every view
        return words(tr("[a large {type} image]", type=media_type), mono=True)
    style = "max-width:100%;max-height:240px;border-radius:4px;display:block;margin:4px 0"
    source = f"data:{media_type};base64,{data}"
    alt = escape(tr("image from a tool"))
    return View(f"[{media_type}]", f'<img alt="{alt}" style="{style}" src="{source}">')


def box(label: str, body: View, tone: str = "plain", *, beside: bool = True) -> View:
    """A tinted block with its label at the side, or on top."""
    frame = (
        f"border-left:4px solid rgb({TONES[tone]});background:rgba({TONES[tone]},.12);"
        f"border-radius:4px;padding:6px 12px;margin:4px 0;{'display:flex' if beside else ''}"
    )
    side = "flex:0 0 18%;min-width:76px;max-width:132px;padding-right:8px"
    name = f"font-weight:600;{side if beside else 'margin-bottom:4px'}"
    html = (
        f'<div style="{frame}"><div style="{name}">{escape(label)}</div>'
        f'<div style="flex:1;min-width:0">{body.html}</div></div>'
    )
    return View(f"{label}: {body.text}".replace("\n", "\n    "), html)


def columns(*views: View) -> View:
    cells = "".join(f'<div style="flex:1 1 280px;min-width:0">{v.html}</div>' for v in views)
    return View(
        stack(views).text, f'<div style="display:flex;flex-wrap:wrap;gap:8px">{cells}</div>'
    )


def folded(summary: str, body: View) -> View:
    """Closed until clicked, and left out of the plain text."""
    head = f'<summary style="cursor:pointer;font-size:13px;opacity:.8">{escape(summary)}</summary>'
    inner = f'<div style="max-height:420px;overflow:auto;padding:6px 12px">{body.html}</div>'
    return View("", f'<details style="margin:4px 0">{head}{inner}</details>')


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], looks: Sequence[str] = ()
) -> View:
    """`looks` holds more CSS for each column."""
    lines = [[str(cell) for cell in row] for row in ([headings] if headings else []) + [*rows]]
    widths = [min(40, max(map(len, column))) for column in zip(*lines, strict=True)]
    text = "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    style = (
        "text-align:left;vertical-align:top;padding:4px 12px 4px 8px;line-height:1.35;"
        "overflow-wrap:break-word;border-bottom:1px solid rgba(127,127,127,.25)"
    )
    html = "".join(
        '<tr style="background:transparent">'
        + "".join(
            f'<{tag} style="{style};{look}">{escape(cell)}</{tag}>'
            for cell, look in zip_longest(line, looks, fillvalue="")
        )
        + "</tr>"
        for index, line in enumerate(lines)
        for tag in ["th" if headings and index == 0 else "td"]
    )
    frame = "font-size:14px;border-collapse:collapse;table-layout:auto;margin:4px 0;color:inherit"
    return View(text, f'<table style="{frame}">{html}</table>')


def bar(label: str, left: float, width: float, tone: str, note: str) -> View:
    """One row of a chart. `left` and `width` are percentages."""
    look = (
        f"margin-left:{left:.1f}%;width:{width:.1f}%;height:18px;border-radius:3px;"
        f"background:rgb({TONES[tone]})"
    )
    html = (
        '<div style="display:flex;align-items:center;gap:10px;margin:4px 0;font-size:14px">'
        f'<div style="flex:0 0 220px;overflow-wrap:break-word">{escape(label)}</div>'
        f'<div style="flex:1;background:rgba(127,127,127,.12)"><div style="{look}"></div></div>'
        f'<div style="flex:0 0 150px">{escape(note)}</div></div>'
    )
    return View(f"{label}: {note}", html)
