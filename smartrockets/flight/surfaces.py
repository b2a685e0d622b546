"""Where rockets first meet a surface within a step, and how it would throw them back."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points, firsts
from smartrockets.flight.clock import DT
from smartrockets.flight.movers import Movers
from smartrockets.flight.native import Hits
from smartrockets.flight.shapes import Shapes

RESTITUTION = 0.8
STILL = -1
"""Stands for the mover of a surface that does not move."""
_SKIN = 1e-6
"""A rocket rebounds from this far outside the surface, so that rounding cannot put it inside."""


class Legs(NamedTuple):
    """What is left of a step for each of some rockets."""

    start: Points
    velocity: Points
    time: Floats
    """At which the step began."""
    flown: Floats
    """The share of the step that has passed."""
    absent: Ints | None
    """The categories of shape that are not there for each."""

    def take(self, which: Array) -> "Legs":
        return Legs._make([None if column is None else column[which] for column in self])


class Meetings(NamedTuple):
    """Some rockets each meet a surface."""

    leg: Ints
    flown: Floats
    touch: Ints
    point: Points
    clear: Points
    """Next to `point`, and just outside the surface."""
    normal: Points
    kick: Points
    """The change of velocity in a bounce."""
    depth: Floats
    mover: Ints

    def take(self, which: Array) -> "Meetings":
        return Meetings._make([column[which] for column in self])


class Surfaces(NamedTuple):
    static: Shapes
    movers: Movers | None

    def first_meetings(self, legs: Legs, past: Ints | None = None) -> Meetings | None:
        """On each leg that meets anything, apart from the movers in `past`."""
        span = (1 - legs.flown) * DT
        end = legs.start + legs.velocity * span
        still = None
        if hits := self.static.sweep(legs.start, end, legs.absent):
            leg, start = hits.ray, legs.start[hits.ray]
            point = start + (end[leg] - start) * hits.fraction
            still = _meetings(hits, point, legs.velocity[leg], legs.flown[leg], self.static)
        if not self.movers or not (moving := _moving(self.movers, legs, end - legs.start, span, past)):
            return still
        if not still and len(self.movers.doors) == 1:
            return moving
        both = Meetings._make(map(np.concatenate, zip(still, moving))) if still else moving
        order = np.lexsort((both.touch, both.flown, both.leg))
        return both.take(order[firsts(both.leg[order])])


def _moving(movers: Movers, legs: Legs, way: Points, span: Floats, past: Ints | None) -> Meetings | None:
    """One for each pair of a leg and a mover that it meets."""
    leg, mover = movers.within(legs.start, np.abs(way))
    if legs.absent is not None:
        shut = (legs.absent[leg] & movers.doors[mover]) == 0
        leg, mover = leg[shut], mover[shut]
    if past is not None:
        other = ~np.isin(mover, past)
        leg, mover = leg[other], mover[other]
    if not len(leg):
        return None
    time, flown = legs.time[leg], legs.flown[leg]
    if not (found := movers.sweep(mover, legs.start[leg], way[leg], time + flown * DT, span[leg])):
        return None
    pair = found.hits.ray
    mover = mover[pair]
    met = _meetings(*found, flown[pair], movers.shapes, movers.offsets[mover])
    clear, normal, kick = movers.placed(mover, time[pair] + met.flown * DT, met.clear, met.normal, met.kick)
    return Meetings(leg[pair], met.flown, met.touch, clear, clear, normal, kick, met.depth, mover)


def _meetings(
    hits: Hits, point: Points, approach: Points, flown: Floats, shapes: Shapes, offset: Points | complex = 0j
) -> Meetings:
    """As the surfaces see them. `offset` takes the points to where the shapes are."""
    leg, fraction, touch, normal, shape = hits
    x, y, depth = approach.real, approach.imag, np.zeros(len(leg))
    speed = np.hypot(x, y)
    inside = (fraction * speed == 0).nonzero()[0]
    speed[inside] = 1
    clear = point.copy()  # the way that it came is known to be free
    clear.real -= x / speed * _SKIN
    clear.imag -= y / speed * _SKIN
    for hit in inside:
        normal[hit], depth[hit] = shapes.way_out_of(shape[hit], (point + offset)[hit])
        clear[hit] = point[hit] + normal[hit] * (depth[hit] + _SKIN)
    kick = np.minimum(x * normal.real + y * normal.imag, 0) * -(1 + RESTITUTION) * normal
    flown = flown + (1 - flown) * fraction
    return Meetings(leg, flown, touch, point, clear, normal, kick, depth, np.full(len(leg), STILL))
