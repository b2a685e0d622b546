"""Leading rockets through stages: the whole way that is left, past every goal still to come."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, Protocol, TypeVar

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.fitness.plan import GoalPlan

GOAL_WORTH = 120.0
"""Each goal before the last counts as this many px more of the way, so a touch beats a near miss."""


class Landscape(Protocol):
    """The way left from every point, in one stage."""

    @property
    def ceiling(self) -> float:
        """What a point counts as where there is no way from it."""

    def distance(self, points: Points, rough: bool = False) -> Floats:
        """Infinite where there is no way."""


L = TypeVar("L", bound=Landscape)


class Guide(ABC, Generic[L]):
    """Follows a plan. A subclass says how the way to a goal is measured."""

    def __init__(self, plan: GoalPlan) -> None:
        self.plan = plan
        self._landscapes: dict[tuple[int, int | None], L] = {}

    @abstractmethod
    def _toward(self, stage: int, onward: Mapping[int, L | None]) -> L:
        """The shortest way to any of some goals and, from each, on through the landscape that follows it."""

    def landscape(self, stage: int, by_goal: int | None = None) -> L:
        """That of a simplified stage, by the best next goal or by a given one. Each is made on first use."""
        if (stage, by_goal) not in self._landscapes:
            onward = {
                goal: None if following is None else self.landscape(following)
                for goal, following in self.plan.choices(stage).items()
                if by_goal in (None, goal)
            }
            self._landscapes[stage, by_goal] = self._toward(stage, onward)
        return self._landscapes[stage, by_goal]

    def distance(self, points: Points, stage: Ints | int = 0, *, rough: bool = False) -> Floats:
        """To the last goal's centre. A `rough` answer is quicker, and may come from across a thin wall."""
        return self._by_stage(points, stage, partial(self._distance, rough=rough))

    def next_goal(self, points: Points, stage: Ints | int = 0) -> Ints:
        return self._by_stage(points, stage, self._next_goal).astype(np.intp)

    def _distance(self, points: Points, stage: int, rough: bool) -> Floats:
        landscape = self.landscape(stage)
        return np.minimum(landscape.distance(points, rough), landscape.ceiling)

    def _next_goal(self, points: Points, stage: int) -> Ints:
        goals = list(self.plan.choices(stage))
        if len(goals) == 1:
            return np.full(len(points), goals[0])
        distances = [self.landscape(stage, goal).distance(points) for goal in goals]
        return np.take(goals, np.argmin(distances, axis=0))

    def _by_stage(self, points: Points, stage: Ints | int, measure: Callable[[Points, int], Array]) -> Array:
        if isinstance(stage, int) or np.ndim(stage) == 0:
            return measure(points.ravel(), self.plan.simplified(int(stage))).reshape(points.shape)
        found, stages = np.empty(points.shape), self.simplified(np.asarray(stage))
        for one in np.unique(stages).tolist():
            found[stages == one] = measure(points[stages == one], one)
        return found

    def simplified(self, stages: Ints) -> Ints:
        distinct, which = np.unique(stages, return_inverse=True)
        return np.array([self.plan.simplified(stage) for stage in distinct.tolist()], np.int64)[which]
