"""Checkpoints and keys: what a rocket has touched, and what is therefore not there for it.

All that a rocket has touched is one whole number, its *stage*. The low bits are the keys that it holds, and
the rest counts the checkpoints that it has passed. Every rocket starts in stage 0.
"""

import math
from typing import Any

import numpy as np

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.flight.shapes import TARGET_BIT
from smartrockets.flight.stretch import NO_CONTACTS, Contacts, Stretch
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

    def absent(self, stage: Ints) -> Ints:
        """The categories of shape that are not there: opened doors, and the target before its time."""
        return keys_in(stage) | np.where(checkpoints_in(stage) < self.checkpoints, TARGET_BIT, 0)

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

    def touches(self, stretch: Stretch, stage: Ints) -> Contacts:
        """The checkpoints and keys collected along a stretch. Each `touch` is a goal's number."""
        rocket, goal = self.wanted(stage)
        found, earliest = NO_CONTACTS, np.zeros_like(rocket)
        while len(rocket):
            pair, step, fraction = self._first_touches(stretch, rocket, goal, earliest)
            rocket, goal = rocket[pair], goal[pair]
            found = found.joined(Contacts(rocket, step, fraction, goal))
            more = goal + 1 < self.checkpoints
            rocket, goal, earliest = rocket[more], goal[more] + 1, step[more] + 1
        return found

    def touches_in_step(
        self, start: Points, corners: list[tuple[Ints, Points]], end: Points, stage: Ints
    ) -> Contacts:
        """Those collected in one step, in which some rockets bounce at each round of `corners`."""
        pieces, reached = [], start.copy()
        for rockets, points in [*corners, (np.arange(len(stage)), end)]:
            pieces.append((rockets, reached[rockets], points))
            reached[rockets] = points
        owner, *ends = map(np.concatenate, zip(*pieces))
        rays = np.array(ends)
        found = self.touches(
            Stretch(rays, np.abs(np.diff(rays, axis=0)), np.zeros_like(owner), 1), stage[owner]
        )
        if not len(found.rocket):
            return found
        found = found.moved(owner, 0)
        return found.take(np.unique(found.rocket * self.target + found.touch, return_index=True)[1])

    def absent_along(self, stretch: Stretch, stage: Ints, touches: Contacts) -> Ints:
        """What is not there for each rocket in each step, shape (steps + 1, rockets)."""
        stages = np.zeros(stretch.path.shape, np.int64)
        stages[0] = stage
        np.add.at(stages, (touches.step + 1, touches.rocket), self.gains[touches.touch])
        return self.absent(np.cumsum(stages, axis=0))

    def _first_touches(
        self, stretch: Stretch, rocket: Ints, goal: Ints, earliest: Ints
    ) -> tuple[Ints, Ints, Floats]:
        """The pairs of a rocket and a goal that touch from step `earliest` on, and the step and fraction."""
        center, reach = self.centers[goal], self.reach[goal]
        middles, spread = stretch.middles()
        pair, leg = (np.abs(middles[:, rocket] - center) <= spread[:, rocket] + reach).T.nonzero()
        if not len(pair):
            return pair, pair, np.empty(0)
        points = stretch.path.ravel().take(stretch.places(leg, rocket[pair])) - center[pair, None]
        fraction = _entry(points[:, :-1], np.diff(points), reach[pair, None])
        step = leg[:, None] * stretch.steps + np.arange(stretch.steps)
        row, column = np.nonzero((fraction <= 1) & (step >= earliest[pair, None]))
        pair, first = np.unique(pair[row], return_index=True)
        return pair, step[row, column][first], fraction[row, column][first]


def _entry(start: Points, way: Points, radius: Floats) -> Floats:
    """The multiple of `way` at which a ray enters a circle about 0: 0 from inside, infinite for a miss."""
    outside = start.real**2 + start.imag**2 - radius**2
    toward = -(start.real * way.real + start.imag * way.imag)
    discriminant = toward**2 - (way.real**2 + way.imag**2) * outside
    meets = (toward > 0) & (discriminant >= 0)
    entry = np.full(start.shape, np.inf)
    entry[meets] = outside[meets] / (toward[meets] + np.sqrt(discriminant[meets]))
    return np.where(outside <= 0, 0, entry)
