"""The sum of a level's force fields. It is needed at every step, so those out of reach are left out."""

from collections.abc import Sequence

import numpy as np

from smartrockets.arrays import Points
from smartrockets.level import Level
from smartrockets.level.fields import Push


def _sum(pushes: Sequence[Push]) -> Push:
    first, *others = pushes

    def push(positions: Points) -> Points:
        force = first(positions)
        for other in others:
            force += other(positions)
        return force

    return push if others else first


class Fields:
    def __init__(self, level: Level) -> None:
        self._pushes = [field.push for field in level.fields]
        self.push = _sum(self._pushes)
        outlines = [field.outline() for field in level.fields]
        self._centers = np.array([[complex(*field.center)] for field in level.fields])
        self._radii = np.array(
            [
                np.abs(outline.points - center).max(keepdims=True) + outline.radius
                for outline, center in zip(outlines, self._centers)
            ]
        )
        peaks = sum(field.peak for field in level.fields)
        self._most_force = level.rocket.thrust + abs(complex(*level.gravity)) + peaks

    def near(self, position: Points, velocity: Points, seconds: float) -> Push | None:
        """The fields that any of some rockets can get to in free flight, or None."""
        reach = np.abs(velocity) * seconds + self._most_force * seconds**2 / 2
        reached = (np.abs(position - self._centers) <= self._radii + reach).any(axis=1).tolist()
        pushes = [push for push, is_reached in zip(self._pushes, reached) if is_reached]
        return _sum(pushes) if pushes else None
