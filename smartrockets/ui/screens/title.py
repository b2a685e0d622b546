"""The title screen, with rockets evolving behind it."""

from collections.abc import Callable
from functools import partial

from smartrockets.demos.dots import DotsRun
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun, checked_phrase
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.files import bundled
from smartrockets.game.problems import rockets_in_background
from smartrockets.level.reader import read_level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.store.saved_runs import saved_runs
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import GAP
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.dots import DotsScreen
from smartrockets.ui.screens.hangar import HangarScreen
from smartrockets.ui.screens.levels import LevelsScreen
from smartrockets.ui.screens.running import RunningScreen
from smartrockets.ui.screens.runs import RunsScreen
from smartrockets.ui.screens.settings import SettingsScreen
from smartrockets.ui.screens.text import TextScreen
from smartrockets.ui.widgets.buttons import button

_FRESH_START = 45
"""After so many generations the swarm starts again, since the learning is what is worth watching."""


class TitleScreen(RunningScreen):
    guide = (
        "Play opens the next level on a path of lessons and missions; Levels shows them all. Pilots are "
        "rockets that see. Level editor draws levels of your own. Text and Dots put the same algorithm to "
        "work on other problems."
    )

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._level = read_level(bundled("assets") / "title.json")
        self._swarm = SwarmPanel(self.preferences, self.sounds, audible=False)
        self._restart()
        self.uncovered()

    def _restart(self) -> None:
        self._background = rockets_in_background(partial(Run, self._level))
        self.drive(self._background)

    def uncovered(self) -> None:
        self._up_to_date = self.jobs.done  # a run that was just left may still be being saved
        self._latest = next((saved for saved in saved_runs() if saved.summary), None)
        services = self.navigator.services
        self._next_up = services.catalog.journey.next_up(services.last_level)
        self._play_label = (
            f"Play: {read_level(self._next_up).name}" if self._next_up and services.last_level else "Play"
        )
        self._has_drafts = bool(drafts.left_behind())

    def update(self, seconds: float) -> None:
        if not self._up_to_date and self.jobs.done:
            self.uncovered()
        if self._background.run and self._background.run.generation > _FRESH_START:
            self._restart()
        super().update(seconds)
        self._swarm.update(
            seconds, self._background.run, self._background.known, self._background.clock, False
        )

    def show(self, ui: Ui, area: Rect) -> None:
        paint, cover = ui.paint, max(area.width / 1280, area.height / 720)
        self._swarm.show(ui, area.centered(1280 * cover + 4, 720 * cover + 4), self._level)
        column = area.inset(8 * UNIT, 0).cut_left(470).centered(470, 580)
        logo = column.cut_top(76)
        paint.text(
            logo.cut_left(paint.width("Smart ", theme.HERO, bold=True)), "Smart", size=theme.HERO, bold=True
        )
        paint.text(logo, "Rockets", theme.ACCENT, theme.HERO, bold=True)
        paint.text(
            column.cut_top(28, 5 * UNIT), "Nobody steers them. They evolve.", theme.MUTED, theme.HEADING
        )
        self._menu(ui, column.cut_left(304))
        self.help_button(ui, area.inset(GAP).cut_top(32))

    def _menu(self, ui: Ui, rows: Rect) -> None:
        navigator = self.navigator
        clicked = button(
            ui, rows.cut_top(52, UNIT), self._play_label, name="Play", look="primary", size=theme.HEADING
        )
        if clicked or (ui.focus is None and ui.pressed(keys.ENTER._replace(help="Play"))):
            navigator.open(LevelsScreen)  # so that Back leads to the path
            if self._next_up:
                opening.play(navigator, self._next_up)
        if self._latest and (summary := self._latest.summary):
            cell, label = rows.cut_top(40, UNIT), f"Continue: {summary.level}"
            tip = f"{summary.level:.60}, generation {summary.generations:,}"
            if button(ui, cell, label, name="Continue", tip=tip, enabled=self._up_to_date):
                opening.resume(navigator, self._latest.path)
        editor = "Level editor: unsaved work" if self._has_drafts else "Level editor"
        entries: tuple[dict[str, Callable[[], None]], ...] = (
            {"Levels": lambda: navigator.open(LevelsScreen), "Pilots": lambda: navigator.open(HangarScreen)},
            {editor: lambda: opening.edit(navigator, Document.blank())},
            {
                "Settings": lambda: navigator.open(SettingsScreen),
                "Saved runs": lambda: navigator.open(RunsScreen),
            },
            {
                "Evolve a phrase": self._open_text,
                "Evolve dots": lambda: navigator.open(DotsScreen, DotsRun()),
            },
            {"Quit": navigator.quit},
        )
        for entry in entries:
            for cell, (label, act) in zip(rows.cut_top(40, UNIT).columns(len(entry), UNIT), entry.items()):
                if button(ui, cell, label):
                    act()

    def _open_text(self) -> None:
        run = TextRun(DEFAULT_PHRASE)
        with self.notices.reporting("warning"):
            run = TextRun(checked_phrase(self.preferences.phrase))
        self.navigator.open(TextScreen, run)
