"""The types of obstacle. Each gives an outline, which flight, checks, pictures and the editor all use."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, field_validator, model_validator

from smartrockets.level import grid
from smartrockets.level.outline import Outline, arc_outline, arc_pieces, box_outline, disc_outline
from smartrockets.level.values import (
    MAX_CELLS,
    MAX_COORDINATE,
    MAX_GRID_SIDE,
    MAX_NAME,
    MAX_OBSTACLES,
    MAX_POINTS,
    MAX_SPIN,
    MAX_SWING,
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
Period = Annotated[float, Field(ge=0.05, le=100_000), Numeric]
Thickness = Annotated[float, Field(ge=0, le=MAX_COORDINATE), Numeric]

_PHASE = "The share of the period that has passed at the launch."
_LOOKS_SOLID = re.compile("[\u2500-\u259f■⬛＃♯]")
"""Box-drawing lines, blocks, and what passes for a #."""


class Slide(Part):
    by: Point = Field(description="The farthest offset, in px.")
    period: Period = Field(default=4, description="Seconds for the way there and back.")
    phase: Coordinate = Field(default=0, description=_PHASE)


class Swing(Part):
    by: Annotated[float, Field(ge=-MAX_SWING, le=MAX_SWING), Numeric] = Field(
        description="The farthest turn either way, in degrees."
    )
    period: Period = Field(default=3, description="Seconds for a whole swing, to both sides and back.")
    phase: Coordinate = Field(default=0, description=_PHASE)


class Solid(Part):
    """What every obstacle has."""

    name: str = Field(default="", max_length=MAX_NAME, description="What messages call it.")
    pivot: Point | None = Field(
        default=None, description="The point that it spins or swings about. By default, its middle."
    )
    slide: Slide | None = None
    spin: Annotated[float, Field(ge=-MAX_SPIN, le=MAX_SPIN), Numeric] = Field(
        default=0, description="Degrees a second, counter-clockwise."
    )
    swing: Swing | None = None
    surface: Surface = Field(default="crash", description="What a touch does to a rocket.")
    door: str = Field(
        default="", max_length=MAX_NAME, description="It is not there for a rocket with the key of this name."
    )

    def outline(self) -> Outline:
        """Its shape before any motion."""
        raise NotImplementedError

    @property
    def middle(self) -> complex:
        points = self.outline().points
        return sum(points) / len(points)

    @property
    def turns_about(self) -> complex:
        return self.middle if self.pivot is None else complex(*self.pivot)

    @property
    def point_count(self) -> int:
        """What it counts toward the limit on points."""
        return 0

    @property
    def is_round(self) -> bool:
        return False

    @property
    def slides(self) -> bool:
        return self.slide is not None and any(self.slide.by)

    @property
    def swings(self) -> bool:
        return self.swing is not None and self.swing.by != 0

    @property
    def turns(self) -> bool:
        if self.is_round and self.turns_about == self.middle:
            return False  # there is no friction, so turning on the spot changes nothing
        return self.spin != 0 or self.swings

    @property
    def moves(self) -> bool:
        if not (
            self.slide or self.spin or self.swing
        ):  # asked of thousands at each edit, and most stand still
            return False
        return self.slides or self.turns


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
        return disc_outline(self.center, self.radius)

    @property
    def is_round(self) -> bool:
        return True


class Polygon(Solid):
    type: Literal["polygon"]
    points: tuple[Point, ...] = Field(min_length=3, description="The corners. It may not cross itself.")

    def outline(self) -> Outline:
        return Outline(tuple(complex(*point) for point in self.points), closed=True)

    @property
    def middle(self) -> complex:
        corners = dict.fromkeys(self.outline().points)  # a repeated point must not move the middle
        return sum(corners) / len(corners)

    @property
    def point_count(self) -> int:
        return len(self.points)


class Wall(Solid):
    type: Literal["wall"]
    points: tuple[Point, ...] = Field(min_length=2, description="A line through these, with round ends.")
    thickness: Thickness = 12
    closed: bool = Field(default=False, description="Join the last point to the first.")

    def outline(self) -> Outline:
        points = self.points + self.points[:1] if self.closed else self.points
        return Outline(tuple(complex(*point) for point in points), self.thickness / 2)

    @property
    def middle(self) -> complex:
        points = [complex(*point) for point in self.points]
        if self.closed and points[0] == points[-1]:
            points.pop()
        return sum(points) / len(points)

    @property
    def point_count(self) -> int:
        return len(self.points)


