"""Measure the kit: `uv run --directory tests python -m benchmarks [GROUP ...]`."""

import contextlib
import io
import sys

import practice_only  # noqa: F401
from benchmarks import browser, fixture, notebooks, operations, recording, sdks

GROUPS = {
    "start": sdks.start_up,
    "requests": sdks.requests,
    "failures": sdks.failures,
    "operations": operations.operations,
    "extremes": operations.extremes,
    "fixture": fixture.fixture,
    "recording": recording.growth,
    "notebooks": notebooks.under_nbval,
    "click": browser.click,
    "memory": browser.memory,
}

for name in sys.argv[1:] or GROUPS:
    with contextlib.redirect_stdout(io.StringIO()):  # banners and progress lines
        rows = list(GROUPS[name]())
    print(f"\n{name}", *(f"  {label:58} {figure}" for label, figure in rows), sep="\n", flush=True)
