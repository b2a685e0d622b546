"""The title screen, with rockets evolving behind it."""

from functools import partial
from pathlib import Path

from smartrockets.editor import drafts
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
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button

_MENU = (
    ("Levels", "Pilots"),
    ("Level editor",),
    ("Settings", "Saved runs"),
    ("Evolve a phrase", "Evolve dots"),
)
_PAST_THE_EDGE = 1.03
"""The level is larger than the window, which hides its border and the wrecks along it."""
_FRESH_START = 45
"""After so many generations the swarm starts again, since the learning is what is worth watching."""


class TitleScreen(Screen):
    guide = (
        "Play opens the next mission; Levels shows them all, and the lessons beside them. Pilots are "
        "rockets that see. Level editor draws levels of your own. A phrase and dots put the algorithm to "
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
        self.stale = not self.jobs.done
        self._latest = next((saved for saved in saved_runs() if saved.summary), None)
        last = self.services.last_level
        next_up = self.services.catalog.journey.next_up(last)
        self._play_label = f"Play: {read_level(next_up).name}" if next_up and last else "Play"
        self._has_drafts = bool(drafts.left_behind())

    def update(self, seconds: float) -> None:
        if self._background.run and self._background.run.generation > _FRESH_START:
            self._restart()
        super().update(seconds)
        background = self._background
        self._swarm.update(seconds, background.run, background.known, background.clock, fast_forwarding=False)

    def show(self, ui: Ui, area: Rect) -> None:
        paint, cover = ui.paint, _PAST_THE_EDGE * max(area.width / 1280, area.height / 720)
        self._swarm.show(ui, area.centered(1280 * cover, 720 * cover), self._level)
        column = area.inset(8 * UNIT, 0).cut_left(470).centered(470, 580)
        logo = column.cut_top(76)
        first_word = logo.cut_left(paint.width("Smart ", theme.HERO, bold=True))
        paint.text(first_word, "Smart", size=theme.HERO, bold=True)
        paint.text(logo, "Rockets", theme.ACCENT, theme.HERO, bold=True)
        motto = column.cut_top(28, 5 * UNIT)
        paint.text(motto, "Nobody steers them. They evolve.", theme.MUTED, theme.HEADING)
        self._menu(ui, column.cut_left(304))
        self.help_button(ui, area.inset(GAP).cut_top(32))

    def _menu(self, ui: Ui, rows: Rect) -> None:
        cell = rows.cut_top(52, UNIT)
        clicked = button(ui, cell, self._play_label, name="Play", look="primary", size=theme.HEADING)
        if clicked or (ui.focus is None and ui.pressed(keys.ENTER._replace(help="Play"))):
            self._go("Play")
        if self._latest and (summary := self._latest.summary):
            cell, label = rows.cut_top(40, UNIT), f"Continue: {summary.level}"
            tip = f"{summary.level:.60}, generation {summary.generations:,}"
            if button(ui, cell, label, name="Continue", tip=tip, enabled=not self.stale):
                self._continue(self._latest.path)
        labels = {"Level editor": "Level editor: unsaved work"} if self._has_drafts else {}
        for names in _MENU:
            for cell, name in zip(rows.cut_top(40, UNIT).columns(len(names), UNIT), names):
                if button(ui, cell, labels.get(name, name)):
                    self._go(name)
        if button(ui, rows.cut_top(40), "Quit"):
            self.navigator.quit()

    def _go(self, name: str) -> None:
        from smartrockets.ui.screens.destinations import FROM_THE_TITLE

        FROM_THE_TITLE[name](self.navigator)

    def _continue(self, run_file: Path) -> None:
        from smartrockets.ui.screens.opening import resume

        resume(self.navigator, run_file)
