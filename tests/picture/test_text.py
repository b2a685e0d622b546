import logging
import os
import threading
import time
import warnings
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.ft2font import FT2Font
from PIL import Image, features

from smartrockets import load_level
from smartrockets.picture import fonts
from smartrockets.picture.curves import save_plot
from smartrockets.picture.wrapping import wrap
from smartrockets.training.compare import compare
from smartrockets.training.comparison import Comparison

CHINESE = "火箭必须绕过墙壁，才能到达目标。请先打开精英保留，再提高变异率。"
JAPANESE = "ロケットは壁をよけて、ゴールへ向かいます。ちょっと待ってください。"
THAI = "ยิงจรวดไปที่เป้าหมายโดยไม่ชนกำแพงและเก็บกุญแจให้ครบ"


def need_font(text):
    if not all(map(fonts.font_with, text)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs fonts: apt-get install fonts-noto-core fonts-wqy-microhei")


def drawn(text):
    fonts.write(image := Image.new("L", (300, 40)), 2, 30, text, 24, False, fill=255)
    return np.array(image)


@pytest.mark.parametrize("bold", [False, True])
def test_the_usual_font_has_all_that_is_taken_for_granted(bold):
    face = FT2Font(fonts.usual_font(bold))
    assert [each for each in fonts.IN_USUAL_FONT if not face.get_char_index(ord(each))] == []


def test_greek_and_cyrillic_need_no_search(monkeypatch):
    monkeypatch.delattr(fonts, "_other_fonts")
    text = "Лабиринт, Ґанок, Λαβύρινθος, Άλφα, Łódź"
    assert fonts.without_waiting(text) == text and drawn(text).any()


def test_fonts_are_searched_on_another_thread_while_a_blank_is_drawn(monkeypatch):
    searchers, finish, search = set(), threading.Event(), fonts._other_fonts

    def slow_search():
        searchers.add(threading.current_thread())
        finish.wait(10)
        return search()

    monkeypatch.setattr(fonts, "_other_fonts", slow_search)
    assert np.array_equal(drawn(fonts.without_waiting("a☃b")), drawn("a b"))
    finish.set()
    deadline = time.monotonic() + 30
    while fonts.without_waiting("a☃b") != "a☃b":
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert not np.array_equal(drawn("a☃b"), drawn("a b"))
    assert searchers and threading.current_thread() not in searchers


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow orders text only where FriBiDi is installed")
def test_arabic_words_run_from_right_to_left():
    first, second = "صاروخ", "ذكي"
    width = int(fonts.text_width(second, 24, False))
    assert np.array_equal(drawn(f"{first} {second}")[:, :width], drawn(second)[:, :width])


@pytest.mark.parametrize("text", [CHINESE, JAPANESE, THAI, "x" * 50])
@pytest.mark.parametrize("room", range(5, 12))
def test_text_without_spaces_wraps(text, room):
    lines = wrap(text, lambda line: len(line) <= room, 99)
    assert "".join(lines) == text and room - 3 <= max(map(len, lines)) <= room
    assert not any(line[0] in "，。、ょっิีั่้็ุำ" or line[-1] in "เแโใไ" for line in lines)


def test_words_stay_whole_and_the_last_line_takes_the_rest():
    text = "Fly  round\nthe well-built wall, déjà vu"
    assert wrap(text, lambda line: len(line) <= 12, 9) == [
        "Fly round",
        "the",
        "well-built",
        "wall, déjà",
        "vu",
    ]
    assert wrap(text, lambda line: len(line) <= 12, 2) == ["Fly round", "the well-built wall, déjà vu"]


def test_a_unit_stays_with_its_number_and_a_last_number_with_its_word():
    lines = wrap("It took 5.78 s. See leg 1. 3 sit", lambda line: len(line) <= 12, 9)
    assert lines == ["It took", "5.78 s. See", "leg 1. 3 sit"]


@pytest.fixture(scope="module")
def variants():
    return compare(load_level("wall"), {}, seeds=1, generations=2, workers=1)


def plotted(variants, title, path, caplog):
    with warnings.catch_warnings(), caplog.at_level(logging.WARNING):
        warnings.filterwarnings("error", "Glyph|Matplotlib currently")
        save_plot(Comparison([replace(variants.rows[0], level=title)]), path)
    assert not caplog.records
    return np.array(Image.open(path))


def test_a_plot_shows_a_name_in_any_script(variants, tmp_path, caplog):
    name = "迷宫 भूलभुलैया เขาวงกต"
    need_font(name)
    shown = plotted(variants, name, tmp_path / "a.png", caplog)
    no_font_has = "".join(" " if each == " " else "\U0010fffd" for each in name)
    assert not np.array_equal(shown, plotted(variants, no_font_has, tmp_path / "b.png", caplog))
