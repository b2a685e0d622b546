"""Earlier generations of a run, grown again from its seed."""

from collections.abc import Iterator

from smartrockets.training.run import Run

_MOST_FLIGHTS = 100_000


def highlights(run: Run) -> Iterator[Run]:
    """The run as it stood at a few telling generations, ending with the present one.

    Earlier ones are left out where they would take too long to reach, or where the run cannot be
    repeated because its level changed.
    """
    turning = run.first_arrival.generation if run.first_arrival else run.generation // 2
    wanted = {g for g in (1, (turning + 1) // 2, turning, turning + turning // 2 + 2) if g < run.generation}
    log = dict(run.settings_log)
    again = Run(run.level, run.settings_log[0][1], run.seed)
    while again.generation < max(wanted, default=0) and again.tally.flights < _MOST_FLIGHTS:
        again.change(settings=log.get(again.generation + 1))
        again.step()
        if again.history.rows[-1]["mean_fitness"] != run.history.rows[again.generation - 1]["mean_fitness"]:
            break
        if again.generation in wanted:
            yield again.snapshot()
    yield run
