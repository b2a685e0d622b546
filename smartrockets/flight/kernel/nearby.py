"""What is near a rocket. It spares pymunk most queries, and changes no result."""

import numpy as np

from smartrockets.arrays import Array, box_gap
from smartrockets.compiled import inlined, jit
from smartrockets.compiled.numbers import index_of, length, scaled
from smartrockets.flight.kernel import chipmunk
from smartrockets.flight.tables import TOLERANCE, Course, Scratch

_MOST_ROOM = 30.0
"""In px. pymunk takes longer to look farther, and few steps are as long."""
_LOOK = 100.0
"""Fields and moving obstacles are listed this far round a rocket."""


@inlined
def room_at(course: Course, scratch: Scratch, point: complex) -> float:
    """A distance that a point keeps from all that stands still."""
    return _free_circle(course, scratch, point)[1] - 0.71 * course.cell  # half a square's diagonal


@jit
def is_clear(course: Course, scratch: Scratch, start: complex, end: complex) -> bool:
    """Whether a short way lies all in one of the four nearest free circles, as most beside a wall do."""
    for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j):
        center, radius = _free_circle(course, scratch, scaled(start + end + scaled(corner, course.cell), 0.5))
        if length(start - center) < radius and length(end - center) < radius:
            return True
    return False


@inlined
def _free_circle(course: Course, scratch: Scratch, point: complex) -> tuple[complex, float]:
    """The centre of the square that a point is in, and how far round that nothing stands still."""
    columns, rows = course.room.shape
    column, row = (
        index_of(point.real * (1 / course.cell), columns),
        index_of(point.imag * (1 / course.cell), rows),
    )
    center = scaled(complex(column + 0.5, row + 0.5), course.cell)
    if course.room[column, row] == 0:
        room = chipmunk.distance(course, scratch, center, _MOST_ROOM + course.cell)
        course.room[column, row] = np.float32(room - 0.01)  # a little less, for rounding
    return center, float(course.room[column, row])


@inlined
def look_round(course: Course, scratch: Scratch, point: complex, reach: float) -> None:
    """See that the lists in `scratch` hold all the fields and movers within reach of a point."""
    rocket = scratch.rocket[0]
    if box_gap(point, rocket.looked_from, 0j) + reach > _LOOK:
        rocket.fields = _list(course.fields, point, _LOOK + reach, scratch.fields)
        rocket.movers = _list(course.movers, point, _LOOK + reach, scratch.movers)
        rocket.looked_from = point


@jit
def _list(table: Array, point: complex, reach: float, found: Array) -> int:
    count = 0
    for index in range(len(table)):
        if box_gap(point, table[index].box.center, table[index].box.half) <= reach + 2 * TOLERANCE:
            found[count] = index
            count += 1
    return count
