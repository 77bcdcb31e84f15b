"""How much memory there is, and which kernel goes when it is short."""

import asyncio
import time

import pytest

from rental_demo.commands import kernels
from rental_demo.commands.jupyter import memory
from rental_demo.commands.kernels import Kernels, Use, least_needed

V2 = {
    "pod/memory.max": "1000",
    "pod/memory.current": "900",
    "pod/memory.stat": "anon 600\nactive_file 100\ninactive_file 200",
    "pod/box/memory.max": "max\n",
}
V1_SEEN_FROM_INSIDE = {
    "memory/memory.limit_in_bytes": "1000\n",
    "memory/memory.usage_in_bytes": "900\n",
    "memory/memory.stat": "inactive_file 7\ntotal_active_file 100\ntotal_inactive_file 200",
}


@pytest.mark.parametrize(
    ("own", "files"), [("0::/pod/box\n", V2), ("5:cpu:/\n4:memory:/a/b\n", V1_SEEN_FROM_INSIDE)]
)
def test_a_containers_limit_counts_and_its_file_cache_does_not(tmp_path, monkeypatch, own, files):
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(memory, "GROUPS", tmp_path)
    monkeypatch.setattr(memory, "OWN_GROUPS", tmp_path / "own")
    assert memory.spare() == 400


def test_a_budget_counts_what_is_in_use():
    assert memory.spare(budget=1_000_000) < 0 < memory.spare()


def ago(seconds, **state):
    return Use(last=time.monotonic() - seconds, **state)


def test_the_order_in_which_kernels_go():
    uses = {
        "running a long cell": ago(900, ran_a_cell=True, busy=True),
        "old": ago(800, ran_a_cell=True),
        "newer": ago(700, ran_a_cell=True),
        "only read": ago(10),
        "waiting for staff": ago(1, ran_a_cell=True),
        "worked in last": ago(0, ran_a_cell=True),
    }
    assert least_needed(uses | {"only read": ago(1)}) is None
    stopped = []
    while name := least_needed(uses):
        stopped.append(name)
        del uses[name]
    assert stopped == ["only read", "old", "newer"]
    assert least_needed({"worked in last": ago(900, ran_a_cell=True)}) is None


async def test_real_kernels_stay_until_memory_is_short(tmp_path, monkeypatch):
    manager, room = Kernels(root_dir=str(tmp_path), connection_dir=str(tmp_path)), 9
    monkeypatch.setattr(kernels, "IN_USE", 0)
    monkeypatch.setattr(memory, "spare", lambda _: kernels.RESERVE + room - len(manager))

    async def start(cell):
        name = await manager.start_kernel()
        client = manager.get_kernel(name).client()
        client.start_channels()
        await client.wait_for_ready(60)
        await client.execute_interactive(cell, silent=not cell, timeout=60)
        client.stop_channels()
        return name

    try:
        old, last, only_read = [await start(cell) for cell in ("x = 1", "x = 2", "")]
        for room, left in [(3, {old, last, only_read}), (2, {old, last}), (0, {last})]:  # noqa: B007
            await asyncio.sleep(0.7)
            async with asyncio.timeout(30):
                while len(manager) > len(left):
                    await asyncio.sleep(0.05)
            assert set(manager.list_kernel_ids()) == left
    finally:
        await manager.shutdown_all(now=True)
