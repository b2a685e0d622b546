"""One step of one rocket that meets a bouncing surface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from smartrockets.flight.clock import DT
from smartrockets.flight.movers import TOLERANCE, Mover
from smartrockets.flight.shapes import Shapes, Touch

RESTITUTION = 0.8
_SKIN = 1e-6
"""A rocket rebounds from this far outside the surface, so that rounding cannot put it inside."""
_MOST_BOUNCES = 48
"""After so many in one step, a rocket is wedged in a corner, where it would bounce without end."""
_WEDGE_SIDES = 4
_MOST_SQUIRT = 50
"""A closing wedge pushes a rocket out at up to so many times its own speed. A sharper one crushes it."""
_CRUSHED = 0.1
"""A rocket this deep in a moving surface had nowhere to go."""


@dataclass(slots=True)
class Rebound:
    position: complex
    velocity: complex
    corners: list[complex]
    """Where it bounced on the way."""
    touch: int | None = None
    """What ended the flight within the step, if anything did."""
    fraction: float = 1.0


@dataclass(slots=True)
class _Meeting:
    """A rocket meets a surface."""

    flown: float
    """The share of the step that has passed."""
    touch: int
    point: complex
    clear: complex
    """Next to `point`, and just outside the surface."""
    normal: complex
    kick: complex
    """The change of velocity in a bounce."""
    depth: float
    mover: Mover | None
    time: float

    def carried(self, point: complex, until: float) -> complex:
        """Where the surface's own motion takes a point."""
        return self.mover.placed(self.mover.local(point, self.time), until) if self.mover else point


class _Side(NamedTuple):
    """A side of a wedge, as a straight line at the end of the step."""

    point: complex
    normal: complex

    @classmethod
    def of(cls, meeting: _Meeting, until: float) -> "_Side":
        point = meeting.carried(meeting.clear, until)
        return cls(point, meeting.carried(meeting.clear + meeting.normal, until) - point)

    def height(self, point: complex) -> float:
        return ((point - self.point) * self.normal.conjugate()).real


def rebound(
    static: Shapes, movers: Sequence[Mover], position: complex, velocity: complex, time: float
) -> Rebound:
    """Carry a rocket through the step that begins at `time`, from bounce to bounce."""
    flown = 0.0
    corners: list[complex] = []
    bounces: list[_Meeting] = []
    while len(bounces) < _MOST_BOUNCES:
        span = (1 - flown) * DT
        if span < 1e-12:
            return Rebound(position, velocity, corners)
        met = _first_meeting(static, movers, position, velocity, time, flown)
        if met is None:
            return Rebound(position + velocity * span, velocity, corners)
        flown = met.flown
        if met.touch != Touch.BOUNCE:
            return Rebound(met.point, velocity, corners, met.touch, flown)
        if met.mover and met.depth > _CRUSHED:
            return Rebound(met.point, velocity, corners, Touch.CRASH, flown)
        position = met.clear
        velocity += met.kick
        corners.append(position)
        bounces.append(met)
    if not movers or flown > 1 - 1e-9:
        return Rebound(position, velocity, corners)
    end, touch, flown = _ride_wedge(static, movers, bounces[-_WEDGE_SIDES:], time)
    return Rebound(end, velocity, corners, touch, flown)


def _first_meeting(
    static: Shapes, movers: Sequence[Mover], start: complex, velocity: complex, time: float, flown: float
) -> _Meeting | None:
    """In what is left of the step that begins at `time`, of which the share `flown` has passed."""
    now, span = time + flown * DT, (1 - flown) * DT
    end = start + velocity * span
    hit, mover, approach = static.sweep(start, end), None, velocity
    point = start + (end - start) * hit.fraction if hit else end
    for candidate in movers:
        found = candidate.sweep(start, end, now, span)
        if found and (hit is None or (found[0].fraction, found[0].touch) < (hit.fraction, hit.touch)):
            hit, point, approach = found
            mover = candidate
    if hit is None:
        return None
    if hit.fraction == 0 or not approach:  # it began inside
        clear = point + hit.normal * (hit.depth + _SKIN)
    else:  # the way that it came is known to be free
        clear = point - approach / abs(approach) * _SKIN
    normal, closing_speed = hit.normal, max(-(approach * hit.normal.conjugate()).real, 0)
    kick = (1 + RESTITUTION) * closing_speed * normal
    flown += (1 - flown) * hit.fraction
    now = time + flown * DT
    if mover:  # so far, all is as the mover sees it
        pivot, turn = mover.motion.pose(now, math)
        point = clear = pivot + clear * turn
        normal, kick = normal * turn, kick * turn
    return _Meeting(flown, hit.touch, point, clear, normal, kick, hit.depth, mover, now)


def _ride_wedge(
    static: Shapes, movers: Sequence[Mover], bounces: list[_Meeting], time: float
) -> tuple[complex, int | None, float]:
    """Carry a wedged rocket to the end of the step. It is crushed only if the wedge leaves it no room.

    Returns where it gets to, what ended its flight if anything did, and the share of the step flown.
    """
    start, flown, until = bounces[-1].clear, bounces[-1].flown, time + DT
    carried = bounces[-1].carried(start, until)
    for _ in range(_WEDGE_SIDES):
        sides = [_Side.of(bounce, until) for bounce in bounces]
        end = _nearest_room(carried, sides)
        closing = max(-side.height(carried) for side in sides)
        if end is None or abs(end - carried) > _MOST_SQUIRT * max(closing, TOLERANCE):
            break
        others = [mover for mover in movers if all(mover is not bounce.mover for bounce in bounces)]
        met = _first_meeting(static, others, start, (end - start) / ((1 - flown) * DT), time, flown)
        if met and met.touch != Touch.BOUNCE:
            return met.point, met.touch, met.flown
        if met is None or _Side.of(met, until).height(end) >= -2 * TOLERANCE:
            return end, None, 1.0
        bounces = [*bounces, met]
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
