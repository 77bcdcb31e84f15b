"""The scenery for a course on giving Claude tools. Begin with `lab = rental_demo.start()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rental_demo.base.language import use_language
from rental_demo.lab import Lab, start
from rental_demo.settings import SetupError

if TYPE_CHECKING:
    from rental_demo.cases import Case
    from rental_demo.scoring.evaluation import evaluate
    from rental_demo.scoring.reviewing import review

__all__ = ["Case", "Lab", "SetupError", "evaluate", "review", "start", "use_language"]
_LOADED_ON_USE = {"Case": "cases", "evaluate": "scoring.evaluation", "review": "scoring.reviewing"}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'rental_demo' has no attribute {name!r}")
    return getattr(import_module(f"rental_demo.{_LOADED_ON_USE[name]}"), name)
