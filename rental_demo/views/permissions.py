"""Dropdowns for the permission options, with the result of each choice."""

import asyncio
from typing import Any

from ipywidgets import HTML, Dropdown, VBox

from rental_demo.display.html import View, box, page, small, stack, words
from rental_demo.scoring.attempts import CALLS, attempt
from rental_demo.views.widget import WithStill

CHOICES: dict[str, list[Any]] = {
    "tools": [[], ["Read", "Grep"], ["Bash"], ["Read", "Write", "Bash"]],
    "allowed_tools": [[], ["mcp__shop__*"], ["mcp__*"], ["Bash"], ["Write"]],
    "disallowed_tools": [[], ["Bash"], ["Bash(rm *)"], ["mcp__shop__opening_hours"]],
}


async def playground() -> WithStill:
    """Dropdowns for the options. Each change makes a new attempt."""
    loop, one_at_a_time, result = asyncio.get_running_loop(), asyncio.Lock(), HTML()
    menus = {
        name: Dropdown(
            options=[(repr(choice), i) for i, choice in enumerate(choices)], description=name
        )
        for name, choices in CHOICES.items()
    }
    call = Dropdown(options=list(CALLS), description="call")

    async def update() -> View:
        async with one_at_a_time:
            options = {name: CHOICES[name][menu.value] for name, menu in menus.items()}
            try:
                view = (await attempt(call.value, **options)).view()
            except Exception as error:  # in a background task it would be invisible
                view = box("Error", words(repr(error)), "bad")
            result.value = page(view.html)
            return view

    for menu in (*menus.values(), call):
        menu.style.description_width, menu.layout.width = "120px", "420px"
        menu.observe(lambda _: asyncio.run_coroutine_threadsafe(update(), loop), "value")
    still = stack([small("Run this cell to get dropdowns for the options."), await update()])
    return WithStill(VBox([*menus.values(), call, result]), still)
