"""One step of one rocket that meets a bouncing surface."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from smartrockets.flight.clock import DT
from smartrockets.flight.movers import Mover
from smartrockets.flight.native import Hit
from smartrockets.flight.shapes import Shapes, Touch

RESTITUTION = 0.8
_SKIN = 1e-6
"""A rocket rebounds from this far outside the surface, so that rounding cannot put it inside."""
_MOST_BOUNCES = 48
_CRUSHED = 0.1
"""A rocket this deep in a moving surface had nowhere to go."""


class Rebound(NamedTuple):
    position: complex
    velocity: complex
    touch: int | None = None
    """What ended the flight within the step, if anything did."""
    fraction: float = 1.0


def rebound(
    static: Shapes, movers: Sequence[Mover], position: complex, velocity: complex, time: float
) -> Rebound:
    """Carry a rocket through the step that begins at `time`, from bounce to bounce."""
    flown = 0.0
    met: list[Mover | None] = []
    while len(met) < _MOST_BOUNCES:
        now, span = time + flown * DT, (1 - flown) * DT
        if span < 1e-12:
            return Rebound(position, velocity)
        end = position + velocity * span
        hit, mover = static.sweep(position, end), None
        point, approach = position + (end - position) * (hit.fraction if hit else 1), velocity
        for candidate in movers:
            found = candidate.sweep(position, end, now, span)
            if found and (hit is None or (found[0].fraction, found[0].touch) < (hit.fraction, hit.touch)):
                (hit, point, approach), mover = found, candidate
        if hit is None:
            return Rebound(end, velocity)
        flown += (1 - flown) * hit.fraction
        position, turn = _backed_off(point, approach, hit), 1
        if mover:
            pivot, turn = mover.motion.pose(time + flown * DT, math)
            position = pivot + position * turn
        if hit.touch != Touch.BOUNCE:
            return Rebound(position if mover else point, velocity, hit.touch, flown)
        if mover and hit.depth > _CRUSHED:
            return Rebound(position, velocity, Touch.CRASH, flown)
        into = min((approach * hit.normal.conjugate()).real, 0)
        velocity -= (1 + RESTITUTION) * into * hit.normal * turn
        met.append(mover)
    if len(set(met[-_MOST_BOUNCES // 2 :])) > 1:
        return Rebound(position, velocity, Touch.CRASH, flown)  # squeezed between two things, one moving
    if carrier := met[-1]:  # wedged in a corner of one moving obstacle: ride along
        end = carrier.placed(carrier.local(position, time + flown * DT), time + DT)
        if blocked := static.sweep(position, end):
            touch = Touch.TARGET if blocked.touch == Touch.TARGET else Touch.CRASH
            return Rebound(position + (end - position) * blocked.fraction, velocity, touch, flown)
        position = end
    return Rebound(position, velocity)


def _backed_off(point: complex, approach: complex, hit: Hit) -> complex:
    """A point just clear of a surface: back along the way to it, or straight out from inside it."""
    if hit.fraction == 0 or not approach:
        return point + hit.normal * (hit.depth + _SKIN)
    return point - approach / abs(approach) * _SKIN
