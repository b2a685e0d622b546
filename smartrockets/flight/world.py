"""A level made ready to fly in."""

import threading
from collections.abc import Callable

import numpy as np

from smartrockets.arrays import Points
from smartrockets.flight.course import Movers, course_of, still_shapes
from smartrockets.flight.goals import Goals
from smartrockets.level import Level, LevelError
from smartrockets.level.checks import find_errors

_MOST_CACHED = 200_000_000
"""In bytes, roughly: about 80 worlds of the usual size."""


class World:
    def __init__(self, level: Level) -> None:
        if problems := find_errors(level):
            raise LevelError(level.name or "level", problems)
        self._given, level = level, level.built()
        self.level = level
        self.start, self.target = complex(*level.start), complex(*level.target.center)
        self.target_reach = level.target.radius + level.rocket.radius
        self.goals = Goals(level)
        self.shapes = still_shapes(level)
        self.movers = Movers(level) if any(obstacle.moves for obstacle in level.obstacles) else None
        self.course = course_of(level, self.goals, self.shapes, self.movers)
        self.bounces = "bounce" in (level.edges, *(obstacle.surface for obstacle in level.obstacles))
        # The grid of room and the route grow with the area, up to a cap, and pymunk's shapes with the points.
        points = sum(len(obstacle.outline().points) for obstacle in level.obstacles)
        self._bytes = 50_000 + 2.5 * min(level.size[0] * level.size[1], 16e6) + 3000 * points

    @staticmethod
    def of(level: Level) -> "World":
        """The world of a level. Those used most recently are kept, as far as memory allows."""
        with _cache_lock:
            world = _cache.pop(level, None) or World(level)
            _cache[level] = world
            while len(_cache) > 1 and sum(each._bytes for each in _cache.values()) > _MOST_CACHED:
                del _cache[next(iter(_cache))]
        return world

    def __reduce__(self) -> tuple[Callable[[Level], "World"], tuple[Level]]:
        """A run that is handed to a worker, or back, flies in that process's own world."""
        return World.of, (self._given,)

    def push(self, positions: Points) -> Points:
        """The force of the level's fields."""
        return sum((field.push(positions) for field in self.level.fields), np.zeros_like(positions))


_cache: dict[Level, World] = {}
"""The least recently used comes first."""
_cache_lock = threading.Lock()
