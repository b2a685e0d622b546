"""One step of rockets that may bounce, from surface to surface."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.flight.clock import DT
from smartrockets.flight.shapes import Touch
from smartrockets.flight.stretch import Contacts
from smartrockets.flight.surfaces import STILL, Legs, Meetings, Surfaces
from smartrockets.flight.wedge import WEDGE_SIDES, ride_wedge

_MOST_BOUNCES = 48
"""After so many in one step, a rocket is wedged."""
_CRUSHED = 0.1
"""A rocket this deep in a moving surface had nowhere to go."""
_BOUNCE = np.int8(Touch.BOUNCE)


class Rebounds(NamedTuple):
    position: Points
    """Of every rocket at the end of the step, or where its flight ended."""
    velocity: Points
    corners: list[tuple[Ints, Points]]
    """For each round of bounces, which rockets made one and where."""
    endings: list[Contacts]


def rebound(surfaces: Surfaces, legs: Legs, free_end: Points) -> Rebounds | None:
    """Carry rockets through a step, which takes them to `free_end` unless they meet something."""
    if not (met := surfaces.first_meetings(legs)):
        return None
    result = Rebounds(free_end.copy(), legs.velocity.copy(), [], [])
    rocket: Ints = np.arange(len(free_end))
    bounces = []
    while met:
        if np.count_nonzero(met.touch != _BOUNCE) or (surfaces.movers and np.count_nonzero(met.depth)):
            met = _without_endings(met, rocket, result)
        leg = met.leg
        rocket, absent = rocket[leg], None if legs.absent is None else legs.absent[leg]
        legs = Legs(met.clear, legs.velocity[leg] + met.kick, legs.time[leg], met.flown, absent)
        result.corners.append((rocket, met.clear))
        result.velocity[rocket] = legs.velocity
        bounces.append((rocket, met))
        if len(bounces) == _MOST_BOUNCES:
            _settle_wedged(surfaces, legs, bounces[-WEDGE_SIDES:], result)
            break
        span = (1 - met.flown) * DT
        result.position[rocket] = met.clear + legs.velocity * span
        if np.count_nonzero(over := span < 1e-12):
            result.position[rocket[over]] = met.clear[over]
            rocket, legs = rocket[~over], legs.take(~over)
        met = surfaces.first_meetings(legs) if len(rocket) else None
    return result


def _without_endings(met: Meetings, rocket: Ints, result: Rebounds) -> Meetings:
    """The meetings that are bounces. The others end a flight, and are added to the result."""
    crushed = (met.mover != STILL) & (met.depth > _CRUSHED) & (met.touch == _BOUNCE)
    touch = np.where(crushed, np.int8(Touch.CRASH), met.touch)
    if len(ends := np.flatnonzero(touch != _BOUNCE)):
        ended = rocket[met.leg[ends]]
        result.position[ended] = met.point[ends]
        result.endings.append(Contacts(ended, np.zeros_like(ended), met.flown[ends], touch[ends]))
    return met.take(touch == _BOUNCE)


def _settle_wedged(
    surfaces: Surfaces, legs: Legs, bounces: list[tuple[Ints, Meetings]], result: Rebounds
) -> None:
    """A wedged rocket stays where it is, unless the wedge may move."""
    wedged = bounces[-1][0]
    result.position[wedged] = legs.start
    if not surfaces.movers:
        return
    for index in np.flatnonzero(legs.flown <= 1 - 1e-9):
        rocket = wedged[index]
        own = [met.take(rockets == rocket) for rockets, met in bounces]
        result.position[rocket], touch, flown = ride_wedge(surfaces, legs.take(wedged == rocket), own)
        if touch is not None:
            result.endings.append(Contacts(*(np.array([value]) for value in (rocket, 0, flown, touch))))
