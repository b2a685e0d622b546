"""Real keyboard layouts and a real clipboard, on the virtual screen."""

import os
import shutil
import subprocess
import sys

import pytest
from arcade import key

# X11's key codes, by the key's name on a US keyboard.
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 52: "zxcvbnm,./"}
CODES = {name: code for first, row in ROWS.items() for code, name in enumerate(row, first)}
CODES |= {"shift": 50, "ctrl": 37, "altgr": 108, "tab": 23, "space": 65, "left": 113, "home": 110, "f11": 95}


class Keyboard:
    def __init__(self, player):
        self.player = player

    def listen(self):
        """Hand the window what the X server has for it, as the game's loop does."""
        from pyglet.libs.x11 import xlib

        app = self.player.app
        for _ in range(2):  # the input method answers a key with another
            xlib.XSync(app._x_display, False)
            app.display.select()
            app.dispatch_pending_events()

    def run(self, *command):
        subprocess.run(command, check=True, timeout=20)
        self.listen()

    def layout(self, name):
        self.run("setxkbmap", name)

    def strike(self, *chords):
        codes = ["+".join(str(CODES[name]) for name in chord.split("+")) for chord in chords]
        self.run("xdotool", "key", "--delay", "0", *codes)


@pytest.fixture
def keyboard(player):
    if sys.platform != "linux":
        pytest.skip("X11 is for Linux")
    if not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap", "xclip"))):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs a virtual keyboard: apt-get install xvfb xdotool x11-xkb-utils xclip")
    keyboard = Keyboard(player)
    player.app.activate()
    keyboard.listen()
    keyboard.run("xdotool", "mousemove", "300", "300")  # over the window, which changes where keys go
    yield keyboard
    keyboard.layout("us")


def open_editor(player):
    player.title()
    player.click("Level editor")
    return player.screen.bench


@pytest.mark.parametrize(
    ("layout", "z", "m"),
    [
        ("us", "z", "m"),
        ("ru", "z", "m"),
        ("ara", "z", "m"),
        ("il", "z", "m"),
        ("de", "y", "m"),
        ("fr", "w", ";"),
    ],
)
def test_shortcuts_follow_the_letter_or_else_the_place(player, keyboard, layout, z, m):
    keyboard.layout(layout)
    bench = open_editor(player)
    keyboard.strike("6")
    assert bench.tool == "wind"
    keyboard.strike("3")
    player.drag(player.at(640, 360), player.at(690, 360))
    assert len(bench.level.obstacles) == 1
    keyboard.strike(f"ctrl+{z}", m)
    assert not bench.level.obstacles and not player.app.services.preferences.choices.sound


def test_the_second_of_two_layouts_counts_while_it_is_chosen(player, keyboard):
    keyboard.layout("fr,ru")
    player.title()
    for on_the_w_key, symbol in (("z", key.Z), ("Cyrillic_tse", key.W)):
        keyboard.run("xdotool", "keydown", on_the_w_key)
        held = set(player.ui.held_keys)
        keyboard.run("xdotool", "keyup", on_the_w_key)
        assert held == {symbol} and not player.ui.held_keys


@pytest.mark.parametrize(
    ("layout", "faster", "slower", "helps"),
    [("us", "shift+=", "-", "shift+/"), ("fr", "=", "6", "shift+m"), ("de", "]", "/", "shift+-")],
)
def test_punctuation_follows_the_character(player, keyboard, layout, faster, slower, helps):
    keyboard.layout(layout)
    player.play("wall")
    keyboard.strike(faster, faster, faster, slower)
    assert player.screen.session.controls.speed == 4
    keyboard.strike(helps)
    assert player.navigator.helping and player.app.services.preferences.choices.sound


@pytest.mark.parametrize(
    ("layout", "chords", "text"),
    [
        ("de", "= e shift+= a ` space altgr+q altgr+e ;", "éà^@€ö"),
        ("fr", "shift+1 2 [ e", "1éê"),
        ("ru", "shift+l f", "Да"),
        ("ara", "b h", "لاا"),
        ("pl", "a altgr+a altgr+s", "aąś"),
    ],
)
def test_every_key_types_its_text(player, keyboard, layout, chords, text):
    keyboard.layout(layout)
    open_editor(player)
    player.click("Name")
    keyboard.strike(*chords.split())
    assert player.ui.typing.line.text == text


def test_shift_tab_goes_back(player, keyboard):
    player.title()
    keyboard.strike("tab", "tab", "shift+tab")
    assert player.ui.focus == next(iter(player.ui.controls))


def test_text_is_exchanged_with_other_programs(player, keyboard):
    keyboard.layout("ru")
    open_editor(player)
    player.click("Name")
    keyboard.strike("f", "space", "l", "f", "ctrl+shift+left", "ctrl+x")
    with subprocess.Popen(["xclip", "-selection", "clipboard", "-out"], stdout=subprocess.PIPE) as reader:
        player.until(lambda: keyboard.listen() or reader.poll() is not None)
        assert reader.stdout.read().decode() == "да"
    command = ["xclip", "-selection", "clipboard", "-quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        try:
            owner.stdin.write("迷宫 🚀\n".encode())
            owner.stdin.close()
            player.until(lambda: keyboard.listen() or player.app._clipboard_str is None)
            keyboard.strike("ctrl+v")
        finally:
            owner.terminate()
    assert player.ui.typing.line.text == "а 迷宫 🚀"


def test_dead_keys_and_the_size_outlast_full_screen(player, keyboard):
    keyboard.layout("de")
    open_editor(player)
    player.resize(1100, 700)
    for size in ((2560, 1440), (1100, 700)):
        keyboard.strike("f11")
        player.app.activate()  # as a window manager would
        keyboard.listen()
        assert player.app.get_size() == size
    player.click("Name")
    keyboard.strike("=", "e")
    assert player.ui.typing.line.text == "é"


def test_a_dropped_file_keeps_a_name_that_is_not_utf_8(player, keyboard):
    assert player.app.parse_filenames("file:///caf%E9/a%20b.json\r\n") == ["/caf\udce9/a b.json"]
