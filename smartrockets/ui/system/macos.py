"""macOS. What pyglet leaves out of an event is read from the Cocoa event that it is handling."""

import math
import unicodedata
from collections.abc import Callable
from typing import Any

from smartrockets.ui.system.base import System
from smartrockets.ui.system.layouts import is_latin, meanings

_US_KEYBOARD = {
    code: character
    for code, character in enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.")
    if character != " "
}
"""By the key codes of Carbon's Events.h."""
_KEY_DOWN, _KEY_UP = 10, 11
_CANCEL, _NOW = 0, 1
"""Values of NSApplicationTerminateReply."""
_CAN_BE_FULL_SCREEN = 1 << 7
_TRACKPAD_NOTCH = 5
"""A trackpad counts in lines of 10 points, and a notch scrolls about 50."""


class MacOS(System):
    icon_pixels = 256  # the Dock shows it large

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._latin = True
        """Judged by the last letter typed."""

    @staticmethod
    def pixels_per_point(screen: Any) -> float:
        return 1  # everything is measured in points

    def _event(self) -> Any:
        return self.window._nswindow.currentEvent()

    def symbols(self, symbol: int) -> tuple[int, ...]:
        event = self._event()
        if event.type() not in (_KEY_DOWN, _KEY_UP) or event.keyCode() not in _US_KEYBOARD:
            return (symbol,) if symbol else ()
        typed = event.charactersIgnoringModifiers().UTF8String().decode(errors="ignore")[:1]
        if typed and unicodedata.category(typed)[0] in "LM":
            self._latin = is_latin(typed)
        return meanings(typed, _US_KEYBOARD[event.keyCode()], self._latin)

    def scroll(self, x: float, y: float, distance: float) -> tuple[float, float, float]:
        """pyglet negates the distance, as it does that of a drag."""
        if self._event().hasPreciseScrollingDeltas():
            return x, y, -distance / _TRACKPAD_NOTCH
        notches = math.ceil(abs(distance))  # a wheel that turns slowly reports a tenth of a notch
        return x, y, math.copysign(notches, -distance)

    def toggle_full_screen(self) -> None:
        """As the green button does, which keeps to the window's monitor."""
        self.window._nswindow.setCollectionBehavior_(_CAN_BE_FULL_SCREEN)
        self.window._nswindow.toggleFullScreen_(None)

    def ask_before_quitting(self, may_quit: Callable[[], bool]) -> None:
        """Cmd+Q, the Dock's Quit and logging out all send `terminate:`, which ends the process from
        Objective-C: no `finally` runs. Cocoa first asks the application's delegate, if it can answer.
        """
        from pyglet.app.cocoa import _AppDelegate_Implementation  # only macOS can import it

        def applicationShouldTerminate_(delegate: object, sender: object) -> int:
            return _NOW if may_quit() else _CANCEL

        # The function's name is its selector. "Q@" says that it returns an NSUInteger and takes an object.
        _AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)
