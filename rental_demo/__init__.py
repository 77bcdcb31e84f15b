"""The scenery for a course on giving Claude tools. Begin with `lab = rental_demo.start()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rental_demo.base.language import use_language
    from rental_demo.cases import Case
    from rental_demo.lab import Lab, start
    from rental_demo.scoring.evaluation import evaluate
    from rental_demo.scoring.reviewing import review
    from rental_demo.settings import SetupError

__all__ = ["Case", "Lab", "SetupError", "evaluate", "review", "start", "use_language"]

# pytest imports this package at every start, for the `lab` fixture, so nothing is loaded early.
_LOADED_ON_USE = {
    "Case": "cases",
    "Lab": "lab",
    "SetupError": "settings",
    "evaluate": "scoring.evaluation",
    "review": "scoring.reviewing",
    "start": "lab",
    "use_language": "base.language",
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'rental_demo' has no attribute {name!r}")
    return getattr(import_module(f"rental_demo.{_LOADED_ON_USE[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
