import json
import math

import numpy as np
import pytest
import shapely

from smartrockets.arrays import to_xy
from smartrockets.files import digest
from smartrockets.level import geometry
from smartrockets.level.motion import Motion
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from tests.helpers import ENDS, arc, circle, grid, level_with, rect, wall


def parsed(obstacle):
    return level_with(obstacle).obstacles[0]


def core(obstacle):
    return geometry.cores([parsed(obstacle).outline()])[0]


@pytest.mark.parametrize("seed", range(30))
def test_a_grid_is_exactly_its_squares(seed):
    rng = np.random.default_rng(seed)
    rows = ["".join(rng.choice(list("#.#."[: 3 + seed % 2]), rng.integers(9, 13))) for _ in range(10)]
    squares = [
        shapely.box(5 + 20 * x, 7 + 20 * y, 25 + 20 * x, 27 + 20 * y)
        for y, row in enumerate(reversed(rows))
        for x, letter in enumerate(row)
        if letter == "#"
    ]
    typed = grid(*rows, cell=20, origin=[5, 7])
    assert core(typed).equals(shapely.union_all(squares))
    assert parsed(typed).point_count == len(parsed(typed).outline().points)
    triangles = shapely.polygons(to_xy(geometry.triangles(parsed(typed).outline())))
    assert shapely.area(triangles).sum() == pytest.approx(400 * len(squares))


def test_squares_merge_and_an_island_may_lie_in_a_hole():
    outline = parsed(grid("#####", "#...#", "#.#.#", "#...#", "#####")).outline()
    assert [len(loop) for loop in outline.loops()] == [4, 4, 4]


@pytest.mark.parametrize(
    "rows", [["#  #", "#", "", "##"], ["#S_#", "#---", " ", "##é"], "\n#..#\r\n#...\n....\n##..\n"]
)
def test_a_grid_as_people_type_it_is_the_clean_one(rows):
    assert core({"type": "grid", "rows": rows}).equals(core(grid("#..#", "#...", "....", "##..")))


@pytest.mark.parametrize("radius", [0.5, 20, 300, 100_000])
def test_an_arc_is_true_to_a_twentieth_of_a_pixel(radius):
    starts, ends = np.array(parsed(arc(0, 0, radius)).outline().edges()).T
    assert np.abs(starts) == pytest.approx(radius) and starts[0] == ends[-1]
    assert radius - np.abs((starts + ends) / 2).min() <= 0.05


@pytest.mark.parametrize(
    ("start", "end", "degrees"), [(30, 330, 300), (330, 30, 60), (-30, 30, 60), (90, 450, 360), (180, 0, 180)]
)
def test_an_arc_runs_counter_clockwise(start, end, degrees):
    points = np.array(parsed(arc(0, 0, 99, **{"from": start, "to": end})).outline().points)
    assert points[0] == pytest.approx(99 * np.exp(1j * math.radians(start)))
    assert np.angle(points[1:] / points[:-1], deg=True).sum() == pytest.approx(degrees)


def test_a_closed_wall_is_joined_but_hollow():
    pen = wall((0, 0), (90, 0), (0, 90), closed=True, thickness=2)
    gaps = geometry.distances([parsed(pen).outline()] * 2, np.array([45j, 20 + 20j]))
    assert gaps.tolist() == [-1, 19] and parsed(pen).turns_about == 30 + 30j


def test_a_round_thing_moves_only_when_it_turns_off_centre():
    assert not parsed(circle(9, 9, 5, spin=9)).moves and not parsed(arc(9, 9, 5, swing={"by": 9})).moves
    assert parsed(circle(9, 9, 5, spin=9, pivot=[0, 0])).moves and parsed(arc(9, 9, 5, to=90, spin=9)).moves


def test_a_swing_adds_to_a_spin_and_keeps_within_its_bounds():
    motion = Motion.of(parsed(rect(9, 9, 5, 5, spin=-20, swing={"by": 60, "period": 3, "phase": 0.1})))
    times, tick = np.linspace(0, 3, 3001, retstep=True)
    angles = np.unwrap(np.angle(motion.pose(times)[1]))
    assert np.degrees(angles) == pytest.approx(-20 * times + 60 * np.sin(math.tau * (times / 3 + 0.1)))
    assert np.abs(np.diff(angles)).max() / tick == pytest.approx(motion.max_angular_speed, rel=1e-3)
    assert np.abs(np.diff(angles, 2)).max() / tick**2 == pytest.approx(
        motion.max_angular_acceleration, rel=1e-3
    )


def test_an_angle_turns_the_box_of_a_wind_and_not_its_force():
    wind = {"type": "wind", "center": [0, 0], "size": [200, 20], "angle": 45, "force": [0, 7]}
    pushes = level_with(fields=[wind]).fields[0].push(np.array([60 + 60j, 60 - 60j, 60]))
    assert pushes.tolist() == [7j, 0, 0]


def test_a_grid_is_written_a_row_to_a_line_and_read_back():
    level = level_with(
        grid('#"\\', "##", name="Crag", door="red"),
        arc(600, 300, 50, **{"from": 30}),
        keys=[{"name": "red", "center": [300, 300]}],
    )
    text = level_text(level)
    assert '"rows": [\n      "#\\"\\\\",\n      "##"\n    ]}' in text and '"from": 30' in text
    assert parse_level(text) == level and json.loads(text)["obstacles"][0]["name"] == "Crag"


def test_words_are_no_part_of_a_course():
    worded = level_with(circle(9, 9, 5, name="Moon"), author="Ann", theme="ice", hint="Up")
    assert worded.course() == level_with(circle(9, 9, 5)).course() != level_with(circle(9, 9, 6)).course()


def test_a_level_with_no_new_key_is_written_as_it_always_was():
    """The stars of a player's own level are kept under the digest of this text."""
    obstacles = [rect(9, 9, 5, 5, surface="bounce", spin=3, slide={"by": [1, 2]}), wall((1, 2), (3, 4))]
    wind = {"type": "wind", "center": [0, 0], "size": [9, 9], "force": [0, 7]}
    typed = ENDS | {"obstacles": obstacles, "fields": [wind], "par": {"time": 3}, "rocket": {"radius": 3}}
    assert digest(level_text(parse_level(json.dumps(typed)).without_words())) == "4511b5fb14bf"


def test_the_third_star_needs_every_par_that_is_given():
    def met(**par):
        return level_with(par=par).par.met_by(time=5, fuel_used=2)

    assert met(time=5) and met(fuel=2) and met(time=6, fuel=3)
    assert not (met() or met(time=4, fuel=3) or met(time=6, fuel=1))
