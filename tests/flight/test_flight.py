import numpy as np
import pytest

from smartrockets import LevelError, fly, load_level
from smartrockets.flight import Heritage, Outcome, World, fly_on, launch, path_of
from tests.flight.reference import ReferenceFlight
from tests.helpers import circle, level_with, polygon, rect, steady, wall, wandering

CUP = (700, 200), (900, 200), (900, 520), (700, 520), (700, 470), (850, 470), (850, 250), (700, 250)
MIXED = (
    rect(300, 500, 30, 200, angle=25),
    circle(330, 200, 50),
    polygon(*CUP),
    wall((520, 0), (520, 250), (600, 300)),
)
MIDDLE = {"start": [480, 360], "target": {"center": [640, 420], "radius": 40}}
FIELDS = [
    {"type": "wind", "center": [480, 300], "size": [300, 200], "force": [200, 900]},
    {"type": "attractor", "center": [600, 360], "radius": 250, "strength": 1500},
]
LEVELS = {
    "all four types": level_with(*MIXED, **MIDDLE, flight_time=4),
    "gravity": level_with(*MIXED, **MIDDLE, gravity=[60, -300], rocket={"radius": 11, "damping": 0.7}),
    "fast and tiny": level_with(*MIXED, **MIDDLE, rocket={"radius": 0.2, "thrust": 50_000, "damping": 1}),
    "fields": level_with(*MIXED, **MIDDLE, fields=FIELDS, flight_time=5),
    "no memory": level_with(*MIXED, **MIDDLE, rocket={"thrust": 30_000, "damping": 0}, flight_time=2),
    "damped bounces": level_with(
        *(obstacle | {"surface": "bounce"} for obstacle in MIXED), **MIDDLE, edges="bounce", flight_time=3
    ),
}
LIVELY = level_with(
    rect(640, 200, 14, 300, spin=140, surface="bounce"),
    circle(400, 500, 50, slide={"by": [200, -100], "period": 2}),
    circle(300, 250, 60, surface="bounce"),
    **MIDDLE,
    edges="bounce",
    fields=FIELDS,
    flight_time=4,
)


@pytest.mark.parametrize("name", LEVELS)
def test_flights_match_a_plain_pymunk_simulation(name):
    level = LEVELS[name]
    genomes = wandering(level, 60)
    genomes[..., :2] *= 3.7  # directions need not be of length 1
    flights = fly(level, genomes)
    assert len(set(flights.outcome.tolist())) > 1
    for index, genome in enumerate(genomes.tolist()):
        plain = ReferenceFlight(level, genome)
        assert (Outcome(flights.outcome[index]).words, flights.steps[index]) == (plain.outcome, plain.steps)
        assert flights.end[index] == pytest.approx(plain.end, abs=1e-4 if level.edges == "bounce" else 1e-6)


@pytest.mark.parametrize("thrust", [900, 50_000, 1_000_000])
def test_nothing_passes_a_hairline_wall(thrust):
    level = level_with(
        wall((640, -10), (640, 730), thickness=0), rocket={"radius": 0.01, "thrust": thrust, "damping": 1}
    )
    flights = fly(level, np.concatenate([steady(level, 1, y) for y in np.linspace(-0.5, 0.5, 101)]))
    assert flights.crashed.all()
    assert flights.end[:, 0] == pytest.approx(639.99)


@pytest.mark.parametrize("points", [CUP, CUP[::-1], (*CUP[:6], CUP[5], *CUP[6:], CUP[0])])
def test_a_rocket_flies_into_the_hollow_of_a_concave_polygon(points):
    level = level_with(polygon(*points))
    assert fly(level, steady(level, 1, 0)).end[0] == pytest.approx([844, 360])


def test_a_tie_is_an_arrival_and_otherwise_the_earlier_touch_decides():
    for face, arrives in ((1156, True), (1155.99, False), (1156.01, True)):
        level = level_with(rect(face + 50, 360, 100, 300))
        assert fly(level, steady(level, 1, 0)).arrived[0] == arrives


