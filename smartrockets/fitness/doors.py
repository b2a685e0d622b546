"""Doors as the route sees them."""

import numpy as np

from smartrockets.flight.goals import door_bit
from smartrockets.flight.shapes import Shapes, Touch
from smartrockets.level import Level
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Solid
from smartrockets.level.outline import Outline

_MOST_POSES = 24
_MOST_POINTS = 4000
_GOLDEN = 0.618034
"""Multiples of this fall evenly over any period."""


def door_shapes(level: Level, *, moving: bool) -> Shapes:
    """Each has the bit of its key. A moving door, if it is included, stands in many of its places at once."""
    doors = [each for each in level.obstacles if each.door and (moving or not each.moves)]
    points = sum(len(door.outline().points) for door in doors if door.moves)
    poses = min(_MOST_POINTS // (points + 1) + 1, _MOST_POSES)
    times = (np.arange(poses) * _GOLDEN % 1 * level.flight_time).tolist()
    parts = [
        (outline, Touch.CRASH, door_bit(level, door)) for door in doors for outline in _poses(door, times)
    ]
    return Shapes(parts, level.rocket.radius)


def _poses(door: Solid, times: list[float]) -> list[Outline]:
    outline, motion = door.outline(), Motion.of(door)
    if not door.moves:
        return [outline]
    local = np.array(outline.points) - motion.pivot
    return [outline._replace(points=tuple(pivot + local * turn)) for pivot, turn in map(motion.pose, times)]
