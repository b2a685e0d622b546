"""An exam: a pilot flies each of some levels once, and learns nothing."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from smartrockets.arrays import Floats
from smartrockets.controllers.pilot.hangar import load_pilot
from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.flight import Outcome
from smartrockets.flight.pool import WorkerPool
from smartrockets.level import Level, library

_AKIN = 0.1
"""As a share of the size of a pilot's weights. Pilots that were schooled apart differ by most of it."""


class ExamResult(NamedTuple):
    level: Level
    outcome: Outcome
    time: float
    genes: Floats
    """Those that the pilot chose, padded with coasting to the time allowed. `fly` repeats the flight."""

    @property
    def arrived(self) -> bool:
        return self.outcome == Outcome.ARRIVED

    def report(self) -> dict[str, Any]:
        outcome = self.outcome.name.lower()
        return {"level": self.level.name, "outcome": outcome, "time": self.time, "genes": self.genes.tolist()}


def levels_of(levels: library.AnyLevel | Iterable[library.AnyLevel]) -> list[Level]:
    """Levels given as values, names, paths or packs."""
    if isinstance(levels, Level | str | os.PathLike):
        levels = [levels]
    found: list[Level] = []
    for each in levels:
        found += (
            [each] if isinstance(each, Level) else map(library.load_level, library.expand([os.fspath(each)]))
        )
    return found


def _sit(pilot: Pilot, level: Level, flight_time: float | None) -> ExamResult:
    flights = pilot.fly(level, flight_time)
    return ExamResult(level, Outcome(flights.outcome[0]), float(flights.time[0]), flights.genes[0])


def exam(
    pilot: Pilot | str | os.PathLike[str],
    levels: Iterable[library.AnyLevel],
    flight_time: float | None = None,
    workers: int | None = None,
) -> list[ExamResult]:
    """A result for each level, in order. `flight_time` replaces each level's own."""
    if not isinstance(pilot, Pilot):
        pilot = load_pilot(pilot)
    return WorkerPool(workers).map(_sit, [(pilot, level, flight_time) for level in levels_of(levels)])


def class_marks(
    pilots: Mapping[str, Pilot], levels: Sequence[Level], flight_time: float | None, workers: int | None
) -> list[dict[str, Any]]:
    """A row for each pilot, by its file: most arrivals first, and then the least time on those."""
    known, rows = {"ace": load_pilot("ace"), **pilots}, []
    for file, pilot in pilots.items():
        times = [result.time for result in exam(pilot, levels, flight_time, workers) if result.arrived]
        rows.append(
            {
                "pilot": file,
                "name": pilot.name,
                "arrived": len(times),
                "levels": len(levels),
                "time": round(sum(times), 3),
                "schooling": pilot.record.flights,
                "resembles": [other for other in known if other != file and _akin(pilot, known[other])],
            }
        )
    return sorted(rows, key=lambda row: (-row["arrived"], row["time"]))


def _akin(one: Pilot, other: Pilot) -> bool:
    """One is the other, or has had little schooling since."""
    return bool(np.linalg.norm(one.genome - other.genome) <= _AKIN * np.linalg.norm(other.genome))


def pass_rate(results: Sequence[ExamResult]) -> float:
    return float(np.mean([result.arrived for result in results]))