class Arc(Solid):
    """A wall along a circle. By default, a whole ring."""

    type: Literal["arc"]
    center: Point
    radius: Length = Field(description="To the middle of the wall.")
    from_: Coordinate = Field(default=0, alias="from", description="Degrees; 0 is right and 90 is up.")
    to: Coordinate = Field(default=360, description="The wall runs counter-clockwise to this angle.")
    thickness: Thickness = 12

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if self.from_ == self.to:
            raise ValueError(f'"from" and "to" are both {self.to:g}; for a whole ring, leave both out')
        return self

    @property
    def degrees(self) -> float:
        """How much of the circle it covers."""
        if abs(self.to - self.from_) >= 360:
            return 360
        return (self.to - self.from_) % 360

    def outline(self) -> Outline:
        return arc_outline(self.center, self.radius, self.from_, self.degrees, self.thickness)

    @property
    def middle(self) -> complex:
        return complex(*self.center)

    @property
    def point_count(self) -> int:
        return arc_pieces(self.radius, self.degrees) + 1

    @property
    def is_round(self) -> bool:
        return self.degrees == 360


class Grid(Solid):
    """Squares typed as text."""

    type: Literal["grid"]
    cell: Annotated[float, Field(ge=0.01, le=MAX_COORDINATE), Numeric] = Field(
        default=40, description="The side of a square, in px."
    )
    origin: Point = Field(default=(0, 0), description="The bottom left corner.")
    rows: tuple[str, ...] = Field(
        max_length=MAX_GRID_SIDE, description="From the top down. Each # is a solid square."
    )

    @field_validator("rows", mode="before")
    @classmethod
    def _split_lines(cls, rows: Any) -> Any:
        return rows.strip("\r\n").splitlines() if isinstance(rows, str) else rows

    @field_validator("rows")
    @classmethod
    def _check_rows(cls, rows: grid.Rows) -> grid.Rows:
        for number, row in enumerate(rows, 1):
            if len(row) > MAX_GRID_SIDE:
                raise ValueError(f"row {number} has {len(row):,} squares; the limit is {MAX_GRID_SIDE:,}")
            if lookalike := _LOOKS_SOLID.search(row):
                raise ValueError(f"row {number} has {lookalike[0]!r}; type # for a solid square")
            if unclear := [letter for letter in sorted(set(row)) if _has_no_width(letter)]:
                raise ValueError(f"row {number} has {unclear[0]!a}, which is not one square wide; use dots")
        if not any(grid.SOLID in row for row in rows):
            raise ValueError("no square is solid; type # for a solid square and . for an open one")
        return rows

    @model_validator(mode="after")
    def _check_extent(self) -> Self:
        if (longest := max(self.size)) > MAX_COORDINATE:
            raise ValueError(f"the grid is {longest:,.0f} px across; the limit is {MAX_COORDINATE:,}")
        return self

    @property
    def columns(self) -> int:
        return max(map(len, self.rows))

    @property
    def size(self) -> Size:
        return self.columns * self.cell, len(self.rows) * self.cell

    def outline(self) -> Outline:
        return grid.grid_outline(self.rows, self.cell, self.origin)

    @property
    def middle(self) -> complex:
        return complex(*self.origin) + complex(*self.size) / 2

    @property
    def point_count(self) -> int:
        return grid.corner_count(self.rows)


def _has_no_width(letter: str) -> bool:
    """A tab, a line break, an invisible mark or a loose accent would shift the squares that follow it."""
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Mn", "Zl", "Zp")


Obstacle = Annotated[
    Annotated[Rect, Tag("rect")]
    | Annotated[Circle, Tag("circle")]
    | Annotated[Polygon, Tag("polygon")]
    | Annotated[Wall, Tag("wall")]
    | Annotated[Arc, Tag("arc")]
    | Annotated[Grid, Tag("grid")],
    Discriminator(type_of),
]
OBSTACLES: dict[str, type[Solid]] = {
    "rect": Rect,
    "circle": Circle,
    "polygon": Polygon,
    "wall": Wall,
    "arc": Arc,
    "grid": Grid,
}


def over_limit(obstacles: Sequence[Solid]) -> str | None:
    """Which limit the obstacles pass together, if any."""
    if len(obstacles) > MAX_OBSTACLES:
        return f"found {len(obstacles):,} obstacles; the limit is {MAX_OBSTACLES:,}"
    cells = sum(each.columns * len(each.rows) for each in obstacles if isinstance(each, Grid))
    if cells > MAX_CELLS:
        return f"found {cells:,} grid squares in all; the limit is {MAX_CELLS:,}"
    points = sum(obstacle.point_count for obstacle in obstacles)
    if points > MAX_POINTS:
        return f"found {points:,} points in all, with those of arcs and grids; the limit is {MAX_POINTS:,}"
    return None
