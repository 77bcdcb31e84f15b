"""Dropdowns for the permission options, with the result of each choice."""

import asyncio
from typing import Any

from ipywidgets import Dropdown, VBox

from rental_demo.base.language import tr
from rental_demo.display.html import View, box, small, stack, words
from rental_demo.scoring.attempts import CALLS, attempt
from rental_demo.views.widget import Answer, Live

CHOICES: dict[str, list[Any]] = {
    "tools": [[], ["Read", "Grep"], ["Bash"], ["Read", "Write", "Bash"]],
    "allowed_tools": [[], ["mcp__shop__*"], ["mcp__*"], ["Bash"], ["Write"]],
    "disallowed_tools": [[], ["Bash"], ["Bash(rm *)"], ["mcp__shop__opening_hours"]],
}


async def playground() -> Live:
    """Dropdowns for the options. Each change makes a new attempt."""
    loop, one_at_a_time = asyncio.get_running_loop(), asyncio.Lock()
    menus = {
        name: Dropdown(options=list(map(repr, choices)), description=name)
        for name, choices in CHOICES.items()
    }
    call = Dropdown(options=list(CALLS), description=tr("call"))
    answer = Answer([*menus.values(), call])

    async def update() -> View:
        async with one_at_a_time:
            chosen = answer.choices()
            options = {name: CHOICES[name][menu.index] for name, menu in menus.items()}
            try:
                view = (await attempt(call.value, **options)).view()
            except Exception as error:  # in a background task it would be invisible
                view = box(tr("Error"), words(repr(error)), "bad")
            answer.show(view, chosen)
            return view

    for menu in answer.menus:
        menu.style.description_width, menu.layout.width = "120px", "420px"
        menu.observe(lambda _: asyncio.run_coroutine_threadsafe(update(), loop), "value")
    still = stack([small(tr("Run this cell to get dropdowns for the options.")), await update()])
    return Live(VBox([*answer.menus, answer.widget]), still)
