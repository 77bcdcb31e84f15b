"""Starting a kernel when another program has taken one of its ports."""

import socket

import pytest
from jupyter_client.connect import LocalPortCache
from nbformat.v4 import new_notebook
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel

from rental_demo.commands.runner import execute

PORTS_OF_A_KERNEL = 5


@pytest.fixture
def lose_a_port(monkeypatch):
    """Give the next kernels a port that is in use. Returns the picks that are still to come."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        picks, find = [], LocalPortCache.find_available_port
        monkeypatch.setattr(
            LocalPortCache,
            "find_available_port",
            lambda *arguments: (picks and picks.pop(0)) or find(*arguments),
        )

        def lose(kernels):
            picks.extend([taken.getsockname()[1], *[None] * (PORTS_OF_A_KERNEL - 1)] * kernels)
            return picks

        yield lose


def test_a_lesson_still_runs(lose_a_port, tmp_path):
    left = lose_a_port(kernels=1)
    assert execute(new_notebook(), tmp_path, {}, "print(6 * 7)") == ("", "42\n")
    assert left == []


def test_nbval_still_gets_a_kernel(lose_a_port):
    left = lose_a_port(kernels=1)
    kernel = RunningKernel(CURRENT_ENV_KERNEL_NAME)
    alive = kernel.is_alive()
    kernel.stop()
    assert alive and left == []


def test_a_kernel_that_never_starts_is_a_plain_error(lose_a_port, tmp_path):
    lose_a_port(kernels=2)
    error, _ = execute(new_notebook(), tmp_path, {})
    assert error.startswith("the kernel did not start")
