"""A pilot senses what is there, and nothing that is hidden from it."""

import numpy as np
import pytest

from smartrockets import fly
from smartrockets.controllers.pilot.hangar import load_pilot
from smartrockets.controllers.pilot.network import Networks
from smartrockets.controllers.pilot.outlook import THRUSTS, Movers, Paths
from smartrockets.controllers.pilot.sight import DIRECTIONS, RAYS, SIGHT, Sight
from smartrockets.controllers.pilot.steering import fly_by_senses
from smartrockets.flight import World
from smartrockets.flight.genes import to_genes
from smartrockets.level import generate
from smartrockets.settings import SENSES
from tests.helpers import arc, grid, level_with, rect, wall

EAST = 0


def look(level, *points, keys=0, time=0.0):
    return Sight(level).look(np.array(points, complex), np.full(len(points), keys), time)


@pytest.mark.parametrize(
    "level",
    [
        generate.KINDS["rubble"](1),
        generate.KINDS["caves"](1, 8, (700, 900)),
        level_with(arc(600, 360, 200, to=300), grid("###", "#.#", "###", cell=90, origin=[850, 20])),
    ],
)
def test_rays_agree_with_pymunk(level):
    shapes = World(level).shapes.without_target()
    start = np.full(RAYS, complex(*level.start))
    open_ground = start + DIRECTIONS * SIGHT * shapes.free_share(start, start + DIRECTIONS * SIGHT) * 0.7
    starts = np.repeat(open_ground, RAYS)
    exact = SIGHT * shapes.free_share(starts, starts + np.tile(DIRECTIONS, RAYS) * SIGHT)
    errors = np.abs(look(level, *open_ground).ranges.ravel() - exact)
    assert np.median(errors) <= 1
    assert np.mean(errors < 10) > 0.95  # a ray that grazes a corner may fall on either side of it


def test_the_end_of_the_thinnest_wall_is_seen():
    ranges = look(level_with(wall((300, 360), (900, 360), thickness=0)), 100 + 360j).ranges[0]
    assert ranges[EAST] == pytest.approx(194, abs=1)


