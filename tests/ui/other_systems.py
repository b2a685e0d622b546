"""Windows and macOS, played on any system: pyglet's own event code for each runs on made-up system events."""

import __future__

import ast
import sys
import unicodedata
from ctypes import c_short
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pyglet
from pyglet.window import key


def _source(file):
    return (Path(pyglet.__file__).parent / file).read_text("utf-8")


def _load(file, names, namespace):
    """Define some of a file's functions, methods and tables, which cannot be imported here."""
    for node in ast.walk(ast.parse(_source(file))):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            node.decorator_list = []
        elif not (isinstance(node, ast.AnnAssign) and getattr(node.target, "id", "") in names):
            continue
        exec(compile(ast.Module([node], []), file, "exec", __future__.annotations.compiler_flag), namespace)
    return namespace


class Win32:
    """Stands in for pyglet's window on Windows, and for the parts of user32 that it asks."""

    def __init__(self, player):
        self.dispatch_event = player.send
        self.down, self.characters = set(), {}
        self._keyboard_state, self._exclusive_keyboard = {0x36: False, 0x2A: False}, False
        tables = {}
        with mock.patch.object(sys, "getwindowsversion", lambda: (10, 0, 22000), create=True):
            exec(_source("libs/win32/constants.py"), tables)
        exec(_source("libs/win32/winkey.py").replace("from .constants import *", ""), tables)
        self.constants = SimpleNamespace(**tables)
        known = {"constants": self.constants, "_user32": self, "c_short": c_short, "unicodedata": unicodedata}
        names = "_motion_map", "_get_modifiers", "_event_key", "_event_char", "_event_mousewheel"
        self._code = _load("window/win32/__init__.py", names, tables | known)

    def GetKeyState(self, virtual_key):
        return -128 if virtual_key in self.down else 0

    def MapVirtualKeyW(self, virtual_key, kind):
        return ord(self.characters.get(virtual_key, "\0"))

    def _get_modifiers(self, details=0):
        return self._code["_get_modifiers"](self, details)

    def _key(self, message, virtual_key, details):
        self._code["_event_key"](self, message, virtual_key, details | 1)

    def strike(self, virtual_key, text="", held="", alt_flag=True):
        """`alt_flag` is whether the message itself says that Alt is down."""
        c, right_hand, released = self.constants, 1 << 24, 3 << 30
        modifiers = {"ctrl": [c.VK_CONTROL], "altgr": [c.VK_CONTROL, c.VK_MENU]}.get(held, [])
        details = 1 << 29 if held == "altgr" and alt_flag else 0
        self._keyboard_state[0x2A] = held == "shift"
        for modifier in modifiers:
            self.down.add(modifier)
            self._key(c.WM_KEYDOWN, modifier, details | right_hand if modifier == c.VK_MENU else 0)
        self._key(c.WM_KEYDOWN, virtual_key, details)
        self.send_text(text)
        self._key(c.WM_KEYUP, virtual_key, details | released)
        for modifier in modifiers:
            self.down.remove(modifier)
            self._key(c.WM_KEYUP, modifier, released | right_hand if modifier == c.VK_MENU else released)

    def send_text(self, text):
        for unit in memoryview(text.encode("utf-16-le")).cast("H"):
            self._code["_event_char"](self, self.constants.WM_CHAR, unit, 0)

    def wheel(self, pixel, delta):
        self._mouse_x, self._mouse_y = pixel
        self._code["_event_mousewheel"](self, self.constants.WM_MOUSEWHEEL, (delta & 0xFFFF) << 16, 0)


class Cocoa:
    """Stands in for pyglet's view on macOS, and for its NSWindow."""

    MASKS = SimpleNamespace(
        NSAlphaShiftKeyMask=1 << 16,
        NSShiftKeyMask=1 << 17,
        NSControlKeyMask=1 << 18,
        NSAlternateKeyMask=1 << 19,
        NSCommandKeyMask=1 << 20,
        NSFunctionKeyMask=1 << 23,
    )

    def __init__(self, player):
        self._window = SimpleNamespace(dispatch_event=player.send)
        self.nswindow = mock.Mock()
        tables = {}
        exec(_source("libs/darwin/quartzkey.py"), tables)
        self.codes = {name[3:]: code for name, code in tables.items() if name.startswith("QZ_")}
        cocoapy = SimpleNamespace(
            **vars(self.MASKS), cfstring_to_string=lambda text: text.UTF8String().decode()
        )
        known = {"cocoapy": cocoapy, "maskForKey": {key.LCOMMAND: self.MASKS.NSCommandKeyMask}}
        names = "getMouseDelta", "getModifiers", "getSymbol", "keyDown_", "keyUp_", "flagsChanged_"
        self._code = _load("window/cocoa/pyglet_view.py", (*names, "scrollWheel_"), tables | known)

    def _send(self, method, **answers):
        event = SimpleNamespace(**{name: mock.Mock(return_value=each) for name, each in answers.items()})
        self.nswindow.currentEvent.return_value = event
        self._code[method](self, event)

    def strike(self, place, characters, held="", release=True):
        """`place` is the key's name on a US keyboard. Cocoa reports no release while Cmd is down."""
        masks = {"": 0, "shift": self.MASKS.NSShiftKeyMask, "cmd": self.MASKS.NSCommandKeyMask}
        event = {
            "keyCode": self.codes[place],
            "modifierFlags": masks[held],
            "isARepeat": False,
            "charactersIgnoringModifiers": SimpleNamespace(UTF8String=characters.encode),
        }
        if held == "cmd":
            self._send("flagsChanged_", type=12, keyCode=self.codes["LCOMMAND"], modifierFlags=masks[held])
        self._send("keyDown_", type=10, **event)
        if held == "cmd":
            self._send("flagsChanged_", type=12, keyCode=self.codes["LCOMMAND"], modifierFlags=0)
        elif release:
            self._send("keyUp_", type=11, **event)

    def scroll(self, point, lines, trackpad):
        """Cocoa's lines are positive toward the top of a page."""
        self._code["getMousePosition"] = lambda view, event: point
        self._send("scrollWheel_", type=22, deltaX=0.0, deltaY=lines, hasPreciseScrollingDeltas=trackpad)
