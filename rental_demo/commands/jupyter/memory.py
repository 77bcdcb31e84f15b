"""Measure how much more memory the server and its kernels may take."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

GROUPS, OWN_GROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
# For cgroup v2 and v1: the controller, its files for the limit and the use, and its file cache.
CONTROLLERS = {
    "": ("memory.max", "memory.current", ("active_file", "inactive_file")),
    "memory": (
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        ("total_active_file", "total_inactive_file"),
    ),
}


def spare(budget: int = 0) -> int:
    """Bytes left under the tightest limit: the machine's, a container's, or a budget of ours."""
    limits = [psutil.virtual_memory().available, *_left_in_containers()]
    return min([*limits, budget - _used()] if budget else limits)


def _left_in_containers() -> Iterator[int]:
    """Inside a Linux container, psutil sees the whole host. Any outer group can set a limit."""
    lines = OWN_GROUPS.read_text(encoding="utf-8").splitlines() if OWN_GROUPS.exists() else []
    for _, controller, path in (line.split(":", 2) for line in lines):
        if controller not in CONTROLLERS:
            continue
        limit, use, cache = CONTROLLERS[controller]
        own = Path(path.lstrip("/"))
        for group in (GROUPS / controller / part for part in (own, *own.parents)):
            with suppress(OSError, ValueError):  # this group is hidden, or its limit is "max"
                left = int((group / limit).read_bytes()) - int((group / use).read_bytes())
                stat = (group / "memory.stat").read_text(encoding="utf-8").splitlines()
                yield left + sum(int(n) for name, n in map(str.split, stat) if name in cache)


def _used() -> int:
    """This process and all below it. PSS, which only Linux has, counts a shared page once."""
    server, total = psutil.Process(), 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.Error):  # it has just ended
            total += process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss
    return total
