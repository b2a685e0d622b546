"""A class of pilots on several levels at once. Each tile takes up a newer lesson when its own has ended."""

import math

import numpy as np

from smartrockets.flight import STEPS_PER_SECOND, Flights, World
from smartrockets.game.latest import Latest
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.rockets import Playback
from smartrockets.picture.theme import UNIT
from smartrockets.store.preferences import Preferences
from smartrockets.training.lesson import Lesson
from smartrockets.training.school import LEVELS_A_GENERATION, School
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.sound import Sounds

_REST, _LONGEST = 50, 20 * STEPS_PER_SECOND
"""In steps: the wait after a lesson, and the longest that one is watched. A longer one is sped up."""
_SHRINK = 1.7
_STRAGGLERS = 0.1
"""The share of the class that is not waited for."""


class _SmallRockets(Playback):
    def rocket_size(self, points_per_px: float) -> float:
        return super().rocket_size(points_per_px * _SHRINK)


def _playback(level: Level, flights: Flights) -> Playback:
    return _SmallRockets(World.of(level), flights)


def _dressed(lesson: Lesson) -> Lesson:
    """Generated levels all have the plain theme, so each gets one by the place of its start."""
    level, themes = lesson.level, list(theme.SCENERY)
    return lesson._replace(
        level=level.model_copy(update={"theme": themes[int(sum(level.start)) % len(themes)]})
    )


class _Tile:
    def __init__(self, preferences: Preferences, sounds: Sounds) -> None:
        self._swarm, self._playbacks = SwarmPanel(preferences, sounds, audible=False), Latest(_playback)
        self._coming: tuple[int, Lesson] | None = None
        self._shown: tuple[int, Lesson, Playback] | None = None
        self._clock = self._end = 0.0

    def update(self, seconds: float, generation: int, lesson: Lesson, generated: bool) -> None:
        if self._clock >= self._end and self._coming is None:
            self._coming = generation, _dressed(lesson) if generated else lesson
        if self._coming and (playback := self._playbacks.ask(self._coming[1].level, self._coming[1].flights)):
            self._shown, self._coming, self._clock = (*self._coming, playback), None, 0
            self._end = float(np.quantile(playback.flights.steps, 1 - _STRAGGLERS)) + _REST
        if self._shown:
            self._clock += seconds * STEPS_PER_SECOND * max(self._end / _LONGEST, 1)
            self._swarm.play(seconds, self._shown[2], self._clock)

    def show(self, ui: Ui, rect: Rect) -> None:
        ui.paint.box(rect, theme.SPACE, 6)
        if self._shown is None:
            ui.paint.text(rect, "Setting up a lesson", theme.MUTED, align=CENTER)
            return
        generation, lesson, _ = self._shown
        label, (_, arrived, crashed) = rect.cut_bottom(2.75 * UNIT).inset(UNIT, 0), self._swarm.counts()
        self._swarm.show(ui, rect.inset(2), lesson.level)
        ui.paint.text(label, f"Generation {generation:,}", theme.MUTED, theme.SMALL)
        result = f"{crashed:,} crashed, {arrived:,} of {len(lesson.flights):,} arrived"
        ui.paint.text(label, result, theme.GOOD if arrived else theme.MUTED, theme.SMALL, RIGHT)


class Classroom:
    def __init__(self, preferences: Preferences, sounds: Sounds) -> None:
        self._tiles = [_Tile(preferences, sounds) for _ in range(LEVELS_A_GENERATION)]
        self._count = LEVELS_A_GENERATION
        self.enlarged: int | None = None

    def update(self, seconds: float, generation: int, school: School) -> None:
        self._count = len(school.lessons)
        for tile, lesson in zip(self._tiles, school.lessons):
            tile.update(seconds, generation, lesson, generated=not school.levels)

    def show(self, ui: Ui, rect: Rect) -> None:
        """A click on a tile gives it the whole room, and another gives the room back."""
        shown = [index for index in range(self._count) if index == self.enlarged] or range(self._count)
        rows = 1 if len(shown) <= 2 else 2
        for index, cell in zip(shown, rect.grid(rows, max(math.ceil(len(shown) / rows), 1), UNIT / 2)):
            self._tiles[index].show(ui, cell.inset())
            if ui.clicked(f"Lesson {index + 1}", cell):
                self.enlarged = None if self.enlarged == index else index
