"""Marks: rounded lines, triangles, boxes and patches of text, a row of 16 numbers each.

Positions and `radius` are in the drawing's own units, and scale with it. `grow` and `stroke` are in
screen points, so that a lit edge stays thin at any zoom.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from smartrockets.arrays import Array, Points, to_xy
from smartrockets.picture.theme import Color

Marks = Array
"""Shape (count, 16), single precision."""
WIDTH = 16
RADIUS, GROW, COLOR, ALPHA, KIND, STROKE = 6, 7, slice(8, 12), 11, 12, 13
"""Columns. Three corners come before them, and soft and taper after."""
NOTHING: Marks = np.empty((0, WIDTH), np.float32)


class Kind(IntEnum):
    LINE = 0
    TRIANGLE = 1
    BOX = 2
    TEXT = 3


def _blank(kind: Kind, color: Color | Array, *corners: Any) -> Marks:
    marks = np.zeros((np.broadcast(*corners).size, WIDTH), np.float32)
    for column, corner in enumerate(corners):
        marks.view(np.complex64)[:, column] = corner
    marks[:, COLOR], marks[:, KIND] = color, kind
    return marks


def lines(
    a: Any,
    b: Any,
    color: Color | Array,
    radius: Any = 0,
    grow: Any = 0,
    *,
    stroke: float = 0,
    soft: float = 0,
    taper: float = 0,
) -> Marks:
    """Round-ended lines. With `stroke`, only their rims; with `soft`, that share of the radius fades out;
    with `taper`, they are that much thinner at `b`. Each argument is one value or one for each line.
    """
    marks = _blank(Kind.LINE, color, a, b, np.zeros_like(radius))
    marks[:, RADIUS], marks[:, GROW], marks[:, STROKE:] = radius, grow, (stroke, soft, taper)
    return marks


def discs(center: Any, color: Color | Array, radius: Any = 0, grow: Any = 0, **style: float) -> Marks:
    return lines(center, center, color, radius, grow, **style)


def circle(center: complex, radius: float, count: int, turns: float = 1, start: float = 0) -> Points:
    """The ends of `count` pieces around a circle."""
    return center + radius * np.exp(2j * np.pi * (start + np.linspace(0, turns, count + 1)))


def trail(points: Points, color: Color | Array, width: float) -> Marks:
    """A line through points."""
    return lines(points[:-1], points[1:], color, grow=width / 2)


def dashes(points: Points, color: Color, width: float) -> Marks:
    return trail(points, color, width)[::2]


def arrows(tails: Any, tips: Any, color: Color | Array, head: float, width: float = 1.5) -> Marks:
    way = np.asarray(tips - tails)
    back = -way / np.maximum(np.abs(way), 1e-9) * np.minimum(head, np.abs(way) / 2)
    barbs = (lines(tips, tips + back * turn, color, grow=width / 2) for turn in (0.85 + 0.55j, 0.85 - 0.55j))
    return joined(lines(tails, tips, color, grow=width / 2), *barbs)


def triangles(corners: Points, color: Color | Array) -> Marks:
    return _blank(Kind.TRIANGLE, color, *corners.T)


def boxes(low: Any, high: Any, color: Color | Array, radius: float = 0, stroke: float = 0) -> Marks:
    marks = _blank(Kind.BOX, color, low, high)
    marks[:, RADIUS], marks[:, STROKE] = radius, stroke
    return marks


def joined(*parts: Marks) -> Marks:
    return np.concatenate([NOTHING, *parts])


def moved(marks: Marks, shift: Any, turn: Any = 1) -> Marks:
    """Lines and triangles turned about the origin, then shifted."""
    result = marks.copy()
    corners = marks.view(np.complex64)[:, :3] * np.reshape(turn, (-1, 1)) + np.reshape(shift, (-1, 1))
    result[:, :6] = to_xy(corners.astype(complex)).reshape(-1, 6)
    return result


def flipped(marks: Marks) -> Marks:
    """A level's marks, whose y is up, for the window's points, whose y is down."""
    result = marks.copy()
    result[:, 1:6:2] *= -1
    return result


def faded(marks: Marks, alpha: Any) -> Marks:
    """The same marks, less opaque. `alpha` is one value or one for each mark."""
    result = marks.copy()
    result[:, ALPHA] *= alpha
    return result


def tinted(color: Color, alphas: Array) -> Array:
    """One colour, with an opacity for each mark."""
    colors = np.tile(np.array(color, np.float32), (len(alphas), 1))
    colors[:, 3] *= alphas
    return colors
