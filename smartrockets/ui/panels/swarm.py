"""The rockets of a run, flying on a stage."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from smartrockets.arrays import Points
from smartrockets.flight import DT, Outcome
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost, Playback, lineage
from smartrockets.picture.status import Status
from smartrockets.picture.theme import Color
from smartrockets.store.preferences import Preferences
from smartrockets.training.champions import Champion
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Trails
from smartrockets.ui.panels.effects import Effects
from smartrockets.ui.panels.gauges import Reading, has_goals
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.sound import Sounds

_TRAIL_STEPS = 110
"""A trail fades to a third in so many steps."""
_LONGEST_WAKE = 48
"""After a longer jump in time, straight bits of trail would cut through walls."""
_MOST_REMAINS = 1500
_MOST_LINEAGE = 24


class SwarmPanel:
    def __init__(self, preferences: Preferences, sounds: Sounds, *, audible: bool = True) -> None:
        self._preferences, self._sounds, self.audible = preferences, sounds, audible
        self.stage = Stage()
        self.best_only = self.lineage = self.follow = False
        self.run: Run | None = None
        self.playback: Playback | None = None
        self.clock = 0.0
        self._known: Run | None = None
        self._fast_forwarding = False
        self._trails, self._effects = Trails(), Effects(preferences, sounds, self.stage.camera)
        self._drawn: tuple[float, Points] | None = None
        """The moment of the last frame, and where the rockets were."""
        self._ghosts: dict[int, tuple[Champion, Ghost]] = {}

    def update(
        self, seconds: float, run: Run | None, known: Run | None, clock: float, fast_forwarding: bool
    ) -> None:
        """`known` is the run as far as it has been shown: its champion is the one to race against."""
        if run is not self.run:
            self._take_up(run, fast_forwarding)
        self._move_on(seconds, clock, fast_forwarding)
        level_changed = known and run and known.world is not run.world
        self._known = run if level_changed else known
        if self.follow and self.playback and run:
            leader = self.playback.places(self.clock)[run.latest.scores.order[0]]
            self.stage.camera.look_at(complex(leader), 1 - 0.02**seconds)

    def play(self, seconds: float, playback: Playback, clock: float) -> None:
        """In the place of `update`, for flights that belong to no run."""
        if playback is not self.playback:
            self.playback, self._drawn = playback, None
            self._trails.fade(0)
        self._move_on(seconds, clock, fast_forwarding=False)

    def _move_on(self, seconds: float, clock: float, fast_forwarding: bool) -> None:
        self._effects.update(seconds)
        if self.playback and not fast_forwarding and clock > self.clock:
            if self.audible:
                self._effects.sound(self.playback, self.clock, clock)
            if not self.best_only:
                self._effects.spark(self.playback, self.clock, clock)
            self._trails.fade(np.exp((self.clock - clock) / _TRAIL_STEPS))
        elif fast_forwarding:
            self._trails.fade(0.5)
        self.clock, self._fast_forwarding = clock, fast_forwarding

    def _take_up(self, run: Run | None, fast_forwarding: bool) -> None:
        if run is None or self.run is None or run.world is not self.run.world:
            self._ghosts = {}
            self._trails.fade(0)
        self.run, self._drawn = run, None
        self.playback = Playback.of(run) if run else None
        if run and self.audible and not fast_forwarding:
            self._sounds.play("launch")

    def celebrate(self, level: Level, text: str = "First arrival!", color: Color = theme.GOOD) -> None:
        self._effects.celebrate(level, text, color)

    @property
    def celebrating(self) -> bool:
        return self._effects.celebrating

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
        so_far = np.where(flights.steps <= self.clock, flights.outcome, Outcome.FLYING)
        counts = np.bincount(so_far, minlength=len(Outcome)).tolist()
        return counts[Outcome.FLYING], counts[Outcome.ARRIVED], counts[Outcome.CRASHED]

    @property
    def arrivals(self) -> int:
        """The last generation's count stands until the one on show passes it, or ends."""
        earlier = int(self._known.history.rows["solved"][-1]) if self._known and self._known.history else 0
        return max(self.counts()[1], earlier)

    def reading(self, ui: Ui, level: Level) -> Reading:
        """For the gauges: the status of whoever is on show."""
        if not (self.run and self.playback and ui.paint.on and has_goals(level)):
            return Reading(None, "Swarm", theme.ROCKET)
        if self.best_only:
            best = self.playback.ghost(int(self.run.latest.scores.order[0]))
            return Reading(best.status(self.clock), "Best rocket", theme.ELITE)
        step = self.playback.duration if self._fast_forwarding else self.clock
        return Reading(self.playback.status(step), "Swarm", theme.ROCKET)

    @contextmanager
    def showing(
        self, ui: Ui, rect: Rect, level: Level, *, rockets: bool = True, status: Status | None = None
    ) -> Iterator[None]:
        """Goals and doors are drawn as `status` has them, or else untouched."""
        camera, calm, trails = self.stage.camera, self._preferences.reduced_motion, None
        playback = self.playback if ui.paint.on and rockets else None
        if playback and not self.best_only:
            camera.frame(rect, level.size)
            trails = self._trails.add(ui.paint, camera.level_rect, camera.transform, self._wakes(playback))
        with self.stage.showing(ui, rect, level, self.clock * DT, calm, status, trails):
            if playback:
                self._draw(ui, self.run, playback)
            yield
            if playback:
                self._effects.show_callout(ui)

    def show(self, ui: Ui, rect: Rect, level: Level, status: Status | None = None) -> None:
        with self.showing(ui, rect, level, status=status):
            pass

    def _draw(self, ui: Ui, run: Run | None, playback: Playback) -> None:
        camera, parts = self.stage.camera, []
        size = playback.rocket_size(camera.scale)
        lone = max(playback.world.level.rocket.radius, 5.6 / camera.scale)
        if not self.best_only:
            ended = playback.ended(0, self.clock)
            stride = len(playback.flights) // _MOST_REMAINS + 1
            parts.append(playback.remains(ended[::stride]))
        ghosts = self._ghosts_of(run, self._champions_on_show()) if run else []
        if ghosts and self.lineage:
            parts.append(lineage(ghosts))
        elif ghosts:
            parts.append(ghosts[-1].line(theme.mixed(theme.SPACE, theme.CHAMPION, 0.8)))
        if self.best_only and run:
            best = playback.ghost(int(run.latest.scores.order[0]))
            parts += [best.line(theme.ELITE, until=self.clock), best.rocket(self.clock, lone, theme.ELITE)]
        elif not self._fast_forwarding:
            parts.append(playback.swarm(self.clock, size))
            if ghosts:
                parts.append(ghosts[-1].rocket(self.clock, lone, theme.CHAMPION))
        self.stage.draw(ui, m.joined(*parts, self._effects.sparks.marks()))

    def _champions_on_show(self) -> tuple[Champion, ...]:
        """The latest, or for the lineage an even sample that ends with it."""
        champions = self._known.champions if self._known else ()
        if not self.lineage:
            return champions[-1:]
        stride = len(champions) // _MOST_LINEAGE + 1
        return champions[(len(champions) - 1) % stride :: stride]

    def _ghosts_of(self, run: Run, champions: tuple[Champion, ...]) -> list[Ghost]:
        """Each is flown once, and kept for as long as it is on show."""
        old = self._ghosts
        self._ghosts = {id(c): old.get(id(c)) or (c, Ghost.of(c, run.world)) for c in champions}
        return [ghost for _, ghost in self._ghosts.values()]

    def _wakes(self, playback: Playback) -> Marks:
        if self._fast_forwarding:
            self._drawn = None
            return m.NOTHING
        if self._drawn is None or not 0 <= self.clock - self._drawn[0] <= _LONGEST_WAKE:
            start = max(self.clock - 16, 0)
            self._drawn = start, playback.places(start)
        since, places = self._drawn
        # A crowd's trails are laid a few steps at a time: each bit starts under its rocket anyway.
        if self.clock - since < 1 + min(len(playback.flights) // 1000, 2) and self.clock < playback.duration:
            return m.NOTHING
        bits = min(int((self.clock - since) / 5), 2000 // len(playback.flights), 8) + 1
        parts = []
        for moment in np.linspace(since, self.clock, bits + 1)[1:].tolist():
            onward = playback.places(moment)
            parts.append(playback.wakes(places, onward))
            places = onward
        self._drawn = self.clock, places
        return m.joined(*parts)
