"""Running every combination of some settings on many seeds."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from smartrockets.errors import InputError
from smartrockets.evolution.options import setting_name
from smartrockets.level import Level
from smartrockets.level.library import AnyLevel
from smartrockets.settings import Settings
from smartrockets.training.comparison import Comparison, Row, Trial
from smartrockets.training.exam import levels_of
from smartrockets.training.parallel import results_of
from smartrockets.training.run import train

MOST_RUNS = 100_000
GENERATIONS = 100


class Experiment(NamedTuple):
    """What is to be run: for each row, its level, its whole settings and its generations."""

    rows: list[Row]
    setups: list[tuple[Level, Settings, int]]
    seeds: Sequence[int]

    @property
    def runs(self) -> int:
        return len(self.rows) * len(self.seeds)

    def run(self, workers: int | None = None, progress: Callable[[], None] = lambda: None) -> Comparison:
        """A KeyboardInterrupt, from Ctrl-C or from `progress`, ends it with the runs that were done."""
        # Seed by seed, so that an experiment that is cut short has treated every combination alike.
        jobs = [(*setup, seed) for seed in self.seeds for setup in self.setups]
        try:
            with results_of(_trial, jobs, workers) as trials:
                for row, trial in zip(itertools.cycle(self.rows), trials):
                    row.trials.append(trial)
                    progress()
        except KeyboardInterrupt:
            if not self.rows[0].trials:
                raise
        return self.so_far()

    def so_far(self) -> Comparison:
        rows = [Row(row.place, row.level, row.settings, row.trials[:]) for row in self.rows if row.trials]
        return Comparison(rows, complete=sum(len(row.trials) for row in rows) == self.runs)


def _trial(level: Level, settings: Settings, generations: int, seed: int) -> Trial:
    run = train(level, settings, seed=seed, generations=generations, workers=1)  # the runs fill the cores
    best_time = run.champion.time if run.champion.arrived else None
    return Trial(seed, run.first_arrival, best_time, np.array(run.history.rows))


def _parsed(name: str, values: Iterable[Any]) -> list[Any]:
    """The distinct values of a setting, in their proper type."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError(f"{name}: expected a list of values to compare")
    parsed = [setting_name(str(each)) if name == "preset" else Settings.parse(name, each) for each in values]
    if not parsed:
        raise InputError(f"{name}: expected at least one value")
    return list(dict.fromkeys(parsed))


def _generations(settings: Settings, generations: int | None, flights: int | None) -> int:
    if flights is None:
        return generations or GENERATIONS
    if generations is not None:
        raise InputError("give a budget of flights or of generations, not both")
    if flights < settings.population:
        raise InputError(
            f"{flights:,} flights do not pay for one generation of {settings.population:,} rockets"
        )
    return flights // settings.population


def plan(
    levels: AnyLevel | Iterable[AnyLevel],
    vary: Mapping[str, Iterable[Any]],
    seeds: int | Sequence[int],
    settings: Settings | Mapping[str, Any] | None = None,
    generations: int | None = None,
    flights: int | None = None,
) -> Experiment:
    """An experiment that has been checked, and not yet run."""
    if not isinstance(vary, Mapping):
        raise TypeError('vary must be a dictionary, such as {"population": [20, 200]}')
    loaded = levels_of(levels)
    values = {setting_name(name): _parsed(setting_name(name), each) for name, each in vary.items()}
    seeds = range(1, seeds + 1) if isinstance(seeds, int) else seeds
    runs = len(loaded) * math.prod(map(len, values.values())) * len(seeds)
    if not 0 < runs <= MOST_RUNS:
        raise InputError(f"that is {runs:,} runs; there must be from 1 to {MOST_RUNS:,}")
    experiment = Experiment([], [], seeds)
    for place, level in enumerate(loaded):
        for combination in itertools.product(*values.values()):
            choices = dict(zip(values, combination))
            if isinstance(settings, Settings):
                whole = settings.changed(choices)
            else:
                whole = level.opening_settings.changed({**(settings or {}), **choices})
            experiment.rows.append(Row(place, level.name, choices, []))
            experiment.setups.append((level, whole, _generations(whole, generations, flights)))
    _refuse_idle(values, [whole for _, whole, _ in experiment.setups])
    return experiment


def _refuse_idle(vary: Mapping[str, Sequence[Any]], settings: Sequence[Settings]) -> None:
    """Equal rows would read as "no effect", when the setting was never tried."""
    for name, values in vary.items():
        if name != "preset" and len(values) > 1 and all(each.idle(name) for each in settings):
            raise InputError(f"none of these runs would use {name}. {settings[0].idle(name)}")


def compare(
    levels: AnyLevel | Iterable[AnyLevel],
    vary: Mapping[str, Iterable[Any]],
    *,
    seeds: int | Sequence[int] = 20,
    settings: Settings | Mapping[str, Any] | None = None,
    generations: int | None = None,
    flights: int | None = None,
    workers: int | None = None,
) -> Comparison:
    """Run every combination of the values in `vary` on each level and seed, on all cores.

    `settings` are the rest, or changes to each level's own. Each run has a budget of `flights`, or of
    `generations` (100). Ctrl-C ends it with the runs that were done.
    """
    return plan(levels, vary, seeds, settings, generations, flights).run(workers)
