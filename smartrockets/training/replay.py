"""A run grown again from its seed and the record of its changes."""

from collections import deque
from collections.abc import Iterator

from smartrockets.errors import InputError
from smartrockets.level import Level
from smartrockets.plugins.parts import used_by
from smartrockets.training.changes import settings_flown
from smartrockets.training.run import Run

_MOST_FLIGHTS = 100_000


def regrowing(run: Run, level: Level | None = None, workers: int | None = None) -> Iterator[Run]:
    """One new run, yielded as it stands after each generation and the changes that followed it.

    It flies `level`, by default the run's own. Raises InputError at a change that cannot be repeated.
    """
    again = Run(level or run.level, run.first_settings, run.seed, workers)
    waiting = deque(run.changes)
    while again.generation < run.generation:
        again.step()
        while waiting and waiting[0].after <= again.generation:
            again.apply(waiting.popleft())
        yield again


def regrow(run: Run, level: Level | None = None, workers: int | None = None) -> Run:
    """The whole run, grown again. Raises InputError where its record is not enough for that."""
    if run.unrecorded:
        raise InputError(run.unrecorded[0].reason)
    last = deque(regrowing(run, level, workers), maxlen=1)
    return last[0] if last else Run(level or run.level, run.first_settings, run.seed, workers)


def highlights(run: Run) -> Iterator[Run]:
    """The run as it stood at a few telling generations, ending with the present one.

    Earlier ones are left out where they would take too long to reach, or cannot be repeated.
    """
    turning = run.first_arrival.generation if run.first_arrival else run.generation // 2
    wanted = {g for g in (1, (turning + 1) // 2, turning, turning + turning // 2 + 2) if g < run.generation}
    gap = run.unrecorded[0].after if run.unrecorded else run.generation
    if used_by(run.first_settings) or any(map(used_by, settings_flown(run.changes, run.generation))):
        gap = 0  # a plug-in may be missing, or may have changed since
    last = max((generation for generation in wanted if generation < gap), default=0)
    fitness = run.history.rows["mean_fitness"]
    for generation, again in zip(range(1, last + 1), regrowing(run)):
        if again.history.rows[-1]["mean_fitness"] != fitness[generation - 1]:
            break
        if generation in wanted:
            yield again.snapshot()
        if again.tally.flights >= _MOST_FLIGHTS:
            break
    yield run
