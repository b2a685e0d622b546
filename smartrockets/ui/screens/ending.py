"""The end of the path: the player's own best flights, one after another, and what they add up to."""

import numpy as np

from smartrockets.flight import DT, STEPS_PER_SECOND, World
from smartrockets.game.catalog import StarTotals
from smartrockets.level.reader import read_level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.effects import Effects
from smartrockets.ui.panels.frame import Frame, Page
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button

_SPEED, _REST = 1.5, 240
"""The pace of the replays, and the steps to wait after each."""
_COUNT_A_FRAME = 0.01
_WORDS = (
    "Nobody told these rockets the way. Each flight here began as noise, and was shaped by nothing but "
    "selection, inheritance and chance, and by the choices that you made for them."
)
_ONWARD = (
    "There is more: win the stars that are left, school a pilot, or draw a level and send it to a friend."
)


class EndingScreen(Screen):
    guide = "Your best flight on each level that you have won, in the order of the path."

    def __init__(self, navigator: Navigator) -> None:
        """At least one level of the path must have been won."""
        super().__init__(navigator)
        journey = self.services.catalog.journey
        self._offered, self._totals = journey.levels, StarTotals(self.progress, journey.levels)
        self._wins = [(path, record) for path in journey.levels if (record := journey.record(path))]
        self.frame, self._stage = Frame(self.preferences, navigator.back, navigator.help), Stage()
        self.frame.page = "The end"
        self._effects = Effects(self.preferences, self.sounds, self._stage.camera)
        self._replay(0)
        self.sounds.play("win")

    def _replay(self, index: int) -> None:
        self._index, self._clock = index % len(self._wins), 0.0
        path, record = self._wins[self._index]
        self._level = read_level(path)
        if record.fastest is not None:
            self._level = self._level.but(pieces=record.fastest)
        self._ghost = Ghost.flying(World.of(self._level), np.array(record.genome))

    def update(self, seconds: float) -> None:
        self._totals.count_for(_COUNT_A_FRAME)
        self._effects.update(seconds)
        before, self._clock = self._clock, self._clock + seconds * STEPS_PER_SECOND * _SPEED
        if before < self._ghost.steps <= self._clock and self._ghost.arrived:
            self._effects.celebrate(self._level, f"{self._ghost.steps * DT:.2f} s", theme.ELITE)
        if self._clock > self._ghost.steps + _REST:
            self._replay(self._index + 1)

    def show(self, ui: Ui, area: Rect) -> None:
        stage, ghost, level = self._stage, self._ghost, self._level
        step, calm = min(self._clock, ghost.steps), self.preferences.reduced_motion
        with (
            self.frame.field(ui, area, level) as rect,
            stage.showing(ui, rect, level, step * DT, calm, ghost.status(step)),
        ):
            rocket = ghost.rocket(step, 6 / stage.camera.scale, theme.ELITE)
            stage.draw(ui, m.joined(ghost.line(theme.ELITE, until=step), rocket))
            stage.draw(ui, self._effects.sparks.marks())
            self._effects.show_callout(ui)
        self.frame.header(ui, level.name, stars=self._wins[self._index][1].stars)
        self.frame.drawer(ui, {"The end": Page(self._summary, tab=False)})

    def _summary(self, ui: Ui, rows: Rect) -> None:
        paint, stars = ui.paint, self._totals.of(self._offered)
        paint.text(rows.cut_top(10 * UNIT), "The end", theme.ELITE, 2 * theme.TITLE, CENTER, bold=True)
        paint.paragraph(rows.cut_top(13 * UNIT), _WORDS, align=CENTER)
        totals = {
            "levels won": f"{len(self._wins)} of {len(self._offered)}",
            "stars": f"{stars[0]} of {stars[1]}" if stars else "",
            "rockets flew to find those ways": f"{sum(record.flights for _, record in self._wins):,}",
        }
        for name, figure in totals.items():
            paint.text(rows.cut_top(4.5 * UNIT), figure, theme.ACCENT, theme.TITLE, CENTER, bold=True)
            paint.text(rows.cut_top(2.5 * UNIT, 2 * UNIT), name, theme.MUTED, theme.SMALL + 1, CENTER)
        if button(ui, rows.cut_bottom(5 * UNIT, UNIT), "Keep playing", keys.ACCEPT, look="primary"):
            self.navigator.back()
        paint.paragraph(rows, _ONWARD, theme.MUTED, anchor=0.5, align=CENTER)
