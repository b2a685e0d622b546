"""The seed that is true to a launch's verdict, flown again for the player to watch."""

import math
from functools import partial

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.training.launching import Launch, generations_of
from smartrockets.training.run import Run

_MOST_SHOWN = 60
"""Generations. Of a longer run, only every so many are shown."""
_RUN_IN = 1.2 * STEPS_PER_SECOND
"""So many steps before the first arrival, and half as many after it, are shown in real time."""


class Watching:
    def __init__(self, launch: Launch, controls: PlaybackControls) -> None:
        self.launch, self._controls = launch, controls
        self._last = generations_of(launch.level)
        self._stride = math.ceil(self._last / _MOST_SHOWN)
        self.background = BackgroundRun(
            partial(Run, launch.level, seed=launch.shown.run.seed, workers=1),
            lambda run: float(run.latest.flights.steps.max()),
            finished=lambda run: run.generation >= self._last,
            results=Run.results,
        )
        controls.drive(self.background)

    def update(self, seconds: float) -> None:
        background = self.background
        if background.fully_shown and not (background.busy or background.finished or self._controls.paused):
            background.advance(self._stride)
        pace = 1 if self._arriving else max(self.launch.pace / self._stride, 1)
        self._controls.update(seconds * pace)

    @property
    def _arriving(self) -> bool:
        run = self.background.run
        if not (run and run.first_arrival and run.first_arrival.generation == run.generation):
            return False
        return -_RUN_IN <= self.background.clock - run.champion.steps <= _RUN_IN / 2

    @property
    def best_time(self) -> float | None:
        """Of the arrivals that the player has seen."""
        background = self.background
        run = background.run
        if not (run and run.champion.arrived and run.champion.steps <= background.clock):
            run = background.known
        return run.champion.time if run and run.champion.arrived else None

    @property
    def flights_left(self) -> int:
        """Of the budget. It runs down as each generation flies."""
        background = self.background
        flown = (
            background.run.generation - 1 + background.clock / background.duration if background.run else 0
        )
        return round((self._last - flown) * self.launch.level.opening_settings.population)

    @property
    def over(self) -> bool:
        return self.background.finished and self.background.fully_shown

    def close(self) -> None:
        self.background.close()
