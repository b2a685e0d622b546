"""The pieces beneath the flight model: pymunk's buffers, the clearance grid and the cache of worlds."""

import numpy as np
import pytest

from smartrockets.flight import World, world
from smartrockets.flight.clearance import Clearance
from smartrockets.flight.native import BodyBatch
from tests.helpers import circle, level_with, wall


def test_a_batch_fills_its_buffers_exactly_and_refuses_to_overrun_them():
    batch = BodyBatch(3, most_steps=2)
    batch.load(np.array([1, 2j, 3]), np.array([60, 60, 60j]), (0, 0), 1)
    batch.step(2)
    assert batch.path == pytest.approx(np.array([[2, 1 + 2j, 3 + 1j], [3, 2 + 2j, 3 + 2j]]))
    with pytest.raises(ValueError, match="room for 0 more steps"):
        batch.step(1)
    with pytest.raises(ValueError, match="broadcast"):
        batch.load(np.zeros(4), np.zeros(4), (0, 0), 1)


@pytest.mark.parametrize("ends", [np.zeros(2, complex), np.zeros(3), np.zeros(3, np.complex64)])
def test_queries_refuse_arrays_of_the_wrong_length_or_type(ends):
    with pytest.raises(ValueError, match="3 complex points"):
        World.of(level_with()).static.shapes.free_share(np.zeros(3, complex), ends)


def test_clearance_never_claims_more_room_than_there_is():
    shapes = World.of(level_with(circle(300, 300, 50), wall((100, 100), (500, 600)))).static.shapes
    clearance = Clearance(shapes, np.array([0j]), np.array([1280 + 720j]), cell=12, most=10**5, limit=100)
    points = np.random.default_rng(0).uniform(0, 720, (5000, 2)) @ [1, 1j]
    assert (clearance.at(points) <= shapes.distances(points, 200)).all()


def test_a_ray_meets_the_round_end_of_a_wall():
    shapes = World.of(level_with(wall((300, 100), (300, 300), thickness=60))).static.shapes
    rng = np.random.default_rng(0)
    outward = np.exp(1j * rng.uniform(0.1, 3, 500))
    rim = 300 + 300j + 36 * outward
    way = outward * np.exp(1j * rng.uniform(-1.2, 1.2, 500))
    assert shapes.free_share(rim + way, rim - way) == pytest.approx(0.5)


def test_recent_worlds_are_kept_within_a_budget(monkeypatch):
    levels = [level_with(circle(400, 100, 10 + index)) for index in range(12)]
    first = [World.of(level) for level in levels]
    assert all(World.of(level.but()) is each for level, each in zip(levels, first))
    monkeypatch.setattr(world, "_MOST_CACHED", 8_000_000)
    assert World.of(levels[0]) is first[0] and World.of(levels[-1]) is first[-1]
    assert World.of(levels[1]) is not first[1]


def test_more_rays_than_fit_the_buffer_each_get_their_own_answer():
    shapes = World.of(level_with(wall((300, 100), (300, 600), thickness=8))).static.shapes
    starts = np.linspace(150, 280, 2500) + 300j
    assert shapes.free_share(starts, starts + 100) == pytest.approx(np.minimum((290 - starts.real) / 100, 1))
