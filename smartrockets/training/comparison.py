"""The results of an experiment, and what can be concluded from them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from smartrockets.arrays import Array
from smartrockets.evolution import History
from smartrockets.notebook import Drawable
from smartrockets.settings import Settings
from smartrockets.training import statistics
from smartrockets.training.records import FirstArrival, history_entries

FEWEST_SEEDS = 5
"""With fewer, the log-rank test finds differences that are not there."""


class Trial(NamedTuple):
    """One run, boiled down."""

    seed: int
    first_arrival: FirstArrival | None
    best_time: float | None
    history: Array


def _number(value: float) -> float | None:
    """For JSON, which has no infinity."""
    return None if math.isinf(value) else int(value) if value == int(value) else value


def _interval(values: list[float]) -> list[float | None] | None:
    ends = statistics.median_interval(values)
    return [_number(end) for end in ends] if ends else None


def _shown(name: str, value: Any) -> str:
    return str(value) if name == "preset" else Settings.options()[name].show(value)


def _words(settings: dict[str, Any]) -> str:
    return ", ".join(f"{name} {_shown(name, value)}" for name, value in settings.items())


@dataclass(frozen=True)
class Row:
    """One level with one combination of the varied settings, and its runs."""

    place: int
    """Of its level among those compared, since two may have the same name."""
    level: str
    settings: dict[str, Any]
    trials: list[Trial]

    @property
    def shown(self) -> dict[str, str]:
        return {name: _shown(name, value) for name, value in self.settings.items()}

    @property
    def label(self) -> str:
        return _words(self.settings) or "as given"

    @property
    def solved(self) -> int:
        return sum(trial.first_arrival is not None for trial in self.trials)

    @property
    def budget(self) -> int:
        """The flights of one run."""
        return int(self.trials[0].history["population"].sum())

    @property
    def flights(self) -> list[float]:
        """Each run's, to its first arrival."""
        return [each.first_arrival.flights if each.first_arrival else math.inf for each in self.trials]

    @property
    def generations(self) -> list[float]:
        return [each.first_arrival.generation if each.first_arrival else math.inf for each in self.trials]

    @property
    def times(self) -> list[float]:
        return [trial.best_time or math.inf for trial in self.trials]

    def report(self) -> dict[str, Any]:
        low, median, high = map(_number, statistics.quartiles(self.flights))
        return {
            "level": self.level,
            "settings": self.settings,
            "runs": len(self.trials),
            "budget": self.budget,
            "solved": self.solved,
            "solved_interval": list(statistics.share_interval(self.solved, len(self.trials))),
            "flights": median,
            "flights_interval": _interval(self.flights),
            "flights_quartiles": [low, high],
            "generation": _number(statistics.quartiles(self.generations)[1]),
            "time": _number(statistics.quartiles(self.times)[1]),
            "time_interval": _interval(self.times),
            "each": [
                {"seed": trial.seed, "flights": _number(flights), "time": trial.best_time}
                for trial, flights in zip(self.trials, self.flights)
            ],
        }


class Finding(NamedTuple):
    level: str
    settings: dict[str, Any]
    against: dict[str, Any]
    p: float | None
    """Adjusted for the other tests on its level. None where no test could be made."""
    sentence: str


@dataclass(frozen=True)
class Comparison(Drawable):
    rows: list[Row]
    complete: bool = True
    """False where it was stopped early. It then holds the runs that were done."""

    def by_level(self) -> list[list[Row]]:
        return [list(rows) for _, rows in groupby(self.rows, lambda row: row.place)]

    def findings(self) -> list[Finding]:
        """Each value of a setting, tested against that setting's first value with all else equal."""
        return [finding for rows in self.by_level() for finding in _findings(rows)]

    def report(self) -> dict[str, Any]:
        """What `compare --json` prints."""
        findings = [finding._asdict() for finding in self.findings()]
        return {"rows": [row.report() for row in self.rows], "findings": findings, "complete": self.complete}

    def table(self) -> list[dict[str, Any]]:
        """A row for each run."""
        return [
            {
                **row.shown,
                "seed": trial.seed,
                "generations": len(trial.history),
                "solved": int(trial.first_arrival is not None),
                "first_arrival_generation": trial.first_arrival and trial.first_arrival.generation,
                "first_arrival_flights": trial.first_arrival and trial.first_arrival.flights,
                "best_time": trial.best_time,
                "best_fitness": float(trial.history["best_fitness"].max()),
                "level": row.level,
            }
            for row in self.rows
            for trial in row.trials
        ]

    def history_table(self) -> Iterator[dict[str, Any]]:
        """A row for each generation of each run."""
        for row in self.rows:
            for trial in row.trials:
                labels = {"level": row.level, **row.shown, "seed": trial.seed}
                for entry in history_entries(History(trial.history)):
                    yield labels | entry | {"flights": entry["generation"] * entry["population"]}


def _findings(rows: list[Row]) -> list[Finding]:
    by_settings = {tuple(row.settings.values()): row for row in rows}
    pairs = []
    for name, first_value in rows[0].settings.items():
        for row in rows:
            baseline = by_settings.get(tuple((row.settings | {name: first_value}).values()))
            if baseline and baseline is not row:
                pairs.append((name, row, baseline))
    tests = [statistics.log_rank(a.flights, a.budget, b.flights, b.budget) for _, a, b in pairs]
    adjusted = statistics.holm([p for p, _ in tests])
    return [_finding(*pair, p, sooner) for pair, p, (_, sooner) in zip(pairs, adjusted, tests)]


def _finding(name: str, row: Row, baseline: Row, p: float, sooner: bool) -> Finding:
    one, other = (_words({name: each.settings[name]}) for each in (row, baseline))
    p_text = "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
    tested = min(len(row.trials), len(baseline.trials)) >= FEWEST_SEEDS and row.solved + baseline.solved > 0
    if not row.solved + baseline.solved:
        text = f"neither {one} nor {other} arrived, so allow more flights"
    elif not tested:
        text = f"too few seeds to tell {one} from {other}; a test takes {FEWEST_SEEDS} of each"
    elif p < 1 - statistics.CONFIDENCE:
        better, worse = (one, other) if sooner else (other, one)
        text = f"{better} arrives in fewer flights than {worse} ({p_text})"
    else:
        text = f"too few seeds to tell {one} from {other}, if they differ at all ({p_text})"
    rest = _words({key: value for key, value in row.settings.items() if key != name})
    sentence = f"With {rest}: {text}." if rest else f"{text[0].upper()}{text[1:]}."
    return Finding(row.level, row.settings, baseline.settings, p if tested else None, sentence)
