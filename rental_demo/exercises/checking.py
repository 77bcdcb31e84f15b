"""Run a learner's answer against a check, even when the answer raises or never returns."""

import asyncio
import contextlib
import ctypes
import inspect
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from rental_demo.base.language import tr, translatable
from rental_demo.base.text import shorten
from rental_demo.display.html import View, Viewable, box, folded, stack, words
from rental_demo.settings import SetupError

LABELS = {
    "unattempted": (translatable("Your turn"), "plain"),
    "wrong": (translatable("Not yet"), "bad"),
    "right": (translatable("Right"), "good"),
}
VERDICTS: dict[int, str] = {}  # each checked lesson's last state


class Wrong(Exception):
    """What is wrong with an answer, and why that matters."""


@dataclass
class Trial:
    """What an answer was last given, and what came back."""

    given: str = ""
    got: str = ""


_trial: ContextVar[Trial] = ContextVar("trial")


@dataclass(repr=False)
class Verdict(Viewable):
    state: str  # a key of LABELS
    message: str
    trial: Trial = field(default_factory=Trial)

    def view(self) -> View:
        label, tone = LABELS[self.state]
        parts = [box(tr(label), words(shorten(self.message, 900)), tone)]
        for label, text in ((tr("Tried"), self.trial.given), (tr("Came back"), self.trial.got)):
            if text:
                parts.append(box(label, words(shorten(text, 600), mono=True)))
        return stack(parts)


@dataclass
class Exercise:
    test: Callable[[Any], Any]  # plain or async. Raises Wrong, or says what the answer does well
    hints: Sequence[str] = ()
    source: str = ""  # a solution
    seconds: float = 5
    lesson: int | None = None
    _hints_given: int = field(default=0, init=False)

    def check(self, answer: Any) -> Verdict:
        """Try an answer on several inputs. A thread of its own keeps the notebook responsive."""
        outcome: Future[Verdict] = Future()
        last = Trial()

        def work() -> None:
            _trial.set(last)
            with contextlib.suppress(SystemExit):
                outcome.set_result(asyncio.run(self._judge(answer, last)))

        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        try:
            finished = wait([outcome], self.seconds + 0.2).done
            verdict = outcome.result() if finished else self._too_slow(last)
        finally:
            if not outcome.done():  # Python's only way to stop a thread that is in an endless loop
                ident, stop = ctypes.c_ulong(worker.ident or 0), ctypes.py_object(SystemExit)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, stop)
        if self.lesson is not None:
            VERDICTS[self.lesson] = verdict.state
        return verdict

    async def _judge(self, answer: Any, last: Trial) -> Verdict:
        try:
            if answer is None or answer is ... or (isinstance(answer, dict | list) and not answer):
                raise NotImplementedError
            trial(repr(answer), "")
            praise = await asyncio.wait_for(_settled(self.test(answer)), self.seconds)
            return Verdict("right", praise or tr("It passed every trial."))
        except NotImplementedError:
            return Verdict("unattempted", tr("Write your answer above, then run the cell again."))
        except TimeoutError:
            return self._too_slow(last)
        except (Wrong, SetupError, AssertionError) as problem:
            return Verdict("wrong", str(problem) or tr("A trial failed."), last)
        except Exception as error:
            said = tr("This is not in the form that was asked for: {error}", error=repr(error))
            return Verdict("wrong", said, last)

    def _too_slow(self, last: Trial) -> Verdict:
        advice = tr(
            "It had not finished after {seconds} seconds. "
            "Look for a loop that never ends, or a wait with no limit.",
            seconds=f"{self.seconds:g}",
        )
        return Verdict("wrong", advice, last)

    def help(self) -> View:
        """Each hint and the solution, folded until it is clicked."""
        folds = [
            folded(self._hint_label(number), words(tr(hint)))
            for number, hint in enumerate(self.hints, 1)
        ]
        if self.source:
            folds.append(folded(tr("One solution"), self._source()))
        plain = tr("For help, run task.hint() or task.solution().")
        return View(plain, box(tr("Stuck?"), stack(folds), "wait").html)

    def hint(self) -> View:
        """One more hint each time."""
        if not self.hints:
            return words(tr("This exercise has no hints."))
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        hint = tr(self.hints[self._hints_given - 1])
        return box(self._hint_label(self._hints_given), words(hint), "wait")

    def solution(self) -> View:
        return box(tr("One solution"), self._source(), beside=False)

    def _hint_label(self, number: int) -> str:
        return tr("Hint {number} of {total}", number=number, total=len(self.hints))

    def _source(self) -> View:
        return words(dedent(self.source).strip(), mono=True)


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Wrong(otherwise)


def trial(given: str, got: str) -> None:
    """Note what the next `expect`s are about. If one fails, the learner sees both texts."""
    last = _trial.get(Trial())
    last.given, last.got = given, got


async def call(function: Any, *arguments: Any, shown: str = "") -> Any:
    """Call a learner's function, plain or async, and note the trial.

    `shown` stands in for arguments whose repr would say little.
    """
    expect(callable(function), tr("Give check() the function itself, with no () after its name."))
    name = getattr(function, "__name__", "answer")
    given = f"{name}({shown or ', '.join(map(repr, arguments))})"
    trial(given, "")
    try:
        value = await _settled(function(*arguments))
    except (NotImplementedError, Wrong):
        raise
    except (Exception, SystemExit) as error:
        trial(given, repr(error))
        raise Wrong(tr("Your code raised {error}.", error=repr(error))) from error
    trial(given, repr(value))
    return value


async def _settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value
