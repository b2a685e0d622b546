"""The stack of screens, and the dialog or help that may lie over it.

A screen opens another with `self.navigator.open(OtherScreen, ...)`, and Back closes the top one.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, Concatenate, ParamSpec

from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.game.services import Services
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import GAP, header_and_body
from smartrockets.ui.panels.overlays import show_help
from smartrockets.ui.rect import Rect
from smartrockets.ui.sound import Sounds
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.headings import Stat, heading

Arguments = ParamSpec("Arguments")


class Screen:
    guide = ""
    """A few sentences for the help."""

    def __init__(self, navigator: "Navigator") -> None:
        self.navigator, self.sounds = navigator, navigator.sounds
        self.services = services = navigator.services
        self.notices, self.jobs = services.notices, services.jobs
        self.preferences, self.progress = services.preferences, services.progress
        self.controls = PlaybackControls()
        self.stale = False
        """It read files that were still being saved, so `uncovered` is called again once they are."""

    @property
    def fast_forwarding(self) -> bool:
        """Generations are being run unseen, so frames matter less."""
        return self.controls.fast_forward is not None

    def drive(self, *backgrounds: BackgroundRun[Any]) -> None:
        """Show these runs, and close the ones before."""
        self.close()
        self.controls.drive(*backgrounds)

    def update(self, seconds: float) -> None:
        """Let time pass."""
        self.controls.update(seconds)

    def show(self, ui: Ui, area: Rect) -> None:
        """Place the panels, and act on what the player does to them."""
        raise NotImplementedError

    def may_leave(self, leave: Callable[[], None]) -> None:
        """Call `leave`, now or once the player has agreed."""
        leave()

    def interrupted(self) -> None:
        """A dialog, the help or another screen has opened on top of this one, or it is about to close."""
        self.controls.stop_fast_forward()

    def covered(self) -> None:
        """Another screen has opened on top of this one."""

    def uncovered(self) -> None:
        """That screen has closed."""

    def close(self) -> None:
        """Save and stop."""
        for background in self.controls.backgrounds:
            background.close()

    def header(self, ui: Ui, area: Rect, title: str, stats: Sequence[Stat] = ()) -> Rect:
        """Back, a title, figures and help, across the top. Returns the room below."""
        row, body = header_and_body(area)
        self.back_and_help(ui, row, row)
        heading(ui, row, title, stats)
        return body

    def back_and_help(self, ui: Ui, left: Rect, right: Rect) -> None:
        """Cut the Back button from the left of one row, and the help button from the right of another."""
        if button(ui, left.cut_left(HEIGHT, GAP).centered(HEIGHT, HEIGHT), "Back", keys.BACK, icon="back"):
            self.navigator.back()
        self.help_button(ui, right)

    def help_button(self, ui: Ui, row: Rect) -> None:
        if button(ui, row.cut_right(HEIGHT, UNIT).centered(HEIGHT, HEIGHT), "?", tip="Help and keys  ·  F1"):
            self.navigator.help()


def _close(screen: Screen) -> None:
    screen.interrupted()  # or, should `close` fail, a run in turbo would go on and keep the process alive
    screen.close()


class Navigator:
    def __init__(
        self, ui: Ui, services: Services, sounds: Sounds, home: Callable[["Navigator"], Screen]
    ) -> None:
        """`home` is the screen that Back leads to when no other is left."""
        self._ui, self._home = ui, home
        self.services, self.sounds = services, sounds
        self.screens: list[Screen] = []
        self.dialog: Dialog | None = None
        self.helping = self.quitting = False

    def open(
        self,
        screen: Callable[Concatenate["Navigator", Arguments], Screen],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> None:
        """Make a screen, and put it on top."""
        opened = screen(self, *arguments, **options)
        if self.screens:
            self.screens[-1].interrupted()
            self.screens[-1].covered()
        self.screens.append(opened)
        self._ui.reset()

    def replace(self, screen: Screen) -> None:
        """Swap the top screen for one that carries on its work, so the old one is not closed."""
        self.screens[-1] = screen
        self._ui.reset()

    def back(self) -> None:
        def uncover() -> None:
            if self.screens:
                self.screens[-1].uncovered()
            else:
                self.open(self._home)

        self.close_down_to(len(self.screens) - 1, then=uncover)

    def close_down_to(self, count: int, then: Callable[[], object]) -> None:
        """Close screens until `count` are left. If one asks the player, who cancels, it all stops there."""
        if len(self.screens) <= count:
            then()
            return

        def close_top() -> None:
            _close(self.screens.pop())
            self._ui.reset()
            self.close_down_to(count, then)

        self.screens[-1].may_leave(close_top)

    def quit(self) -> None:
        """End the game, once the player has said what to do with any unsaved work."""
        self.helping = False
        self.close_down_to(0, then=self.quit_now)

    def quit_now(self) -> None:
        self.quitting = True

    def shut_down(self) -> None:
        """Save and stop, asking nothing: unsaved edits are in their drafts."""
        with ExitStack() as steps:  # they run last to first, and one that fails does not stop the rest
            steps.callback(self.services.jobs.wait)
            for screen in self.screens:
                steps.callback(_close, screen)
            self.screens = []

    def update(self, seconds: float) -> None:
        """Time stands still under a dialog or the help."""
        screen = self.screens[-1]
        if screen.stale and self.services.jobs.done:
            screen.uncovered()
        screen.update(0 if self.dialog or self.helping else seconds)

    def help(self) -> None:
        self.screens[-1].interrupted()
        self.helping = True

    def ask(self, dialog: Dialog) -> None:
        if self.screens:
            self.screens[-1].interrupted()
        self.dialog = dialog
        self._ui.reset()

    def show(self, ui: Ui, area: Rect) -> None:
        # What opens during this pass shows from the next, so that one event cannot both open and close it.
        dialog, helping = self.dialog, self.helping
        with ui.disabled(dialog is not None or helping):
            self.screens[-1].show(ui, area.inset())
        self._global_keys(ui)
        if helping:
            self.helping = show_help(ui, area, self.screens[-1].guide)
        elif dialog and (answer := dialog.show(ui, area)):
            self.dialog = None
            ui.reset()
            answer()
        if ui.was_clicked:
            self.sounds.play("click")
        if ui.paint.on:
            self.sounds.update(with_music=self.services.preferences.choices.music)

    def _global_keys(self, ui: Ui) -> None:
        preferences = self.services.preferences
        ui.pressed(keys.FULL_SCREEN)  # so that the help lists it; the window acts on its release
        if ui.pressed(keys.MUTE):
            preferences.set("sound", not preferences.choices.sound)
            self.services.notices.tell("Sound on" if preferences.choices.sound else "Sound off")
        if ui.pressed(keys.MUSIC):
            preferences.set("music", not preferences.choices.music)
            self.services.notices.tell("Music on" if preferences.choices.music else "Music off")
        if self.dialog is None and not self.helping and ui.pressed(keys.HELP):
            self.help()
