"""Comparing settings over many seeds."""

import itertools
import math
import signal
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np

from smartrockets.arrays import Array
from smartrockets.errors import InputError
from smartrockets.level import Level
from smartrockets.settings import Settings
from smartrockets.training.records import FirstArrival
from smartrockets.training.run import train

MOST_RUNS = 100_000


@dataclass(frozen=True)
class Trial:
    """One run, boiled down."""

    seed: int
    first_arrival: FirstArrival | None
    best_time: float | None
    history: Array


@dataclass(frozen=True)
class Variant:
    """One combination of the varied settings, and its runs."""

    choices: dict[str, str]
    trials: list[Trial]

    @property
    def label(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.choices.items()) or "as given"

    @property
    def solved(self) -> int:
        return sum(trial.first_arrival is not None for trial in self.trials)

    def first_arrivals(self) -> list[float]:
        """The quartiles of the generation of first arrival. An unsolved run counts as infinite."""
        return quartiles([t.first_arrival.generation if t.first_arrival else math.inf for t in self.trials])

    def best_times(self) -> list[float]:
        return [trial.best_time or math.inf for trial in self.trials]


class Interrupted(KeyboardInterrupt):
    def __init__(self, variants: list[Variant]) -> None:
        self.variants = variants


def quartiles(values: Sequence[float]) -> list[float]:
    """Each is a value, or midway between two, so that infinite values make no NaN."""
    ordered, places = sorted(values), [(len(values) - 1) * share for share in (0.25, 0.5, 0.75)]
    return [(ordered[math.floor(place)] + ordered[math.ceil(place)]) / 2 for place in places]


def _trial(level: Level, settings: Settings, seed: int, generations: int) -> Trial:
    run = train(level, settings, seed=seed, generations=generations, workers=1)  # the runs fill the cores
    best_time = run.champion.time if run.champion.arrived else None
    return Trial(seed, run.first_arrival, best_time, np.array(run.history.rows))


def _shown(name: str, value: Any) -> str:
    return str(value) if name == "preset" else Settings.options()[name].show(Settings.parse(name, value))


def compare(
    level: Level,
    vary: Mapping[str, Sequence[Any]],
    seeds: Sequence[int],
    *,
    given: Mapping[str, Any] | None = None,
    generations: int = 100,
    workers: int | None = None,
    progress: Callable[[], None] = lambda: None,
) -> list[Variant]:
    """Run every combination of the values in `vary`, on every seed. `given` changes hold for all.

    Ctrl-C raises Interrupted, which holds the runs that were done.
    """
    from joblib import Parallel, cpu_count, delayed, parallel_config

    if (runs := math.prod(map(len, vary.values())) * len(seeds)) > MOST_RUNS:
        raise InputError(f"that is {runs:,} runs; the limit is {MOST_RUNS:,}")
    combinations = [dict(zip(vary, values)) for values in itertools.product(*vary.values())]
    settings = [level.opening_settings.changed({**(given or {}), **choices}) for choices in combinations]
    _refuse_idle(vary, settings)
    variants = [Variant({name: _shown(name, each[name]) for name in each}, []) for each in combinations]
    # Seed by seed, so that an experiment that is cut short has treated every combination alike.
    jobs = (delayed(_trial)(level, each, seed, generations) for seed in seeds for each in settings)
    try:
        # Workers leave Ctrl-C to this process, which stops them.
        with parallel_config("loky", initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)):
            trials = Parallel(min(workers or cpu_count(), cpu_count(), runs), return_as="generator")(jobs)
            with warnings.catch_warnings(), closing(trials):
                warnings.filterwarnings("ignore", module="joblib")  # it warns of the runs that Ctrl-C cancels
                for variant, trial in zip(itertools.cycle(variants), trials):
                    variant.trials.append(trial)
                    progress()
    except KeyboardInterrupt:
        raise Interrupted([variant for variant in variants if variant.trials]) from None
    return variants


def _refuse_idle(vary: Mapping[str, Sequence[Any]], settings: Sequence[Settings]) -> None:
    """Equal rows would read as "no effect", when the setting was never tried."""
    for name, values in vary.items():
        if name != "preset" and len(values) > 1 and all(each.idle(name) for each in settings):
            raise InputError(f"--vary {name}: none of these runs would use it. {settings[0].idle(name)}")
