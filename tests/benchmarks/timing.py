"""Medians of wall time."""

import asyncio
import inspect
import itertools
import statistics
import time


def medians(*jobs, runs=7):
    """Seconds for each job. They take turns, after one warm-up, so that noise hits them alike.

    Each call gets a new number, with which it can make an input that no cache has seen.
    """

    async def measure():
        times, numbers = [[] for _ in jobs], itertools.count()
        for _ in range(runs + 1):
            for job, taken in zip(jobs, times, strict=True):
                start = time.perf_counter()
                if inspect.isawaitable(result := job(next(numbers))):
                    await result
                taken.append(time.perf_counter() - start)
        return [statistics.median(taken[1:]) for taken in times]

    return asyncio.run(measure())


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.02 else 0}f} ms"


def against(ours, theirs):
    return f"{ms(ours)} against {ms(theirs)}: {theirs / ours:.1f}× faster"
