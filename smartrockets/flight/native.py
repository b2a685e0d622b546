"""The only use of pymunk's C functions, behind classes that size and check every buffer.

pymunk's Python wrappers cost more than the work itself for a small swarm, so the hot loops call what they
wrap. That is why `pyproject.toml` holds pymunk to one minor version.
"""

import threading
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pymunk
from pymunk import _chipmunk_cffi

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.flight.clock import DT

_ffi: Any = _chipmunk_cffi.ffi
_lib: Any = _chipmunk_cffi.lib
_SET = _ffi.addressof(_lib, "pmSpaceBodySetIteratorFuncBatched")
_GET = _ffi.addressof(_lib, "pmSpaceBodyGetIteratorFuncBatched")


def _pointer_to(space: pymunk.Space) -> Any:
    """It does not keep the C space alive, so whoever holds it must hold `space` too.

    A C space that outlived its Python one would be freed when its bodies are already garbage, and another
    thread could collect them just as pymunk walks through them.
    """
    return _ffi.cast("cpSpace *", space._space)


class _Buffer:
    """A numpy array that pymunk's batch functions read from or append to, a vector at a time."""

    def __init__(self, fields: int, rows: int, columns: int) -> None:
        # pymunk reallocates an array as it fills the last place, so there is one to spare.
        memory = np.zeros(rows * columns + 1, complex)
        self.values = memory[:-1].reshape(rows, columns)
        self._floats = _ffi.from_buffer("cpFloat[]", memory)
        self.cursor = _ffi.new("pmFloatArray *", {"arr": self._floats, "max": len(self._floats)})
        self.data = _ffi.new("pmBatchedData *", {"fields": fields, "floatArray": self.cursor})


def _space_of_bodies(count: int) -> Any:
    """A C space that owns its bodies. pymunk's Python bodies take far longer to make."""
    space, bodies = _lib.cpSpaceNew(), [_lib.cpBodyNew(1, 1) for _ in range(count)]
    for body in bodies:
        _lib.cpSpaceAddBody(space, body)

    def free(space: Any, lib: Any = _lib) -> None:
        lib.cpSpaceFree(space)  # it walks through its bodies, so it goes first
        for body in bodies:
            lib.cpBodyFree(body)

    return _ffi.gc(space, free)


class BodyBatch:
    """A fixed number of bodies of mass 1. `load` them, write `force`, call `step`, and read `path`."""

    def __init__(self, size: int, most_steps: int) -> None:
        self._handle, self._steps_left = _space_of_bodies(size), 0
        self._state = _Buffer(_lib.POSITION | _lib.VELOCITY, size, 2)
        self._force, self._velocity = _Buffer(_lib.FORCE, 1, size), _Buffer(_lib.VELOCITY, 1, size)
        self._path = _Buffer(_lib.POSITION, most_steps, size)
        self.force, self.path = self._force.values[0], self._path.values
        """The path has a row for each step since the bodies were loaded."""

    def load(self, position: Points, velocity: Points, gravity: tuple[float, float], damping: float) -> None:
        """Place the first `len(position)` bodies."""
        _lib.cpSpaceSetGravity(self._handle, gravity)
        _lib.cpSpaceSetDamping(self._handle, damping)
        self._state.values[: len(position), 0] = position
        self._state.values[: len(position), 1] = velocity
        self._state.cursor.num, self._path.cursor.num, self._steps_left = 0, 0, len(self.path)
        _lib.cpSpaceEachBody(self._handle, _SET, self._state.data)

    def step(self, steps: int) -> None:
        if not 0 <= steps <= self._steps_left:
            raise ValueError(f"the path has room for {self._steps_left} more steps, not {steps}")
        self._steps_left -= steps
        space, each, step = self._handle, _lib.cpSpaceEachBody, _lib.cpSpaceStep
        force_cursor, force, path = self._force.cursor, self._force.data, self._path.data
        for _ in range(steps):
            force_cursor.num = 0
            each(space, _SET, force)  # pymunk clears forces after every step
            step(space, DT)
            each(space, _GET, path)

    def velocities(self) -> Points:
        self._velocity.cursor.num = 0
        _lib.cpSpaceEachBody(self._handle, _GET, self._velocity.data)
        return self._velocity.values[0]


class Hits(NamedTuple):
    """The rays that met a shape, in order."""

    ray: Ints
    fraction: Floats
    """How far along the ray. It is 0 where the ray began inside the shape."""
    touch: Ints
    """The shape's collision type."""
    normal: Points
    """Of no use where the ray began inside."""
    shape: Ints


class _Rays:
    """Room for rays and their answers. It is kept, since making the arguments costs more than a query."""

    size = 1024

    def __init__(self) -> None:
        answers = _ffi.new("cpSegmentQueryInfo[]", self.size)
        layout = {
            "names": ["shape", "normal", "alpha"],
            "formats": [np.uintp, complex, float],
            "offsets": [_ffi.offsetof("cpSegmentQueryInfo", name) for name in ("shape", "normal", "alpha")],
            "itemsize": _ffi.sizeof("cpSegmentQueryInfo"),
        }
        table: Array = np.frombuffer(_ffi.buffer(answers), np.dtype(layout))  # type: ignore[call-overload]
        self.shapes, self.normals, self.fractions = table["shape"], table["normal"], table["alpha"]
        self.starts, self.ends = np.zeros((2, self.size), complex)
        self.origins, self.aims = list(_vectors(self.starts, self.size)), list(_vectors(self.ends, self.size))
        self.answers = [answers + index for index in range(self.size)]


