"""The permission dropdowns."""

import asyncio

from rental_demo.views.permissions import playground


async def test_the_permission_dropdowns_run_a_new_attempt(lab):
    _, allowed, _, _, result = (await playground()).widget.children
    assert ">denied<" in result.value
    allowed.label = "['mcp__shop__*']"
    async with asyncio.timeout(60):
        while ">ran<" not in result.value:
            await asyncio.sleep(0.05)
