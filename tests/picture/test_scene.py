from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from smartrockets.level.model import ThemeName
from smartrockets.picture import symbols, theme
from smartrockets.picture.raster import Canvas, ink
from smartrockets.picture.scene import Reached, Scene
from tests.helpers import circle, level_with, rect, wall

DUNGEON = level_with(
    rect(640, 360, 40, 300, door="Blue key"),
    wall((900, 0), (900, 200), door="vault", thickness=0, slide={"by": [100, 0]}),
    keys=[{"name": "vault", "center": [300, 100]}, {"name": "blue key", "center": [300, 600]}],
    checkpoints=[{"center": [450, 360]}, {"center": [1000, 600]}],
    target={"center": [1180, 20], "max_speed": 50},
)


def pixels(marks, size=(1280, 720), longest=640):
    return np.array(Canvas(size, longest).draw(marks).finished()).astype(int)


def has(image, x, y, color):
    """Whether a colour is to be seen within 40 px of a point of the level."""
    patch = image[max(340 - y // 2, 0) : 380 - y // 2, x // 2 - 20 : x // 2 + 20]
    return bool((np.abs(patch - ink(color)[:3]).max(axis=2) < 25).any())


def test_every_theme_has_its_own_look_and_a_sky_that_rockets_show_against():
    assert set(get_args(ThemeName)) == set(theme.SCENERY)
    skies = [pixels(Scene(level_with(theme=name)).sky, longest=320) for name in theme.SCENERY]
    assert max(np.percentile(sky.mean(axis=2), 99) for sky in skies) < 140
    assert min(np.abs(first - second).mean() for first, second in combinations(skies, 2)) > 4


@pytest.mark.parametrize("name", theme.SCENERY)
def test_a_theme_draws_nothing_solid_outside_the_rock(name):
    cup = {"type": "grid", "rows": ["#.#", "###"], "cell": 120, "origin": [400, 200]}
    drawn = pixels(Scene(level_with(cup, theme=name)).furniture()).any(axis=2)
    assert drawn[140:260, 200:260].all() and not drawn[:198, 262:318].any()
    drawn[138:262, 198:382] = False
    assert not drawn.any()


def test_a_key_and_its_door_match_and_fade_together():
    scene, blue = Scene(DUNGEON), theme.KEY_NAMES["blue"]
    shut, opened = pixels(scene.whole()), pixels(scene.whole(0, Reached([0, 0], [0, 1])))
    assert has(shut, 300, 600, blue) and has(shut, 640, 360, blue)
    assert not has(opened, 300, 600, blue) and not has(opened, 640, 360, blue)
    assert has(opened, 300, 100, scene.key_colors[0]) and has(opened, 900, 100, scene.key_colors[0])
    assert has(pixels(scene.whole(2)), 1000, 100, scene.key_colors[0])


def test_a_passed_checkpoint_dims_and_the_last_one_lights_the_target():
    first, both = (pixels(Scene(DUNGEON).whole(0, Reached(passed, [0, 0]))) for passed in ([1, 0], [1, 1]))
    assert not has(first, 450, 360, theme.CHECKPOINT) and has(first, 1000, 600, theme.CHECKPOINT)
    assert both[337:341, 587:593, 1].max() > first[337:341, 587:593, 1].max() + 40


def test_keys_differ_in_shape_and_digits_from_each_other():
    shapes = [symbols.key_shape(index, 10 + 10j, 7, theme.TEXT) for index in range(16)]
    digits = [symbols.number(digit, 10 + 10j, 14, theme.TEXT) for digit in "0123456789"]
    for group in (shapes, digits):
        images = [pixels(marks, (20, 20), 40)[..., 0] > 128 for marks in group]
        assert min((first != second).sum() for first, second in combinations(images, 2)) > 30


def test_a_swing_is_drawn_where_it_is():
    bob = circle(640, 400, 20, pivot=[640, 700], swing={"by": 90, "period": 4})
    image = pixels(Scene(level_with(bob)).movers(1))
    assert has(image, 940, 700, theme.MOVING) and not has(image, 640, 400, theme.MOVING)
