"""Where a rocket first meets a surface within a step, and how that would throw it back.

A moving obstacle's pymunk shapes never move. The rocket's way is swept as the obstacle sees it: a curve, cut
into chords. So a blade that passes a parked rocket within one step still catches it, and rockets at
different moments of their flights share the same shapes.
"""

import math
from typing import NamedTuple

from smartrockets.arrays import box_gap, turned
from smartrockets.compiled import Record, inlined, jit
from smartrockets.compiled.numbers import length
from smartrockets.flight.clock import DT
from smartrockets.flight.kernel import chipmunk
from smartrockets.flight.kernel.nearby import look_round
from smartrockets.flight.tables import TOLERANCE, Course, Scratch
from smartrockets.level.motion import angle_at, pivot_at

RESTITUTION = 0.8
STILL = -1
"""Stands for the mover of a surface that does not move."""
_SKIN = 1e-6
"""A rocket rebounds from this far outside the surface, so that rounding cannot put it inside."""


class Leg(NamedTuple):
    """What is left of a step."""

    start: complex
    velocity: complex
    time: float
    """At which the step began."""
    flown: float
    """The share of the step that has passed."""
    absent: int
    """The categories of shape that are not there."""


class Meeting(NamedTuple):
    flown: float
    """Infinite where nothing is met."""
    touch: int
    point: complex
    clear: complex
    """Next to `point`, and just outside the surface."""
    normal: complex
    kick: complex
    """The change of velocity in a bounce."""
    depth: float
    mover: int


@inlined
def nothing() -> Meeting:
    return Meeting(math.inf, 0, 0j, 0j, 0j, 0j, 0.0, STILL)


@inlined
def end_of(leg: Leg) -> complex:
    return leg.start + leg.velocity * ((1 - leg.flown) * DT)


@jit
def pose(mover: Record, time: float) -> tuple[complex, complex]:
    """Sines are most of the cost of a contact, so none is wasted."""
    pivot = pivot_at(mover.motion, time) if mover.speed else mover.motion.pivot
    if not mover.spin:
        return pivot, 1 + 0j
    angle = angle_at(mover.motion, time)
    return pivot, complex(math.cos(angle), math.sin(angle))


@inlined
def as_seen_by(mover: Record, point: complex, time: float) -> complex:
    pivot, turn = pose(mover, time)
    return turned(point - pivot, turn.conjugate())


@inlined
def first_meeting(course: Course, scratch: Scratch, leg: Leg, in_the_clear: bool, sides: int) -> Meeting:
    """On a leg that may be known to be `in_the_clear` of what stands still.

    The movers of the wedge's first so many `sides` are passed through.
    """
    first, way = nothing(), end_of(leg) - leg.start
    if not in_the_clear:
        hit = chipmunk.sweep(course, scratch, course.still, leg.start, end_of(leg), leg.absent)
        if hit.shape:
            point = leg.start + way * hit.alpha
            first = _meeting(course, scratch, hit, point, 0j, leg.velocity, leg.flown, hit.alpha)
    reach = length(way) + 2 * TOLERANCE
    look_round(course, scratch, leg.start, reach)
    for near in range(scratch.rocket[0].movers):
        index = scratch.movers[near]
        mover = course.movers[index]
        there = box_gap(leg.start, mover.box.center, mover.box.half) <= reach and not leg.absent & mover.door
        for side in range(sides):
            there &= scratch.sides[side].mover != index
        if there:
            met = _meeting_with(course, scratch, index, leg, way)
            if met.flown < first.flown or (met.flown == first.flown and met.touch < first.touch):
                first = met
    return first


@inlined
def _meeting_with(course: Course, scratch: Scratch, index: int, leg: Leg, way: complex) -> Meeting:
    mover, time, span = course.movers[index], leg.time + leg.flown * DT, (1 - leg.flown) * DT
    here = as_seen_by(mover, leg.start, time)
    if box_gap(here, mover.own_box.center, mover.own_box.half) > length(way) + mover.stride + 2 * TOLERANCE:
        return nothing()
    chords = int(math.sqrt(_sag(mover, length(here), length(way), span) / TOLERANCE)) + 1
    for chord in range(1, chords + 1):
        there = as_seen_by(mover, leg.start + way * (chord / chords), time + span * chord / chords)
        hit = chipmunk.sweep(course, scratch, course.moving, here + mover.offset, there + mover.offset, 0)
        if hit.shape:
            point, approach = here + (there - here) * hit.alpha, (there - here) * (chords / span)
            share = (chord - 1 + hit.alpha) / chords
            met = _meeting(course, scratch, hit, point, mover.offset, approach, leg.flown, share)
            pivot, turn = pose(mover, leg.time + met.flown * DT)
            clear, normal, kick = turned(met.clear, turn), turned(met.normal, turn), turned(met.kick, turn)
            point = leg.start + way * share
            return Meeting(met.flown, met.touch, point, pivot + clear, normal, kick, met.depth, index)
        here = there
    return nothing()


@inlined
def _sag(mover: Record, radius: float, distance: float, span: float) -> float:
    """The most that a rocket's curve strays from its chord, if it starts within `radius` of the pivot."""
    travel = distance + mover.speed * span
    bend = (mover.whirl * (radius + travel) + mover.acceleration) * span**2
    return (bend + 2 * mover.spin * span * travel) / 8


@inlined
def _meeting(
    course: Course,
    scratch: Scratch,
    hit: Record,
    point: complex,
    offset: complex,
    approach: complex,
    flown: float,
    share: float,
) -> Meeting:
    """As the surface sees it, after a `share` of the leg. `offset` takes the point to where the shape is."""
    normal, depth, speed = hit.normal, 0.0, abs(approach)
    if share * speed == 0:  # the ray began inside the shape
        normal, depth = chipmunk.way_out(course, scratch, hit.shape, point + offset)
        clear = point + normal * (depth + _SKIN)
    else:  # the way that it came is known to be free
        clear = point - complex(approach.real / speed, approach.imag / speed) * _SKIN
    kick = min(approach.real * normal.real + approach.imag * normal.imag, 0) * -(1 + RESTITUTION) * normal
    touch = chipmunk.touch_of(course, hit.shape)
    return Meeting(flown + (1 - flown) * share, touch, point, clear, normal, kick, depth, STILL)
