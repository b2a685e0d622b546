"""Mirroring, rotating, scaling and lining up, judged by where the things' outlines end up."""

import numpy as np
import pytest
import shapely

from smartrockets.arrays import to_points, to_xy
from smartrockets.editor import arrange
from smartrockets.editor.picking import boxes_of
from smartrockets.editor.things import Ref, everything, refs_in
from smartrockets.editor.transforms import Transform, transformed
from smartrockets.errors import InputError
from smartrockets.level import geometry
from smartrockets.level.motion import Motion
from tests.helpers import circle, level_with, polygon, rect, wall

GRID = {"type": "grid", "rows": ["###.", "#", ".#.#"], "cell": 30, "origin": [200, 100]}
SHAPES = {
    "rect": rect(400, 300, 100, 30, angle=20),
    "circle": circle(300, 200, 25),
    "polygon": polygon((100, 100), (260, 120), (150, 300)),
    "wall": wall((100, 100), (260, 120), (150, 300), closed=True),
    "arc": {"type": "arc", "center": [500, 400], "radius": 90, "from": 300, "to": 100},
    "ring": {"type": "arc", "center": [500, 400], "radius": 90},
    "grid": GRID,
}
MOTIONS = [
    {},
    {"spin": 50, "slide": {"by": [120, 40], "phase": 0.2}},
    {"swing": {"by": 70, "phase": 0.1}, "pivot": [350, 380]},
]
ABOUT = 610 + 330j
TRANSFORMS = {
    "moved": Transform(offset=31 - 17j),
    "left to right": Transform.mirror(ABOUT, True),
    "top to bottom": Transform.mirror(ABOUT, False),
    "quarter turn": Transform(ABOUT, degrees=90),
    "quarter turn back": Transform(ABOUT, degrees=-90),
    "scaled": Transform(ABOUT, factor=1.5),
}


def area_at(obstacle, time):
    outline = obstacle.outline()
    pivot, turn = Motion.of(obstacle).pose(time)
    area = geometry.cores([outline])[0].buffer(outline.radius)
    return carried(area, lambda points: pivot + (points - obstacle.turns_about) * turn)


def carried(area, place):
    return shapely.transform(area, lambda xy: to_xy(place(to_points(xy))))


@pytest.mark.parametrize("shape", SHAPES)
def test_an_obstacle_is_at_every_moment_the_image_of_what_it_was(shape):
    level = level_with(*(SHAPES[shape] | motion for motion in MOTIONS))
    any_angle = [] if shape == "grid" else [Transform(ABOUT, degrees=137)]
    for transform in [*TRANSFORMS.values(), *any_angle]:
        after = transformed(level, everything(level), transform)
        for old, new in zip(level.obstacles, after.obstacles):
            for time in (0, 1.3):
                wanted, found = carried(area_at(old, time), transform.point), area_at(new, time)
                assert (wanted ^ found).area < 0.01 * wanted.area, (transform, old)


def test_mirrors_and_turns_go_the_way_that_they_are_named():
    found = {name: transform.point(ABOUT + 10 + 1j) - ABOUT for name, transform in TRANSFORMS.items()}
    assert found["left to right"] == pytest.approx(-10 + 1j)
    assert found["top to bottom"] == pytest.approx(10 - 1j)
    assert found["quarter turn"] == pytest.approx(-1 + 10j)


@pytest.mark.parametrize("name", TRANSFORMS)
def test_winds_and_goals_follow(name):
    wind = {"type": "wind", "center": [500, 300], "size": [300, 80], "angle": 25, "force": [300, -100]}
    level = level_with(
        fields=[wind], checkpoints=[{"center": [1, 2]}], keys=[{"name": "a", "center": [3, 4]}]
    )
    transform = TRANSFORMS[name]
    after = transformed(level, everything(level), transform)
    points = to_points(np.random.default_rng(0).uniform(200, 700, (300, 2)))
    pushes = level.fields[0].push(points)
    assert pushes.any()
    assert after.fields[0].push(transform.point(points)) == pytest.approx(transform.direction(pushes))
    assert complex(*after.keys[0].center) == pytest.approx(transform.point(3 + 4j))
    assert after.checkpoints[0].radius == 30 * transform.factor
    assert complex(*after.start) == pytest.approx(transform.point(100 + 360j))


def test_mirroring_twice_changes_nothing():
    level = level_with(*(SHAPES[shape] | MOTIONS[2] for shape in SHAPES if shape != "grid"))
    refs, mirror = everything(level), TRANSFORMS["left to right"]
    assert transformed(transformed(level, refs, mirror), refs, mirror) == level


def test_a_grid_refuses_to_be_askew():
    with pytest.raises(InputError, match="quarter turns"):
        transformed(level_with(GRID), [Ref("obstacles", 0)], Transform(degrees=30))


@pytest.mark.parametrize(
    ("side", "axis", "line"),
    [("left", 0, 200), ("centres", 0, 412.5), ("right", 0, 625), ("top", 1, 525), ("bottom", 1, 100)],
)
def test_things_line_up(side, axis, line):
    level = level_with(GRID, circle(600, 500, 25), rect(400, 300, 100, 30))
    refs, alignment = refs_in(level, "obstacles"), arrange.ALIGNMENTS[side]
    before, after = boxes_of(level, refs), boxes_of(arrange.aligned(level, refs, alignment), refs)
    low, high = after[:, :, axis].T
    assert low + alignment.share * (high - low) == pytest.approx([line] * 3)
    assert after[:, :, 1 - axis] == pytest.approx(before[:, :, 1 - axis])


def test_one_thing_lines_up_with_the_level():
    level = arrange.aligned(
        level_with(circle(5, 9, 25)), [Ref("obstacles", 0)], arrange.ALIGNMENTS["middles"]
    )
    assert level.obstacles[0].center == (5, 360)


def test_distributing_leaves_equal_gaps():
    level = level_with(circle(900, 1, 10), circle(100, 2, 10), circle(150, 3, 50), circle(400, 4, 30))
    level = arrange.distributed(level, refs_in(level, "obstacles"), arrange.ACROSS)
    assert [each.center[0] for each in level.obstacles] == pytest.approx([900, 100, 366.67, 653.33])
