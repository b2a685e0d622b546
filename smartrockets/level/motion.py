"""Where sliding, spinning and swinging obstacles are at a given time."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from smartrockets.level.obstacles import Slide, Solid, Swing


class Motion(NamedTuple):
    """The motion of one obstacle or, with an array in each field, of many. Angles are in radians."""

    pivot: Any
    half_slide: Any
    rate: Any
    """Of the slide, in radians a second."""
    phase: Any
    spin: Any
    swing: Any
    swing_rate: Any
    swing_phase: Any

    @classmethod
    def of(cls, obstacle: Solid) -> Self:
        slide = obstacle.slide or Slide(by=(0, 0))
        swing = obstacle.swing or Swing(by=0)
        return cls(
            pivot=obstacle.turns_about,
            half_slide=complex(*slide.by) / 2,
            rate=math.tau / slide.period,
            phase=math.tau * slide.phase,
            spin=math.radians(obstacle.spin),
            swing=math.radians(swing.by),
            swing_rate=math.tau / swing.period,
            swing_phase=math.tau * swing.phase,
        )

    @classmethod
    def of_all(cls, obstacles: Sequence[Solid]) -> Self:
        motions = [cls.of(obstacle) for obstacle in obstacles]
        return cls(*(np.array([motion[i] for motion in motions]) for i in range(len(cls._fields))))

    def take(self, which: Any) -> "Motion":
        return Motion._make([values[which] for values in self])

    def pose(self, time: Any) -> tuple[Any, Any]:
        """The pivot's position, and the rotation about it as a unit complex number."""
        angle = angle_at(self, time)
        return pivot_at(self, time), np.cos(angle) + 1j * np.sin(angle)

    @property
    def max_slide_speed(self) -> Any:
        return abs(self.half_slide) * self.rate

    @property
    def max_slide_acceleration(self) -> Any:
        return self.max_slide_speed * self.rate

    @property
    def max_angular_speed(self) -> Any:
        return abs(self.spin) + abs(self.swing) * self.swing_rate

    @property
    def max_angular_acceleration(self) -> Any:
        return abs(self.swing) * self.swing_rate**2


def pivot_at(motion: Motion, time: Any) -> Any:
    return motion.pivot + motion.half_slide * (1 - np.cos(motion.rate * time + motion.phase))


def angle_at(motion: Motion, time: Any) -> Any:
    return motion.spin * time + motion.swing * np.sin(motion.swing_rate * time + motion.swing_phase)
