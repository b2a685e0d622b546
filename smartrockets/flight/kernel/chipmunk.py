"""What pymunk does for a flight: it moves the bodies, and decides the contacts."""

from smartrockets.compiled import Record, call_c, inlined
from smartrockets.flight.clock import DT
from smartrockets.flight.tables import Course, Scratch


@inlined
def new_body(course: Course) -> int:
    """Of mass 1. It has no shape and is in no space, so it can be any rocket in turn."""
    return call_c(course.chipmunk[0].cpBodyNew, 0, (1.0, 1.0))


@inlined
def free_body(course: Course, body: int) -> None:
    call_c(course.chipmunk[0].cpBodyFree, None, (body,))


@inlined
def place(course: Course, body: int, position: complex, velocity: complex) -> None:
    call_c(course.chipmunk[0].cpBodySetPosition, None, (body, position))
    call_c(course.chipmunk[0].cpBodySetVelocity, None, (body, velocity))


@inlined
def step(course: Course, body: int, force: complex) -> tuple[complex, complex]:
    """As a space would: it moves a body first, and then changes its velocity. Returns both."""
    c = course.chipmunk[0]
    call_c(c.cpBodySetForce, None, (body, force))
    call_c(c.cpBodyUpdatePosition, None, (body, DT))
    call_c(c.cpBodyUpdateVelocity, None, (body, course.gravity, course.damping, DT))
    return call_c(c.cpBodyGetPosition, 0j, (body,)), call_c(c.cpBodyGetVelocity, 0j, (body,))


@inlined
def _all_but(categories: int) -> tuple[int, int]:
    """A filter's group, and then its categories and its mask in one word."""
    return 0, ~(categories << 32)


@inlined
def sweep(course: Course, scratch: Scratch, space: int, start: complex, end: complex, absent: int) -> Record:
    """The first shape on a ray, which is 0 for none. The next sweep overwrites the answer."""
    answer = scratch.ray[0]
    call_c(course.chipmunk[0].cpSpaceSegmentQueryFirst, 0, (space, start, end, 0.0, _all_but(absent), answer))
    return answer


@inlined
def touch_of(course: Course, shape: int) -> int:
    return call_c(course.chipmunk[0].cpShapeGetCollisionType, 0, (shape,))


@inlined
def distance(course: Course, scratch: Scratch, point: complex, limit: float) -> float:
    """To the nearest shape that stands still, up to `limit`; negative inside one."""
    answer = scratch.point[0]
    call_c(course.chipmunk[0].cpSpacePointQueryNearest, 0, (course.still, point, limit, _all_but(0), answer))
    return answer.distance if answer.shape else limit


@inlined
def way_out(course: Course, scratch: Scratch, shape: int, point: complex) -> tuple[complex, float]:
    """The direction away from a shape, and how deep in it the point is."""
    answer = scratch.point[0]
    call_c(course.chipmunk[0].cpShapePointQuery, 0.0, (shape, point, answer))
    return answer.gradient, max(-answer.distance, 0.0)