def test_a_moving_surface_is_seen_where_it_is_with_its_motion():
    piston = rect(200, 360, 20, 100, slide={"by": [200, 0], "period": 4})
    view = look(level_with(piston), 100 + 360j, time=1.0)
    assert view.ranges[0, EAST] == pytest.approx(184, abs=1)
    assert view.motion[0, 0, EAST] == pytest.approx(100 * np.pi / 2, abs=1)
    assert view.motion[0, 0, RAYS // 2] == 0
    assert look(level_with(piston), 100 + 360j).motion[1, 0, EAST] == pytest.approx(
        100 * (np.pi / 2) ** 2, abs=1
    )
    blade = look(level_with(wall((300, 260), (300, 660), spin=90, pivot=[300, 460])), 100 + 360j)
    assert blade.motion[0, 0, EAST].real == pytest.approx(100 * np.pi / 2, abs=1)
    assert not look(level_with(piston, rect(150, 360, 10, 400)), 100 + 360j).motion.any()


def test_the_outlook_agrees_with_the_flight_model():
    level = level_with(start=(600, 360), gravity=(50, -200), flight_time=0.5)
    thrusts = np.column_stack([np.full(len(THRUSTS), 1j), THRUSTS])
    flights = fly(level, to_genes(thrusts.ravel()).reshape(len(THRUSTS), 2, 3))
    (place, velocity), (end, end_velocity) = flights.states[1, :1].T, flights.states[2].T
    paths = Paths.of(velocity, np.array([50 - 200j]), 900, -np.log(level.rocket.damping))
    assert paths.end[0] == pytest.approx(end - place, abs=3)
    assert paths.velocity[0] == pytest.approx(end_velocity, abs=6)


def test_a_surface_is_a_risk_as_it_comes_and_not_as_it_goes():
    level = level_with(rect(130, 360, 20, 200, slide={"by": [100, 0], "period": 2}))
    paths = Paths.of(np.zeros(1, complex), np.zeros(1, complex), 900, 2.3)

    def risks(time):
        struck = Movers(*look(level, 130 + 360j, time=time)).risks(paths)["struck"]
        return struck[0, RAYS + EAST], struck[0, RAYS + RAYS // 2]

    (toward_going, _), (toward_coming, away_from_coming) = risks(0.5), risks(1.5)
    assert toward_coming > 1 > toward_going and away_from_coming < toward_coming / 2


def test_a_door_is_seen_only_without_its_key():
    level = level_with(rect(200, 360, 20, 100, door="red"), keys=[{"name": "red", "center": [50, 50]}])
    assert look(level, 100 + 360j).ranges[0, EAST] == pytest.approx(84, abs=1)
    assert look(level, 100 + 360j, keys=1).ranges[0, EAST] == pytest.approx(SIGHT, abs=1)


def test_nothing_behind_a_wall_or_out_of_sight_changes_a_choice():
    ace, cell = load_pilot("ace"), wall((20, 200), (300, 200), (300, 520), (20, 520), closed=True)
    hidden = rect(420, 360, 20, 200, spin=20), rect(200, 560, 200, 20)
    assert np.array_equal(ace.fly(level_with(cell)).genes, ace.fly(level_with(cell, *hidden)).genes)
    far, near = (ace.fly(level_with(rect(x, 360, 20, 300))).genes[0, 0] for x in (420, 180))
    assert np.array_equal(far, ace.fly(level_with()).genes[0, 0])
    assert not np.array_equal(far, near)


def test_a_skill_holds_in_any_direction():
    ace, cup = load_pilot("ace"), np.array([450 + 200j, 600 + 250j, 600 + 520j, 400 + 560j])

    def first_thrusts(turn):
        start, target, *corners = ((p.real, p.imag) for p in turn(np.array([300 + 370j, 700 + 410j, *cup])))
        level = level_with(wall(*corners), size=(800, 800), start=start, target={"center": target})
        return np.array(
            [mind.thrust for mind in ace.but(senses=("walls", "goal", "speed")).minds(level, 0.5)]
        )

    plain = first_thrusts(lambda points: points)
    assert first_thrusts(lambda points: points * 1j + 800) == pytest.approx(plain * 1j, abs=0.01)
    assert first_thrusts(lambda points: points.conj() + 800j) == pytest.approx(plain.conj(), abs=0.01)


@pytest.mark.parametrize("sense", SENSES)
def test_each_sense_can_be_switched_off(sense):
    ace, level = load_pilot("ace"), level_with(rect(300, 360, 20, 200, spin=60), gravity=(0, -200))
    without = ace.but(senses=[other for other in SENSES if other != sense])
    assert not np.array_equal(ace.fly(level, 2).genes, without.fly(level, 2).genes)


def test_pilots_that_see_no_walls_still_keep_their_memories_apart():
    blind, level = load_pilot("ace").but(senses=("goal", "speed", "trail")), level_with(start=(20, 20))
    swarm = fly_by_senses(World(level), Networks(np.tile(blind.genome, (3, 1))), 3, level.genes, blind.senses)
    assert (swarm.genes == blind.fly(level).genes).all()


def test_minds_show_the_flight_that_is_flown():
    ace, level = load_pilot("ace"), level_with(rect(600, 360, 20, 300))
    flights, minds = ace.fly(level), ace.minds(level)
    assert [mind.position for mind in minds] == flights.states[: flights.genes_used[0], 0, 0].tolist()
    assert [abs(mind.thrust) for mind in minds] == pytest.approx(flights.genes[0, : len(minds), 2])
    assert minds[3].votes.sum() == pytest.approx(1)
    places, age = minds[-1].memory
    assert age[np.abs(places - complex(*level.start)).argmin()] > len(minds) / 2
    assert np.isinf(age).any()
