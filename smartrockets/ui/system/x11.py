"""Linux. Keys are read here, since pyglet drops dead keys and fails on a key that types two letters."""

import locale
import os
import urllib.parse
from ctypes import byref, c_int, create_string_buffer
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key

from smartrockets.ui.system.base import System
from smartrockets.ui.system.layouts import meanings

_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
_US_KEYBOARD = {code: character for first, row in _ROWS.items() for code, character in enumerate(row, first)}
_CODE_OF_A = 38
_FUNCTION_KEYS = range(0xFF00, 0x10000)
_SHIFTED_TAB = 0xFE20
_LAYOUT_BITS = 0x6000
"""Those of an event's state that say which of several layouts is in use."""


class _Utf8Sized(str):
    """pyglet hands another program `len(text)` bytes of the text's UTF-8."""

    def __len__(self) -> int:
        return len(self.encode())


def _look_up(event: Any) -> tuple[int, str]:
    """A key's keysym and its text, without regard to any dead key before it."""
    keysym, buffer = xlib.KeySym(), create_string_buffer(64)
    xlib.XLookupString(event, buffer, len(buffer) - 1, byref(keysym), None)
    return keysym.value, buffer.value.decode(locale.getencoding(), "ignore")


def _ascii(keysym: int) -> str:
    return chr(keysym) if 0x20 <= keysym < 0x7F else ""


def _layout_is_latin(event: Any) -> bool:
    probe = xlib.XKeyEvent.from_buffer_copy(event)
    probe.keycode, probe.state = _CODE_OF_A, event.state & _LAYOUT_BITS
    return _ascii(_look_up(probe)[0]).isalpha()


def _meanings(event: Any, keysym: int) -> tuple[int, ...]:
    if keysym in _FUNCTION_KEYS:
        return (keysym,)
    if keysym == _SHIFTED_TAB:
        return (key.TAB,)
    alt_gr = event.state & xlib.Mod5Mask
    place = "" if alt_gr else _US_KEYBOARD.get(event.keycode, "")
    return meanings(_ascii(keysym), place, _layout_is_latin(event))


def _dropped_paths(addresses: str) -> list[str]:
    """pyglet would lose the bytes of a name that is not UTF-8."""
    paths = [urllib.parse.urlsplit(line).path for line in addresses.splitlines() if line]
    return [os.fsdecode(urllib.parse.unquote_to_bytes(path)) for path in paths]


class X11(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._meanings: dict[int, tuple[int, ...]] = {}
        """Of each key, when it was last pressed."""
        window._event_text_symbol = self._read_key
        window.parse_filenames = _dropped_paths

    def _read_key(self, event: Any) -> tuple[str, int | None]:
        """The text of a key event, and a symbol that is the same for the key's press and its release."""
        pressed = event.type == xlib.KeyPress
        keysym, text = _look_up(event.xkey)
        symbol = None
        if event.xkey.keycode:  # what a dead key composes comes from no key
            symbol = keysym if keysym in _FUNCTION_KEYS else key.user_key(event.xkey.keycode)
            if pressed:
                self._meanings[symbol] = _meanings(event.xkey, keysym)
        # The input method listens on the outer window, but a key goes to the inner one under the pointer.
        event.xkey.window = self.window._window
        if xlib.XFilterEvent(event, self.window._window):
            text = ""
        elif pressed and self.window._x_ic:
            text = self._composed(event.xkey)
        return text, symbol

    def _composed(self, event: Any) -> str:
        buffer = create_string_buffer(256)
        size = xlib.Xutf8LookupString(self.window._x_ic, event, buffer, len(buffer), None, byref(c_int()))
        return buffer.raw[:size].decode(errors="ignore")

    def symbols(self, symbol: int) -> tuple[int, ...]:
        return self._meanings.get(symbol, (symbol,))

    def forget_keys(self) -> None:
        """pyglet would take the next press of each for a repeat."""
        getattr(self.window, "pressed_keys", set()).clear()

    def copy(self, text: str) -> None:
        super().copy(_Utf8Sized(text))

    def paste(self) -> str:
        try:
            return super().paste().encode().decode()  # a plain string again, if it is our own
        except UnicodeError:  # another program's bytes are not the UTF-8 that it promised
            return ""

    def toggle_full_screen(self) -> None:
        """pyglet replaces the X window, and would keep the input context and the clipboard of the old one."""
        window, copied = self.window, self.window._clipboard_str
        if window._x_ic:
            xlib.XDestroyIC(window._x_ic)
            window._x_ic = None
        super().toggle_full_screen()
        if copied:
            window.set_clipboard_text(copied)
