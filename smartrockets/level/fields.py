"""The types of force field. Forces are in px/s², like gravity."""

import cmath
import math
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Discriminator, Field, Tag

from smartrockets.arrays import Points
from smartrockets.level.outline import Outline, box_outline, disc_outline
from smartrockets.level.values import Coordinate, Force, Length, Part, Point, Size, type_of


def blown(offset: Any, turn: complex, half: complex, force: complex) -> Any:
    """A wind's push at an offset from its centre, or at each of many."""
    along = offset * turn
    return force * ((abs(along.real) <= half.real) & (abs(along.imag) <= half.imag))


def pulled(offset: Any, radius: float, strength: float) -> Any:
    """An attractor's."""
    distance = np.sqrt(offset.real**2 + offset.imag**2)
    pull = strength * np.maximum(1 - distance / radius, 0.0)
    return -offset * (pull / np.maximum(distance, 1e-100))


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
    def turn(self) -> complex:
        """It sets the box upright."""
        return cmath.rect(1, -math.radians(self.angle))

    def push(self, positions: Points) -> Points:
        offset = positions - complex(*self.center)
        return blown(offset, self.turn, complex(*self.size) / 2, complex(*self.force))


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

    def push(self, positions: Points) -> Points:
        return pulled(positions - complex(*self.center), self.radius, self.strength)


ForceField = Annotated[
    Annotated[Wind, Tag("wind")] | Annotated[Attractor, Tag("attractor")], Discriminator(type_of)
]
FIELDS: dict[str, type[Part]] = {"wind": Wind, "attractor": Attractor}
