"""Works out from a level which checkpoints and keys a rocket should go for."""

import numpy as np

from smartrockets.fitness.lattice import Lattice
from smartrockets.flight.goals import Goals, checkpoints_in, keys_in

_MOST_STAGES = 80
_MOST_WORK = 2_500_000
"""Each stage takes a search of the whole lattice, so stages times nodes is held to this."""


class GoalPlan:
    """Leaves the order of the keys open, so that the shortest wins, and optional keys count where they help.

    Where that makes too many stages, only the keys that are needed count, and the first goals are taken
    in a fixed order: always the nearest that can be reached.
    """

    def __init__(self, goals: Goals, lattice: Lattice | None = None, *, reachable_only: bool = False) -> None:
        """With no lattice, keys are ignored. `reachable_only` is for a measure that cannot see doors."""
        self._goals, self._lattice, self._reachable_only = goals, lattice, reachable_only
        self._gains: list[int] = goals.gains.tolist()
        self._useful = goals.door_keys if lattice else 0
        self._fixed: dict[int, int] = {}
        """The next goal of each stage in the fixed order."""
        if lattice and self._useful:
            most = min(_MOST_STAGES, max(_MOST_WORK // len(lattice.nodes), 16))
            if self._stages_from(0) > most:
                self._drop_needless_keys(lattice)
                self._fix_order(lattice, most)

    def simplified(self, stage: int) -> int:
        """The stage without what makes no difference to the way."""
        stage -= keys_in(stage) & ~self._useful
        for earlier, goal in self._fixed.items():
            if not self._has(stage, goal):
                return earlier
        return stage

    def choices(self, stage: int) -> dict[int, int | None]:
        """The goals worth flying to next, each with the stage that it leads to, or None for the last."""
        goals = [self._fixed[stage]] if stage in self._fixed else self._wanted(stage)
        if self._lattice and self._reachable_only:
            goals = [goal for goal in goals if self._lattice.reaches(goal, keys_in(stage))] or goals
        return {goal: None if goal == self._goals.target else stage + self._gains[goal] for goal in goals}

    def _has(self, stage: int, goal: int) -> bool:
        if goal < self._goals.checkpoints:
            return bool(goal < checkpoints_in(stage))
        return bool(stage & self._gains[goal])

    def _wanted(self, stage: int) -> list[int]:
        """The next checkpoint or else the target, and then the useful keys that are lacking."""
        goals, passed = self._goals, checkpoints_in(stage)
        keys = [g for g in range(goals.checkpoints, goals.target) if self._gains[g] & self._useful & ~stage]
        return [passed if passed < goals.checkpoints else goals.target, *keys]

    def _stages_from(self, stage: int) -> int:
        checkpoints_left = self._goals.checkpoints - checkpoints_in(stage)
        return (checkpoints_left + 1) * 2 ** (self._useful & ~stage).bit_count()

    def _drop_needless_keys(self, lattice: Lattice) -> None:
        for key in reversed(self._wanted(0)[1:]):
            if lattice.can_win(self._useful & ~self._gains[key]):
                self._useful &= ~self._gains[key]

    def _fix_order(self, lattice: Lattice, most: int) -> None:
        stage, here = 0, lattice.nodes_by_start()
        while self._stages_from(stage) > most:
            keys, entry = keys_in(stage), np.full(len(lattice.nodes), np.inf)
            entry[here] = 0
            distances = lattice.search(entry, keys)
            by_goal = {g: lattice.nodes_by(g, keys) for g in self._wanted(stage) if g != self._goals.target}
            goal = min(by_goal, key=lambda g: distances[by_goal[g]].min(initial=np.inf))
            self._fixed[stage] = goal
            stage, here = stage + self._gains[goal], by_goal[goal][np.isfinite(distances[by_goal[goal]])]
