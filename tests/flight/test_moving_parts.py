import numpy as np
import pytest
import shapely

from smartrockets import fly
from smartrockets.flight import World, path_of
from smartrockets.level.motion import Motion
from tests.helpers import circle, level_with, polygon, rect, steady, wall, wandering

BOUNCE = {"surface": "bounce"}
FRICTIONLESS = {"damping": 1}


def paths(level, genomes):
    flights = fly(level, genomes)
    return flights, [path_of(World.of(level), flights, rocket) for rocket in range(len(flights))]


@pytest.mark.parametrize(("spin", "steps"), [(1000, 6), (-3600, 2), (90, 60)])
def test_a_thin_fast_blade_catches_a_parked_rocket(spin, steps):
    level = level_with(wall((400, -100), (400, 820), thickness=0, spin=spin), rocket={"radius": 0.5})
    flights = fly(level, steady(level, 0, 0))
    assert (flights.crashed[0], flights.steps[0], flights.end[0].tolist()) == (True, steps, [100, 360])


def test_a_slide_follows_its_formula():
    level = level_with(circle(400, 360, 20, slide={"by": [-400, 0], "period": 4, "phase": 0.1}))
    touch = 4 * (np.arccos(1 - 2 * 274 / 400) / (2 * np.pi) - 0.1)
    assert fly(level, steady(level, 0, 0)).exact_steps[0] == pytest.approx(touch * 60, abs=0.01)


def test_contacts_with_movers_match_finely_sampled_geometry():
    hook = polygon((300, 200), (420, 200), (420, 520), (380, 520), (380, 240), (300, 240), spin=-170)
    level = level_with(
        hook | {"slide": {"by": [150, 90], "period": 1.3}},
        flight_time=3,
        size=[900, 720],
        target={"center": [850, 50]},
    )
    shape, motion = shapely.Polygon(hook["points"]), Motion.of(level.obstacles[0])
    flights, flown = paths(level, (wandering(level, 60) + np.array([0.9, 0, 0])))
    touched = 0
    for path, steps, crashed in zip(flown, flights.exact_steps, flights.crashed):
        times = np.linspace(0, steps, int(steps) * 20)
        places = np.interp(times, np.append(np.arange(len(path) - 1), steps), path)
        pivot, turn = motion.pose(times / 60)
        local = (places - pivot) / turn + motion.pivot
        gaps = shapely.distance(shape, shapely.points(local.real, local.imag)) - 6
        assert gaps.min() > -0.02
        at_edge = min(path[-1].real, path[-1].imag, 720 - path[-1].imag, 900 - path[-1].real) < 6.001
        if crashed and not at_edge:
            assert gaps[-1] < 0.02
            touched += 1
    assert touched > 10


def test_a_bounce_keeps_four_fifths_of_the_speed_into_the_surface_and_all_along_it():
    level = level_with(rect(400, 360, 20, 2000, **BOUNCE), rocket=FRICTIONLESS, flight_time=2.5)
    genome = steady(level, 0, 0)
    genome[0, 0] = 4, 1, 1
    _, (path,) = paths(level, genome)
    before, after = path[20] - path[19], path[-1] - path[-2]
    assert (after.real, after.imag) == pytest.approx((-0.8 * before.real, before.imag))


def test_a_moving_surface_throws_a_parked_rocket():
    paddle = rect(0, 360, 20, 200, slide={"by": [168, 0], "period": 2}, **BOUNCE)
    level = level_with(paddle, rocket=FRICTIONLESS, flight_time=1)
    _, (path,) = paths(level, steady(level, 0, 0))
    assert (path[-1] - path[-2]) * 60 == pytest.approx(1.8 * 84 * np.pi, rel=0.003)


def test_a_rocket_rests_and_slides_without_friction():
    keys = {
        "start": [100, 6.5],
        "gravity": [0, -900],
        "rocket": {"damping": 1, "thrust": 50},
        "flight_time": 4,
    }
    level = level_with(edges="bounce", **keys)
    flights = fly(level, steady(level, 1, 0))
    assert not flights.crashed[0]
    assert flights.end[0] == pytest.approx([100 + 50 * 240 * 239 / 2 / 3600, 6], abs=0.3)


@pytest.mark.parametrize("thrust", [900, 50_000])
@pytest.mark.parametrize("opening", [12, 300])
def test_nothing_gets_out_of_a_still_corner_and_nothing_crashes_in_one(thrust, opening):
    corners = (50, 360 - opening), (900, 360), (50, 360 + opening)
    pen = wall(*corners, corners[0], thickness=0, **BOUNCE)
    level = level_with(pen, rocket={"radius": 2, "thrust": thrust, "damping": 0.8}, flight_time=3)
    flights, flown = paths(
        level, np.concatenate([wandering(level, 12), steady(level, 1, 0), steady(level, 1, 0.01)])
    )
    assert (flights.steps == 180).all() and not flights.crashed.any()
    places = np.concatenate(flown)
    assert shapely.contains_xy(shapely.Polygon(corners).buffer(-1.99), places.real, places.imag).all()


@pytest.mark.parametrize(
    "other",
    [[], [rect(60, 360, 20, 300, **BOUNCE)], [rect(0, 360, 20, 300, slide={"by": [150, 0]}, **BOUNCE)]],
)
def test_a_squeezed_rocket_crashes(other):
    press = rect(300, 360, 100, 720, slide={"by": [-320, 0]}, **BOUNCE)
    level = level_with(press, *other, edges="bounce")
    flights = fly(level, steady(level, 0, 0))
    assert flights.crashed[0] and flights.steps[0] < 120
    assert 5.9 < flights.end[0, 0] < 250


