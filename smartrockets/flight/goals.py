"""Checkpoints and keys: what a rocket has touched, and what it still wants.

All that a rocket has touched is one whole number, its *stage*. The low bits are the keys that it holds, and
the rest counts the checkpoints that it has passed. Every rocket starts in stage 0.
"""

import math
from typing import Any

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.level import Level
from smartrockets.level.obstacles import Solid
from smartrockets.level.values import MAX_KEYS

NEVER = 2**30
"""The step at which a goal that has not been touched counts."""
_CHECKPOINT = 1 << MAX_KEYS


def checkpoints_in(stage: Any) -> Any:
    """How many checkpoints have been passed in a stage, or in each of an array."""
    return stage >> MAX_KEYS


def keys_in(stage: Any) -> Any:
    """The keys held: bit `k` is set for `level.keys[k]`."""
    return stage & (_CHECKPOINT - 1)


def door_bit(level: Level, obstacle: Solid) -> int:
    """The bit of a stage that opens an obstacle; 0 where it is no door."""
    key = level.key_index(obstacle.door) if obstacle.door else None
    return 0 if key is None else 1 << key


class Goals:
    """A level's goals, numbered: the checkpoints in order, then the keys, and last the target."""

    def __init__(self, level: Level) -> None:
        each = (*level.checkpoints, *level.keys, level.target)
        self.centers = np.array([complex(*goal.center) for goal in each])
        self.reach = np.array([goal.radius + level.rocket.radius for goal in each])
        """How near to its centre a rocket's centre must come."""
        self.checkpoints, self.target = len(level.checkpoints), len(each) - 1
        self.staged = self.target > 0
        """Whether there is anything but the target."""
        self._key_bits = 1 << np.arange(len(level.keys))
        self.gains = np.concatenate([np.full(self.checkpoints, _CHECKPOINT), self._key_bits])
        """What a touch of each checkpoint and key adds to the stage."""
        self.door_keys = sum({door_bit(level, obstacle) for obstacle in level.obstacles})
        """The bits of the keys that open something."""
        self.max_speed = level.target.max_speed or math.inf
        self.tank = math.inf if level.rocket.fuel is None else level.rocket.fuel

    def wanted(self, stage: Ints) -> tuple[Ints, Ints]:
        """Pairs of a rocket and a goal that it can collect: its next checkpoint, and the keys it lacks."""
        passed = checkpoints_in(stage)
        racing = np.flatnonzero(passed < self.checkpoints)
        lacking, key = np.nonzero((stage[:, None] & self._key_bits) == 0)
        return np.concatenate([racing, lacking]), np.concatenate([passed[racing], key + self.checkpoints])

    def nearest(self, stage: Ints, position: Points) -> Ints:
        """Each rocket's next goal, as far as can be told without a map.

        It is the nearest of its next checkpoint and the keys to doors that it lacks, or else the target.
        """
        rocket, goal = self.wanted(stage)
        useful = (goal < self.checkpoints) | ((self.gains[goal] & self.door_keys) != 0)
        rocket, goal = rocket[useful], goal[useful]
        distance = np.full((len(stage), self.target + 1), np.inf)
        distance[rocket, goal] = np.abs(self.centers[goal] - position[rocket])
        distance[:, self.target] = np.finfo(float).max
        return distance.argmin(axis=1)
