"""A lane's rockets, flying on a stage."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from smartrockets.arrays import Points
from smartrockets.flight import DT, Outcome
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost, Playback, lineage
from smartrockets.training.champions import Champion
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Trails
from smartrockets.ui.draw.sparks import Sparks
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect

if TYPE_CHECKING:
    from smartrockets.ui.app import App

_TRAIL_STEPS = 110
"""A trail fades to a third in so many steps."""
_LONGEST_WAKE = 48
"""After a longer jump in time, straight bits of trail would cut through walls."""
_MOST_REMAINS = 1500
_MOST_LINEAGE = 24


class SwarmPanel:
    def __init__(self, app: App, *, audible: bool = True) -> None:
        self._app, self.audible = app, audible
        self.stage = Stage()
        self.best_only = self.lineage = self.follow = False
        self.run: Run | None = None
        self.playback: Playback | None = None
        self.clock = 0.0
        self._known: Run | None = None
        self._rushing = False
        self._trails, self.sparks = Trails(), Sparks()
        self._drawn: tuple[float, Points] | None = None
        """The moment of the last frame, and where the rockets were."""
        self._ghosts: dict[int, tuple[Champion, Ghost]] = {}

    def update(self, seconds: float, run: Run | None, known: Run | None, clock: float, rushing: bool) -> None:
        """`known` is the run as far as it has been shown: its champion is the one to race against."""
        if run is not self.run:
            self._take_up(run, rushing)
        self.sparks.update(seconds)
        if self.playback and not rushing and clock > self.clock:
            self._react(self.playback, self.clock, clock)
            self._trails.fade(np.exp((self.clock - clock) / _TRAIL_STEPS))
        elif rushing:
            self._trails.fade(0.5)
        self.clock, self._rushing = clock, rushing
        self._known = known if known and run and known.world is run.world else run if known else None
        if self.follow and self.playback and run:
            self.stage.camera.look_at(self._leader(run, self.playback), 1 - 0.02**seconds)

    def _take_up(self, run: Run | None, rushing: bool) -> None:
        if run is None or self.run is None or run.world is not self.run.world:
            self._ghosts = {}
            self._trails.fade(0)
        self.run, self._drawn = run, None
        self.playback = Playback(run.world, run.latest.flights, run.latest.brood.elites) if run else None
        if run and not rushing:
            self._sound("launch")

    def _sound(self, name: str) -> None:
        if self.audible:
            self._app.sound(name)

    def _react(self, playback: Playback, since: float, until: float) -> None:
        ended, flights = playback.ended(since, until), playback.flights
        for outcome, color, sound in (
            (Outcome.CRASHED, theme.FLAME, "crash"),
            (Outcome.ARRIVED, theme.TARGET, "arrival"),
        ):
            if len(which := ended[flights.outcome[ended] == outcome]):
                self._sound(sound)
                if not (self._app.preferences.reduced_motion or self.best_only):
                    self.sparks.burst(flights.last[which], color, 5, 13 / self.stage.camera.scale)

    def celebrate(self, level: Level) -> None:
        self._sound("win")
        if not self._app.preferences.reduced_motion:
            for color in (theme.ELITE, theme.TARGET, theme.ACCENT):
                self.sparks.burst(
                    np.array([complex(*level.target.center)]), color, 70, 110 / self.stage.camera.scale
                )

    def _leader(self, run: Run, playback: Playback) -> complex:
        return complex(playback.places(self.clock)[run.latest.scores.order[0]])

    def rocket_at(self, point: complex, reach: float) -> int | None:
        if self.playback is None:
            return None
        gaps = np.abs(self.playback.places(self.clock) - point)
        return int(gaps.argmin()) if gaps.min() <= reach else None

    def counts(self) -> tuple[int, int, int]:
        """Rockets flying, arrived and crashed, at the moment on show."""
        if self.playback is None:
            return 0, 0, 0
        flights = self.playback.flights
        outcomes = np.bincount(flights.outcome * (flights.steps <= self.clock), minlength=len(Outcome))
        return tuple(outcomes[:3].tolist())

    @contextmanager
    def showing(self, ui: Ui, rect: Rect, level: Level, *, rockets: bool = True) -> Iterator[None]:
        with self.stage.showing(ui, rect, level, self.clock * DT, self._app.preferences.reduced_motion):
            if ui.paint.on and rockets and self.run and self.playback:
                self._draw(ui, self.run, self.playback)
            yield

    def show(self, ui: Ui, rect: Rect, level: Level) -> None:
        with self.showing(ui, rect, level):
            pass

    def _draw(self, ui: Ui, run: Run, playback: Playback) -> None:
        camera, parts = self.stage.camera, []
        size = playback.rocket_size(camera.scale)
        lone = max(run.level.rocket.radius, 4.6 / camera.scale)
        if not self.best_only:
            self._trails.draw(ui.paint, camera.level_rect, camera.transform, self._wakes(playback))
            ended = playback.ended(0, self.clock)
            parts.append(playback.remains(ended[:: len(playback.flights) // _MOST_REMAINS + 1]))
        if known := self._known:
            shown = known.champions[:: -(len(known.champions) // _MOST_LINEAGE + 1)][::-1]
            ghosts = self._ghosts_of(run, shown if self.lineage else known.champions[-1:])
            parts.append(
                lineage(ghosts)
                if self.lineage
                else ghosts[-1].line(theme.mixed(theme.SPACE, theme.CHAMPION, 0.8))
            )
        if self.best_only:
            best = playback.ghost(int(run.latest.scores.order[0]))
            parts += [best.line(theme.ELITE, until=self.clock), best.rocket(self.clock, lone, theme.ELITE)]
        elif not self._rushing:
            parts.append(playback.swarm(self.clock, size))
            if known:
                parts.append(ghosts[-1].rocket(self.clock, lone, theme.CHAMPION))
        self.stage.draw(ui, m.joined(*parts, self.sparks.marks()))

    def _ghosts_of(self, run: Run, champions: tuple[Champion, ...]) -> list[Ghost]:
        old = self._ghosts
        self._ghosts = {id(c): old.get(id(c)) or (c, Ghost.of(c, run.world)) for c in champions}
        return [ghost for _, ghost in self._ghosts.values()]

    def _wakes(self, playback: Playback) -> Marks:
        if self._rushing:
            self._drawn = None
            return m.NOTHING
        if self._drawn is None or not 0 <= self.clock - self._drawn[0] <= _LONGEST_WAKE:
            start = max(self.clock - 16, 0)
            self._drawn = start, playback.places(start)
        (since, places), parts = self._drawn, []
        # A crowd's trails are laid a few steps at a time: each bit starts under its rocket anyway.
        if self.clock - since < 1 + min(len(playback.flights) // 1000, 2) and self.clock < playback.duration:
            return m.NOTHING
        bits = min(int((self.clock - since) / 5), 2000 // len(playback.flights), 8) + 1
        for moment in np.linspace(since, self.clock, bits + 1)[1:].tolist():
            parts.append(playback.wakes(places, places := playback.places(moment)))
        self._drawn = self.clock, places
        return m.joined(*parts)
