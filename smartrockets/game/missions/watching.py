"""The seed that is true to a launch's verdict, flown again for the player to watch."""

import math
from functools import partial

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.training.launching import Launch, generations_of
from smartrockets.training.run import Run
from smartrockets.training.stuck import stalled_at

_MOST_SHOWN, _FASTEST = 60, 5
"""Generations, and times real speed. Of a run that would need more, only every so many are shown."""
_SETTLED = 3
"""A swarm that has arrived, or is stuck for good, has its generations shown this many times less often."""
_RUN_IN = 1.2 * STEPS_PER_SECOND
"""So many steps before the first arrival, and half as many after it, are shown in real time."""


class Watching:
    def __init__(self, launch: Launch, controls: PlaybackControls) -> None:
        self.launch, self._controls = launch, controls
        self._last = generations_of(launch.level)
        self._stride = math.ceil(max(self._last / _MOST_SHOWN, launch.pace / _FASTEST))
        self._stuck_from = math.inf if launch.won else stalled_at(launch.shown.run)
        self._shown = 0
        """The last generation that was shown to its end."""
        self.background = BackgroundRun(
            partial(Run, launch.level, seed=launch.shown.run.seed, workers=1),
            lambda run: float(run.latest.flights.steps.max()),
            solved=lambda run: run.champion.arrived,
            finished=lambda run: run.generation >= self._last,
            results=Run.results,
        )
        controls.drive(self.background)

    def update(self, seconds: float) -> None:
        background = self.background
        waits = background.busy or background.finished or self._controls.paused
        if background.run and background.fully_shown and not waits:
            self._shown = background.run.generation
            arrived = background.run.champion.arrived
            stride = self._stride * (_SETTLED if arrived or self._shown >= self._stuck_from else 1)
            background.advance(stride, until_solved=not arrived)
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
        background, flown = self.background, 0.0
        if background.run:
            share = background.clock / background.duration
            flown = self._shown + (background.run.generation - self._shown) * share
        return round((self._last - flown) * self.launch.level.opening_settings.population)

    @property
    def over(self) -> bool:
        return self.background.finished and self.background.fully_shown

    def close(self) -> None:
        self.background.close()
