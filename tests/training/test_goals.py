import math

import numpy as np
import pytest

from smartrockets import Settings, fly, train
from smartrockets.fitness import Fitness
from smartrockets.fitness.guide import GOAL_WORTH
from smartrockets.flight import World, path_of
from smartrockets.game.advice import advise
from smartrockets.optimisers.pathfinder.economy import smooth
from smartrockets.optimisers.pathfinder.litter import Litter
from smartrockets.store.runfile import load_run, save_run
from tests.helpers import level_with, outcome_of, steady, wall, wandering

PATHFINDER, CLASSIC = Settings.preset("pathfinder"), Settings()
MEASURES = [Settings(route=True), Settings(x_weight=1)]


def key(name, x, y):
    return {"name": name, "center": [x, y]}


def door(x, name, **keys):
    return wall((x, -100), (x, 820), door=name, **keys)


def checkpoints(*places):
    return [{"center": place} for place in places]


def order_of_goals(level, settings):
    """The goals that fitness leads to, one after another."""
    world = World.of(level)
    fitness, goals, order = Fitness(world, settings), world.goals, []
    names = [*range(1, goals.checkpoints + 1), *(each.name for each in level.keys), "target"]
    place, stage = world.start, 0
    while (goal := fitness.next_goal(np.array([place]), stage)[0]) != goals.target:
        order.append(names[goal])
        place, stage = goals.centers[goal], stage + goals.gains[goal]
    return order


DUNGEON = level_with(
    door(350, "red"),
    door(900, "blue"),
    wall((600, 0), (620, 40), (700, 0), door="decoy"),
    keys=[key("blue", 120, 600), key("decoy", 500, 330), key("red", 800, 100), key("spare", 480, 400)],
    start=[450, 360],
    flight_time=16,
)
CROSSING = level_with(checkpoints=checkpoints([900, 600], [900, 120], [300, 600], [300, 120]), flight_time=16)
LANDING = level_with(
    wall((640, 0), (640, 450)),
    gravity=[0, -400],
    target={"center": [1100, 10], "max_speed": 30},
    flight_time=10,
)
DETOUR = level_with(wall((640, 0), (640, 620)), rocket={"damping": 1, "fuel": 0.55}, flight_time=8)
ALL_AT_ONCE = DUNGEON.but(
    checkpoints=checkpoints([600, 620]),
    gravity=[0, -200],
    target={"center": [1100, 10], "max_speed": 45},
    rocket={"fuel": 9},
    flight_time=20,
)


@pytest.mark.parametrize("settings", MEASURES)
def test_keys_are_fetched_in_the_order_that_their_doors_demand_and_decoys_are_passed_by(settings):
    assert order_of_goals(DUNGEON, settings) == ["red", "blue"]


@pytest.mark.parametrize(("place", "order"), [((300, 300), ["short"]), ((50, 3000), [])])
def test_an_optional_key_is_fetched_only_where_it_shortens_the_way(place, order):
    barrier = wall((640, 0), (640, 500), door="short"), wall((640, 500), (640, 1200))
    level = level_with(*barrier, keys=[key("short", *place)], size=[1280, 3100])
    assert order_of_goals(level, MEASURES[0]) == order


@pytest.mark.parametrize("settings", MEASURES)
def test_more_keys_than_can_be_searched_are_put_in_order(settings):
    names = [f"key {index}" for index in range(8)]
    keys = [key(name, 160 + 80 * index, 100 + index % 2 * 500) for index, name in enumerate(names)]
    keys += [key(f"decoy {index}", 60, 100 + 150 * index) for index in range(4)]
    doors = [door(200 + 80 * index, name) for index, name in enumerate(names)]
    doors += [wall((20 * index, 0), (20 * index, 20), door=f"decoy {index}") for index in range(4)]
    assert (
        order_of_goals(
            level_with(*doors, keys=keys[::-1], size=[900, 620], target={"center": [850, 300]}), settings
        )
        == names
    )


@pytest.mark.parametrize("motion", [{"slide": {"by": [60, 0]}}, {"swing": {"by": 5}}])
def test_a_moving_door_needs_its_key_wherever_it_stands(motion):
    fitness = Fitness(World.of(level_with(door(640, "red", **motion), keys=[key("red", 50, 50)])), PATHFINDER)
    assert order_of_goals(fitness.world.level, PATHFINDER) == ["red"]
    assert fitness.remaining(np.arange(620, 670, 5) + 650j).min() > 1


def test_a_moving_door_that_hides_its_own_key_is_taken_to_open_by_itself():
    level = level_with(door(640, "red", slide={"by": [0, 600]}), keys=[key("red", 900, 50)])
    assert Fitness(World.of(level), PATHFINDER).whole_way == pytest.approx(1080, rel=0.01)


@pytest.mark.parametrize("settings", MEASURES)
def test_the_distance_is_the_whole_way_left_from_a_stage(settings):
    level = level_with(checkpoints=[{"center": [100, 60], "radius": 1}], rocket={"radius": 1})
    fitness, (passed,) = Fitness(World.of(level), settings), World.of(level).goals.gains
    whole, direct = fitness.distance(np.full(2, 100 + 360j), np.array([0, passed]))
    assert whole == pytest.approx(300 + GOAL_WORTH + math.hypot(1080, 300), rel=0.03)
    assert direct == pytest.approx(1080, rel=0.01)


