import numpy as np
import pytest

from smartrockets import fly
from smartrockets.controllers.player import PlayerFlight
from smartrockets.flight import Heritage, Outcome, World, fly_on, launch, path_of
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.genes import to_vectors
from smartrockets.flight.goals import checkpoints_in, keys_in
from tests.flight.reference import ReferenceFlight
from tests.helpers import circle, level_with, rect, steady, wall, wandering


def spot(x, y, radius, **keys):
    return {"center": [x, y], "radius": radius, **keys}


def crowded(*obstacles, **keys):
    """A level in which random rockets often meet every kind of goal."""
    goals = {
        "start": [640, 360],
        "checkpoints": [spot(640, 400, 28), spot(680, 380, 45)],
        "keys": [spot(665, 345, 14, name="red"), spot(610, 385, 22, name="blue")],
        "target": spot(690, 440, 50, max_speed=150),
        "rocket": {"fuel": 1.37},
        "flight_time": 4,
    }
    return level_with(*obstacles, **goals | keys)


RED, BLUE = wall((730, 200), (750, 520), door="red"), rect(600, 460, 200, 10, angle=20, door="blue")
BOUNCE = {"surface": "bounce"}
WIND = {"type": "wind", "center": [600, 300], "size": [300, 100], "force": [100, 500]}
EVERYTHING = crowded(RED, BLUE, fields=[WIND])
BOUNCING = crowded(
    RED | BOUNCE, BLUE | BOUNCE, wall((520, 450), (560, 300), (760, 310), **BOUNCE), rocket={"fuel": 2.1}
)
MOVING = crowded(
    RED | {"swing": {"by": 25, "period": 1.1, "phase": 0.2}, "pivot": [730, 200]},
    BLUE | {"slide": {"by": [40, 70], "period": 1.5}},
    circle(540, 300, 20, spin=100, pivot=[560, 270]),
)
FAST = crowded(RED, BLUE, rocket={"thrust": 200_000, "damping": 1}, target=spot(690, 440, 50))
LEVELS = {"everything": EVERYTHING, "bouncing": BOUNCING, "moving": MOVING, "fast": FAST}
MOVING_BOUNCE = MOVING.but(obstacles=[each.model_copy(update=BOUNCE) for each in MOVING.obstacles])


def assert_same(first, second):
    for name in RESULTS:
        assert np.array_equal(getattr(first, name), getattr(second, name)), name


@pytest.mark.parametrize("name", LEVELS)
def test_goals_match_a_plain_simulation(name):
    level = LEVELS[name]
    genomes = wandering(level, 1500)
    genomes[::2, 5, :2] = 0
    flights = fly(level, genomes)
    kinds = np.column_stack([flights.stage, flights.outcome, flights.too_fast])
    varied = np.unique(kinds, axis=0, return_index=True)[1]
    assert len(varied) >= 8 and flights.arrived.any()
    for index in {*varied.tolist(), *range(20)}:
        plain = ReferenceFlight(level, genomes[index].tolist())
        held = {key.name for key, has in zip(level.keys, flights.keys[index]) if has}
        assert (Outcome(flights.outcome[index]).words, flights.steps[index]) == (plain.outcome, plain.steps)
        assert (flights.checkpoints[index], held) == (plain.checkpoints, plain.keys)
        assert flights.too_fast[index] == plain.too_fast
        assert flights.fuel_used[index] == pytest.approx(plain.fuel_used)
        assert flights.end[index] == pytest.approx(plain.end, abs=0.1 if name == "moving" else 1e-4)


@pytest.mark.parametrize("level", [*LEVELS.values(), MOVING_BOUNCE])
def test_flights_with_goals_resume_from_any_gene_and_from_a_parent(level):
    world, parents = World.of(level), wandering(level, 64)
    known, stepwise = fly(level, parents), launch(world, parents)
    for gene in range(level.genes + 1):
        fly_on(world, stepwise, gene)
    assert_same(stepwise, known)
    kept = np.arange(level.genes) < np.arange(64)[:, None] % 17
    children = np.where(kept[..., None], parents, wandering(level, 64, 1))
    inherited = launch(world, children, Heritage(known, np.arange(64).repeat(2).reshape(-1, 2)))
    assert inherited.stage.any()
    assert_same(fly_on(world, inherited), fly(level, children))


@pytest.mark.parametrize("level", [EVERYTHING, BOUNCING, MOVING_BOUNCE])
def test_playback_and_the_player_fly_as_the_swarm_does(level):
    world, flights = World.of(level), fly(level, wandering(level, 100))
    for rocket in np.argsort(flights.stage)[-4:]:
        path = path_of(world, flights, rocket)
        assert np.array_equal(path[:-1:15], flights.states[: flights.genes_used[rocket], rocket, 0])
        player = PlayerFlight(world, level.genes)
        for thrust in to_vectors(flights.genes[rocket, : flights.genes_used[rocket]]):
            player.steer(thrust)
        assert player.outcome == flights.outcome[rocket]
        assert player.path == pytest.approx(path, abs=1e-3)
        if level is EVERYTHING:  # nothing bounces, so the path has no kink at the end of a gene
            assert np.abs(np.diff(path[:-1], 2)).max() < 0.6


