"""Read tools of any kind as Messages API definitions, for `review` and `evaluate`."""

from rental_demo.tools import definitions

__all__ = ["definitions"]
