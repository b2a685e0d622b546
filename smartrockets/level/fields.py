"""The types of force field. Forces are in px/s², like gravity."""

import cmath
import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Discriminator, Field, Tag

from smartrockets.arrays import Points
from smartrockets.level.outline import Outline, box_outline, disc_outline
from smartrockets.level.values import Coordinate, Force, Length, Part, Point, Size, type_of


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

    def push(self, positions: Points) -> Points:
        offset = positions - complex(*self.center)
        if self.angle:
            offset = offset * cmath.rect(1, -math.radians(self.angle))
        inside = (np.abs(offset.real) <= self.size[0] / 2) & (np.abs(offset.imag) <= self.size[1] / 2)
        return np.where(inside, complex(*self.force), 0)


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
        offset = complex(*self.center) - positions
        distance = np.sqrt(offset.real**2 + offset.imag**2)
        pull = self.strength * np.maximum(1 - distance / self.radius, 0)
        return offset * (pull / np.maximum(distance, 1e-100))


ForceField = Annotated[
    Annotated[Wind, Tag("wind")] | Annotated[Attractor, Tag("attractor")], Discriminator(type_of)
]
FIELDS: dict[str, type[Part]] = {"wind": Wind, "attractor": Attractor}