def test_the_target_is_not_there_until_the_checkpoints_are_passed_in_order():
    ahead, behind = spot(400, 360, 30), spot(700, 360, 30)
    for checkpoints, passed in (([ahead, behind], 2), ([behind, ahead], 1)):
        level = level_with(checkpoints=checkpoints)
        flights = fly(level, steady(level, 1, 0))
        assert (flights.checkpoints[0], flights.arrived[0]) == (passed, passed == 2)
    assert flights.end[0] == pytest.approx([1274, 360])


def test_a_touch_counts_from_the_next_step():
    here = spot(100, 360, 30)
    level = level_with(checkpoints=[here] * 3, target=here)
    flights = fly(level, steady(level, 0, 0))
    assert (flights.touched[0].tolist(), flights.steps[0], flights.arrived[0]) == ([1, 2, 3], 4, True)
    assert checkpoints_in(flights.stage_at(np.zeros(3, int), np.array([0, 1, 9]))).tolist() == [0, 1, 3]


@pytest.mark.parametrize(("key", "arrives", "holds"), [(300, True, 1), (598, False, 1), (602, False, 0)])
@pytest.mark.parametrize("motion", [{}, {"slide": {"by": [0, 5]}}])
def test_a_door_is_shut_in_the_step_that_takes_its_key(key, arrives, holds, motion):
    door = wall((600, -50), (600, 800), thickness=2, door="Red", **motion)
    level = level_with(door, keys=[spot(key, 360, 1, name="red")], rocket={"thrust": 50_000})
    flights = fly(level, steady(level, 1, 0))
    assert (flights.arrived[0], keys_in(flights.stage[0])) == (arrives, holds)


def test_a_key_is_picked_up_at_the_tip_of_a_bounce():
    mirror = wall((600, 0), (600, 720), thickness=0, **BOUNCE)
    level = level_with(
        mirror, keys=[spot(600.5, 360, 1, name="a")], rocket={"thrust": 50_000}, flight_time=0.25
    )
    flights = fly(level, steady(level, 1, 0))
    assert flights.keys[0, 0] and path_of(World.of(level), flights, 0).real.max() < 590


@pytest.mark.parametrize("motion", [{}, {"slide": {"by": [0, 5]}}])
def test_an_open_door_is_not_there_during_a_bounce(motion):
    mirror, door = wall((600, 0), (600, 720), **BOUNCE), wall((598, 0), (598, 720), door="a", **motion)
    keys = {"keys": [spot(100, 360, 14, name="a")], "flight_time": 3}
    opened, missing = (level_with(mirror, *more, **keys) for more in ([door], []))
    assert_same(fly(opened, steady(opened, 1, 0)), fly(missing, steady(missing, 1, 0)))


def test_a_wall_that_meets_an_absent_target_is_no_tie():
    level = level_with(rect(1206, 360, 100, 300), checkpoints=[spot(300, 100, 30)])
    assert fly(level, steady(level, 1, 0)).crashed[0]


def test_the_landing_speed_is_that_of_the_last_step():
    level = level_with(rocket={"damping": 1})
    genome = steady(level, 0, 0)
    genome[0, 0] = 1, 0, 1
    for limit, arrives in ((225, True), (224.999, False)):
        flights = fly(level.but(target={"center": [1180, 360], "max_speed": limit}), genome)
        assert (flights.arrived[0], flights.too_fast[0]) == (arrives, not arrives)
        assert flights.end_speed[0] == pytest.approx(225)


@pytest.mark.parametrize("fuel", [0, 0.004, 0.125, 0.3])
def test_a_tank_gives_exactly_its_thrust_and_then_the_rocket_coasts(fuel):
    level = level_with(rocket={"damping": 1, "fuel": fuel}, flight_time=2)
    genome = steady(level, 1, 0, 0.5)
    genome[0, 1] = 0, 0, 1
    flights = fly(level, genome)
    assert flights.states[-1, 0, 1] == pytest.approx(900 * fuel) and flights.fuel_used[0] == fuel


def test_a_wall_stops_a_rocket_that_is_fastest_in_the_middle_of_a_gene():
    rocket = {"thrust": 200_000, "damping": 1, "fuel": 0.125}
    level = level_with(
        wall((0, 600), (1280, 600)), start=[100, 100], gravity=[0, -100_000], rocket=rocket, flight_time=0.25
    )
    assert fly(level, steady(level, 0, 1)).end[0] == pytest.approx([100, 588])


def test_fuel_is_counted_where_it_has_no_limit():
    level = level_with()
    flights = fly(level, steady(level, 1, 0, 0.8))
    assert flights.fuel_used[0] == pytest.approx(0.8 * flights.time[0])
    assert flights.fuel_used_at(np.array([0]), 20)[0] == pytest.approx(0.8 / 3)
    assert fly(level, np.zeros((0, level.genes, 3))).fuel_used.shape == (0,)


def test_without_a_map_the_next_goal_is_the_nearest_that_is_needed():
    keys = [spot(200, 100, 14, name="decoy"), spot(200, 600, 14, name="red")]
    goals = World.of(level_with(RED, keys=keys, checkpoints=[spot(600, 100, 30)])).goals
    passed, _, red = goals.gains
    stages, places = np.array([0, 0, passed, passed + red]), np.array([300 + 100j, 600j, 100j, 100j])
    assert goals.nearest(stages, places).tolist() == [0, 2, 2, goals.target]
