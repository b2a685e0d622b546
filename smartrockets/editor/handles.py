"""The handles of a selection: where each is, and what dragging it does."""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from smartrockets.editor import edits
from smartrockets.editor.edits import START, Data, Ref, pair
from smartrockets.level import Level

FORCE_PER_PX = 8
_MOST_POINTS = 200
"""A longer outline is edited in the panel: its handles would hide it."""


class Handle(NamedTuple):
    kind: Literal["point", "insert", "size", "rotate", "vector"]
    place: complex
    drag: Callable[[complex], Level]
    anchor: complex | None = None
    """Where a line to it begins."""


def bounds(level: Level, refs: Sequence[Ref]) -> tuple[complex, complex]:
    outlines = [edits.outline_of(level, ref) for ref in refs]
    xs = [point.real + sign * o.radius for o in outlines for point in o.points for sign in (-1, 1)]
    ys = [point.imag + sign * o.radius for o in outlines for point in o.points for sign in (-1, 1)]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def handles(level: Level, refs: Sequence[Ref], reach: float, angle_step: float) -> list[Handle]:
    """`reach` is the radius within which a handle can be grabbed."""
    if not refs or refs == [START]:
        return []
    data = edits.data_of(level, refs[0]) if len(refs) == 1 else {}
    found = [
        Handle(kind, place, partial(_edited, level, refs, edit), at) for kind, place, edit, at in _own(data)
    ]
    low, high = bounds(level, refs)
    middle = complex(*data["center"]) if "center" in data else (low + high) / 2
    if "center" not in data:
        corner = high + 2 * reach * (1 + 1j)
        found.append(Handle("size", corner, partial(_scaled, level, refs, low, high, corner)))
    if "center" not in data or "angle" in data:
        top = complex(middle.real, high.imag)
        found.append(
            Handle("rotate", top + 3.5j * reach, partial(_rotated, level, refs, middle, angle_step), top)
        )
    return found


def _edited(level: Level, refs: Sequence[Ref], edit: Callable[[complex], Data], to: complex) -> Level:
    return edits.changed(level, refs, lambda _: edit(to))


def _scaled(
    level: Level, refs: Sequence[Ref], low: complex, high: complex, grip: complex, to: complex
) -> Level:
    return edits.scaled(level, refs, low, max(1 + ((to - grip) / (high - low or 1)).real, 0.02))


def _rotated(level: Level, refs: Sequence[Ref], about: complex, step: float, to: complex) -> Level:
    degrees = math.degrees(cmath.phase((to - about) / 1j))
    return edits.rotated(level, refs, about, round(degrees / step) * step)


_Own = tuple[Literal["point", "insert", "size", "vector"], complex, Callable[[complex], Data], complex | None]


def _own(data: Data) -> list[_Own]:
    """The handles that change one key of one thing."""
    found: list[_Own] = []
    points = [complex(*point) for point in data.get("points", [data.get("center", (0, 0))])]
    center = sum(points) / len(points)
    if "radius" in data:
        found.append(
            ("size", center + data["radius"], lambda to: {"radius": max(round(abs(to - center)), 1)}, None)
        )
    if "size" in data:
        turn = cmath.rect(1, math.radians(data.get("angle", 0)))
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            half = complex(x * data["size"][0], y * data["size"][1]) / 2 * turn
            found.append(("size", center + half, partial(_box, center - half, turn), None))
    if "force" in data:
        tip = center + complex(*data["force"]) / FORCE_PER_PX
        found.append(("vector", tip, lambda to: {"force": pair((to - center) * FORCE_PER_PX)}, center))
    if slide := data.get("slide"):
        tip = center + complex(*slide["by"])
        found.append(("vector", tip, lambda to: {"slide": slide | {"by": pair(to - center)}}, center))
    if 0 < len(data.get("points", ())) <= _MOST_POINTS:
        for index, point in enumerate(points):
            found.append(("point", point, partial(_spliced, data["points"], index, index + 1), None))
        for index in range(data["type"] == "wall", len(points)):
            middle = (points[index - 1] + points[index]) / 2
            found.append(("insert", middle, partial(_spliced, data["points"], index, index), None))
    return found


def _box(fixed: complex, turn: complex, to: complex) -> Data:
    diagonal = (to - fixed) / turn
    size = complex(max(abs(diagonal.real), 1), max(abs(diagonal.imag), 1))
    return {"center": pair((fixed + to) / 2), "size": pair(size)}


def _spliced(points: Sequence[tuple[float, float]], start: int, stop: int, to: complex) -> Data:
    return {"points": [*points[:start], pair(to), *points[stop:]]}
