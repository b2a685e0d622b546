"""One step of a rocket: the forces on it, what it collects, and its way from surface to surface."""

import math

from smartrockets.compiled import Record, inlined, jit
from smartrockets.compiled.numbers import length
from smartrockets.flight.clock import DT, STEPS_PER_SECOND
from smartrockets.flight.goals import NEVER, checkpoints_in, keys_in
from smartrockets.flight.kernel import chipmunk
from smartrockets.flight.kernel.contacts import STILL, Leg, end_of, first_meeting
from smartrockets.flight.kernel.nearby import is_clear, look_round, room_at
from smartrockets.flight.kernel.wedge import ride_wedge, set_side
from smartrockets.flight.shapes import TARGET_BIT, Touch
from smartrockets.flight.tables import WEDGE_SIDES, Course, Outcome, Scratch
from smartrockets.level.fields import blown, pulled

_MOST_BOUNCES = 48
"""After so many in one step, a rocket is wedged."""
_CRUSHED = 0.1
"""A rocket this deep in a moving surface had nowhere to go."""


@inlined
def step(course: Course, scratch: Scratch, thrust: complex) -> None:
    """Move the rocket in `scratch` on by one step."""
    rocket = scratch.rocket[0]
    start, before, room = rocket.position, rocket.velocity, rocket.room
    stride = length(before) * DT
    look_round(course, scratch, start, stride)
    force = thrust + _push(course, scratch, start)
    rocket.position, rocket.velocity = chipmunk.step(course, rocket.body, force)
    rocket.room = room_at(course, scratch, rocket.position)
    rocket.clock += 1
    in_the_clear = room + rocket.room > stride
    if in_the_clear:
        rocket.bounced = False
    elif not rocket.bounced:
        in_the_clear = is_clear(course, scratch, start, rocket.position)
    if in_the_clear and not rocket.movers:
        _collect(course, scratch, rocket.stage, start, rocket.position)
    else:
        absent = keys_in(rocket.stage) | (TARGET_BIT if _is_racing(course, rocket.stage) else 0)
        _rebound(course, scratch, Leg(start, before, (rocket.clock - 1) * DT, 0.0, absent), in_the_clear)


@inlined
def _push(course: Course, scratch: Scratch, point: complex) -> complex:
    push = 0j
    for near in range(scratch.rocket[0].fields):
        field = course.fields[scratch.fields[near]]
        if field.is_wind:
            push += blown(point - field.center, field.turn, field.half, field.force)
        else:
            push += pulled(point - field.center, field.half.real, field.force.real)
    return push


@jit
def _rebound(course: Course, scratch: Scratch, leg: Leg, in_the_clear: bool) -> None:
    """Go over a step that pymunk has taken in free flight, and put the rocket where it really gets to."""
    rocket = scratch.rocket[0]
    before, stage, end = leg.velocity, rocket.stage, rocket.position
    touch, flown, bounces = Touch.BOUNCE.value, 1.0, 0
    while (1 - leg.flown) * DT >= 1e-12:
        met = first_meeting(course, scratch, leg, in_the_clear and not bounces, 0)
        if met.flown == math.inf:
            end = end_of(leg) if bounces else end
            break
        if met.touch != Touch.BOUNCE or (met.mover != STILL and met.depth > _CRUSHED):
            touch = Touch.TARGET.value if met.touch == Touch.TARGET else Touch.CRASH.value
            end, flown = met.point, met.flown
            break
        _collect(course, scratch, stage, leg.start, met.clear)
        leg, end = Leg(met.clear, leg.velocity + met.kick, leg.time, met.flown, leg.absent), met.clear
        bounces += 1
        if bounces > _MOST_BOUNCES - WEDGE_SIDES:
            set_side(course, scratch.sides[(bounces - 1) % WEDGE_SIDES], met, leg.time)
        if bounces == _MOST_BOUNCES:  # it stays where it is, unless the wedge may move
            if len(course.movers) and leg.flown <= 1 - 1e-9:
                end, touch, flown = ride_wedge(course, scratch, leg)
            break
    _collect(course, scratch, stage, leg.start, end)
    if touch != Touch.BOUNCE:
        rocket.velocity = leg.velocity if bounces else (rocket.position - leg.start) * STEPS_PER_SECOND
        rocket.position, rocket.unused = end, 1 - flown
        _end_flight(course, rocket, stage, touch)
    elif bounces:
        # pymunk moves a body before it damps it, so the change of velocity is damped too.
        rocket.position, rocket.velocity = end, rocket.velocity + (leg.velocity - before) * course.damping
        chipmunk.place(course, rocket.body, rocket.position, rocket.velocity)
        rocket.room, rocket.bounced = room_at(course, scratch, end), True


@inlined
def _end_flight(course: Course, rocket: Record, stage: int, touch: int) -> None:
    target = course.goals[-1]
    tied = length(rocket.position - target.center) <= target.reach + 1e-9  # with an obstacle, the target wins
    landed = touch == Touch.TARGET or (tied and not _is_racing(course, stage))
    rocket.too_fast = landed and length(rocket.velocity) > course.landing_speed + 1e-9
    rocket.outcome = Outcome.ARRIVED.value if landed and not rocket.too_fast else Outcome.CRASHED.value


@inlined
def _is_racing(course: Course, stage: int) -> bool:
    return checkpoints_in(stage) < course.checkpoints


@inlined
def _collect(course: Course, scratch: Scratch, stage: int, start: complex, end: complex) -> None:
    """The keys on a straight way, and the checkpoint that was next in the `stage` in which the step began."""
    if _is_racing(course, stage):
        _touch(course, scratch, checkpoints_in(stage), start, end)
    for key in range(course.checkpoints, len(scratch.touched)):
        _touch(course, scratch, key, start, end)


@inlined
def _touch(course: Course, scratch: Scratch, index: int, start: complex, end: complex) -> None:
    goal, rocket = course.goals[index], scratch.rocket[0]
    if scratch.touched[index] == NEVER and _enters(start - goal.center, end - start, goal.reach):
        scratch.touched[index] = rocket.clock
        rocket.stage += goal.gain


@inlined
def _enters(start: complex, way: complex, radius: float) -> bool:
    """Whether a ray is ever within a circle about 0."""
    outside = start.real**2 + start.imag**2 - radius**2
    toward = -(start.real * way.real + start.imag * way.imag)
    discriminant = toward**2 - (way.real**2 + way.imag**2) * outside
    return outside <= 0 or (toward > 0 and discriminant >= 0 and outside <= toward + math.sqrt(discriminant))
