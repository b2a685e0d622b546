"""Windows, macOS and screens of other kinds."""

import json
import runpy
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from arcade import key

from smartrockets import load_level
from smartrockets.files import write_text
from smartrockets.level import generate, library
from smartrockets.level.writer import level_text
from smartrockets.store.runfile import find_level_file
from smartrockets.store.saved_runs import saved_runs
from smartrockets.ui import keys
from smartrockets.ui.system.base import System
from smartrockets.ui.system.macos import MacOS
from smartrockets.ui.system.windows import Windows
from tests.helpers import CAFE, ENDS
from tests.ui.other_systems import Cocoa, Win32


@pytest.fixture
def win32(player, monkeypatch):
    monkeypatch.setattr(player.app, "center_window", lambda: None)
    monkeypatch.setattr(player.app, "system", Windows(player.app))
    return Win32(player)


@pytest.fixture
def cocoa(player, monkeypatch):
    cocoa = Cocoa(player)
    monkeypatch.setattr(player.app, "system", MacOS(SimpleNamespace(_nswindow=cocoa.nswindow)))
    return cocoa


def type_a_name(player):
    player.title()
    player.click("Level editor")
    player.click("Name")
    return player.ui.typing.line


@pytest.mark.parametrize("alt_flag", [True, False])
def test_alt_gr_types_on_windows_and_is_no_shortcut(player, win32, alt_flag):
    line = type_a_name(player)
    win32.strike(ord("L"), "l")
    win32.strike(ord("A"), "ą", "altgr", alt_flag)
    win32.strike(ord("S"), "ś", "altgr", alt_flag)
    assert line.text == "ląś" and player.ui.typing and not player.screen.bench.document.path
    win32.strike(ord("A"), "\x01", "ctrl")
    assert line.selected == "ląś"


def test_an_emoji_arrives_whole_on_windows_and_is_copied_whole(player, win32):
    line = type_a_name(player)
    win32.send_text("a🚀b")
    player.send("on_text", "\ude80")
    assert line.text == "a🚀b"
    Windows(window := mock.Mock()).copy(line.text)
    window.set_clipboard_text.assert_called_once_with("a\ud83d\ude80b")


def test_punctuation_follows_the_character_on_windows(player, win32):
    player.play("wall")
    controls, win32.characters = player.screen.session.controls, {0xBB: "=", 0xDB: "ß"}
    win32.strike(0xBB, "+", "shift")
    assert controls.speed == 2
    win32.strike(ord("6"), "-")  # French
    assert controls.speed == 1
    win32.strike(0xDB, "?", "shift")  # German
    assert player.navigator.helping


def test_the_wheel_acts_under_the_pointer_on_a_scaled_screen(player, win32, monkeypatch):
    player.title()
    monkeypatch.setattr(player.app.system, "window", SimpleNamespace(scale=1.5))
    win32.wheel((900, 450), 120)
    assert player.ui.pointer == 600 + 420j


@pytest.mark.parametrize(
    ("place", "characters", "symbol"),
    [("w", "w", key.W), ("w", "z", key.Z), ("w", "ц", key.W), ("d", "ي", key.D), ("SEMICOLON", "ö", None)],
)
def test_a_key_follows_its_letter_or_else_its_place_on_macos(player, cocoa, place, characters, symbol):
    player.title()
    cocoa.strike(place, characters, release=False)
    assert player.ui.held_keys == ({symbol} if symbol else set())
    cocoa.strike(place, characters)
    assert not player.ui.held_keys


def test_every_letter_and_digit_has_its_place_on_macos(cocoa, player):
    player.title()
    for place in "qwertyuiopasdfghjklzxcvbnm1234567890":
        cocoa.strike(place, "é" if place.isdigit() else "ж")
        assert player.app.system.symbols(None) == (ord(place),)


