import json
import threading

import pytest
from arcade import key

from smartrockets.picture import fonts
from tests.helpers import ENDS


@pytest.fixture
def name(player):
    """The editor's Name field, typed in and still open."""
    player.title()
    player.click("Level editor")
    player.click("Name")
    player.type("mind the gap")
    player.frame(0.25)
    player.frame(0.25)
    return player.ui.typing.line


def point_after(player, text):
    rect = player.ui.controls["Name"]
    return complex(rect.x + 8 + player.ui.paint.width(text), rect.center.imag)


def test_the_mouse_places_the_caret_and_selects(player, name):
    player.click(point_after(player, "mind t"))
    assert name.span == (6, 6)
    player.click(point_after(player, "mind t"))
    assert name.selected == "the"
    player.click(point_after(player, "mind t"))
    assert name.selected == "mind the gap"
    player.drag(point_after(player, "mind the g"), point_after(player, "mi"))
    assert (name.selected, name.caret) == ("nd the g", 2)
    player.send("on_mouse_press", *player.pixel(point_after(player, "mind")), 1, key.MOD_SHIFT)
    assert name.selected == " the g"


def test_the_keys_select_cut_copy_and_paste(player, name):
    player.send("on_text_motion_select", key.MOTION_PREVIOUS_WORD)
    player.press("ctrl+x")
    player.send("on_text_motion", key.MOTION_BEGINNING_OF_LINE)
    player.press("ctrl+v")
    player.send("on_text_motion_select", key.MOTION_RIGHT)
    player.press("ctrl+c")
    player.send("on_text_motion", key.MOTION_END_OF_LINE)
    player.press("ctrl+backspace", "ctrl+v", "enter")
    assert player.screen.bench.level.name == "gapmind m"


def test_long_text_scrolls_to_the_caret_and_under_a_drag(player, name):
    name.insert(" and the wall" * 8 + " end")
    assert player.reads("wall end") and not player.reads("mind the gap")
    rect = player.ui.controls["Name"]
    player.send("on_mouse_press", *player.pixel(complex(rect.right - 2, rect.center.imag)), 1, 0)
    player.send("on_mouse_drag", *player.pixel(complex(rect.x - 20, rect.center.imag)), 0, 0, 1, 0)
    player.until(lambda: name.selected == name.text)
    assert player.reads("mind the gap")


def test_a_double_click_into_a_long_text_selects_the_word_that_it_was_on(player, name):
    name.insert(" and the wall" * 8)
    player.press("enter")
    player.click(point_after(player, "mind t"))
    player.click(point_after(player, "mind t"))
    assert player.ui.typing.line.span == (5, 8)


def test_a_rare_character_shows_once_another_thread_has_found_its_font(player, name, monkeypatch):
    searchers, search = set(), fonts._other_fonts
    monkeypatch.setattr(fonts, "_other_fonts", lambda: searchers.add(threading.current_thread()) or search())
    player.send("on_text", "♞")
    player.until(lambda: player.reads("gap♞"))
    assert searchers and threading.current_thread() not in searchers


def test_a_chinese_hint_wraps(player, tmp_path):
    hint = "火箭必须绕过墙壁，才能到达目标。" * 5 + "完"
    (path := tmp_path / "a.json").write_text(json.dumps(ENDS | {"hint": hint}))
    player.play(str(path))
    player.until(lambda: player.reads("火箭必须绕过墙壁，才能到达目标。"))
    player.until(lambda: player.reads("完"))
    assert hint in "".join(player.ui.paint.texts) and hint not in player.ui.paint.texts