def test_the_route_is_that_of_a_rocket_with_its_own_keys():
    fitness, by_the_door = Fitness(World.of(DUNGEON), PATHFINDER), np.full(2, 887.9 + 360j)
    with_red, with_blue = fitness.distance(by_the_door, np.array([4, 1]))
    assert with_blue == pytest.approx(292, abs=5) and with_red > 1800


def test_a_slower_crash_on_the_pad_and_less_fuel_burnt_both_score_better():
    level = level_with(target={"center": [400, 360], "max_speed": 20})
    flights = fly(level, np.concatenate([steady(level, 1, 0, power) for power in (0.2, 0.5, 1)]))
    assert flights.too_fast.all()
    assert (np.diff(Fitness(World.of(level), CLASSIC).scores(flights).rank) < 0).all()

    level = level_with(rocket={"fuel": 4})
    genomes = np.concatenate([steady(level, 0, 0)] * 2)
    genomes[1, :2] = (0, 1, 0.5), (0, -1, 0.5)
    parked, fidgeting = Fitness(World.of(level), CLASSIC).scores(fly(level, genomes)).fitness
    assert parked > 1.1 * fidgeting


@pytest.mark.parametrize("damping", [0.1, 1])
def test_smoothing_saves_fuel_and_leaves_the_rest_of_the_flight_as_it_was(damping):
    level = level_with(
        start=[640, 360], rocket={"damping": damping, "thrust": 5}, gravity=[0, -1], flight_time=10
    )
    genomes = wandering(level, 30)
    genomes[..., 2] /= 4
    litter = Litter.blank(30, level.genes)
    litter.copy(genomes, np.arange(30))
    smooth(np.random.default_rng(0), litter, np.full(30, 20), damping)
    before, after = fly(level, genomes), fly(level, litter.genomes)
    assert after.last == pytest.approx(before.last, abs=1e-9)
    assert after.fuel_used.sum() < 0.98 * before.fuel_used.sum()


@pytest.mark.parametrize("level", [CROSSING, DUNGEON, LANDING, DETOUR, ALL_AT_ONCE])
def test_pathfinder_wins_every_kind_of_goal(level):
    assert train(level, PATHFINDER, seed=1, until_arrival=True).champion.arrived


@pytest.mark.parametrize(
    "level",
    [
        level_with(checkpoints=checkpoints([400, 550], [800, 200]), flight_time=12),
        level_with(door(800, "red"), keys=[key("red", 400, 550)], flight_time=12),
        level_with(gravity=[0, -100], target={"center": [600, 200], "max_speed": 100}),
        level_with(rocket={"fuel": 3.6}, flight_time=10),
    ],
)
def test_classic_wins_gentle_goals(level):
    assert train(level, CLASSIC, seed=1, until_arrival=True).champion.arrived


def test_evolution_works_toward_a_par_in_fuel():
    level = DETOUR.but(rocket={"damping": 1})
    hasty, thrifty = (
        train(each, PATHFINDER, seed=1, generations=40) for each in (level, level.but(par={"fuel": 0.7}))
    )
    assert (
        fly(level, [thrifty.champion.genes]).fuel_used[0]
        <= 0.7
        < fly(level, [hasty.champion.genes]).fuel_used[0] / 2
    )


def test_a_new_par_in_fuel_ranks_a_run_afresh():
    run = train(level_with(), PATHFINDER, seed=1, generations=3)
    assert run.champion.rank > 1
    run.change(level=run.level.but(par={"fuel": 0.1}))
    assert run.champion.arrived and run.champion.rank < 1


def test_a_run_with_goals_resumes_exactly():
    level = ALL_AT_ONCE.but(par={"fuel": 7})
    run = train(level, PATHFINDER.changed({"population": 40}), seed=2, generations=5)
    save_run(run, "goals.run")
    resumed = load_run("goals.run")
    for _ in range(4):
        run.step()
        resumed.step()
    assert outcome_of(resumed) == outcome_of(run)


@pytest.mark.parametrize("settings", [CLASSIC, PATHFINDER])
@pytest.mark.parametrize(
    "changes",
    [
        {"rocket": {"fuel": 0}},
        {"rocket": {"fuel": 1, "thrust": 0, "damping": 0}, "gravity": [0, -100]},
        {"flight_time": 0.25, "rocket": {"fuel": 1}},
        {"target": {"center": [160, 360], "max_speed": 1e-6}},
        {"target": {"center": [160, 360]}, "par": {"fuel": 0}},
        {"target": {"center": [100, 360]}, "checkpoints": checkpoints([100, 360])},
        {"obstacles": [door(640, "red")], "keys": [key("red", 900, 360)]},
    ],
)
def test_impossible_and_trivial_goals_never_break_a_run(settings, changes):
    with np.errstate(divide="raise", invalid="raise"):
        run = train(level_with(**changes), settings.changed({"population": 20}), seed=1, generations=4)
    assert np.isfinite(run.history.rows["mean_fitness"]).all()
    assert len(path_of(run.world, run.latest.flights, 0)) == run.latest.flights.steps[0] + 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rocket": {"fuel": 0.5}}, "fuel runs out"),
        (
            {"gravity": [3000, 0], "target": {"center": [1180, 360], "radius": 300, "max_speed": 5}},
            "too fast",
        ),
        ({"obstacles": [wall((0, 500), (1200, 500))], "checkpoints": checkpoints([100, 600])}, "into a wall"),
    ],
)
def test_advice_names_the_goal_that_is_missed(changes, words):
    run = train(level_with(**changes, flight_time=3), Settings(population=50), seed=1, generations=60)
    assert words in advise(run).reason
