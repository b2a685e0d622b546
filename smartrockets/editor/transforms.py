"""Moving, rotating, scaling and mirroring things, with their motions."""

import cmath
import math
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from smartrockets.editor import edits, squares
from smartrockets.editor.things import Data, Ref, data_of, pair, rounded
from smartrockets.errors import InputError
from smartrockets.level import Level

_SHORTEST = 0.01


class Transform(NamedTuple):
    """About a point: mirror top to bottom if `mirrored`, then rotate and scale, and then move."""

    about: complex = 0j
    mirrored: bool = False
    degrees: float = 0
    factor: float = 1
    offset: complex = 0j

    @classmethod
    def mirror(cls, about: complex, left_to_right: bool) -> Self:
        return cls(about, mirrored=True, degrees=180 if left_to_right else 0)

    def direction(self, way: Any) -> Any:
        """What becomes of a vector that keeps its length, such as a force."""
        if self.mirrored:
            way = way.conjugate()
        return way * cmath.rect(1, math.radians(self.degrees))

    def point(self, point: Any) -> Any:
        return self.about + self.direction(point - self.about) * self.factor + self.offset

    def angle(self, degrees: float) -> float:
        return self.degrees + (-degrees if self.mirrored else degrees)

    def length(self, length: float) -> float:
        if self.factor == 1 or length == 0:
            return length
        return max(rounded(length * self.factor), _SHORTEST)


def transformed(level: Level, refs: Iterable[Ref], transform: Transform) -> Level:
    if transform == Transform(transform.about):
        return level
    return edits.changed(level, {ref: new_values(data_of(level, ref), transform) for ref in refs})


def new_values(data: Data, transform: Transform) -> Data:
    """The keys of a thing that a transform changes."""
    values: Data = {}
    for key in ("center", "pivot"):
        if data.get(key):
            values[key] = pair(transform.point(complex(*data[key])))
    if "points" in data:
        values["points"] = [pair(transform.point(complex(*point))) for point in data["points"]]
    for key in ("radius", "thickness"):
        if key in data:
            values[key] = transform.length(data[key])
    if "size" in data:
        values["size"] = [transform.length(side) for side in data["size"]]
    if "rows" in data:
        values |= _grid(data, transform)
    if transform.mirrored or transform.degrees:
        values |= _directions(data, transform)
    return values | _motion(data, transform)


def _directions(data: Data, transform: Transform) -> Data:
    values: Data = {}
    if "angle" in data:
        # A box looks the same after half a turn, so a mirrored upright one keeps the angle 0.
        values["angle"] = rounded(90 - (90 - transform.angle(data["angle"])) % 180)
    if "force" in data:
        values["force"] = pair(transform.direction(complex(*data["force"])))
    if "to" in data and abs(data["to"] - data["from"]) < 360:
        start, end = (data["to"], data["from"]) if transform.mirrored else (data["from"], data["to"])
        values["from"] = rounded(transform.angle(start) % 360)
        values["to"] = rounded(transform.angle(end) % 360)
    return values


def _motion(data: Data, transform: Transform) -> Data:
    values: Data = {}
    if slide := data.get("slide"):
        values["slide"] = slide | {"by": pair(transform.direction(complex(*slide["by"])) * transform.factor)}
    if transform.mirrored and data.get("spin"):
        values["spin"] = -data["spin"]
    if transform.mirrored and data.get("swing"):
        values["swing"] = data["swing"] | {"by": -data["swing"]["by"]}
    return values


def _grid(data: Data, transform: Transform) -> Data:
    if transform.degrees % 90:
        raise InputError("a grid can only be turned by quarter turns")
    rows, origin = data["rows"], complex(*data["origin"])
    size = complex(max(map(len, rows)), len(rows)) * data["cell"]
    corner, opposite = transform.point(origin), transform.point(origin + size)
    if transform.mirrored or transform.degrees:
        letters = squares.letters_of(rows)
        if transform.mirrored:
            letters = np.flipud(letters)
        rows = squares.rows_of(np.rot90(letters, round(transform.degrees / 90)))
    origin = complex(min(corner.real, opposite.real), min(corner.imag, opposite.imag))
    # The cell is not rounded like other lengths, since its error would add up along a row.
    return {"rows": rows, "origin": pair(origin), "cell": round(data["cell"] * transform.factor, 6)}
