"""A process that flies parts of swarms for its parent.

It is a plain child on a pair of pipes. multiprocessing would run a user's script again in each worker,
and loky takes twice as long to start, which is a large share of a short run. What passes down the pipes
is pickled, but only ever between this game's own processes.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from smartrockets.arrays import Array, Floats, Points
from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.flights import RESULTS, Flights, Outcome
from smartrockets.flight.flying import fly_on, launch
from smartrockets.flight.world import World

GONE = (OSError, EOFError, pickle.UnpicklingError)
"""What a job raises where its worker has died."""

Result = TypeVar("Result")


@lru_cache(maxsize=1)
def _pickled(world: World) -> bytes:
    return pickle.dumps(world.level)


class Job(NamedTuple):
    level: bytes
    genomes: Floats
    state: Points
    """Each rocket's present position and velocity."""
    results: list[Array]

    @classmethod
    def of(cls, world: World, flights: Flights, horizon: int, part: slice) -> Self:
        """A part of a swarm, to be flown up to the gene `horizon`."""
        state = flights.states[flights.steps[part] // GENE_STEPS, np.arange(len(flights))[part]]
        results = [getattr(flights, name)[part] for name in RESULTS]
        return cls(_pickled(world), flights.genes[part, :horizon].copy(), state, results)


class Done(NamedTuple):
    states: Points
    results: list[Array]
    integrated: int

    def merge_into(self, flights: Flights, part: slice) -> None:
        sent, states = flights.outcome[part] == Outcome.FLYING, self.states
        new = sent & (np.arange(len(states))[:, None] > flights.steps[part] // GENE_STEPS)
        whole = np.dtype((np.void, states.shape[2] * states.itemsize))  # a state is copied as one value
        np.copyto(flights.states[: len(states), part].view(whole), states.view(whole), where=new[..., None])
        for name, column in zip(RESULTS, self.results):
            getattr(flights, name)[part] = column
        if len(states) < len(flights.states):  # the worker ran out of genes, but the rockets have more
            flights.outcome[part][sent & (flights.outcome[part] == Outcome.TIMED_OUT)] = Outcome.FLYING
        flights.integrated += self.integrated


class Worker:
    def __init__(self) -> None:
        command = sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, env=environment)
        self._courier = ThreadPoolExecutor(1, "courier")
        self.started = self.submit(os.getpid)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Have the worker call a function, which must be importable by its name."""
        return self._courier.submit(self._exchange, function, arguments)

    def _exchange(self, function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        assert self.process.stdin and self.process.stdout
        pickle.dump((function, arguments), self.process.stdin, 5)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError):
            self.process.communicate()


_workers: list[Worker] = []
_lock, _owner = threading.Lock(), os.getpid()


def ready_workers(wanted: int) -> list[Worker]:
    """Start workers until this process has so many, and return those that are up already."""
    if os.getpid() != _owner:  # a forked copy must leave its parent's pipes alone
        return []
    with _lock:
        while len(_workers) < wanted:
            _workers.append(Worker())
            atexit.register(_workers[-1].stop)
        return [worker for worker in _workers[:wanted] if worker.started.done()]


def forget_dead_workers() -> None:
    with _lock:
        _workers[:] = [worker for worker in _workers if worker.process.poll() is None]


@lru_cache(maxsize=2)
def _world(level: bytes) -> World:
    return World(pickle.loads(level))


def fly_job(job: Job) -> Done:
    world, (count, genes, _) = _world(job.level), job.genomes.shape
    flights = launch(world, job.genomes)
    for name, column in zip(RESULTS, job.results):
        getattr(flights, name)[:] = column
    flights.states[np.minimum(flights.steps // GENE_STEPS, genes), np.arange(count)] = job.state
    fly_on(world, flights)
    return Done(flights.states, [getattr(flights, name) for name in RESULTS], flights.integrated)


def serve() -> None:
    """Work until the parent's end of the pipe closes, however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(*GONE), open(sys.stdout.fileno(), "wb", closefd=False) as parent:
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), parent, 5)
            parent.flush()
