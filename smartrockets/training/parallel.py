"""Whole runs on all cores, with the user's plug-ins in each worker."""

import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, TypeVar

from smartrockets.plugins.files import Plugins

Result = TypeVar("Result")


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
    # Workers leave Ctrl-C to this process, which stops them.
    with parallel_config("loky", initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)):
        calls = (delayed(_with_plugins)(plugins, function, job) for job in jobs)
        results = Parallel(count, return_as="generator")(calls)
        with warnings.catch_warnings(), closing(results):
            warnings.filterwarnings("ignore", module="joblib")  # it warns of the jobs that are cancelled
            yield results
