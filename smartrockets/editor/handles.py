"""The handles of a selection: where each is, and what dragging it does."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from smartrockets.editor import edits
from smartrockets.editor.gestures import Drag, Gesture, Press, Transforming
from smartrockets.editor.picking import bounds
from smartrockets.editor.things import START, Data, Edit, Ref, data_of, kind_of, pair, part_of
from smartrockets.editor.transforms import Transform
from smartrockets.level import Level
from smartrockets.level.obstacles import Arc, Solid
from smartrockets.level.values import Point

FORCE_PER_PX = 8
MOST_POINTS = 200
"""A longer outline has no handles on its points, since they would hide it."""
_SNAP_DEGREES = 15


class Handle(NamedTuple):
    kind: Literal["point", "insert", "size", "rotate", "motion", "pivot"]
    place: complex
    tip: str
    begin: Callable[[Press], Gesture]
    stalk: tuple[complex, ...] = ()
    """A line that leads to it."""


def handles(level: Level, refs: Sequence[Ref], reach: float) -> list[Handle]:
    """`reach` is the radius within which a handle can be grabbed."""
    if not refs or list(refs) == [START]:
        return []
    if len(refs) > 1:
        return list(_frame(level, refs, {}, reach))
    data = data_of(level, refs[0])
    found = [*_shape(data), *_corners(data), *_frame(level, refs, data, reach)]
    if isinstance(part := part_of(level, refs[0]), Arc):
        found += _arc(part)
    if isinstance(part, Solid):
        found += _motion(part, reach)
    return found


def _sets(values: Callable[[complex], Data]) -> Callable[[Press], Gesture]:
    """For a handle that gives the selected thing new values, from the place that it is dragged to."""
    return lambda press: _setting(press, lambda to: values(press.snapped(to)))


def _setting(press: Press, values: Callable[[complex], Data]) -> Gesture:
    refs = press.selection
    return Drag(press, lambda to: Edit(edits.changed(press.level, {refs[0]: values(to)}), refs))


def _turns(center: complex, values: Callable[[float], Data]) -> Callable[[Press], Gesture]:
    """For a handle that goes around a point. `values` is given the degrees that it has gone around."""
    return lambda press: _setting(press, lambda to: values(_degrees_around(press, center, to)))


def _degrees_around(press: Press, center: complex, to: complex, step: int = 1) -> float:
    """From -180 to 180."""
    step = max(step, _SNAP_DEGREES) if press.snap else step
    degrees = math.degrees(cmath.phase((to - center) * (press.point - center).conjugate()))
    return round(degrees / step) * step


def _on_circle(center: complex, radius: float, degrees: float) -> complex:
    return center + cmath.rect(radius, math.radians(degrees))


def _frame(level: Level, refs: Sequence[Ref], data: Data, reach: float) -> Iterator[Handle]:
    """The handles that scale and rotate. `data` is empty where several things are selected."""
    low, high = bounds(level, refs)
    middle = complex(*data["center"]) if "center" in data else (low + high) / 2
    step = 90 if any(kind_of(level, ref) == "grid" for ref in refs) else 1

    def scale(press: Press) -> Gesture:
        def transform(to: complex) -> Transform:
            growth = ((to - press.point) / (high - low or 1)).real
            return Transform(low, factor=max(round(1 + growth, 1 if press.snap else 2), 0.05))

        return Transforming(press, transform)

    def rotate(press: Press) -> Gesture:
        return Transforming(
            press, lambda to: Transform(middle, degrees=_degrees_around(press, middle, to, step))
        )

    def in_view(place: complex) -> complex:
        """The camera cannot leave the level, so a handle past its edge might be out of reach."""
        return complex(min(place.real, level.size[0] - reach), min(place.imag, level.size[1] - reach))

    if "center" not in data:
        yield Handle("size", in_view(high + 2 * reach * (1 + 1j)), "Scale", scale)
    if "center" not in data or "angle" in data or "to" in data:
        top = complex(middle.real, high.imag)
        yield Handle("rotate", in_view(top + 3.5j * reach), "Rotate", rotate, (top,))


def _shape(data: Data) -> Iterator[Handle]:
    """The handles of a circle, a box and a wind."""
    center = complex(*data.get("center", (0, 0)))
    if "radius" in data and "to" not in data:
        yield _radius(center, center + data["radius"])
    if "size" in data:
        turn = _on_circle(0, 1, data["angle"])
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            half = complex(x * data["size"][0], y * data["size"][1]) / 2 * turn
            yield Handle("size", center + half, "Resize", _sets(partial(_box, center - half, turn)))
    if "force" in data:
        tip = center + complex(*data["force"]) / FORCE_PER_PX
        blow = _sets(lambda to: {"force": pair((to - center) * FORCE_PER_PX)})
        yield Handle("motion", tip, "Force", blow, (center,))


def _radius(center: complex, place: complex) -> Handle:
    return Handle("size", place, "Radius", _sets(lambda to: {"radius": max(round(abs(to - center)), 1)}))


def _box(fixed: complex, turn: complex, to: complex) -> Data:
    diagonal = (to - fixed) / turn
    size = complex(max(abs(diagonal.real), 1), max(abs(diagonal.imag), 1))
    return {"center": pair((fixed + to) / 2), "size": pair(size)}


def _corners(data: Data) -> Iterator[Handle]:
    """The handles on the points of a polygon or a wall, and between them."""
    pairs = data.get("points", ())
    if len(pairs) > MOST_POINTS:
        return

    def moved(old: Point, to: complex) -> Data:
        """Points that coincide move together, or else an outline would tear there."""
        return {"points": [pair(to) if point == old else point for point in pairs]}

    def inserted(index: int, to: complex) -> Data:
        return {"points": [*pairs[:index], pair(to), *pairs[index:]]}

    points = [complex(*point) for point in pairs]
    for index, point in enumerate(points):
        yield Handle("point", point, "Move; right-click removes", _sets(partial(moved, pairs[index])))
        if index > 0 or data.get("closed", True):
            between = (points[index - 1] + point) / 2
            yield Handle("insert", between, "Add a point", _sets(partial(inserted, index)))


def _arc(arc: Arc) -> Iterator[Handle]:
    center, start, end = complex(*arc.center), arc.from_, arc.from_ + arc.degrees

    def between(first: float, last: float) -> Data:
        """Ends that are brought together close the ring."""
        if not 3 < (last - first) % 360 < 357:
            return {"from": 0, "to": 360}
        return {"from": first % 360, "to": last % 360}

    def open_ring(turned: float) -> Data:
        return between(start + max(turned, 0), end + min(turned, 0))

    yield _radius(center, _on_circle(center, arc.radius, (start + end) / 2))
    first, last = (_on_circle(center, arc.radius, degrees) for degrees in (start, end))
    if arc.is_round:
        yield Handle("point", first, "Open the ring", _turns(center, open_ring))
    else:
        yield Handle("point", first, "From", _turns(center, lambda turned: between(start + turned, end)))
        yield Handle("point", last, "To", _turns(center, lambda turned: between(start, end + turned)))


def _motion(obstacle: Solid, reach: float) -> Iterator[Handle]:
    pivot, middle = obstacle.turns_about, obstacle.middle

    def move_pivot(to: complex) -> Data:
        return {"pivot": None if abs(to - middle) <= reach else pair(to)}

    if obstacle.slide:
        slide = obstacle.slide.model_dump()
        move_end = _sets(lambda to: {"slide": slide | {"by": pair(to - pivot)}})
        yield Handle("motion", pivot + complex(*slide["by"]), "Slide", move_end, (pivot,))
    if obstacle.spin or obstacle.swing:
        yield Handle("pivot", pivot, "Pivot", _sets(move_pivot))
    if spin := obstacle.spin:
        yield _dial(f"Spin: {spin:g}° a second", pivot, 6 * reach, spin, lambda by: {"spin": by})
    if obstacle.swing:
        swing = obstacle.swing.model_dump()
        arm = middle - pivot or -1j
        tip = f"Swing: {swing['by']:g}° either way"
        yield _dial(
            tip, pivot, arm / abs(arm) * 9 * reach, swing["by"], lambda by: {"swing": swing | {"by": by}}
        )


def _dial(
    tip: str, center: complex, zero: complex, degrees: float, values: Callable[[float], Data]
) -> Handle:
    """A handle that shows an angle, at the end of an arc that begins at the offset `zero` from the centre."""
    *stalk, place = (center + zero * _on_circle(0, 1, degrees * piece / 32) for piece in range(33))
    return Handle("motion", place, tip, _turns(center, lambda by: values(degrees + by)), (center, *stalk))
