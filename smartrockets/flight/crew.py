"""Shares a big swarm's flights among the cores.

A swarm is cut into the same parts however many helpers there are, so no result depends on them, nor on
whether they have started yet. Threads are no use here: pymunk's calls are too short to share the GIL.
"""

import atexit
import os
import pickle
import threading
import time
from functools import lru_cache

import numpy as np

from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.flights import RESULTS, Flights, Outcome
from smartrockets.flight.flying import fly_on
from smartrockets.flight.helper import GONE, Done, Helper, Job
from smartrockets.flight.world import World

_SMALLEST_SWARM = 1000
_PAIR_OF_PARTS = 3400
_MOST_HELPERS = 3
_WORTH_STARTING = 0.1
"""Seconds of flying big swarms before helpers are started: a short job is over before they are up."""
_LONG_JOB = 100_000
"""In flights."""


@lru_cache(maxsize=1)
def _pickled(world: World) -> bytes:
    return pickle.dumps(world.level)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew:
    def __init__(self) -> None:
        self.cores: int | None = None
        """The most cores to use, this process's included. By default, all."""
        self._helpers: list[Helper] = []
        self._worked = 0.0
        self._lock, self._owner = threading.Lock(), os.getpid()

    def expect(self, population: int, generations: int) -> None:
        """Start the helpers now, where a job is known to be long enough for them."""
        if population >= _SMALLEST_SWARM and population * generations >= _LONG_JOB:
            self._worked = _WORTH_STARTING
            self.helpers()

    def helpers(self) -> list[Helper]:
        """Those that are ready for work. A forked copy of this process has none."""
        if self._worked < _WORTH_STARTING or os.getpid() != self._owner:
            return []
        wanted = min((self.cores or _cores()) - 1, _MOST_HELPERS)
        with self._lock:
            try:
                while len(self._helpers) < wanted:
                    self._helpers.append(Helper())
                    atexit.register(self._helpers[-1].stop)
            except OSError:
                self.cores = 1
        return [helper for helper in self._helpers[:wanted] if helper.started.done()]

    def fly_on(self, world: World, flights: Flights, like: Flights | None) -> None:
        """Finish the flights. Those they are `like` tell how many genes a helper is likely to need."""
        if len(flights) >= _SMALLEST_SWARM and like is not None:
            began = time.perf_counter()
            horizon = min(int(np.quantile(like.genes_used, 0.99)) + 1, flights.genes.shape[1])
            count = 2 * -(-len(flights) // _PAIR_OF_PARTS)
            edges = np.linspace(0, len(flights), count + 1).astype(int).tolist()
            self._share(world, flights, horizon, list(map(slice, edges, edges[1:])))
            self._worked += time.perf_counter() - began
        fly_on(world, flights)

    def _share(self, world: World, flights: Flights, horizon: int, parts: list[slice]) -> None:
        helpers = self.helpers()
        try:
            for first in range(0, len(parts), len(helpers) + 1):  # in rounds, so that little is in transit
                mine, *theirs = parts[first : first + len(helpers) + 1]
                jobs = [one.submit(_job(world, flights, horizon, part)) for one, part in zip(helpers, theirs)]
                fly_on(world, flights, horizon, mine)
                for part, job in zip(theirs, jobs):
                    _merge(flights, part, job.result())
        except GONE:
            self.cores = 1
            self._share(world, flights, horizon, parts)


def _job(world: World, flights: Flights, horizon: int, part: slice) -> Job:
    state = flights.states[flights.steps[part] // GENE_STEPS, np.arange(len(flights))[part]]
    results = [getattr(flights, name)[part] for name in RESULTS]
    return Job(_pickled(world), flights.genes[part, :horizon], state, results)


def _merge(flights: Flights, part: slice, done: Done) -> None:
    sent, states = flights.outcome[part] == Outcome.FLYING, done.states
    new = sent & (np.arange(len(states))[:, None] > flights.steps[part] // GENE_STEPS)
    both = np.dtype((np.void, 2 * states.itemsize))  # position and velocity, copied as one
    np.copyto(flights.states[: len(states), part].view(both), states.view(both), where=new[..., None])
    for name, column in zip(RESULTS, done.results):
        getattr(flights, name)[part] = column
    if len(states) < len(flights.states):  # the helper ran out of genes, but the rockets have more
        flights.outcome[part][sent & (flights.outcome[part] == Outcome.TIMED_OUT)] = Outcome.FLYING
    flights.integrated += done.integrated


crew = Crew()
