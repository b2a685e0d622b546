"""A rocket that is wedged in a corner of moving surfaces, where it would bounce without end."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from smartrockets.flight.clock import DT
from smartrockets.flight.movers import TOLERANCE, Movers
from smartrockets.flight.shapes import Touch
from smartrockets.flight.surfaces import STILL, Legs, Meetings, Surfaces

WEDGE_SIDES = 4
_MOST_SQUIRT = 50
"""A closing wedge pushes a rocket out at up to so many times its own speed. A sharper one crushes it."""


class _Side(NamedTuple):
    """A side of a wedge, as a straight line at the end of the step."""

    point: complex
    normal: complex

    @classmethod
    def of(cls, met: Meetings, movers: Movers | None, time: float) -> "_Side":
        """The surface of one meeting, in the step that begins at `time`, where its own motion takes it."""
        points = np.concatenate([met.clear, met.clear + met.normal])
        if movers and met.mover[0] != STILL:
            local = movers.local(met.mover, points, time + met.flown * DT)
            points = movers.placed(met.mover, np.array([time + DT]), local)[0]
        point, outside = points.tolist()
        return cls(point, outside - point)

    def height(self, point: complex) -> float:
        return ((point - self.point) * self.normal.conjugate()).real


def ride_wedge(surfaces: Surfaces, leg: Legs, bounces: list[Meetings]) -> tuple[complex, int | None, float]:
    """Carry one rocket on from its last bounces. It is crushed only if the wedge leaves it no room.

    Returns where it gets to, what ended its flight if anything did, and the share of the step flown.
    """
    start, time, flown = leg.start.item(), leg.time.item(), leg.flown.item()
    sides = [_Side.of(bounce, surfaces.movers, time) for bounce in bounces]
    carried, past = sides[-1].point, np.concatenate([bounce.mover for bounce in bounces])
    for _ in range(WEDGE_SIDES):
        end = _nearest_room(carried, sides)
        closing = max(-side.height(carried) for side in sides)
        if end is None or abs(end - carried) > _MOST_SQUIRT * max(closing, TOLERANCE):
            break
        velocity = np.array([(end - start) / ((1 - flown) * DT)])
        if not (met := surfaces.first_meetings(leg._replace(velocity=velocity), past)):
            return end, None, 1.0
        if met.touch[0] != Touch.BOUNCE:
            return met.point.item(), met.touch.item(), met.flown.item()
        sides.append(_Side.of(met, surfaces.movers, time))
        if sides[-1].height(end) >= -2 * TOLERANCE:
            return end, None, 1.0
        past = np.concatenate([past, met.mover])
    return start, Touch.CRASH, flown


def _nearest_room(point: complex, sides: list[_Side]) -> complex | None:
    """The nearest place that is outside all the sides: the point itself, on one side, or in a corner."""

    def has_room(place: complex) -> bool:
        return all(side.height(place) >= -2 * TOLERANCE for side in sides)

    if has_room(point):
        return point
    places = [point - side.normal * side.height(point) for side in sides]
    for first, second in combinations(sides, 2):
        along = first.normal * 1j
        climb = (along * second.normal.conjugate()).real
        if abs(climb) > 1e-9:
            places.append(first.point - along * second.height(first.point) / climb)
    return min(filter(has_room, places), key=lambda place: abs(place - point), default=None)
