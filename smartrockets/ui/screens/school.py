"""Flight school: a class of pilots learns on several levels at once."""

from collections.abc import Sequence

import numpy as np

from smartrockets.controllers.pilot.hangar import KeptPilot
from smartrockets.evolution import History
from smartrockets.game.pilots.schooling import (
    TEST_EVERY,
    TO_GRADUATE,
    Schooling,
    schooling_in_background,
    settings_for,
)
from smartrockets.game.pilots.tries import TRIES
from smartrockets.level import Level
from smartrockets.level.pack import Pack
from smartrockets.picture import hulls, theme
from smartrockets.picture.theme import UNIT
from smartrockets.training.school import FULL_SCHOOLING
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import GAP, SIDE
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.charts import MARKS, TEST_SCORE, generation_axis, history_charts
from smartrockets.ui.panels.pilots.classroom import Classroom
from smartrockets.ui.panels.playback import speed_controls
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button, tabs
from smartrockets.ui.widgets.chart import SHORTEST_AXIS, Chart, Line, chart
from smartrockets.ui.widgets.headings import shortened
from smartrockets.ui.widgets.scroll import scrolling

_NOT_AT_SCHOOL = "controller", "pilot", "genes", "fitness", "x_weight", "sharpness", "reward_speed", "route"
_TRIES = Chart(
    f"Arrivals in {TRIES} tries at your level",
    {},
    "{:.0f}",
    span=(0, TRIES),
    empty="the first test is under way",
)


def _how_it_goes(flights: int) -> str:
    if flights >= FULL_SCHOOLING:
        return "It has had a full schooling. From here on it gains slowly."
    done = f"{flights / FULL_SCHOOLING:.0%} through a full schooling of {FULL_SCHOOLING:,} flights."
    return f"{done} A class learns not to crash, and then to arrive."


