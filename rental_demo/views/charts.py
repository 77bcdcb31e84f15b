"""Bar charts and timelines. They are plain HTML, so they follow the theme and need no import."""

from collections.abc import Sequence

from rental_demo.base.language import tr
from rental_demo.display.html import View, bar, stack


def bars(rows: Sequence[tuple[str, float, str]], full: float = 0, tone: str = "person") -> View:
    """Each row is a label, a value and a note. A value of `full` fills the width."""
    full = full or max((value for _, value, _ in rows), default=0) or 1
    return stack(bar(label, 0, 100 * value / full, tone, note) for label, value, note in rows)


def timeline(spans: Sequence[tuple[str, float, float]], seconds: float = 0) -> View:
    """Each span is a label, a start and an end from `time.perf_counter()`."""
    spans = sorted(spans, key=lambda span: span[1])
    zero = min((start for _, start, _ in spans), default=0)
    total = max((end - zero for _, _, end in spans), default=0)
    scale = 100 / (max(total, seconds) or 1)
    notes = [tr("{start:.2f} s to {end:.2f} s", start=a - zero, end=b - zero) for _, a, b in spans]
    rows = stack(
        bar(label, (start - zero) * scale, (end - start) * scale, "model", note)
        for (label, start, end), note in zip(spans, notes, strict=True)
    )
    summary = tr("All together: {total:.2f} s", total=total)
    # Tests skip the figures inside this marker, and only those: they are measured times.
    return View(
        f"{rows.text}\n{summary}".lstrip(), f'<div title="timeline">{rows.html}{summary}</div>'
    )
