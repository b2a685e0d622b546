import numpy as np
import pytest

from smartrockets import fly
from smartrockets.level import generate
from smartrockets.level.checks import find_errors, find_warnings
from smartrockets.level.space import Disc, Space
from tests.helpers import arc, circle, grid, level_with, rect, steady, wall, wandering

ZIGZAG = [wall((x, 0), (x, 640)) for x in range(120, 1200, 260)]
ZIGZAG += [wall((x, 80), (x, 720)) for x in range(250, 1100, 260)]
LIFT = rect(90, -20, 180, 30, surface="bounce", slide={"by": [0, 640], "period": 12, "phase": 0.7})
HEAVY = {"gravity": [0, -2000]}
HIGH = {"target": {"center": [1180, 650]}}
UPDRAUGHT = {"type": "wind", "center": [640, 360], "size": [1280, 720], "force": [0, 1800]}


def barrier(x, **keys):
    return wall((x, 0), (x, 720), **keys)


def key(name, x, y=100):
    return {"name": name, "center": [x, y]}


def landing(x, y, speed):
    return {"center": [x, y], "max_speed": speed}


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (level_with(barrier(640, thickness=0)), "target: walled off"),
        (level_with(rect(640, 150, 20, 300), rect(640, 611.9, 20, 600)), "target: walled off"),
        (level_with(circle(640, 564, 200), circle(640, 156, 200)), "target: walled off"),
        (level_with(circle(640, 3365.8, 3000), circle(640, -2645.8, 3000)), "target: walled off"),
        (level_with(circle(1180, 360, 40, spin=30)), "target: walled off"),
        (level_with(arc(1180, 360, 80)), "target: walled off"),
        (level_with(grid("###", "#.#", "###", cell=80, origin=[1040, 240])), "target: walled off"),
        (level_with(target={"center": [1400, 360]}), "target: (1400, 360) is outside"),
        (level_with(arc(600, 99, 80), checkpoints=[{"center": [600, 99]}]), "checkpoints[0]: walled off"),
        (level_with(barrier(640, door="a"), keys=[key("a", 900)]), 'keys[0] ("a"): lies behind its own door'),
        (level_with(barrier(640, door="a"), arc(300, 99, 60), keys=[key("a", 300)]), '("a"): walled off'),
        (level_with(rocket={"fuel": 2.5}), "rocket.fuel: the target is too far"),
        (level_with(**HEAVY), "target: no rocket can get to it with a thrust of 900 under a gravity of 2000"),
        (level_with(**HEAVY, **HIGH, edges="bounce"), "with a thrust of 900"),
        (level_with(gravity=[0, -500], rocket={"fuel": 3}), "on 3 s of fuel"),
        (level_with(**HEAVY, target=landing(100, 50, 99)), "no rocket can slow down to the landing speed"),
    ],
)
def test_a_level_that_cannot_be_won_is_told_why(level, message):
    [problem] = find_warnings(level)
    assert problem.severity == "unwinnable" and message in str(problem)


def test_keys_that_lock_each_other_in_are_both_named():
    vaults = arc(400, 100, 60, door="blue"), arc(600, 100, 60, door="red"), barrier(900, door="red")
    red, blue = map(str, find_warnings(level_with(*vaults, keys=[key("red", 400), key("blue", 600)])))
    assert '("red"): is locked in by "blue"' in red and '("blue"): is locked in by "red"' in blue


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (level_with(rect(640, 150, 20, 300), rect(640, 612, 20, 600)), "0.12 px wider than the rocket"),
        (level_with(flight_time=3), "flight_time: the target is too far: the way is at least 1,050 px"),
        (level_with(*ZIGZAG), "flight_time: the target is too far"),
        (level_with(checkpoints=[{"center": [x, 99]} for x in (1100, 99)], flight_time=7), "is too far"),
        (level_with(barrier(900, door="a"), start=[800, 99], keys=[key("a", 30)], flight_time=4), "too far"),
        (level_with(gravity=[0, -880], **HIGH), "against gravity in 8 s"),
        (level_with(*ZIGZAG, flight_time=13), "looks too far"),
        (level_with(keys=[key("a", 300)]), "opens nothing"),
        (level_with(arc(600, 100, 60, door="a"), keys=[key("a", 600)]), "behind its own door"),
        (level_with(barrier(640, door="a"), keys=[key("a", 100, 370)]), "already touches it"),
        (level_with(checkpoints=[{"center": [100, 370]}]), "already touches it"),
        (level_with(grid("#X#")), "'X' counts as open"),
        (level_with(grid(*"#" * 32)), "runs to (40, 1280), past the 1280x720 level"),
    ],
)
def test_a_doubt_is_only_a_warning(level, message):
    [problem] = find_warnings(level)
    assert problem.severity == "warning" and message in str(problem)


