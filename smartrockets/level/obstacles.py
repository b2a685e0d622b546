"""The types of obstacle. Each gives an outline, which flight, checks, pictures and the editor all use."""

import cmath
import math
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import Discriminator, Field, Tag

from smartrockets.level.values import (
    MAX_COORDINATE,
    MAX_SPIN,
    AnyCase,
    Coordinate,
    Length,
    Numeric,
    Part,
    Point,
    Size,
    type_of,
)

Surface = Annotated[Literal["crash", "bounce"], AnyCase]


class Outline(NamedTuple):
    """Everything within `radius` of a line through `points` and, where it is closed, inside it."""

    points: tuple[complex, ...]
    radius: float = 0.0
    closed: bool = False

    def edges(self) -> list[tuple[complex, complex]]:
        points = self.points + self.points[:1] if self.closed else self.points
        return [(a, b) for a, b in pairwise(points) if a != b] or [(points[0], points[0])]


def box_outline(center: Point, size: Size, angle: float = 0) -> Outline:
    turn, (width, height) = cmath.rect(0.5, math.radians(angle)), size
    corners = ((-width, -height), (width, -height), (width, height), (-width, height))
    return Outline(tuple(complex(*center) + complex(*corner) * turn for corner in corners), closed=True)


class Slide(Part):
    by: Point = Field(description="The farthest offset, in px.")
    period: Annotated[float, Field(ge=0.05, le=100_000), Numeric] = Field(
        default=4, description="Seconds for the way there and back."
    )
    phase: Coordinate = Field(default=0, description="The share of the period that has passed at the launch.")


class Solid(Part):
    """What every obstacle has."""

    slide: Slide | None = None
    spin: Annotated[float, Field(ge=-MAX_SPIN, le=MAX_SPIN), Numeric] = Field(
        default=0, description="Degrees a second, counter-clockwise."
    )
    surface: Surface = Field(default="crash", description="What a touch does to a rocket.")

    def outline(self) -> Outline:
        raise NotImplementedError

    @property
    def pivot(self) -> complex:
        points = self.outline().points
        return sum(points) / len(points)

    @property
    def moves(self) -> bool:
        return bool(self.spin) or (self.slide is not None and any(self.slide.by))


class Rect(Solid):
    type: Literal["rect"]
    center: Point
    size: Size
    angle: Coordinate = Field(default=0, description="Degrees, counter-clockwise.")

    def outline(self) -> Outline:
        return box_outline(self.center, self.size, self.angle)


class Circle(Solid):
    type: Literal["circle"]
    center: Point
    radius: Length

    def outline(self) -> Outline:
        return Outline((complex(*self.center),), self.radius)

    @property
    def moves(self) -> bool:
        return self.slide is not None and any(self.slide.by)  # with no friction, its spin changes nothing


class Polygon(Solid):
    type: Literal["polygon"]
    points: tuple[Point, ...] = Field(min_length=3, description="The corners. It may not cross itself.")

    def outline(self) -> Outline:
        return Outline(tuple(complex(*point) for point in self.points), closed=True)

    @property
    def pivot(self) -> complex:
        corners = dict.fromkeys(self.outline().points)  # a repeated point must not move the pivot
        return sum(corners) / len(corners)


class Wall(Solid):
    type: Literal["wall"]
    points: tuple[Point, ...] = Field(min_length=2, description="A line through these, with round ends.")
    thickness: Annotated[float, Field(ge=0, le=MAX_COORDINATE), Numeric] = 12

    def outline(self) -> Outline:
        return Outline(tuple(complex(*point) for point in self.points), self.thickness / 2)


Obstacle = Annotated[
    Annotated[Rect, Tag("rect")]
    | Annotated[Circle, Tag("circle")]
    | Annotated[Polygon, Tag("polygon")]
    | Annotated[Wall, Tag("wall")],
    Discriminator(type_of),
]
OBSTACLES: dict[str, type[Solid]] = {"rect": Rect, "circle": Circle, "polygon": Polygon, "wall": Wall}