def _check(points: Points, count: int) -> None:
    if points.dtype != complex or points.shape != (count,):
        raise ValueError(f"expected {count} complex points; found {points.dtype} of shape {points.shape}")


def _vectors(points: Points, count: int) -> Any:
    _check(points, count)
    return _ffi.from_buffer("cpVect[]", np.ascontiguousarray(points))


class _ThreadsRays(threading.local):
    def __init__(self) -> None:
        self.room = _Rays()


_rays = _ThreadsRays()


@lru_cache(maxsize=4096)
def _filter(ignored: int) -> Any:
    """The struct owns its memory, so it stays valid after it has left the cache."""
    return _ffi.new("cpShapeFilter *", tuple(pymunk.ShapeFilter(mask=~ignored & 0xFFFFFFFF)))[0]


class Queries:
    """Rays and points against a space's shapes, except those whose category is among the bits `ignored`."""

    def __init__(self, space: pymunk.Space) -> None:
        self._space, self._handle, self.ignored = space, _pointer_to(space), 0
        shapes = sorted(
            (int(_ffi.cast("uintptr_t", each._shape)), each.collision_type) for each in space.shapes
        )
        self._addresses = np.array([address for address, _ in shapes], np.uintp)
        self._touches = np.array([touch for _, touch in shapes], np.int8)

    def sweep(self, starts: Points, ends: Points, ignored: Ints | None = None) -> Hits | None:
        """The first shape on the way from each start to its end. `ignored` is for each ray."""
        count = len(starts)
        _check(ends, count)
        if count > _Rays.size:
            return self._sweep_in_parts(starts, ends, ignored)
        rays = _rays.room
        rays.starts[:count], rays.ends[:count] = starts, ends
        space = repeat(self._handle, count)
        among = repeat(_filter(self.ignored)) if ignored is None else map(_filter, ignored.tolist())
        list(
            map(
                _lib.cpSpaceSegmentQueryFirst,
                space,
                rays.origins,
                rays.aims,
                repeat(0.0),
                among,
                rays.answers,
            )
        )
        if not len(ray := rays.shapes[:count].nonzero()[0]):
            return None
        shape = self._addresses.searchsorted(rays.shapes[ray])
        return Hits(ray, rays.fractions[ray], self._touches[shape], rays.normals[ray], shape)

    def _sweep_in_parts(self, starts: Points, ends: Points, ignored: Ints | None) -> Hits | None:
        found = []
        for first in range(0, len(starts), _Rays.size):
            part = slice(first, first + _Rays.size)
            if hits := self.sweep(starts[part], ends[part], None if ignored is None else ignored[part]):
                found.append(hits._replace(ray=hits.ray + first))
        return Hits._make(map(np.concatenate, zip(*found))) if found else None

    def way_out_of(self, shape: int, point: complex) -> tuple[complex, float]:
        """The direction away from one of `Hits.shape`, and how deep in it the point is."""
        info, pointer = _ffi.new("cpPointQueryInfo *"), _ffi.cast("cpShape *", int(self._addresses[shape]))
        _lib.cpShapePointQuery(pointer, (point.real, point.imag), info)
        return complex(info.gradient.x, info.gradient.y), max(-info.distance, 0)

    def first_hits(
        self, starts: Points, ends: Points, groups: Ints, ignored: Ints | None = None
    ) -> tuple[Ints, Floats, Ints]:
        """Sweep rays in order until one in each group hits. `groups` is sorted; `ignored` is for each ray.

        Returns which rays those were, how far along each hit, and its collision type.
        """
        rays, fractions, touches = [], [], []
        info, space = _ffi.new("cpSegmentQueryInfo *"), self._handle
        among = _filter(self.ignored)
        query, touch_of = _lib.cpSpaceSegmentQueryFirst, _lib.cpShapeGetCollisionType
        origins, aims = _vectors(starts, len(groups)), _vectors(ends, len(groups))
        bounds = ((groups[1:] != groups[:-1]).nonzero()[0] + 1).tolist()
        for group in map(range, [0, *bounds], [*bounds, len(groups)]):
            for ray in group:
                if ignored is not None:
                    among = _filter(ignored.item(ray))
                if shape := query(space, origins[ray], aims[ray], 0.0, among, info):
                    rays.append(ray)
                    fractions.append(info.alpha)
                    touches.append(touch_of(shape))
                    break
        return np.array(rays, np.intp), np.array(fractions), np.array(touches, np.int8)

    def distances(self, points: Points, limit: float) -> Floats:
        """From each point to the nearest shape, up to `limit`; negative inside one."""
        info, space, query = _ffi.new("cpPointQueryInfo *"), self._handle, _lib.cpSpacePointQueryNearest
        vectors, among = _vectors(points, len(points)), _filter(self.ignored)
        return np.array([info.distance if query(space, v, limit, among, info) else limit for v in vectors])

    def ways_out(self, points: Points, limit: float) -> Points:
        """The direction away from the nearest shape at each point; 0 with none within `limit`."""
        info, space, query = _ffi.new("cpPointQueryInfo *"), self._handle, _lib.cpSpacePointQueryNearest
        vectors, among, way = _vectors(points, len(points)), _filter(self.ignored), info.gradient
        ways = [complex(way.x, way.y) if query(space, v, limit, among, info) else 0 for v in vectors]
        return np.array(ways, complex)
