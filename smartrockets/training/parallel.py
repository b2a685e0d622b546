"""Whole runs on all cores, with the user's plug-ins in each worker."""

import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, TypeVar

from smartrockets.plugins.files import Plugins

Result = TypeVar("Result")
_turn = threading.RLock()
"""joblib has one set of workers, and a job that fails or is cancelled stops them all."""


def _with_plugins(plugins: Plugins, function: Callable[..., Result], job: tuple[Any, ...]) -> Result:
    plugins.install()
    return function(*job)


@contextmanager
def results_of(
    function: Callable[..., Result], jobs: Sequence[tuple[Any, ...]], workers: int | None
) -> Iterator[Iterator[Result]]:
    """The function's result for each job's arguments, in order. Leaving the block cancels the rest."""
    from joblib import Parallel, cpu_count, delayed, parallel_config

    plugins, count = Plugins.here(), min(workers or cpu_count(), cpu_count(), len(jobs) or 1)
    left = threading.Event()
    # Workers leave Ctrl-C to this process, which stops them.
    with _turn, parallel_config("loky", initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)):
        calls = (delayed(_with_plugins)(plugins, function, job) for job in jobs if not left.is_set())
        results = Parallel(count, return_as="generator")(calls)
        with warnings.catch_warnings(), closing(results):
            warnings.filterwarnings("ignore", module="joblib")  # it warns of the jobs that are cancelled
            try:
                yield results
            finally:
                # Killing workers can crash joblib's own thread, which would end the game. Nobody waits for
                # a background thread, so there the jobs that were handed out are allowed to finish.
                left.set()
                if threading.current_thread() is not threading.main_thread():
                    deque(results, maxlen=0)
