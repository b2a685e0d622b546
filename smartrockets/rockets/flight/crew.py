"""Helper processes that fly a share of a big swarm on the other cores.

A swarm is cut into the same parts however many helpers there are, so no result depends on them, nor on
whether they have started yet. Threads are no use here: pymunk's calls are too short to share the GIL.
"""

import atexit
import pickle
import signal
import threading
import time
from concurrent.futures import BrokenExecutor, Future
from functools import lru_cache
from typing import Any

import numpy as np

from smartrockets.arrays import Array, Floats, Points
from smartrockets.rockets.flight.clock import GENE_STEPS
from smartrockets.rockets.flight.flights import RESULTS, Flights, Outcome
from smartrockets.rockets.flight.swarm import fly_on, launch
from smartrockets.rockets.flight.world import World

_SMALLEST_SWARM = 1500
_PAIR_OF_PARTS = 6000
_MOST_HELPERS = 3
_WORTH_STARTING = 0.1
"""Seconds of flying big swarms before helpers are started: a short job is over before they are up."""
_LONG_JOB = 100_000
_IDLE_SECONDS = 30


@lru_cache(maxsize=1)
def _pickled(world: World) -> bytes:
    return pickle.dumps(world.level)


@lru_cache(maxsize=2)
def _world(level: bytes) -> World:
    return World(pickle.loads(level))  # from the parent process, never from a file


def _fly_part(level: bytes, genomes: Floats, state: Points, results: list[Array]) -> tuple[Any, ...]:
    world = _world(level)
    flights = launch(world, genomes)
    for name, column in zip(RESULTS, results):
        getattr(flights, name)[:] = column
    flights.states[np.minimum(flights.steps // GENE_STEPS, genomes.shape[1]), np.arange(len(state))] = state
    fly_on(world, flights)
    return flights.states, [getattr(flights, name) for name in RESULTS], flights.integrated


def _ready() -> bool:
    return True


class Crew:
    def __init__(self) -> None:
        self.cores: int | None = None
        """The most cores to use, this process's included. By default, all."""
        self._pool: Any = None
        self._started: list[Future[bool]] = []
        self._worked = 0.0
        self._lock = threading.Lock()

    def expect(self, population: int, generations: int) -> None:
        """Start the helpers now, where a job is known to be long enough for them."""
        if population >= _SMALLEST_SWARM and population * generations >= _LONG_JOB:
            self._worked = _WORTH_STARTING
            self.helpers()

    def fly_on(self, world: World, flights: Flights, like: Flights | None) -> None:
        """Finish the flights. Those they are `like` tell how many genes a helper is likely to need."""
        if len(flights) >= _SMALLEST_SWARM and like is not None:
            began = time.perf_counter()
            horizon = min(int(np.quantile(like.genes_used, 0.99)) + 1, flights.genomes.shape[1])
            count = 2 * -(-len(flights) // _PAIR_OF_PARTS)
            edges = np.linspace(0, len(flights), count + 1).astype(int).tolist()
            self._share(world, flights, horizon, list(map(slice, edges, edges[1:])))
            self._worked += time.perf_counter() - began
        fly_on(world, flights)

    def _share(self, world: World, flights: Flights, horizon: int, parts: list[slice]) -> None:
        helpers = self.helpers()
        mine = -(-len(parts) // (helpers + 1))
        try:
            jobs = [self._send(world, flights, horizon, part) for part in parts[mine:]]
            for part in parts[:mine]:
                fly_on(world, flights, horizon, part)
            for part, job in zip(parts[mine:], jobs):
                _merge(flights, part, *job.result())
        except BrokenExecutor:
            self.cores = 1
            self._share(world, flights, horizon, parts)

    def _send(self, world: World, flights: Flights, horizon: int, part: slice) -> Future[tuple[Any, ...]]:
        state = flights.states[flights.steps[part] // GENE_STEPS, np.arange(len(flights))[part]]
        results = [getattr(flights, name)[part] for name in RESULTS]
        return self._pool.submit(_fly_part, _pickled(world), flights.genomes[part, :horizon], state, results)

    def helpers(self) -> int:
        """How many are ready for work."""
        if self.cores == 1 or self._worked < _WORTH_STARTING:
            return 0
        with self._lock:
            if self._pool is None:
                self._start()
        return sum(job.done() for job in self._started)

    def _stop(self) -> None:
        self._pool.shutdown()
        self._pool, self.cores = None, 1

    def _start(self) -> None:
        # Unlike multiprocessing's spawn, loky does not run the user's script again in each helper.
        from joblib.externals import loky

        helpers = min((self.cores or loky.cpu_count()) - 1, _MOST_HELPERS)
        try:
            self._pool = loky.ProcessPoolExecutor(
                helpers,
                timeout=_IDLE_SECONDS,
                initializer=signal.signal,
                initargs=(signal.SIGINT, signal.SIG_IGN),
            )
            atexit.register(self._stop)
            self._started = [self._pool.submit(_ready) for _ in range(helpers)]
        except (ValueError, OSError, NotImplementedError):  # one core, or no leave to start processes
            self.cores = 1


def _merge(flights: Flights, part: slice, states: Points, results: list[Array], integrated: int) -> None:
    sent = flights.outcome[part] == Outcome.FLYING
    new = sent & (np.arange(len(states))[:, None] > flights.steps[part] // GENE_STEPS)
    both = np.dtype((np.void, 2 * states.itemsize))  # position and velocity, copied as one
    np.copyto(flights.states[: len(states), part].view(both), states.view(both), where=new[..., None])
    for name, column in zip(RESULTS, results):
        getattr(flights, name)[part] = column
    if len(states) < len(flights.states):  # the helper ran out of genes, but the rockets have more
        flights.outcome[part][sent & (flights.outcome[part] == Outcome.TIMED_OUT)] = Outcome.FLYING
    flights.integrated += integrated


crew = Crew()
