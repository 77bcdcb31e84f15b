"""The exercise of lesson 10."""

from typing import Any

from rental_demo.exercises.checking import Exercise, expect, run
from rental_demo.exercises.trials import (
    accepted,
)
from rental_demo.models import MODELS


async def _choice_for(answer: Any) -> str:
    tools = [{"name": name, "input_schema": {"type": "object"}} for name in ("xe_tim", "xe_dat")]
    for index, (model, facts) in enumerate(MODELS.items()):
        name = tools[index % 2]["name"]
        choice = await run(f"for {model}", answer, model, name)
        expect(isinstance(choice, dict), f"Return a tool_choice dict. It returned {choice!r}.")
        accepted(model=model, tools=tools, tool_choice=choice)
        if facts.forcing:
            forced = (choice["type"], choice.get("name")) == ("tool", name)
            expect(forced, f"{model} accepts forcing, so force {name}. Nothing else makes it sure.")
        else:
            expect(choice["type"] == "auto", f"With {choice}, {model} could never call the tool.")
        expect(
            choice.get("disable_parallel_tool_use"),
            f"For {model}, the reply could still hold several calls. Limit it to one.",
        )
    return f"It gives an accepted tool_choice for all {len(MODELS)} models in the table."


EXERCISE = Exercise(
    _choice_for,
    [
        "MODELS[model].forcing is True when a model accepts a forced choice.",
        "disable_parallel_tool_use goes inside the tool_choice dict, in both cases.",
    ],
    """
    def choice_for(model, name):
        one_call = {"disable_parallel_tool_use": True}
        if MODELS[model].forcing:
            return {"type": "tool", "name": name} | one_call
        return {"type": "auto"} | one_call
    """,
)
