"""Shares a big swarm's flights among the cores.

A swarm is cut into the same parts however many workers there are, so no result depends on them, nor on
whether they have started yet. Threads are no use here: pymunk's calls are too short to share the GIL.
"""

import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from smartrockets.flight.flights import Flights
from smartrockets.flight.flying import fly_on
from smartrockets.flight.worker import GONE, Job, Result, Worker, fly_job, forget_dead_workers, ready_workers
from smartrockets.flight.world import World

_SMALLEST_SWARM = 1000
_PAIR_OF_PARTS = 3400
_MOST_WORKERS = 3
_WORTH_STARTING = 0.1
"""Seconds of flying big swarms before workers are started: a short job is over before they are up."""
_LONG_JOB = 100_000
"""In flights."""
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


class WorkerPool:
    """Cheap to make: all the pools of a process share its workers."""

    def __init__(self, cores: int | None = None) -> None:
        self.cores = cores or _all_cores()
        """The most cores to use, this process's included. It drops to 1 if a worker fails."""
        self._worked = 0.0

    def expect(self, population: int, generations: int) -> None:
        """Start the workers now, where a job is known to be long enough for them."""
        if population >= _SMALLEST_SWARM and population * generations >= _LONG_JOB:
            self._worked = _WORTH_STARTING
            self.workers()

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
        jobs = [workers[index % len(workers)].submit(function, *call) for index, call in enumerate(calls)]
        # The workers go from the front, and this process takes back from the end what they have not begun.
        from_the_end = () if _workers_only.get() else reversed(range(len(calls)))
        mine = {index: function(*calls[index]) for index in from_the_end if jobs[index].cancel()}
        try:
            return [mine[index] if index in mine else job.result() for index, job in enumerate(jobs)]
        except GONE:
            self.cores = 1
            forget_dead_workers()
            return self._map_round(function, calls)

    def fly_on(self, world: World, flights: Flights, like: Flights | None) -> None:
        """Finish the flights. `like` is an earlier generation, whose flights were about as long."""
        if len(flights) >= _SMALLEST_SWARM and like is not None:
            began = time.perf_counter()
            # Workers are sent only the genes that nearly all rockets need. The rest are flown here.
            horizon = min(int(np.quantile(like.genes_used, 0.99)) + 1, flights.genes.shape[1])
            count = 2 * math.ceil(len(flights) / _PAIR_OF_PARTS)
            edges = np.linspace(0, len(flights), count + 1).astype(int).tolist()
            self._share(world, flights, horizon, list(map(slice, edges, edges[1:])))
            self._worked += time.perf_counter() - began
        fly_on(world, flights)

    def _share(self, world: World, flights: Flights, horizon: int, parts: list[slice]) -> None:
        workers = self.workers()
        try:
            for first in range(0, len(parts), len(workers) + 1):  # in rounds, so that little is in transit
                mine, *theirs = parts[first : first + len(workers) + 1]
                jobs = [
                    w.submit(fly_job, Job.of(world, flights, horizon, part))
                    for w, part in zip(workers, theirs)
                ]
                fly_on(world, flights, horizon, mine)
                for part, job in zip(theirs, jobs):
                    job.result().merge_into(flights, part)
        except GONE:
            self.cores = 1
            forget_dead_workers()
            self._share(world, flights, horizon, parts)