def test_a_rocket_with_no_direction_coasts():
    level = level_with(flight_time=1.1)
    flights = fly(level, steady(level, 0, 0))
    assert (flights.steps[0], flights.end[0].tolist(), flights.crashed[0]) == (75, [100, 360], False)


@pytest.mark.parametrize("level", [*LEVELS.values(), LIVELY])
def test_a_flight_is_the_same_alone_and_in_a_swarm(level):
    genomes = wandering(level, 700)
    swarm = fly(level, genomes)
    for index in range(0, 700, 35):
        alone = fly(level, genomes[index : index + 1])
        assert (alone.steps[0], alone.last[0], alone.outcome[0]) == (
            swarm.steps[index],
            swarm.last[index],
            swarm.outcome[index],
        )


@pytest.mark.parametrize("level", [LEVELS["gravity"], LIVELY])
def test_flights_resume_from_any_gene_and_from_a_parent(level):
    world, parents = World(level), wandering(level, 50)
    known, stepwise = fly(level, parents), launch(world, parents)
    for gene in range(1, level.genes + 1):
        fly_on(world, stepwise, gene)
    assert np.array_equal(stepwise.last, known.last)
    children = np.where(
        (np.arange(level.genes) < np.arange(50)[:, None] % 12)[..., None], parents, wandering(level, 50, 1)
    )
    inherited = fly_on(
        world, launch(world, children, Heritage(known, np.column_stack([np.arange(50)[::-1], np.arange(50)])))
    )
    afresh = fly(level, children)
    assert np.array_equal(inherited.last, afresh.last) and np.array_equal(inherited.steps, afresh.steps)
    assert inherited.integrated < afresh.integrated


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_a_child_takes_over_the_flight_of_whichever_parent_it_follows_longer(order):
    level = level_with()
    parents = np.concatenate([steady(level, 0, 1, 0.01), steady(level, 0, -1, 0.01)])
    child = parents[:1].copy()
    child[0, 20:] = parents[1, 20:]
    flights = launch(World.of(level), child, Heritage(fly(level, parents), np.array([order])))
    assert flights.steps[0] == 20 * 15
    assert fly_on(World.of(level), flights).last[0] == fly(level, child).last[0]


def test_each_step_is_counted_once_bounce_or_not():
    level = level_with(edges="bounce", start=[7, 360], flight_time=0.25)
    assert fly(level, steady(level, 1, 0)).integrated == 15
    assert fly(level, steady(level, -1, 0)).integrated == 15


@pytest.mark.parametrize("level", [LEVELS["fields"], LIVELY])
def test_playback_retraces_the_flight(level):
    flights = fly(level, wandering(level, 12))
    for rocket in range(12):
        path = path_of(World.of(level), flights, rocket)
        assert len(path) == flights.steps[rocket] + 1 and path[-1] == flights.last[rocket]
        assert np.array_equal(path[:-1:15], flights.states[: flights.genes_used[rocket], rocket, 0])


@pytest.mark.parametrize(
    "genomes",
    [
        np.zeros((32, 3)),
        np.zeros((1, 31, 3)),
        np.full((1, 32, 3), np.nan),
        np.full((1, 32, 3), 1.01),
        np.full((1, 32, 3), -0.01),
        np.full((1, 32, 3), "1"),
    ],
)
def test_wrong_genomes_are_refused(genomes):
    with pytest.raises(ValueError, match=r"genomes|throttle"):
        fly(load_level("wall"), genomes)


def test_no_genomes_and_plain_lists_are_fine():
    level = load_level("open")
    assert fly(level, np.zeros((0, 32, 3))).end.shape == (0, 2)
    assert fly(level, [[[1, 0, 1]] * 32]).arrived.tolist() == [True]


def test_a_level_built_in_code_is_checked_before_it_is_flown():
    level = level_with(circle(100, 360, 50))
    with pytest.raises(LevelError, match="inside this obstacle"):
        fly(level, steady(level, 1, 0))
