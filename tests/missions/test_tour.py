import numpy as np
import pytest

from smartrockets import Run, fly
from smartrockets.fitness.guide import GOAL_WORTH
from smartrockets.fitness.tour import Tour
from smartrockets.level.layouts import with_pieces
from tests.helpers import steady, wall
from tests.missions.making import CUP, beacon, mission, piece

BARRIER = wall([1000, 0], [1000, 720])


def stops(level, *layout):
    return [str(stop) for stop in Tour(with_pieces(level, layout)).stops]


def last_leg(level, *layout):
    """Of a rocket that flies straight to the right, as far as the barrier."""
    level = with_pieces(level.but(obstacles=[BARRIER]), layout)
    return Tour(level).progress(fly(level, steady(level, 1, 0))).legs[-1, 0]


def test_beacons_count_only_in_their_order():
    assert last_leg(mission(), beacon(400, 230), beacon(700, 170)) == 2
    assert last_leg(mission(), beacon(700, 170), beacon(400, 230)) == 1
    assert last_leg(mission(), beacon(400, 250), beacon(700, 170)) == 0


def test_beacons_fall_between_checkpoints_where_the_way_is_shortest_unless_told():
    level = mission(checkpoints=[{"center": [600, 200]}])
    first, second = beacon(300, 400), beacon(900, 400)
    assert stops(level, first, second) == ["beacon 1", "checkpoint 1", "beacon 2", "the target"]
    assert stops(level, first, second | {"after": 0})[:3] == ["beacon 1", "beacon 2", "checkpoint 1"]
    assert stops(level, first | {"after": 1}, second)[:3] == ["checkpoint 1", "beacon 1", "beacon 2"]


def test_a_checkpoint_excuses_the_beacons_before_it():
    assert last_leg(mission(checkpoints=[{"center": [600, 200]}]), beacon(300, 400)) == 2


def test_a_beacon_on_a_key_counts_only_with_the_key():
    def keyed(y):
        return mission(keys=[{"name": "red", "center": [500, y]}])

    assert stops(keyed(230)) == ["the target"]
    assert stops(keyed(230), beacon(500, 210)) == ["the red key", "the target"]
    assert last_leg(keyed(230), beacon(500, 210)) == 0
    assert last_leg(keyed(210), beacon(500, 210)) == 1


def test_a_flight_is_judged_at_its_best_moment_before_any_zone():
    def best_place(*layout):
        level = with_pieces(mission(target={"center": [800, 400]}), layout)
        tour, flights = Tour(level), fly(level, steady(level, 1, 0))
        return tour.progress(flights).places[tour.at_best(flights)[1][0], 0].real

    assert best_place() == pytest.approx(800, abs=60)
    assert 280 < best_place(piece("no_go", 500, 200)) < 380


def test_the_landscape_is_the_way_left_through_the_beacons():
    tour = Tour(with_pieces(mission(), [beacon(120, 600)]))
    second_leg = abs(1040 - 400j)
    assert tour.length == pytest.approx(400 + GOAL_WORTH + second_leg)
    points = np.array([120 + 200j, 120 + 600j, 1160 + 200j])
    assert tour.distance(points, tour.nearest_legs(points)) == pytest.approx([tour.length, second_leg, 0])
    assert tour.distance(points, 0)[2] > tour.length


def test_a_mission_never_reads_the_map(monkeypatch):
    monkeypatch.delattr("smartrockets.fitness.scoring.route_in")
    level = mission(CUP | {"door": "red"}, keys=[{"name": "red", "center": [200, 500]}])
    run = Run(with_pieces(level, [beacon(200, 500)]), seed=1)
    for _ in range(8):
        run.step()
    assert run.champion.arrived