def test_cmd_edits_text_on_macos(player, cocoa):
    line = type_a_name(player)
    player.send("on_text", "mind the gap")
    cocoa.strike("LEFT", "\uf702", "cmd")
    assert line.span == (0, 0)
    cocoa.strike("a", "ф", "cmd")
    assert line.selected == "mind the gap" and not player.ui.held_keys


def test_macos_has_its_own_labels_and_keys(player, cocoa, monkeypatch):
    with mock.patch.object(sys, "platform", "darwin"):
        table = runpy.run_path(keys.__file__)
    names = " ".join(each.name for each in table.values() if isinstance(each, table["Key"]))
    assert "Ctrl" not in names and "F11" not in names
    assert (table["SAVE"].name, table["PAN"].name) == ("Cmd+S", "Cmd+Arrows")
    monkeypatch.setattr(keys, "FULL_SCREEN", table["FULL_SCREEN"])
    player.play("wall")
    screen = player.screen
    cocoa.strike("f", "f", "cmd")
    cocoa.nswindow.toggleFullScreen_.assert_called_once()
    player.press("z", "z")
    before = player.at(640, 360)
    cocoa.strike("LEFT", "\uf702", "cmd")
    assert player.screen is screen and player.at(640, 360).real > before.real


@pytest.mark.parametrize(("lines", "trackpad"), [(0.1, False), (5.0, True)])
def test_scrolling_up_on_macos_zooms_in_as_one_notch_does(player, cocoa, lines, trackpad):
    player.play("wall")
    camera = player.screen.swarm.stage.camera
    cocoa.scroll((400, 400), lines, trackpad)
    assert camera.zoom == pytest.approx(1.25)


def test_a_swipe_turns_one_page_of_levels_and_so_does_each_notch(player, win32):
    for number in range(40):
        write_text(library.own_folder() / f"{number}.json", level_text(generate.starter(str(number))))
    player.levels()
    player.open_chapter("Your levels")
    for page in (1, 2):
        for _ in range(30):
            win32.wheel((700, 400), -20)
            player.send("on_update", 0.016)
        assert player.screen.page == page
        player.send("on_update", 0.25)
    win32.wheel((700, 400), 120)
    win32.wheel((700, 400), 120)
    assert player.screen.page == 0


def screen(x, width, height, scale=1):
    return SimpleNamespace(x=x, y=0, width=width, height=height, get_scale=lambda: scale)


@pytest.mark.parametrize(
    ("system", "monitor", "size"),
    [
        (Windows, screen(0, 1920, 1080), (1280, 720)),
        (Windows, screen(0, 1920, 1080, 1.5), (1102, 620)),
        (System, screen(0, 1024, 768), (1024, 576)),
        (MacOS, screen(0, 1440, 900, 2), (1280, 720)),
    ],
)
def test_the_window_opens_no_larger_than_its_screen(system, monitor, size):
    assert system.opening_size(monitor, 1280, 720) == size


def test_full_screen_takes_the_monitor_that_the_window_is_on():
    window, screens = mock.Mock(fullscreen=False), [screen(0, 1920, 1080), screen(1920, 2560, 1440)]
    window.display.get_screens.return_value = screens
    window.get_location.return_value, window.get_size.return_value = (1700, 100), (1280, 720)
    window.get_framebuffer_size.return_value = 1280, 720
    System(window).toggle_full_screen()
    window.set_fullscreen.assert_called_once_with(True, screens[1])


def test_a_level_in_a_folder_that_is_not_utf_8_is_played_edited_and_continued(latin_1, player):
    write_text(path := latin_1 / f"{CAFE}.json", json.dumps(ENDS))
    player.play(str(path))
    player.press("shift+n")
    player.settle()
    player.press("e")
    player.fill("Hint", "Mind the gap")
    player.press("ctrl+s")
    player.navigator.shut_down()
    player.app.begin()
    assert load_level(path).hint == "Mind the gap"
    assert player.app.services.preferences.choices.last_level == str(path)
    assert [find_level_file(saved.path) for saved in saved_runs()] == [path]
