import math

import numpy as np
import pytest

from smartrockets import Settings, load_level, train
from smartrockets.evolution import Origin
from smartrockets.fitness.route import Route
from smartrockets.flight import World
from smartrockets.level import generate, library
from smartrockets.level.checks import find_warnings
from tests.helpers import circle, level_with, polygon, rect, wall

PATHFINDER = Settings.preset("pathfinder")


def solves(level, settings=PATHFINDER, seed=1, generations=60):
    return train(level, settings, seed=seed, generations=generations, until_arrival=True).champion.arrived


def route_length(*obstacles, **keys):
    return Route(World(level_with(*obstacles, **keys))).length


def test_the_route_is_straight_in_the_open_and_goes_round_a_wall():
    assert route_length(start=[100, 100]) == pytest.approx(math.hypot(1080, 260), rel=0.03)
    assert route_length(wall((640, 0), (640, 660), thickness=0)) == pytest.approx(
        2 * math.hypot(540, 306), rel=0.03
    )


@pytest.mark.parametrize("offset", [0, 1.3, 2.9, 4, 6.7])
@pytest.mark.parametrize(("gap", "passes"), [(13.5, True), (11.9, False)])
def test_the_route_takes_any_gap_that_the_rocket_fits(offset, gap, passes):
    y = 500 + offset
    slot = rect(640, y - gap / 2 - 400, 60, 800), rect(640, y + gap / 2 + 400, 60, 800)
    rocks = circle(640 + offset, y - gap / 2 - 300, 300), circle(640 + offset, y + gap / 2 + 300, 300)
    for obstacles in (slot, rocks):
        assert math.isfinite(route_length(*obstacles)) == passes


@pytest.mark.parametrize("size", [[1280, 720], [10_000, 10_000]])
def test_the_route_does_not_leak_through_a_hairline_wall(size):
    keys = {"size": size, "rocket": {"radius": 0.1}}
    route = Route(World(level_with(wall((643, 0), (643, 690), thickness=0), **keys)))
    near, far = route.distance(np.array([642.9 + 100j, 643.1 + 100j]))
    assert near == pytest.approx(590 + math.hypot(537, 330), rel=0.06)
    assert far == pytest.approx(math.hypot(537, 260), rel=0.06)


def test_the_route_does_not_run_through_the_inside_of_a_polygon():
    assert route_length(polygon((400, -50), (800, -50), (800, 770), (400, 770))) == math.inf


@pytest.mark.parametrize("path", library.lessons().levels, ids=lambda path: path.stem)
def test_pathfinder_wins_every_campaign_level(path):
    level = load_level(path)
    assert solves(level, generations=100)
    assert not find_warnings(level) and level.hints and level.description
    assert level.par.flights and (level.par.time or level.par.fuel)


@pytest.mark.parametrize("make", [generate.maze, generate.asteroids])
@pytest.mark.parametrize("difficulty", [1, 6, 10])
def test_generated_levels_can_be_won(make, difficulty):
    assert make(1, difficulty) == make(1, difficulty) != make(2, difficulty)
    assert all(solves(make(seed, difficulty)) for seed in range(3))


@pytest.mark.parametrize(
    ("name", "switch"), [("backtrack", "route"), ("gullet", "regrow"), ("spiral", "niches")]
)
def test_a_switch_wins_where_its_absence_loses(name, switch):
    level = load_level(name)
    assert not solves(level, level.opening_settings)
    assert solves(level, level.opening_settings.changed({switch: True}), generations=100)


def test_pathfinder_waits_for_a_slow_door():
    door = rect(640, 300, 20, 700, slide={"by": [0, 400], "period": 20})
    level = level_with(wall((640, 0), (640, 250)), wall((640, 350), (640, 720)), door, flight_time=16)
    assert all(solves(level, seed=seed) for seed in range(3))


def test_refinement_alone_makes_a_flight_faster():
    plain, refined = (
        train(load_level("wall"), Settings(refine=on), seed=1, generations=50) for on in (False, True)
    )
    assert refined.champion.time < 3.5 < plain.champion.time


def test_regrowing_keeps_the_head_of_a_parent():
    run = train(load_level("slalom"), Settings(regrow=True, elitism=0), seed=1, generations=2)
    before = run.latest.flights
    run.step()
    brood = run.latest.brood
    kept, parent = brood.origins == Origin.FIRST_PARENT, brood.parents[:, 0]
    assert kept.any() and (np.diff(kept.astype(int)) <= 0).all()
    assert np.array_equal(brood.genomes[kept], before.genes[parent][kept])
    assert (kept.sum(axis=1) < before.genes_used[parent]).all()
