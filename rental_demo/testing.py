"""The `lab` fixture, which pytest finds once this package is installed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from rental_demo.lab import Lab


@pytest.fixture
def lab() -> Iterator["Lab"]:
    """A fresh lab in practice mode. SDK clients made during the test talk to it."""
    from rental_demo.lab import start
    from rental_demo.models import DEFAULT_MODEL

    started = start("practice", model=DEFAULT_MODEL)
    yield started
    started.stop()
