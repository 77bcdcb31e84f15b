"""Run a learner's answer against a check, even when the answer raises or never returns."""

import asyncio
import contextlib
import ctypes
import inspect
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from rental_demo.base.text import shorten
from rental_demo.display.html import View, Viewable, box, words
from rental_demo.settings import SetupError

LABELS = {
    "unattempted": ("Your turn", "plain"),
    "wrong": ("Not yet", "bad"),
    "right": ("Right", "good"),
}


class Wrong(Exception):
    """What is wrong with an answer, and why that matters."""


@dataclass(repr=False)
class Verdict(Viewable):
    state: str  # a key of LABELS
    message: str

    def view(self) -> View:
        label, tone = LABELS[self.state]
        return box(label, words(shorten(self.message, 900)), tone)


@dataclass
class Exercise:
    test: Callable[[Any], Awaitable[str]]  # raises Wrong, or says what the answer does well
    hints: Sequence[str]
    source: str  # a solution
    seconds: float = 5
    _hints_given: int = field(default=0, init=False)

    def check(self, answer: Any) -> Verdict:
        """Try an answer on several inputs. A thread of its own keeps the notebook responsive."""
        outcome: Future[Verdict] = Future()

        def work() -> None:
            with contextlib.suppress(SystemExit):
                outcome.set_result(asyncio.run(self._judge(answer)))

        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        try:
            if wait([outcome], self.seconds + 0.2).done:
                return outcome.result()
            return self._too_slow()
        finally:
            if not outcome.done():  # Python's only way to stop a thread that is in an endless loop
                ident, stop = ctypes.c_ulong(worker.ident or 0), ctypes.py_object(SystemExit)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, stop)

    async def _judge(self, answer: Any) -> Verdict:
        try:
            if answer is None or answer is ... or answer == {}:
                raise NotImplementedError
            return Verdict("right", await asyncio.wait_for(self.test(answer), self.seconds))
        except NotImplementedError:
            return Verdict("unattempted", "Write your answer above, then run the cell again.")
        except TimeoutError:
            return self._too_slow()
        except (Wrong, SetupError) as problem:
            return Verdict("wrong", str(problem))
        except Exception as error:
            return Verdict("wrong", f"Your answer is not in the form that was asked for: {error!r}")

    def _too_slow(self) -> Verdict:
        advice = "Look for a loop that never ends, or a wait with no limit."
        return Verdict("wrong", f"It had not finished after {self.seconds:g} seconds. {advice}")

    def hint(self) -> View:
        """One more hint each time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        label = f"Hint {self._hints_given} of {len(self.hints)}"
        return box(label, words(self.hints[self._hints_given - 1]), "wait")

    def solution(self) -> View:
        return box("One solution", words(dedent(self.source).strip(), mono=True), beside=False)


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Wrong(otherwise)


async def run(situation: str, function: Any, *arguments: Any) -> Any:
    """Call a learner's function, plain or async. `situation` finishes 'It raised ... '."""
    expect(callable(function), "Give check() the function itself, with no () after its name.")
    try:
        value = function(*arguments)
        return await value if inspect.isawaitable(value) else value
    except (NotImplementedError, Wrong):
        raise
    except (Exception, SystemExit) as error:
        raise Wrong(f"Your code raised {error!r} {situation}.") from None
