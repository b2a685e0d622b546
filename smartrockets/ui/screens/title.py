"""The title screen, with rockets evolving behind it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from smartrockets.demos.dots import DotsRun
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.files import bundled
from smartrockets.level.reader import read_level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.saved_runs import saved_runs
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.running import RunningScreen
from smartrockets.ui.session.outing import rocket_lane
from smartrockets.ui.widgets.buttons import button

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

_FRESH_START = 45
"""After so many generations the swarm starts again, since the learning is what is worth watching."""


class TitleScreen(RunningScreen):
    guide = (
        "Play has a campaign that teaches genetic algorithms one idea at a time. Level editor draws levels "
        "of your own. Text and Dots put the same algorithm to work on other problems."
    )

    def __init__(self, go: Navigator) -> None:
        super().__init__(go)
        self._level = read_level(bundled("assets") / "title.json")
        self._swarm = SwarmPanel(self.app, audible=False)
        self._restart()
        self.uncovered()

    def _restart(self) -> None:
        self._lane = rocket_lane(partial(Run, self._level))
        self.drive(self._lane)

    def uncovered(self) -> None:
        self._up_to_date = self.app.settled  # a run that was just left may still be being saved
        self._latest = next((saved for saved in saved_runs() if saved.summary), None)
        self._has_drafts = bool(drafts.left_behind())

    def update(self, seconds: float) -> None:
        if not self._up_to_date and self.app.settled:
            self.uncovered()
        if self._lane.run and self._lane.run.generation > _FRESH_START:
            self._restart()
        super().update(seconds)
        self._swarm.update(seconds, self._lane.run, self._lane.known, self._lane.clock, False)

    def show(self, ui: Ui, area: Rect) -> None:
        go, paint, cover = self.go, ui.paint, max(area.width / 1280, area.height / 720)
        self._swarm.show(ui, area.centered(1280 * cover + 4, 720 * cover + 4), self._level)
        column = area.inset(8 * UNIT, 0).cut_left(470).centered(470, 580)
        paint.text(column.cut_top(76), "Smart Rockets", size=theme.HERO, bold=True)
        paint.text(
            column.cut_top(28, 5 * UNIT), "Nobody steers them. They evolve.", theme.MUTED, theme.HEADING
        )
        rows = column.cut_left(304)
        if button(ui, rows.cut_top(52, UNIT), "Play", look="primary", size=theme.HEADING) or (
            ui.focus is None and ui.pressed(keys.ENTER._replace(help="Play"))
        ):
            go.levels()
        if (latest := self._latest) and (summary := latest.summary):
            tip = f"{summary.level:.60}, generation {summary.generations:,}"
            if button(
                ui,
                rows.cut_top(40, UNIT),
                f"Continue: {summary.level}",
                name="Continue",
                tip=tip,
                enabled=self._up_to_date,
            ):
                go.resume(latest.path)
        editor = "Level editor: unsaved work" if self._has_drafts else "Level editor"
        entries: tuple[dict[str, Callable[[], None]], ...] = (
            {editor: lambda: go.edit(Document.blank())},
            {"Settings": go.settings, "Saved runs": go.saved_runs},
            {"Text": lambda: go.demo(TextRun(DEFAULT_PHRASE)), "Dots": lambda: go.demo(DotsRun())},
            {"Quit": self.app.on_close},
        )
        for entry in entries:
            for cell, (label, act) in zip(rows.cut_top(40, UNIT).columns(len(entry), UNIT), entry.items()):
                if button(ui, cell, label):
                    act()
        frame.help_button(ui, area.inset(frame.GAP).cut_top(32), go)
