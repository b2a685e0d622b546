"""The types of force field. Forces are in px/s², like gravity."""

import cmath
import math
from collections.abc import Callable
from typing import Annotated, Literal

import numpy as np
from pydantic import Discriminator, Field, Tag

from smartrockets.arrays import Array, Points
from smartrockets.level.outline import Outline, box_outline, disc_outline
from smartrockets.level.values import Coordinate, Force, Length, Part, Point, Size, type_of

Push = Callable[[Points], Points]
"""From positions to the force at each."""


def _constants(*values: complex) -> list[Array]:
    """numpy converts a Python number each time it meets one, which is half the work for a small swarm."""
    return [np.array(value) for value in values]


class Wind(Part):
    """Pushes every rocket whose centre is inside its box."""

    type: Literal["wind"]
    center: Point
    size: Size
    force: tuple[Force, Force]
    angle: Coordinate = Field(default=0, description="Turns the box, not the force. Degrees.")

    @property
    def peak(self) -> float:
        return abs(complex(*self.force))

    def outline(self) -> Outline:
        return box_outline(self.center, self.size, self.angle)

    @property
    def push(self) -> Push:
        turn = cmath.rect(1, -math.radians(self.angle))
        center, force, calm = _constants(complex(*self.center), complex(*self.force), 0j)
        half_width, half_height = _constants(self.size[0] / 2, self.size[1] / 2)

        def push(positions: Points) -> Points:
            offset = positions - center if turn == 1 else (positions - center) * turn
            inside = (np.abs(offset.real) <= half_width) & (np.abs(offset.imag) <= half_height)
            return np.where(inside, force, calm)

        return push


class Attractor(Part):
    """Pulls toward its centre, fading to nothing at its radius. A negative strength repels."""

    type: Literal["attractor"]
    center: Point
    radius: Length
    strength: Force

    @property
    def peak(self) -> float:
        return abs(self.strength)

    def outline(self) -> Outline:
        return disc_outline(self.center, self.radius)

    @property
    def push(self) -> Push:
        center, radius, strength = _constants(complex(*self.center), float(self.radius), float(self.strength))
        zero, one, tiny = _constants(0.0, 1.0, 1e-100)

        def push(positions: Points) -> Points:
            offset = center - positions
            distance = np.sqrt(np.square(offset.real) + np.square(offset.imag))
            pull = strength * np.maximum(one - distance / radius, zero)
            return offset * (pull / np.maximum(distance, tiny))

        return push


ForceField = Annotated[
    Annotated[Wind, Tag("wind")] | Annotated[Attractor, Tag("attractor")], Discriminator(type_of)
]
FIELDS: dict[str, type[Part]] = {"wind": Wind, "attractor": Attractor}
