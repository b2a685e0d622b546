"""The one kind of shape that flight, checks, pictures and the editor all work with."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from smartrockets.level.values import MAX_OBSTACLES, Point, Size

ARC_TOLERANCE = 0.05
"""How far, in px, the straight pieces of an arc may stray from its circle."""


class Outline(NamedTuple):
    """Everything within `radius` of a line through `points` and, where it is closed, inside it.

    A closed outline may be several loops: each solid part counter-clockwise, followed by its holes
    clockwise. `breaks` then holds the index in `points` at which each further loop begins.
    """

    points: tuple[complex, ...]
    radius: float = 0.0
    closed: bool = False
    breaks: tuple[int, ...] = ()

    def loops(self) -> list[tuple[complex, ...]]:
        bounds = (0, *self.breaks, len(self.points))
        return [self.points[first:last] for first, last in pairwise(bounds)]

    def edges(self) -> list[tuple[complex, complex]]:
        """Its straight pieces. A lone point has one, of no length."""
        edges: list[tuple[complex, complex]] = []
        for loop in self.loops():
            points = loop + loop[:1] if self.closed else loop
            edges += [(a, b) for a, b in pairwise(points) if a != b]
        return edges or [(self.points[0], self.points[0])]


def disc_outline(center: Point, radius: float) -> Outline:
    return Outline((complex(*center),), radius)


@lru_cache(maxsize=MAX_OBSTACLES + 200)
def box_outline(center: Point, size: Size, angle: float = 0) -> Outline:
    turn, (width, height) = cmath.rect(0.5, math.radians(angle)), size
    corners = ((-width, -height), (width, -height), (width, height), (-width, height))
    return Outline(tuple(complex(*center) + complex(*corner) * turn for corner in corners), closed=True)


def arc_pieces(radius: float, degrees: float) -> int:
    """How many straight pieces keep an arc within ARC_TOLERANCE of its circle."""
    widest = min(math.sqrt(8 * ARC_TOLERANCE / radius), math.pi / 4)
    return max(math.ceil(math.radians(degrees) / widest), 1)


def arc_outline(center: Point, radius: float, start: float, degrees: float, thickness: float) -> Outline:
    pieces = arc_pieces(radius, degrees)
    angles = [(start + degrees * piece / pieces) % 360 for piece in range(pieces + 1)]
    points = tuple(complex(*center) + cmath.rect(radius, math.radians(angle)) for angle in angles)
    return Outline(points, thickness / 2)
