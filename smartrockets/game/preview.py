"""What a waiting lesson shows: a later generation of its run, as that goes if nothing is changed."""

from functools import partial

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.problems import rockets_in_background
from smartrockets.level import Level
from smartrockets.training.run import Run

GENERATION = 10
_MOST_FLIGHTS = 10_000
"""A huge swarm is shown at an earlier generation, so that it is not waited for."""
_SPEED, _REST = 2, 1.5
"""The rest is in seconds, for which the end of the flight stays on show."""


def untouched(level: Level, seed: int) -> Run:
    run = Run(level, level.opening_settings, seed, workers=1)
    while run.generation < GENERATION and run.tally.flights < _MOST_FLIGHTS:
        run.step()
    return run


def caption(run: Run) -> str:
    first = run.first_arrival
    outcome = (
        f"first arrival after {first.flights:,} flights"
        if first
        else f"no arrival in {run.tally.flights:,} flights"
    )
    condition = "If you make no move" if run.level.moves else "If you change nothing"
    return f"{condition}: {outcome}. Shown: generation {run.generation}"


class Preview:
    """A run of its own, which is never saved and earns nothing."""

    def __init__(self, level: Level, seed: int) -> None:
        self.level, self.seed = level, seed
        self.background = rockets_in_background(partial(untouched, level, seed))
        self._rested = 0.0

    def update(self, seconds: float) -> None:
        background = self.background
        background.poll()
        background.clock = min(background.clock + seconds * STEPS_PER_SECOND * _SPEED, background.duration)
        self._rested = self._rested + seconds if background.fully_shown else 0
        if self._rested > _REST:
            background.clock = 0
