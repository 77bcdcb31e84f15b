"""The `lab` fixture, which pytest finds once this package is installed.

pytest loads this file at every start, so the rest of the package is imported only on use.
"""

import shutil
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from rental_demo.lab import Lab

_LAB: "pytest.StashKey[Lab]" = pytest.StashKey()


@pytest.fixture
def lab(request: pytest.FixtureRequest) -> Iterator["Lab"]:
    """A lab in practice mode, with no cues, trace or files. Both SDKs talk to it in this test."""
    from rental_demo.lab import launch
    from rental_demo.settings import Settings

    earlier = _running()
    earlier_settings = earlier.gateway.settings if earlier else None
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RENTAL_DEMO_LOCK_MODE", "practice")  # the code under test may call start()
        fresh = request.node.stash[_LAB] = launch(Settings())
        yield fresh
    if earlier_settings:
        launch(earlier_settings)
    elif running := _running():
        running.pause()  # the gateway is kept for the next test, since a stop is slow
        _empty(running.folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Under a test that failed, show its latest conversation."""
    report = yield
    if report.failed and report.when == "call" and _LAB in item.stash:
        report.sections.append(("The lab's trace", item.stash[_LAB].trace().text))
    return report


def _running() -> "Lab | None":
    from rental_demo.lab import current
    from rental_demo.settings import SetupError

    try:
        return current()
    except SetupError:
        return None


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
