"""A rocket that is wedged in a corner of moving surfaces, where it would bounce without end."""

import math

from smartrockets.arrays import Array, turned
from smartrockets.compiled import Record, jit
from smartrockets.compiled.numbers import length
from smartrockets.flight.clock import DT
from smartrockets.flight.kernel.contacts import STILL, Leg, Meeting, as_seen_by, first_meeting, pose
from smartrockets.flight.shapes import Touch
from smartrockets.flight.tables import TOLERANCE, WEDGE_SIDES, Course, Scratch

_MOST_SQUIRT = 50
"""A closing wedge pushes a rocket out at up to so many times its own speed. A sharper one crushes it."""


@jit
def set_side(course: Course, side: Record, met: Meeting, time: float) -> None:
    """The surface of a meeting in the step that begins at `time`, where its own motion takes it."""
    point, outside = met.clear, met.clear + met.normal
    if met.mover != STILL:
        mover, then = course.movers[met.mover], time + met.flown * DT
        pivot, turn = pose(mover, time + DT)
        point = pivot + turned(as_seen_by(mover, point, then), turn)
        outside = pivot + turned(as_seen_by(mover, outside, then), turn)
    side.point, side.normal, side.mover = point, outside - point, met.mover


@jit
def ride_wedge(course: Course, scratch: Scratch, leg: Leg) -> tuple[complex, int, float]:
    """Carry a rocket on from its last bounces. It is crushed only if the wedge leaves it no room.

    Returns where it gets to, what ended its flight or else BOUNCE, and the share of the step flown.
    """
    sides = scratch.sides
    carried = sides[WEDGE_SIDES - 1].point
    for count in range(WEDGE_SIDES, len(sides)):
        end, closing = _nearest_room(carried, sides, count), -_least_height(carried, sides, count)
        if length(end - carried) > _MOST_SQUIRT * max(closing, TOLERANCE):
            break
        way, span = end - leg.start, (1 - leg.flown) * DT
        out = Leg(leg.start, complex(way.real / span, way.imag / span), leg.time, leg.flown, leg.absent)
        met = first_meeting(course, scratch, out, False, count)
        if met.flown == math.inf:
            return end, Touch.BOUNCE.value, 1.0
        if met.touch != Touch.BOUNCE:
            return met.point, met.touch, met.flown
        set_side(course, sides[count], met, leg.time)
        if _height(end, sides[count]) >= -2 * TOLERANCE:
            return end, Touch.BOUNCE.value, 1.0
    return leg.start, Touch.CRASH.value, leg.flown


@jit
def _height(point: complex, side: Record) -> float:
    return ((point - side.point) * side.normal.conjugate()).real


@jit
def _least_height(point: complex, sides: Array, count: int) -> float:
    least = math.inf
    for side in range(count):
        least = min(least, _height(point, sides[side]))
    return least


@jit
def _nearest_room(point: complex, sides: Array, count: int) -> complex:
    """The nearest place outside all the sides: the point itself, on one side, in a corner, or at infinity."""
    nearest = _nearer(point, complex(math.inf), point, sides, count)
    for index in range(count):
        side = sides[index]
        nearest = _nearer(point, nearest, point - side.normal * _height(point, side), sides, count)
    for index in range(count):
        side, along = sides[index], sides[index].normal * 1j
        for other in range(index + 1, count):
            climb = (along * sides[other].normal.conjugate()).real
            if abs(climb) > 1e-9:
                corner = side.point - along * (_height(side.point, sides[other]) / climb)
                nearest = _nearer(point, nearest, corner, sides, count)
    return nearest


@jit
def _nearer(point: complex, best: complex, place: complex, sides: Array, count: int) -> complex:
    has_room = _least_height(place, sides, count) >= -2 * TOLERANCE
    return place if has_room and length(place - point) < length(best - point) else best
