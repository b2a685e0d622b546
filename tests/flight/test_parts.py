"""The pieces beneath the flight model: pymunk's queries, the grid of room and the cache of worlds."""

import numpy as np
import pytest

from smartrockets.flight import World, fly, world
from tests.helpers import circle, level_with, wall, wandering


@pytest.mark.parametrize("ends", [np.zeros(2, complex), np.zeros(3), np.zeros(3, np.complex64)])
def test_queries_refuse_arrays_of_the_wrong_length_or_type(ends):
    with pytest.raises(ValueError, match="3 complex points"):
        World.of(level_with()).shapes.free_share(np.zeros(3, complex), ends)


def test_the_grid_of_room_never_claims_more_than_there_is():
    level = level_with(circle(300, 300, 50), wall((200, 100), (500, 600)))
    fly(level, wandering(level, 300))
    course, shapes = World.of(level).course, World.of(level).shapes
    cells = np.argwhere(course.room > 0)
    points = (cells + 0.5) @ [1, 1j] * course.cell
    assert len(cells) > 1000 and (course.room[*cells.T] <= shapes.distances(points, 200)).all()


def test_a_ray_meets_the_round_end_of_a_wall():
    shapes = World.of(level_with(wall((300, 100), (300, 300), thickness=60))).shapes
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
