"""The most that a rocket can do with its thrust, its fuel and its time, if everything goes its way."""

import numpy as np
import shapely

from smartrockets.arrays import Floats
from smartrockets.level import geometry
from smartrockets.level.goals import Goal, Target
from smartrockets.level.model import GENE_TIME, STEPS_PER_SECOND, Level
from smartrockets.level.motion import Motion

_DT = 1 / STEPS_PER_SECOND


def strongest_field(level: Level) -> float:
    """No push of the fields together is stronger. Only those that overlap add up."""
    if not level.fields:
        return 0
    outlines = [field.outline() for field in level.fields]
    cores, radii = geometry.cores(outlines), np.array([outline.radius for outline in outlines])
    overlap = shapely.distance(cores[:, None], cores) <= radii[:, None] + radii
    peaks = np.array([field.peak for field in level.fields])
    return float(np.where(overlap, peaks, 0).sum(axis=1).max())


def fastest_bat(level: Level) -> float:
    """The top speed of any surface that both moves and bounces, and so can carry or throw a rocket."""
    speeds = [0.0]
    for obstacle in level.obstacles:
        if obstacle.moves and obstacle.surface == "bounce":
            motion, outline = Motion.of(obstacle), obstacle.outline()
            arm = max(abs(point - motion.pivot) for point in outline.points) + outline.radius
            speeds.append(motion.max_slide_speed + motion.max_angular_speed * arm)
    return max(speeds)


class Reach:
    """Limits that hold where no moving surface bounces. A still one never adds to a rocket's speed."""

    def __init__(self, level: Level, seconds: float, fuel: float | None) -> None:
        self._level, self._gravity = level, complex(*level.gravity)
        steps = np.arange(round(seconds * STEPS_PER_SECOND))
        self._kept = level.rocket.damping ** (steps * _DT)
        """The share of a velocity that is left after each number of steps."""
        self._gained = np.concatenate([[0], np.cumsum(self._kept[:-1])]) * _DT
        """The velocity in each step, for each px/s² of a constant push."""
        # Fuel takes a rocket farthest when it is burnt first, and fastest when it is burnt last.
        burn = seconds if fuel is None else fuel
        throttle = np.clip(burn * STEPS_PER_SECOND - steps, 0, 1)
        burnt_first = np.concatenate([[0], np.convolve(throttle, self._kept)[: len(steps) - 1]]) * _DT
        burnt_last = np.concatenate([[0], np.cumsum(throttle * self._kept)[:-1]]) * _DT
        from_fields = strongest_field(level) * self._gained
        self._cruising = level.rocket.thrust * burnt_first + from_fields
        self._sprinting = level.rocket.thrust * burnt_last + from_fields

    @property
    def distance(self) -> float:
        """No flight is longer, in px along its path."""
        return float((self._cruising + abs(self._gravity) * self._gained).sum() * _DT)

    def can_touch(self, goal: Goal, *, gently: bool = False) -> bool:
        """False only where gravity must carry a rocket past the goal or, `gently`, into it too fast."""
        level = self._level
        offset, rim = complex(*goal.center) - complex(*level.start), goal.radius + level.rocket.radius
        if level.edges == "bounce" or any(each.surface == "bounce" for each in level.obstacles):
            return not self._gravity or self._height(complex(*goal.center)) - rim <= self._ceiling()
        # In each step, a rocket is somewhere in a disc that grows with its thrust and falls with gravity.
        fall = self._gravity * self._gained
        center = (np.cumsum(fall) - fall / 2) * _DT
        radius = (np.cumsum(self._cruising) + np.abs(fall) / 2) * _DT
        possible = np.abs(offset - center) <= radius + rim
        if gently and isinstance(goal, Target) and goal.max_speed is not None:
            possible &= np.abs(fall) - self._sprinting <= goal.max_speed
        return bool(possible.any())

    def _height(self, point: complex) -> float:
        return -(point / self._gravity).real * abs(self._gravity)

    def _ceiling(self) -> float:
        """How high a rocket gets from the start, or from the top of all that bounces at its top speed."""
        level, (width, height) = self._level, self._level.size
        tops = []
        for obstacle in level.obstacles:
            if obstacle.surface == "bounce":
                outline = obstacle.outline()
                tops.append(max(map(self._height, outline.points)) + outline.radius)
        if level.edges == "bounce":
            corners = [0j, complex(width), complex(width, height), 1j * height]
            for first, second in zip(corners, corners[1:] + corners[:1]):
                if self._height((second - first) * 1j) > 0:  # only an edge that faces up can lift
                    tops.append(max(self._height(first), self._height(second)))
        falling = abs(self._gravity) * self._gained
        top_speed = (self._sprinting + falling).max()
        # A bounce may come in the middle of a step, whose rest is then flown at the new speed.
        leap = _highest(top_speed * self._kept + self._cruising - falling) + top_speed * _DT
        climb = self._height(complex(*level.start)) + _highest(self._cruising - falling)
        return max(climb, max(tops, default=-np.inf) + level.rocket.radius + leap)


def _highest(upward_speeds: Floats) -> float:
    return float(np.cumsum(upward_speeds).max() * _DT)


def flight_seconds(level: Level) -> float:
    """The level's flight time, or that of the settings that it opens with where that is longer."""
    return max(level.genes, level.opening_settings.genes) * GENE_TIME
