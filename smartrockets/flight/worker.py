"""A process that works for its parent.

It is a plain child on a pair of pipes. multiprocessing would run a user's script again in each worker,
and loky takes twice as long to start, which is a large share of a short run. What passes down the pipes
is pickled, but only ever between this game's own processes.
"""

import atexit
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from smartrockets.child import start_python

GONE = (OSError, EOFError, pickle.UnpicklingError)
"""What a job raises where its worker has died."""

Result = TypeVar("Result")


class Worker:
    def __init__(self) -> None:
        self.process = start_python(__name__, "serve")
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


def serve() -> None:
    """Work until the parent's end of the pipe closes, however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(*GONE), open(sys.stdout.fileno(), "wb", closefd=False) as parent:
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), parent, 5)
            parent.flush()
