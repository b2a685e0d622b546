"""The way in straight lines from goal to goal, whatever stands between them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.fitness.guide import GOAL_WORTH, Guide
from smartrockets.fitness.plan import GoalPlan


class _Lines(NamedTuple):
    ends: list[tuple[complex, float]]
    """Each goal's centre, and the way left from there."""
    x_weight: float
    ceiling: float = np.inf

    def distance(self, points: Points, rough: bool = False) -> Floats:
        shortest = np.full(points.shape, np.inf)
        for center, beyond in self.ends:
            offset = points - center
            shortest = np.minimum(shortest, np.hypot(self.x_weight * offset.real, offset.imag) + beyond)
        return shortest


class StraightLine(Guide[_Lines]):
    def __init__(self, plan: GoalPlan, centers: Points, x_weight: float = 1) -> None:
        """`x_weight` is how much more across counts than up or down."""
        super().__init__(plan)
        self._centers, self._x_weight = centers, x_weight

    def _toward(self, stage: int, onward: Mapping[int, _Lines | None]) -> _Lines:
        ends = []
        for goal, following in onward.items():
            center = self._centers[goal : goal + 1]
            beyond = 0 if following is None else GOAL_WORTH + following.distance(center).item()
            ends.append((center.item(), beyond))
        return _Lines(ends, self._x_weight)
