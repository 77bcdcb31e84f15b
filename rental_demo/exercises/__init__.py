"""The lessons' exercises: `exercise(3)` has `check(answer)` and `help()`."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from rental_demo.exercises.checking import VERDICTS, Exercise, call, expect, trial

__all__ = ["LESSONS", "Exercise", "call", "exercise", "expect", "latest_verdicts", "trial"]

# Each file is imported on use, so that a lesson loads only the SDK that it teaches.
LESSONS = sorted(int(path.stem[-2:]) for path in Path(__file__).parent.glob("lesson_??.py"))


def exercise(lesson: int) -> Exercise:
    """The exercise of a lesson, with its hints back at the first one."""
    if lesson not in LESSONS:
        raise ValueError(
            f"There is no exercise {lesson!r}. Give a lesson's number, from 1 to {LESSONS[-1]}."
        )
    found: Exercise = import_module(f"{__name__}.lesson_{lesson:02}").EXERCISE
    return replace(found, lesson=lesson)


def latest_verdicts() -> dict[int, str]:
    """Each checked lesson's last state in this process: "right", "wrong" or "unattempted"."""
    return dict(VERDICTS)
