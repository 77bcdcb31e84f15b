"""The permission dropdowns."""

import asyncio

from ipywidgets import Stack

from rental_demo.exercises import exercise
from rental_demo.views.permissions import playground


def shown(menus, widget):
    """Follow the stacks as the browser would."""
    for menu in menus:
        widget = widget.children[menu.index] if isinstance(widget, Stack) else widget
    return widget.value


async def test_a_change_hides_the_old_result_and_does_not_disturb_the_exercise(lab):
    *menus, answer = (await playground()).widget.children
    assert ">denied<" in shown(menus, answer)
    menus[1].label = "['mcp__shop__*']"
    assert "Waiting for the kernel" in shown(menus, answer)

    await asyncio.sleep(0.05)  # the dropdown's attempt is now under way
    reader = {"tools": ["Read", "Grep"], "allowed_tools": ["mcp__shop__*"]}
    assert exercise(8).check(reader).state == "right"
    async with asyncio.timeout(60):
        while "Waiting" in shown(menus, answer):
            await asyncio.sleep(0.05)
    assert ">ran<" in shown(menus, answer)
