"""The card for a win: its stars, a replay, and how it stands. It is a page of the frame's drawer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from smartrockets.flight import DT
from smartrockets.game.result import Measure, Result
from smartrockets.game.stars import goals, lost
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT, faded
from smartrockets.store.preferences import Preferences
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.draw.sparks import Sparks
from smartrockets.ui.panels.replay import replayed, show_flight
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.sound import Sounds
from smartrockets.ui.widgets.banner import Action, action_row
from smartrockets.ui.widgets.buttons import HEIGHT, button, two_line_button

_BEAT, _POP = 0.55, 0.3
"""The seconds from one star to the next, and that each takes to land."""
_STAR = 24
_ROW = 3 * UNIT
_FLIGHTS = "Flights: how many rockets flew before one arrived. "
_RECORDS = "The records are the designer’s, from several solutions."


class Onward(NamedTuple):
    """The ways on from a win."""

    main: Action | None = None
    lesson: Action | None = None
    question: str = ""
    """That the lesson answers."""
    feat: str = ""
    """What the win has completed."""


class ResultCard:
    def __init__(self, preferences: Preferences, sounds: Sounds, result: Result) -> None:
        self._preferences, self._sounds = preferences, sounds
        self.result = result
        """It may be replaced by a better one, whose new stars then arrive in their turn."""
        self._stage, self._sparks, self._ghost = Stage(), Sparks(), Memo(Ghost.of)
        self._time = self._next_beat = self._clock = 0.0
        self._feted = False
        self._landed: dict[int, float] = {}
        """When each star arrived."""

    def show_feat(self, ui: Ui, row: Rect, feat: str) -> None:
        """A ribbon over the level, once the stars are in."""
        if not feat or len(self._landed) < sum(self.result.stars):
            return
        ribbon = row.centered(ui.paint.width(feat, theme.HEADING, bold=True) + 12 * UNIT, 5 * UNIT)
        if not self._feted and not self._preferences.reduced_motion:
            self._sparks.confetti(ribbon.center + np.array([-200, 0, 200]), 220)
        self._feted = True
        ui.paint.box(ribbon, theme.ELITE, 2.5 * UNIT)
        ui.paint.text(ribbon, feat, theme.SPACE, theme.HEADING, CENTER, bold=True)
        for end in (ribbon.x + 3 * UNIT, ribbon.right - 3 * UNIT):
            ui.paint.marks(icon("star", complex(end, ribbon.center.imag), 9, theme.SPACE))

    def show(self, ui: Ui, rows: Rect, actions: Sequence[Action], onward: Onward) -> None:
        """Where there is no way on, the first action is the main one."""
        result = self.result
        color = theme.ELITE if self._complete else theme.TEXT
        title = "Every star!" if self._complete else result.title
        ui.paint.text(rows.cut_top(4 * UNIT), title, color, theme.TITLE, CENTER, bold=True)
        self._stars(ui, rows.cut_top(12 * UNIT))
        _buttons(ui, rows, actions, onward)
        height = ui.paint.paragraph_height(result.advice, rows.width, theme.SMALL + 1, most=4)
        ui.paint.paragraph(rows.cut_bottom(height, UNIT), result.advice, size=theme.SMALL + 1, align=CENTER)
        if result.feat:
            ui.paint.text(rows.cut_bottom(_ROW), result.feat, theme.ELITE, theme.SMALL, CENTER, bold=True)
        legend = "" if result.run.level.is_mission else _FLIGHTS
        legend = (legend + _RECORDS * any(each.references for each in result.measures)).strip()
        note, ink = (result.remark, theme.ACCENT) if result.remark else (legend, theme.FAINT)
        height = ui.paint.paragraph_height(note, rows.width, theme.SMALL - 1, most=3)
        ui.paint.paragraph(rows.cut_bottom(height, UNIT), note, ink, theme.SMALL - 1, align=CENTER)
        _table(ui, rows.cut_bottom(_ROW * (len(result.measures) + 1)), result.measures)
        self._replay(ui, rows)
        ui.paint.marks(self._sparks.marks())

    def update(self, seconds: float) -> None:
        """While it is on show."""
        self._time += seconds
        self._clock = replayed(self._clock, seconds, self.result.run.champion.steps)
        self._sparks.update(seconds)

    @property
    def _complete(self) -> bool:
        return self.result.perfect and len(self._landed) >= sum(self.result.stars)

    def _land(self, index: int, center: complex) -> None:
        self._landed[index], self._next_beat = self._time, self._time + _BEAT
        self._sounds.play("win" if self._complete else f"star{len(self._landed)}")
        if not self._preferences.reduced_motion:
            place = np.array([center])
            self._sparks.ring(place, theme.ELITE, 2.5 * _STAR)
            self._sparks.burst(place, theme.ELITE, 14 * len(self._landed), 3 * _STAR)
            if self._complete:
                self._sparks.confetti(place, 240)

    def _stars(self, ui: Ui, rect: Rect) -> None:
        result, calm = self.result, self._preferences.reduced_motion
        offered = [(index, goal) for index, goal in enumerate(goals(result.run.level)) if goal]
        for cell, (index, goal) in zip(rect.columns(len(offered)), offered):
            center = cell.cut_top(2.5 * _STAR).center
            due = self._time >= max(self._next_beat, _BEAT / 2)
            if result.stars[index] and index not in self._landed and (due or calm):
                self._land(index, center)
            if index in self._landed:
                age = 1 if calm else min((self._time - self._landed[index]) / _POP, 1)
                glow = 0.5 if self._complete else 0.25
                ui.paint.marks(m.discs(center, faded(theme.ELITE, glow), 2 * _STAR, soft=1))
                ui.paint.marks(icon("star", center, _STAR * (1 + 0.8 * (1 - age) ** 2), theme.ELITE))
            elif result.stars_before[index]:
                ui.paint.marks(icon("star", center, _STAR, theme.mixed(theme.PANEL, theme.ELITE, 0.8)))
                if not result.stars[index]:
                    goal = "Won before"
            else:
                shape = "lost star" if lost(result.run)[index] else "no star"
                ui.paint.marks(icon(shape, center, _STAR, theme.FAINT))
            ink = theme.TEXT if result.stars[index] else theme.MUTED
            # A number of flights has the second line to itself, so that neighbours keep clear of each other.
            what, _, flights = goal.removesuffix(" flights").partition(" within ")
            room = cell.inset(2, 0)
            if flights:
                below = Rect(room.x, room.y + 2 * UNIT, room.width, 2 * UNIT)
                ui.paint.text(below, f"by flight {flights}", ink, theme.SMALL - 1, CENTER)
            ui.paint.paragraph(room, what, ink, theme.SMALL - 1, align=CENTER)

    def _replay(self, ui: Ui, rect: Rect) -> None:
        if not ui.paint.on:
            return
        run, stage = self.result.run, self._stage
        ghost = self._ghost(run.champion, run.world)
        step, caption = min(self._clock, ghost.steps), rect.cut_bottom(2.5 * UNIT)
        show_flight(ui, stage, rect, run.level, ghost, step, theme.CHAMPION)
        label = Rect(rect.x, stage.camera.level_rect.bottom, rect.width, caption.height)
        ui.paint.text(label, f"Replay  ·  {step * DT:.1f} s", theme.MUTED, theme.SMALL - 1, CENTER)


def _buttons(ui: Ui, rows: Rect, actions: Sequence[Action], onward: Onward) -> None:
    main, *others = [onward.main, *actions] if onward.main else actions
    if others:
        action_row(ui, rows.cut_bottom(HEIGHT, UNIT / 2), others, UNIT / 2, theme.SMALL + 1)
    if lesson := onward.lesson:
        cell = rows.cut_bottom(6 * UNIT if onward.question else HEIGHT, UNIT / 2)
        if two_line_button(ui, cell, lesson.label, onward.question):
            lesson.act()
    clicked = button(ui, rows.cut_bottom(5 * UNIT, UNIT), main.label, look="primary")
    if (
        clicked
        or ui.pressed(main.key)
        or (ui.focus is None and ui.pressed(keys.ENTER._replace(help=main.label)))
    ):
        main.act()


def _table(ui: Ui, rows: Rect, measures: Sequence[Measure]) -> None:
    """A row for each measure. The player's figure is green where it makes par."""
    paint = ui.paint
    rivals = [name for name in measures[0].rivals if any(each.rivals[name] is not None for each in measures)]
    names = rows.cut_left(6 * UNIT)
    names.cut_top(_ROW)
    for cell, whose in zip(rows.cut_top(_ROW).columns(len(rivals) + 1), ["You", *rivals]):
        paint.text(cell, whose, theme.MUTED, theme.SMALL - 1, RIGHT)
    for measure in measures:
        paint.box(Rect(names.x, names.y, names.width + rows.width, 1), theme.RULE, 0)
        paint.text(names.cut_top(_ROW), measure.name, size=theme.SMALL + 1)
        own, *cells = rows.cut_top(_ROW).columns(len(rivals) + 1)
        color = theme.WARNING if measure.misses_par else theme.TEXT if measure.par is None else theme.GOOD
        paint.text(own, measure.format.format(measure.value), color, align=RIGHT, bold=True)
        for cell, whose in zip(cells, rivals):
            figure = measure.rivals[whose]
            written = "–" if figure is None else measure.format.format(figure)
            paint.text(cell, written, theme.MUTED, theme.SMALL, RIGHT)
