"""All that the compiled flight reads and writes. A field's default gives its type, and its array's shape."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from smartrockets.arrays import Array


class Outcome(IntEnum):
    FLYING = 0
    ARRIVED = 1
    CRASHED = 2
    TIMED_OUT = 3

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


def _array(dtype: Any, dimensions: int = 1) -> Array:
    return np.empty((0,) * dimensions, dtype)


ENTRY = "fly"
"""The name of the compiled function, which takes a `Course`, a `Swarm`, a `Task` and a `Scratch`."""
TOLERANCE = 0.01
"""How far, in px, a chord may stray from a rocket's way as a moving obstacle sees it."""
WEDGE_SIDES = 4

_BOX = _record(center=complex, half=complex)
FIELD = _record(box=_BOX, is_wind=bool, center=complex, turn=complex, half=complex, force=complex)
"""An attractor has its radius in `half`, and its strength in `force`."""
GOAL = _record(center=complex, reach=float, gain=np.int64)
MOTION = _record(
    pivot=complex,
    half_slide=complex,
    rate=float,
    phase=float,
    spin=float,
    swing=float,
    swing_rate=float,
    swing_phase=float,
)
MOVER = _record(
    box=_BOX,  # it never leaves this
    own_box=_BOX,  # round it, as it sees itself
    motion=MOTION,
    offset=complex,  # of its shapes in the movers' space
    door=np.int64,
    stride=float,  # no point of it moves farther in a step
    speed=float,  # these four are the most that it ever has
    acceleration=float,
    spin=float,
    whirl=float,  # acceleration for each px from the pivot
)
ROCKET = _record(
    body=np.intp,
    position=complex,
    velocity=complex,
    clock=np.int64,  # steps flown
    stage=np.int64,
    outcome=np.int64,
    unused=float,
    too_fast=bool,
    room=float,  # between it and all that stands still
    looked_from=complex,  # where it was when `Scratch`'s near fields and movers were listed
    fields=np.int64,  # how many of those there are
    movers=np.int64,
)
SIDE = _record(point=complex, normal=complex, mover=np.int64)
"""A side of a wedge, as a straight line at the end of a step."""
RAY_ANSWER = _record(shape=np.intp, point=complex, normal=complex, alpha=float)
POINT_ANSWER = _record(shape=np.intp, point=complex, distance=float, gradient=complex)
"""These two are pymunk's `cpSegmentQueryInfo` and `cpPointQueryInfo`."""
CHIPMUNK = np.dtype(
    [
        (name, np.intp)
        for name in (
            *("cpBodyNew", "cpBodyFree", "cpBodyUpdatePosition", "cpBodyUpdateVelocity", "cpBodySetForce"),
            *("cpBodySetPosition", "cpBodyGetPosition", "cpBodySetVelocity", "cpBodyGetVelocity"),
            *("cpSpaceSegmentQueryFirst", "cpSpacePointQueryNearest"),
            *("cpShapePointQuery", "cpShapeGetCollisionType"),
        )
    ]
)
"""The addresses of pymunk's C functions."""


class Course(NamedTuple):
    """A level."""

    chipmunk: Array = _array(CHIPMUNK)
    still: int = 0
    """The address of the space that holds the edges, the target and the obstacles that do not move."""
    moving: int = 0
    """And of the one that holds the others, each at its own offset."""
    gravity: complex = 0j
    damping: float = 1.0
    """The share of its velocity that a rocket keeps in a step."""
    thrust: float = 0.0
    landing_speed: float = 0.0
    checkpoints: int = 0
    goals: Array = _array(GOAL)
    """The checkpoints in order, then the keys, and last the target."""
    fields: Array = _array(FIELD)
    movers: Array = _array(MOVER)
    cell: float = 1.0
    room: Array = _array(np.float32, 2)
    """For each square of side `cell`, a distance that it keeps from `still`; 0 until a rocket comes to it."""


class Swarm(NamedTuple):
    """The arrays of `Flights`."""

    genes: Array = _array(float, 3)
    states: Array = _array(complex, 3)
    outcome: Array = _array(np.int8)
    steps: Array = _array(np.int64)
    unused: Array = _array(float)
    last: Array = _array(complex)
    last_velocity: Array = _array(complex)
    too_fast: Array = _array(bool)
    touched: Array = _array(np.int32, 2)


class Task(NamedTuple):
    """Which rockets fly, from the beginning of which gene to the beginning of which. Rows match."""

    rockets: Array = _array(np.int64)
    first: Array = _array(np.int64)
    stop: Array = _array(np.int64)
    powered: Array = _array(float)
    """The step at which the fuel runs out. It has no rows where there is no limit."""
    paths: Array = _array(complex, 2)
    """Where this has rows, the steps of one gene go into them, and the swarm is left as it is."""


class Scratch(NamedTuple):
    """Room to work in."""

    rocket: Array = _array(ROCKET)
    ray: Array = _array(RAY_ANSWER)
    point: Array = _array(POINT_ANSWER)
    sides: Array = _array(SIDE)
    fields: Array = _array(np.int64)
    movers: Array = _array(np.int64)
    touched: Array = _array(np.int32)

    @classmethod
    def of(cls, course: Course) -> "Scratch":
        sizes = 1, 1, 1, 2 * WEDGE_SIDES, len(course.fields), len(course.movers), len(course.goals) - 1
        return cls._make(np.zeros(size, blank.dtype) for size, blank in zip(sizes, cls()))
