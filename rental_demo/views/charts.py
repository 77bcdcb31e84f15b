"""Bar charts and timelines. They are plain HTML, so they follow the theme and need no import."""

from collections.abc import Sequence

from rental_demo.views.html import TONES, View, escape


def _row(label: str, left: float, width: float, tone: str, note: str) -> str:
    bar = (
        f"margin-left:{left:.1f}%;width:{width:.1f}%;height:18px;border-radius:3px;"
        f"background:rgb({TONES[tone]})"
    )
    return (
        '<div style="display:flex;align-items:center;gap:10px;margin:4px 0;font-size:14px">'
        f'<div style="flex:0 0 220px;overflow-wrap:anywhere">{escape(label)}</div>'
        f'<div style="flex:1;background:rgba(127,127,127,.12)"><div style="{bar}"></div></div>'
        f'<div style="flex:0 0 150px">{escape(note)}</div></div>'
    )


def bars(rows: Sequence[tuple[str, float, str]], full: float = 0, tone: str = "person") -> View:
    """Each row is a label, a value and a note. A value of `full` fills the width."""
    full = full or max((value for _, value, _ in rows), default=0) or 1
    html = "".join(_row(label, 0, 100 * value / full, tone, note) for label, value, note in rows)
    return View("\n".join(f"{label}: {note}" for label, _, note in rows), html)


def timeline(spans: Sequence[tuple[str, float, float]], seconds: float = 0) -> View:
    """Each span is a label, a start and an end from `time.perf_counter()`."""
    spans = sorted(spans, key=lambda span: span[1])
    zero = min((start for _, start, _ in spans), default=0)
    total = max((end - zero for _, _, end in spans), default=0)
    scale = 100 / (max(total, seconds) or 1)
    notes = [f"{start - zero:.2f} s to {end - zero:.2f} s" for _, start, end in spans]
    html = "".join(
        _row(label, (start - zero) * scale, (end - start) * scale, "model", note)
        for (label, start, end), note in zip(spans, notes, strict=True)
    )
    lines = [f"{label}: {note}" for (label, _, _), note in zip(spans, notes, strict=True)]
    summary = f"All together: {total:.2f} s"
    # Tests skip the figures inside this marker, and only those: they are measured times.
    return View("\n".join([*lines, summary]), f'<div title="timeline">{html}{summary}</div>')
