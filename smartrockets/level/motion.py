"""Where sliding and spinning obstacles are at a given time."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from smartrockets.level.obstacles import Slide, Solid


class Motion(NamedTuple):
    """The motion of one obstacle or, with an array in each field, of many."""

    pivot: Any
    half_slide: Any
    rate: Any
    """Of the slide, in radians a second."""
    phase: Any
    spin: Any
    """In radians a second."""

    @classmethod
    def of(cls, obstacle: Solid) -> Self:
        slide = obstacle.slide or Slide(by=(0, 0))
        rate, phase = math.tau / slide.period, math.tau * slide.phase
        return cls(obstacle.pivot, complex(*slide.by) / 2, rate, phase, math.radians(obstacle.spin))

    @classmethod
    def of_all(cls, obstacles: Sequence[Solid]) -> Self:
        motions = [cls.of(obstacle) for obstacle in obstacles]
        return cls(*(np.array([motion[i] for motion in motions]) for i in range(len(cls._fields))))

    def take(self, which: Any) -> "Motion":
        return Motion(*(values[which] for values in self))

    def pose(self, time: Any, maths: Any = np) -> tuple[Any, Any]:
        """The pivot's position, and the rotation about it as a unit complex number.

        Pass `math` as `maths` for a single obstacle and time, where it is much quicker.
        """
        position = self.pivot + self.half_slide * (1 - maths.cos(self.rate * time + self.phase))
        angle = self.spin * time
        return position, maths.cos(angle) + 1j * maths.sin(angle)
