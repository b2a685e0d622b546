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
        angle = self.spin * time
        if np.count_nonzero(self.swing):  # sines are most of the cost of a contact, so none is wasted
            angle = angle + self.swing * np.sin(self.swing_rate * time + self.swing_phase)
        return self.position(time), np.cos(angle) + 1j * np.sin(angle)

    def position(self, time: Any) -> Any:
        """Of the pivot."""
        angle = self.rate * time + self.phase
        slid = 1 - np.cos(angle) if np.count_nonzero(self.half_slide) else np.zeros_like(angle)
        return self.pivot + self.half_slide * slid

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
