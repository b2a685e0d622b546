"""The window's dealings with the system. Each system's class changes only what differs there."""

from collections.abc import Callable
from typing import Any

_TITLE_AND_TASK_BAR = 100
"""The points of a screen's height that a window cannot use."""


class System:
    icon_pixels = 64
    """pyglet is slow to convert a larger one."""

    def __init__(self, window: Any) -> None:
        self.window = window

    @staticmethod
    def pixels_per_point(screen: Any) -> float:
        """A window is opened in points, but its screen and its smallest size are measured in pixels."""
        return screen.get_scale()

    @classmethod
    def opening_size(cls, screen: Any, width: int, height: int) -> tuple[int, int]:
        """The size in points, or the largest of the same shape that fits the screen."""
        scale = cls.pixels_per_point(screen)
        across, down = screen.width / scale, screen.height / scale - _TITLE_AND_TASK_BAR
        share = min(across / width, down / height, 1)
        return round(width * share), round(height * share)

    def symbols(self, symbol: int) -> tuple[int, ...]:
        """What a key that pyglet reports as pressed or released may stand for, the likeliest first."""
        return (symbol,)

    def is_alt_gr(self, modifiers: int) -> bool:
        """Whether what pyglet reports as Ctrl is AltGr, which types a character and is no shortcut."""
        return False

    def symbols_of_text(self, text: str) -> tuple[int, ...]:
        """What a key may stand for that can be told only by the text that follows it."""
        return ()

    def text(self, text: str) -> str:
        """The whole characters that pyglet's text completes."""
        return text

    def scroll(self, x: float, y: float, distance: float) -> tuple[float, float, float]:
        """The pointer as other mouse events give it, and the distance in notches of a wheel, up positive."""
        return x, y, distance

    def forget_keys(self) -> None:
        """The window will not hear the release of the keys that are down."""

    def ask_before_quitting(self, may_quit: Callable[[], bool]) -> None:
        """For a system that can end the program without closing its window."""

    def copy(self, text: str) -> None:
        self.window.set_clipboard_text(text)

    def paste(self) -> str:
        return self.window.get_clipboard_text()

    def toggle_full_screen(self) -> None:
        """On the monitor that shows the middle of the window."""
        window = self.window
        if window.fullscreen:
            window.set_fullscreen(False)
            return
        (x, y), (width, height) = window.get_location(), window.get_framebuffer_size()
        x, y = x + width / 2, y + height / 2
        under = [
            screen
            for screen in window.display.get_screens()
            if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height
        ]
        # pyglet comes back to this size, and does not update it when the player resizes the window.
        window._requested_width, window._requested_height = window.get_size()
        window.set_fullscreen(True, under[0] if under else None)
