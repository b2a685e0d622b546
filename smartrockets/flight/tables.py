"""All that the compiled flight reads and writes."""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np

from smartrockets.arrays import Array, BoolRow, FloatRow, Genomes, IntRow, PointRow, PointRows, States, layout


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
    bounced=bool,  # since it was last in the open, so that it is probably at rest on something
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

    chipmunk: Annotated[Array, layout(CHIPMUNK)]
    still: int
    """The address of the space that holds the edges, the target and the obstacles that do not move."""
    moving: int
    """And of the one that holds the others, each at its own offset."""
    gravity: complex
    damping: float
    """The share of its velocity that a rocket keeps in a step."""
    thrust: float
    landing_speed: float
    checkpoints: int
    goals: Annotated[Array, layout(GOAL)]
    """The checkpoints in order, then the keys, and last the target."""
    fields: Annotated[Array, layout(FIELD)]
    movers: Annotated[Array, layout(MOVER)]
    cell: float
    room: Annotated[Array, layout(np.float32, 2)]
    """For each square of side `cell`, a distance that its centre keeps from `still`; 0 until it is needed."""


class Swarm(NamedTuple):
    """The arrays of `Flights`."""

    genes: Genomes
    states: States
    outcome: Annotated[Array, layout(np.int8)]
    steps: IntRow
    unused: FloatRow
    last: PointRow
    last_velocity: PointRow
    too_fast: BoolRow
    touched: Annotated[Array, layout(np.int32, 2)]


class Task(NamedTuple):
    """Which rockets fly, from the beginning of which gene to the beginning of which. Rows match."""

    rockets: IntRow
    first: IntRow
    stop: IntRow
    powered: FloatRow = np.empty(0)
    """The step at which the fuel runs out. It has no rows where there is no limit."""
    paths: PointRows = np.empty((0, 0), complex)
    """Where this has rows, the steps of one gene go into them, and the swarm is left as it is."""


class Scratch(NamedTuple):
    """Room to work in."""

    rocket: Annotated[Array, layout(ROCKET)]
    ray: Annotated[Array, layout(RAY_ANSWER)]
    point: Annotated[Array, layout(POINT_ANSWER)]
    sides: Annotated[Array, layout(SIDE)]
    fields: IntRow
    movers: IntRow
    touched: Annotated[Array, layout(np.int32)]

    @classmethod
    def of(cls, course: Course) -> "Scratch":
        single = (np.zeros(1, dtype) for dtype in (ROCKET, RAY_ANSWER, POINT_ANSWER))
        near = (np.zeros(len(table), np.int64) for table in (course.fields, course.movers))
        touched = np.zeros(len(course.goals) - 1, np.int32)
        return cls._make([*single, np.zeros(2 * WEDGE_SIDES, SIDE), *near, touched])