class SchoolScreen(Screen):
    guide = (
        "Each generation, variations of your pilot fly several levels, and the pilot moves toward those that "
        "did best. The class learns faster than you can watch, so each tile shows the newest lesson once its "
        "last has ended. Click a tile to enlarge it. The pilot is saved in the hangar as it learns."
    )

    def __init__(self, navigator: Navigator, kept: KeptPilot, stumpers: Sequence[Level] = ()) -> None:
        """With `stumpers`, it studies those levels until it can fly the first."""
        super().__init__(navigator)
        schooling = Schooling(self.services.roster, self.notices, kept, stumpers)
        self._pilot, self._rematch = schooling.school.pilot, bool(stumpers)
        self._usual = self._settings = settings_for(self._pilot)
        self._packs = [pack for pack in self.services.catalog.packs() if pack.levels]
        self._pack: Pack | None = None
        self.background = schooling_in_background(schooling)
        self.controls.drive(self.background)
        self.controls.speed = 2
        self._room = Classroom(self.preferences, self.sounds)
        self._menu = SettingsMenu("usual", _NOT_AT_SCHOOL)
        self.tab, self._passed = "Progress", False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if shown := self.background.run:
            self._room.update(self.controls.played(seconds), shown.generation, shown.school)
            if shown.finished and not self._passed:
                self._passed = True
                self.sounds.play("win")

    def close(self) -> None:
        self.jobs.track(self.background.close(Schooling.save))

    def show(self, ui: Ui, area: Rect) -> None:
        shown = self.background.run
        stats = [
            ("Pilot", shortened(self._pilot.name, 30), hulls.color_of(self._pilot.look)),
            ("Generation", f"{shown.generation:,}" if shown else "–", theme.TEXT),
            ("Flights", f"{shown.school.pilot.record.flights:,}" if shown else "–", theme.TEXT),
        ]
        if shown and shown.tests and not self._rematch:
            stats.append(("Unseen levels", f"{shown.tests[-1]:.0%}", theme.GOOD))
        if shown and self._rematch:
            stats.append(("Before school", f"{shown.arrivals[0]} of {TRIES} tries", theme.MUTED))
            stats.append(("It now arrives on", f"{shown.arrivals[-1]} of {TRIES} tries", theme.GOOD))
        area = self.header(ui, area, "Flight school", stats)
        self._side(ui, area.cut_right(SIDE, GAP), shown)
        self._footer(ui, area.cut_bottom(6.5 * UNIT, UNIT), shown)
        self._room.show(ui, area)

    def _footer(self, ui: Ui, row: Rect, shown: Schooling | None) -> None:
        controls = row.cut_left(30 * UNIT)
        speed_controls(ui, controls.centered(controls.width, 4.5 * UNIT), self.controls)
        if shown and self._passed:
            again = Action("Stump it again", self.navigator.back, keys.ACCEPT)
            detail = "The tiles show its class: random variations of it, which may still fail."
            text = f"It has learnt your trap, and arrives on {shown.arrivals[-1]} of its {TRIES} tries."
            banner(ui, row, text, detail, theme.GOOD, [again])
        elif shown is None:
            banner(ui, row, "The first class is flying. Its lessons will show in a few seconds.")
        elif self._rematch:
            text = (
                f"It studies until it arrives on {TO_GRADUATE} of its {TRIES} tries. Leave whenever you like."
            )
            banner(ui, row, text)
        else:
            detail = "Leave whenever you like: the pilot is saved in the hangar as it learns."
            banner(ui, row, _how_it_goes(shown.school.pilot.record.flights), detail)

    def _side(self, ui: Ui, rows: Rect, shown: Schooling | None) -> None:
        names = {"Progress": keys.CHARTS, "Levels": None, "Settings": keys.SETTINGS}
        if self._rematch:
            del names["Levels"]
        self.tab = tabs(ui, rows, names, self.tab)
        if self.tab == "Levels":
            self._choose_pack(ui, rows)
        elif self.tab == "Settings":
            usual, titles = self._usual, ("How it learns", "For other ways of learning")
            acting = [name for name in usual.options() if name not in _NOT_AT_SCHOOL and not usual.idle(name)]
            if new := self._menu.show(ui, rows, self._settings, usual, acting, titles):
                self._settings = new
                self._apply()
        else:
            self._progress(ui, rows, shown)

    def _progress(self, ui: Ui, rows: Rect, shown: Schooling | None) -> None:
        plot = rows.cut_top(rows.height * 0.5, UNIT / 2)
        axis = plot.cut_bottom(2 * UNIT)
        if self._rematch:
            generation_axis(ui, axis, shown.generation if shown else 0, first=0)
            tries = Line("", np.asarray, np.array(shown.arrivals if shown else ()), theme.GOOD)
            chart(ui, plot, _TRIES, [tries], goal=(TO_GRADUATE, "pass"))
            text = (
                "The class flies shifted copies of your level, and other levels so that it forgets nothing."
            )
        else:
            scores = Line("", np.asarray, np.array(shown.tests if shown else ()), theme.GOOD)
            generation_axis(ui, axis, TEST_EVERY * (max(len(scores.rows), SHORTEST_AXIS) - 1), first=0)
            ace = (shown.yardstick, f"ace {shown.yardstick:.0%}") if shown and shown.yardstick else None
            chart(ui, plot, TEST_SCORE, [scores], goal=ace)
            text = (
                f"Every {TEST_EVERY} generations the pilot takes a test, on levels that it never trains on."
            )
        ui.paint.paragraph(rows.cut_top(5 * UNIT, UNIT), text, theme.MUTED, theme.SMALL)
        history = shown.school.history if shown else History()
        history_charts(ui, rows.cut_top(min(rows.height, 36 * UNIT)), [MARKS], history)

    def _choose_pack(self, ui: Ui, rect: Rect) -> None:
        text = "New levels each generation teach a pilot to fly anywhere. A pack teaches it that pack."
        ui.paint.paragraph(rect.cut_top(6 * UNIT, UNIT), text, theme.MUTED, theme.SMALL)
        with scrolling(ui, rect.cut_left(rect.width - 2 * UNIT), "packs") as rows:
            for index, pack in enumerate((None, *self._packs)):
                look: Look = "on" if pack is self._pack else "flat"
                label = f"{pack.title} ({len(pack.levels):,})" if pack else "Ever new levels"
                if button(ui, rows.cut_top(HEIGHT, 2), label, look=look, name=f"Pack {index}"):
                    self._pack = pack
                    self._apply()

    def _apply(self) -> None:
        pack, settings = self._pack, self._settings
        self.background.change_later(lambda schooling: schooling.change(pack, settings))
