"""What is near a rocket. It spares pymunk most queries, and changes no result."""

import numpy as np

from smartrockets.arrays import Array, box_gap
from smartrockets.compiled import inlined, jit
from smartrockets.flight.kernel import chipmunk
from smartrockets.flight.tables import TOLERANCE, Course, Scratch

_MOST_ROOM = 30.0
"""In px. pymunk takes longer to look farther, and few steps are as long."""
_LOOK = 100.0
"""Fields and moving obstacles are listed this far round a rocket."""


@inlined
def room_at(course: Course, scratch: Scratch, point: complex) -> float:
    """A distance that a point keeps from all that stands still."""
    columns, rows = course.room.shape
    column, row = _cell(point.real * (1 / course.cell), columns), _cell(point.imag * (1 / course.cell), rows)
    if course.room[column, row] == 0:
        center = complex(column + 0.5, row + 0.5) * course.cell
        room = chipmunk.distance(course, scratch, center, _MOST_ROOM + course.cell)
        # Less half the cell's diagonal, and a little for rounding to single precision.
        course.room[column, row] = np.float32(room - 0.71 * course.cell - 0.01)
    return float(course.room[column, row])


@inlined
def _cell(place: float, cells: int) -> int:
    """It is in the grid whatever the place, even NaN."""
    return int(min(place, cells - 1)) if place > 0 else 0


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
