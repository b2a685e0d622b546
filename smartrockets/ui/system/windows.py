"""Windows. It already names the letter keys of a non-Latin layout, and all digit keys, by their place."""

import string
from typing import Any

from pyglet.window import key

from smartrockets.ui.system.base import System

_BY_VIRTUAL_KEY = {
    key.user_key(0xBB): key.PLUS,
    key.user_key(0xBD): key.MINUS,
    key.user_key(0xBE): key.PERIOD,
}
"""Keys that pyglet cannot name where they type a letter, as the full stop's does in Russian."""


class Windows(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._first_half = ""
        window.center_window()  # or it is cascaded, and may hang off a small screen

    def symbols(self, symbol: int) -> tuple[int, ...]:
        return (_BY_VIRTUAL_KEY.get(symbol, symbol),)

    def is_alt_gr(self, modifiers: int) -> bool:
        alt = modifiers & key.MOD_ALT or self.window.keyboard[key.RALT]
        return bool(alt and modifiers & key.MOD_CTRL)

    def symbols_of_text(self, text: str) -> tuple[int, ...]:
        """pyglet names a key without regard to Shift, so a German "?" and a French "." are only text."""
        return (ord(text),) if len(text) == 1 and text in string.punctuation else ()

    def text(self, text: str) -> str:
        """An emoji arrives as the two halves of its UTF-16."""
        if "\ud800" <= text <= "\udbff":
            self._first_half = text
            return ""
        text, self._first_half = self._first_half + text, ""
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")

    def scroll(self, x: float, y: float, distance: float) -> tuple[float, float, float]:
        """This is the one mouse event that pyglet gives in pixels."""
        return x / self.window.scale, y / self.window.scale, distance

    def copy(self, text: str) -> None:
        """pyglet makes room for one UTF-16 unit for each character, so it is handed the units."""
        super().copy("".join(map(chr, memoryview(text.encode("utf-16-le")).cast("H"))))
