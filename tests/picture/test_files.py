import numpy as np
import pytest
from PIL import Image, ImageSequence

from smartrockets import Settings, load_level, train
from smartrockets.picture import film, fonts, theme
from smartrockets.picture.raster import ink
from tests.helpers import level_with, polygon


def count(image, color):
    return np.count_nonzero(
        np.abs(np.array(image.convert("RGB")).astype(int) - ink(color)[:3]).max(axis=2) < 12
    )


def test_a_level_is_drawn_the_right_way_up_and_concave(tmp_path):
    film.save_level_picture(
        level_with(polygon((400, 0), (800, 0), (800, 300), (600, 80), (400, 300))), tmp_path / "a.png"
    )
    image = Image.open(tmp_path / "a.png")
    assert image.size == (1280, 720)
    rock = ink(theme.SCENERY["space"].rock)[:3]
    left_peak, notch = np.array(image)[720 - 150 : 720 - 120, [range(410, 440), range(585, 615)]].swapaxes(
        0, 1
    )
    assert (left_peak == rock).all(axis=-1).mean() > 0.5 and not (notch == rock).all(axis=-1).any()
    assert image.getpixel((1180, 360)) == ink(theme.TARGET)[:3]


@pytest.mark.parametrize("size", [[13, 10_000], [10_000, 13]])
def test_a_level_of_any_shape_is_drawn(tmp_path, size):
    film.save_level_picture(level_with(size=size, start=[6.5, 6.5]), tmp_path / "a.png")
    assert sorted(Image.open(tmp_path / "a.png").size) == [2, 1280]


def test_a_run_makes_a_film_and_a_picture_of_its_paths(tmp_path):
    run = train(
        load_level("windmills"),
        Settings.preset("pathfinder").changed({"population": 30}),
        seed=1,
        generations=3,
    )
    film.save_film(run, tmp_path / "a.gif")
    film.save_paths(run, tmp_path / "a.png")
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    assert len(frames) > 40 and min(frame.info["duration"] for frame in frames) >= 20
    assert count(frames[-1], theme.CHAMPION) > 100 > count(frames[0], theme.CHAMPION)
    assert count(Image.open(tmp_path / "a.png"), theme.CHAMPION) > 300


def test_each_character_is_set_in_a_font_that_has_it():
    def drawn(text):
        fonts.write(image := Image.new("L", (200, 40)), 2, 30, text, 24, False, fill=255)
        return np.array(image)

    width = int(fonts.text_width("Star", 24, False))
    assert np.array_equal(drawn("Star ★")[:, :width], drawn("Star")[:, :width])
    assert not np.array_equal(drawn("★"), drawn("☂"))  # as two missing glyphs would be
