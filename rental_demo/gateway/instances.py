"""Find every object of some classes, and search all of memory only when one is missing.

Each object holds a reference to its class. So when the holders that we know explain the
classes' reference counts, there is no other object to find.
"""

import gc
import sys
from typing import Any
from weakref import WeakValueDictionary


class Instances:
    def __init__(self) -> None:
        self._found: WeakValueDictionary[int, Any] = WeakValueDictionary()
        self._other_holders: list[Any] = []  # such as modules, and the classes' own methods

    def of(self, kinds: list[type]) -> list[Any]:
        if self._some_are_missing(kinds):
            # Most are new garbage. Do not look for them with gc.get_objects: it would hold the
            # tuples that other threads are building, and those threads would die of SystemError.
            gc.collect(1)
        if self._some_are_missing(kinds):
            self._other_holders = []
            holders = [thing for thing in gc.get_referrers(*kinds) if thing is not kinds]
            self._other_holders = [thing for thing in holders if type(thing) not in kinds]
            self._found.update({id(thing): thing for thing in holders if type(thing) in kinds})
        return list(self._found.values())

    def _some_are_missing(self, kinds: list[type]) -> bool:
        from_counting = _references([object() for _ in kinds])
        return _references(kinds) - from_counting != self._references_explained(kinds)

    def _references_explained(self, kinds: list[type]) -> int:
        # A subclass holds its base, so our own list may hold one of the classes too.
        held = gc.get_referents(*self._found.values(), *self._other_holders, self._other_holders)
        ids = set(map(id, kinds))
        return sum(id(thing) in ids for thing in held)


def _references(things: list[Any]) -> int:
    return sum(map(sys.getrefcount, things))