@pytest.mark.parametrize(
    "level",
    [
        level_with(rect(640, 150, 20, 300), rect(640, 612.2, 20, 600)),
        level_with(circle(1180, 360, 20)),
        level_with(rect(640, 360, 20, 720, slide={"by": [0, 300]})),
        level_with(wall(*[(300 + i / 80, 99 + 40 * (i % 2)) for i in range(50_000)])),
        level_with(flight_time=3.25),
        level_with(flight_time=1, settings={"genes": 40}),
        level_with(*ZIGZAG, flight_time=30),
        level_with(rocket={"fuel": 2.75}),
        level_with(LIFT, start=[700, 40], gravity=[0, -1200], edges="bounce", flight_time=20, **HIGH),
        level_with(**HEAVY, fields=[UPDRAUGHT]),
        level_with(**HEAVY, start=[1180, 700]),
        level_with(gravity=[0, -500], target=landing(100, 50, 5)),
        level_with(barrier(500, door="b"), barrier(900, door="A"), keys=[key("a", 700), key("b", 300)]),
        level_with(start=[1180, 360], checkpoints=[{"center": [600, 360]}]),
    ],
)
def test_a_fair_level_gets_no_word_against_it(level):
    assert find_errors(level) == find_warnings(level) == []


def random_level(rng):
    def spot():
        return rng.uniform(0, [900, 600]).round().tolist()

    def surface():
        return {"surface": str(rng.choice(["crash", "bounce"]))} if bounces else {}

    bounces = rng.random() < 0.6
    obstacles = [
        wall(spot(), spot(), thickness=rng.choice([0, 12]), **surface()) for _ in range(rng.integers(4))
    ]
    obstacles += [arc(*spot(), rng.uniform(50, 300), to=200, **surface()) for _ in range(rng.integers(2))]
    if rng.random() < 0.15:
        obstacles.append(rect(*spot(), 300, 20, spin=rng.uniform(-300, 300), **surface()))
    pull = {"type": "attractor", "center": spot(), "radius": 400, "strength": rng.uniform(-900, 900)}
    return level_with(
        *obstacles,
        size=[900, 600],
        start=spot(),
        target={"center": [-500, -500]},
        flight_time=rng.choice([0.5, 1, 2, 4]),
        gravity=rng.choice([[0, 0], [0, -400], [0, -1500], [700, -700]]).tolist(),
        edges=surface().get("surface", "crash"),
        rocket={
            "radius": rng.choice([2, 6, 15]),
            "thrust": rng.choice([300, 900]),
            "damping": rng.choice([0.01, 0.1, 0.9, 1]),
            "fuel": rng.choice([None, 0.33, 1.5]),
        },
        fields=[pull] if rng.random() < 0.2 else [],
    )


def is_proof(problem):
    return problem.severity == "unwinnable" or any(
        w in problem.message for w in ("is too far", "no rocket can")
    )


def places_reached_but_called_unwinnable(seed):
    """Put a tiny target where a flight really ended, and leave it no time to spare."""
    rng = np.random.default_rng(seed)
    level = random_level(rng)
    if find_errors(level):
        return []
    flat_out = [steady(level, x, y) for x, y in [(0, 1), *rng.normal(size=(3, 2))]]
    flights = fly(level, np.concatenate([*flat_out, wandering(level, 2, seed)]))
    wrong = []
    for end, time in zip(flights.end.tolist(), flights.time):
        won = level.but(target={"center": end, "radius": 0.02}, flight_time=time)
        if not find_errors(won):
            wrong += [(seed, str(each)) for each in find_warnings(won) if is_proof(each)]
    return wrong


def test_no_place_that_a_rocket_has_reached_is_called_unwinnable():
    assert [wrong for seed in range(25) for wrong in places_reached_but_called_unwinnable(seed)] == []


@pytest.mark.parametrize("kind", ["maze", "asteroids", "traps", "rooms"])
def test_the_quick_way_round_is_never_shorter_than_the_shortest(kind):
    level = generate.KINDS[kind](1, 5)
    space, ends = (
        Space(level, proof=False),
        [Disc(complex(*at), 0) for at in (level.start, level.target.center)],
    )
    assert space.shortest_way(*ends) <= space.some_way(*ends) < np.inf


def test_a_par_that_means_nothing_is_a_warning():
    assert not find_warnings(level_with(tray={"beacon": 2}, par={"pieces": 2, "time": 4}))
    warnings = find_warnings(level_with(tray={"beacon": 2}, par={"pieces": 3, "time": 0.5}))
    assert [(each.place, each.severity) for each in warnings] == [
        (("par", "pieces"), "warning"),
        (("par", "time"), "warning"),
    ]
