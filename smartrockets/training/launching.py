"""Launching a mission: five ordinary runs on fixed seeds, and the verdict of the middle one."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from smartrockets.errors import InputError
from smartrockets.flight.pool import WorkerPool
from smartrockets.level import Level, load_level
from smartrockets.level.layouts import with_pieces
from smartrockets.level.library import AnyLevel
from smartrockets.level.model import STEPS_PER_SECOND
from smartrockets.plugins.parts import used_by
from smartrockets.training.run import Run
from smartrockets.training.stuck import Stuck, where_stuck

SEEDS = (1, 2, 3, 4, 5)
MAJORITY = len(SEEDS) // 2 + 1
WATCHING_SECONDS = 35
_GENERATIONS_A_TURN = 6
"""Of each seed on one core. A launch can be cancelled only between turns."""


class Attempt(NamedTuple):
    """One seed's run."""

    run: Run
    steps: int
    """The longest flight of each generation, added up: what it takes to watch them all."""

    @property
    def flights(self) -> float:
        """To the first arrival; infinite without one."""
        return self.run.first_arrival.flights if self.run.first_arrival else math.inf

    @property
    def time(self) -> float:
        return self.run.champion.time if self.run.champion.arrived else math.inf

    @property
    def meets_par(self) -> bool:
        champion = self.run.champion
        return champion.arrived and self.run.level.par.met_by(champion.time, champion.fuel_used)


@dataclass(frozen=True)
class Launch:
    """The result of a launch. `level` is the mission with the pieces on it."""

    level: Level
    attempts: tuple[Attempt, ...]

    @property
    def shown(self) -> Attempt:
        """The middle attempt, from best to worst. It wins, and meets the par, exactly if most do."""
        ranked = sorted(self.attempts, key=lambda one: (not one.meets_par, one.time, -one.run.champion.rank))
        return ranked[MAJORITY - 1]

    @property
    def arrivals(self) -> int:
        """How many of the seeds arrived."""
        return sum(attempt.run.champion.arrived for attempt in self.attempts)

    @property
    def won(self) -> bool:
        return self.arrivals >= MAJORITY

    @property
    def pieces(self) -> int:
        return len(self.level.pieces)

    @property
    def flights(self) -> int | None:
        """The median, to the first arrival."""
        return int(sorted(each.flights for each in self.attempts)[MAJORITY - 1]) if self.won else None

    @property
    def time(self) -> float | None:
        """The median of the champions' times."""
        return sorted(each.time for each in self.attempts)[MAJORITY - 1] if self.won else None

    @property
    def stars(self) -> tuple[bool, bool, bool]:
        """For the win, for few pieces and for a fast flight."""
        par = self.level.par.pieces
        return self.won, self.won and par is not None and self.pieces <= par, self.shown.meets_par

    @property
    def stuck(self) -> Stuck | None:
        """Where the shown swarm got stuck, if the launch was lost."""
        return None if self.won else where_stuck(self.shown.run)

    @property
    def pace(self) -> float:
        """The playback speed at which the shown run takes about WATCHING_SECONDS."""
        return max(self.shown.steps / STEPS_PER_SECOND / WATCHING_SECONDS, 1)

    def report(self) -> dict[str, Any]:
        """What `launch --json` prints."""
        return {
            "won": self.won,
            "stars": list(self.stars),
            "pieces": self.pieces,
            "flights": self.flights,
            "time": self.time,
        }


def require_mission(level: Level) -> None:
    if not level.is_mission:
        raise InputError(f'"{level.name}" is not a mission, since it has no "tray"; use train or play')


def generations_of(level: Level) -> int:
    """How many generations a mission's budget pays for."""
    return level.budget // level.opening_settings.population


def _flown_on(attempt: Attempt, until: int) -> Attempt:
    run, steps = attempt
    while run.generation < until:
        run.step()
        steps += int(run.latest.flights.steps.max())
    return Attempt(run, steps)


def attempt(level: Level, seed: int, generations: int | None = None) -> Attempt:
    """One seed, by default for the whole budget."""
    return _flown_on(Attempt(Run(level, seed=seed, workers=1), 0), generations or generations_of(level))


def launch(
    level: AnyLevel,
    pieces: Iterable[Any] | None = None,
    after_step: Callable[[Run], object] = lambda run: None,
    workers: int | None = None,
) -> Launch:
    """Launch a mission with some pieces, such as `[{"type": "beacon", "center": [300, 500]}]`.

    Without `pieces`, those in the level are used. `after_step` is given each seed's run after its first
    generation, and after every few more. `workers` is the most cores to use.
    """
    level = load_level(level)
    require_mission(level)
    if pieces is not None:
        level = with_pieces(level, pieces)
    last, attempts = generations_of(level), []
    for seed in SEEDS:
        attempts.append(attempt(level, seed, 1))
        after_step(attempts[-1].run)
    pool = WorkerPool(1 if used_by(level.opening_settings) else workers)  # workers have no plug-ins
    for flown in range(1, last, _GENERATIONS_A_TURN):
        attempts = pool.map(_flown_on, [(each, min(flown + _GENERATIONS_A_TURN, last)) for each in attempts])
        for each in attempts:
            after_step(each.run)
    return Launch(level, tuple(attempts))
