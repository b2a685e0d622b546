"""A process that flies parts of swarms for its parent.

It is a plain child on a pair of pipes. multiprocessing would run a user's script again in each helper,
and loky takes twice as long to start, which is a large share of a short run. What passes down the pipes
is pickled, but only ever between this game's own processes.
"""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Points
from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.flying import fly_on, launch
from smartrockets.flight.world import World

GONE = (OSError, EOFError, pickle.UnpicklingError)
"""What a job raises where its helper has died."""


class Job(NamedTuple):
    level: bytes
    genomes: Floats
    state: Points
    """Each rocket's present position and velocity."""
    results: list[Array]


class Done(NamedTuple):
    states: Points
    results: list[Array]
    integrated: int


class Helper:
    def __init__(self) -> None:
        command = sys.executable, "-P", "-c", f"import {__name__} as helper; helper.serve()"
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, env=environment)
        self._courier = ThreadPoolExecutor(1, "courier")
        self.started = self.submit(None)

    def submit(self, job: Job | None) -> Future[Done]:
        return self._courier.submit(self._exchange, job)

    def _exchange(self, job: Job | None) -> Done:
        assert self.process.stdin and self.process.stdout
        pickle.dump(job and job._replace(genomes=np.ascontiguousarray(job.genomes)), self.process.stdin, 5)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError):
            self.process.communicate()


@lru_cache(maxsize=2)
def _world(level: bytes) -> World:
    return World(pickle.loads(level))


def _fly(job: Job) -> Done:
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
            job = pickle.load(sys.stdin.buffer)
            pickle.dump(job and _fly(job), parent, 5)
            parent.flush()
