"""The lessons' exercises: `exercise(3)` has `check(answer)`, `hint()` and `solution()`."""

from dataclasses import replace
from importlib import import_module

from rental_demo.exercises.checking import Exercise

# Each module is imported on use, so that a lesson loads only the SDK that it teaches.
MODULES = {
    "messages": (1, 10, 11),
    "handlers": (2, 3, 4, 5, 6, 7, 8),
    "tool_design": (9, 12),
    "approvals": (13, 14),
}


def exercise(lesson: int) -> Exercise:
    """The exercise of a lesson, with its hints back at the first one."""
    for name, lessons in MODULES.items():
        if lesson in lessons:
            found: Exercise = import_module(f"{__name__}.{name}").EXERCISES[lesson]
            return replace(found)
    raise ValueError(f"There is no exercise {lesson!r}. Give a lesson's number, from 1 to 14.")