def test_a_moving_cup_carries_a_rocket_unharmed():
    cup = wall((150, 600), (200, 250), (250, 600), slide={"by": [200, 60], "period": 3}, **BOUNCE)
    level = level_with(cup, start=[200, 400], gravity=[0, -900], flight_time=6)
    flights = fly(level, steady(level, 0, 0))
    assert not flights.crashed[0]
    assert flights.end[0, 0] == pytest.approx(200, abs=15)


def test_a_rocket_can_arrive_in_the_step_of_a_bounce():
    level = level_with(
        rect(700, 360, 20, 700, **BOUNCE),
        start=[600, 360],
        target={"center": [500, 360]},
        rocket={"thrust": 10**6, "damping": 1},
    )
    flights = fly(level, steady(level, 1, 0))
    assert (flights.arrived[0], flights.steps[0]) == (True, 2)


RISING = {"slide": {"by": [0, 100], "period": 8}}
SIDEWAYS = {"slide": {"by": [40, 0], "period": 3}}
ROCKING = {"swing": {"by": 10, "period": 2}, "pivot": [400, 500]}
WEDGES = {
    "rising together": (RISING, RISING),
    "shaken together": (SIDEWAYS, SIDEWAYS),
    "rocking together": (ROCKING, ROCKING),
    "one side rising": (RISING, {}),
    "out of step": (RISING, {"slide": {"by": [0, -60], "period": 3}}),
    "closing like scissors": ({"swing": {"by": 1, "period": 2}, "pivot": [400, 200]}, {}),
}


@pytest.mark.parametrize("name", WEDGES)
@pytest.mark.parametrize("width", [10, 60])
def test_a_wedge_of_two_obstacles_carries_a_rocket_unharmed(name, width):
    left, right = WEDGES[name]
    level = level_with(
        wall((400 - 2 * width, 600), (400 + width / 2, 100), thickness=2, **BOUNCE, **left),
        wall((400 + 2 * width, 600), (400 - width / 2, 100), thickness=2, **BOUNCE, **right),
        start=[400, 450],
        gravity=[0, -500],
        flight_time=4,
    )
    flights, (path,) = paths(level, steady(level, 0, 0))
    assert not flights.crashed[0] and path.imag.min() > 150


@pytest.mark.parametrize("width", [8, 20])
def test_a_sinking_cup_sets_a_rocket_down_on_a_floor(width):
    sinking = {"slide": {"by": [0, -300], "period": 8}}
    cup = wall((400 - width, 600), (400, 300), (400 + width, 600), thickness=0, **sinking, **BOUNCE)
    floor, start = rect(400, 250, 300, 10, **BOUNCE), [400, 301 + 2 * 300 / width]
    level = level_with(cup, floor, start=start, rocket={"radius": 2}, gravity=[0, -500], flight_time=4)
    flights = fly(level, steady(level, 0, 0))
    assert not flights.crashed[0] and flights.end[0, 1] == pytest.approx(257, abs=10)


def test_a_blade_catches_a_wedged_rocket():
    cup = wall((390, 400), (400, 200), (410, 400), thickness=2, **BOUNCE, **RISING)
    slide = {"by": [1500, 0], "period": 4, "phase": 0.95}
    blade = wall((-700, 300), (-700, 700), thickness=0, slide=slide)
    level = level_with(cup, blade, start=[400, 341], gravity=[0, -500], flight_time=2)
    parked = level.but(obstacles=[blade], gravity=[0, 0])
    wedged, free = (fly(each, steady(each, 0, 0)) for each in (level, parked))
    assert wedged.crashed[0] and wedged.steps[0] == free.steps[0]


def test_a_bounce_throws_a_rocket_at_an_obstacle_that_it_was_not_near():
    paddle = rect(0, 360, 20, 200, slide={"by": [400, 0], "period": 0.2}, **BOUNCE)
    hairline = wall((200, 0), (200, 720), thickness=0, slide={"by": [0, 1]})
    level = level_with(paddle, hairline, start=[170, 360], rocket={"radius": 1}, flight_time=0.25)
    flights = fly(level, steady(level, 0, 0))
    assert flights.crashed[0] and flights.end[0, 0] == pytest.approx(199, abs=0.01)


def test_the_earlier_of_two_contacts_in_a_step_decides():
    level = level_with(rect(1220, 360, 100, 300, slide={"by": [0, 1]}), rocket={"thrust": 50_000})
    flights = fly(level, steady(level, 1, 0))
    assert flights.arrived[0] and flights.end[0] == pytest.approx([1150, 360])


@pytest.mark.parametrize(("by", "period"), [(60, 0.05), (60, 0.4), (0.5, 0.05)])
def test_a_swing_about_a_far_pivot_follows_its_formula(by, period):
    bob = circle(400, 100, 4, pivot=[400, 500], swing={"by": by, "period": period})
    angle = 0.92 * by + np.degrees(2 * np.arcsin(5 / 400))  # the hull is touched at 0.92 of the swing
    place = 400 + 500j + 400 * np.exp(1j * np.radians(angle - 90))
    level = level_with(bob, start=[place.real, place.imag])
    touch = period * np.arcsin(0.92) / (2 * np.pi)
    assert fly(level, steady(level, 0, 0)).exact_steps[0] == pytest.approx(touch * 60, abs=0.005)
