"""The scenery for a course on giving Claude tools. Begin with `lab = rental_demo.start()`."""

from rental_demo.lab import Lab, start
from rental_demo.settings import SetupError

__all__ = ["Lab", "SetupError", "start"]
