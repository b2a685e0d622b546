"""Shares work among the cores. No result depends on how many there are.

Blind flights are machine code, so threads share them. All else is Python, and needs processes.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import cycle
from typing import Any

import numpy as np

from smartrockets.flight.flights import Flights
from smartrockets.flight.flying import fly_on, fly_to, in_tasks, unfinished
from smartrockets.flight.worker import GONE, Result, Worker, forget_dead_workers, ready_workers
from smartrockets.flight.world import World

_MOST_WORKERS, _MOST_THREADS = 3, 7
_WORTH_STARTING = 0.1
"""Seconds of work before workers are started: a short job is over before they are up."""
_WORTH_A_THREAD = 15_000
"""In steps."""
_CALLS_A_ROUND = 24
_workers_only = ContextVar("workers only", default=False)


@contextmanager
def in_workers_only() -> Iterator[None]:
    """Have this thread's `map` leave every call to the workers, so that a window's frames stay smooth."""
    token = _workers_only.set(True)
    try:
        yield
    finally:
        _workers_only.reset(token)


def _all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Thread(ThreadPoolExecutor):
    def submit(self, function: Callable[..., Result], /, *arguments: Any, **named: Any) -> Future[Result]:
        try:
            return super().submit(function, *arguments, **named)
        except RuntimeError:  # the main thread has ended, so the caller will take the job back
            return Future()


@cache
def _threads(process: int) -> list[_Thread]:
    """A forked copy has none of its parent's."""
    return [_Thread(1, "flight") for _ in range(_MOST_THREADS)]


class WorkerPool:
    """Cheap to make: all the pools of a process share its workers."""

    def __init__(self, cores: int | None = None) -> None:
        self.cores = cores or _all_cores()
        """The most cores to use, this process's included. It drops to 1 if a worker fails."""
        self._worked = 0.0

    def workers(self) -> list[Worker]:
        """Those that are ready for work."""
        if self._worked < _WORTH_STARTING and not _workers_only.get():
            return []
        try:
            return ready_workers(min(self.cores - 1, _MOST_WORKERS))
        except OSError:
            self.cores = 1
            return []

    def map(self, function: Callable[..., Result], calls: Sequence[tuple[Any, ...]]) -> list[Result]:
        """Call a function with each of some arguments, here or in the workers. It must be pure."""
        results: list[Result] = []
        for first in range(0, len(calls), _CALLS_A_ROUND):  # workers that have come up join at each round
            began = time.perf_counter()
            results += self._map_round(function, calls[first : first + _CALLS_A_ROUND])
            self._worked += time.perf_counter() - began
        return results

    def _map_round(self, function: Callable[..., Result], calls: Sequence[tuple[Any, ...]]) -> list[Result]:
        if len(calls) == 1 or not (workers := self.workers()):
            return [function(*call) for call in calls]
        try:
            return _shared(workers, function, calls, lend_a_hand=not _workers_only.get())
        except GONE:
            self.cores = 1
            forget_dead_workers()
            return self._map_round(function, calls)

    def fly_on(self, world: World, flights: Flights, like: Flights | None) -> None:
        """Finish the flights. `like` is an earlier generation, whose flights were about as long."""
        parts = min(like.integrated // _WORTH_A_THREAD, 4 * self.cores) if like else 0
        if parts < 2 or self.cores == 1:
            fly_on(world, flights)
            return
        stop = flights.genes.shape[1]
        shares = np.array_split(unfinished(flights, stop), parts)
        calls = [(world, flights, rockets, stop) for share in shares for rockets in in_tasks(share, stop)]
        threads = _threads(os.getpid())[: self.cores - 1]
        flights.integrated += sum(_shared(threads, fly_to, calls, lend_a_hand=True))


def _shared(
    helpers: Sequence[Worker | _Thread],
    function: Callable[..., Result],
    calls: Sequence[tuple[Any, ...]],
    lend_a_hand: bool,
) -> list[Result]:
    """The helpers go from the front, and this thread takes back from the end what they have not begun."""
    jobs: list[Future[Result]] = [
        helper.submit(function, *call) for helper, call in zip(cycle(helpers), calls)
    ]
    from_the_end = reversed(range(len(calls))) if lend_a_hand else ()
    mine = {index: function(*calls[index]) for index in from_the_end if jobs[index].cancel()}
    return [mine[index] if index in mine else job.result() for index, job in enumerate(jobs)]
