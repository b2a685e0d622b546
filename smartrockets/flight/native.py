"""pymunk's C functions: their addresses for the compiled flight, and queries of many rays or points at once.

pymunk's Python wrappers cost more than the work itself, so the hot loops call what they wrap. That is why
`pyproject.toml` holds pymunk to one minor version.
"""

from typing import Any

import numpy as np
import pymunk
from pymunk import _chipmunk_cffi

from smartrockets.arrays import Floats, Points
from smartrockets.flight.tables import CHIPMUNK

_ffi: Any = _chipmunk_cffi.ffi
_lib: Any = _chipmunk_cffi.lib


def _address(pointer: Any) -> int:
    return int(_ffi.cast("intptr_t", pointer))


FUNCTIONS = np.array([tuple(_address(_ffi.addressof(_lib, name)) for name in CHIPMUNK.names or ())], CHIPMUNK)


def _vectors(points: Points, count: int) -> Any:
    if points.dtype != complex or points.shape != (count,):
        raise ValueError(f"expected {count} complex points; found {points.dtype} of shape {points.shape}")
    return _ffi.from_buffer("cpVect[]", np.ascontiguousarray(points))


class Queries:
    """Rays and points against a space's shapes, except those whose category is among the bits `ignored`."""

    def __init__(self, space: pymunk.Space) -> None:
        # The handle does not keep the C space alive. One that outlived its Python space would be freed when
        # its shapes are already garbage, and another thread could collect them as pymunk walks through them.
        self._space, self._handle, self.ignored = space, _ffi.cast("cpSpace *", space._space), 0
        self.address = _address(self._handle)

    def _filter(self) -> Any:
        return _ffi.new("cpShapeFilter *", tuple(pymunk.ShapeFilter(mask=~self.ignored & 0xFFFFFFFF)))[0]

    def free_share(self, starts: Points, ends: Points) -> Floats:
        """How much of each ray lies before any shape: 1 where the way is clear."""
        info, space, query = _ffi.new("cpSegmentQueryInfo *"), self._handle, _lib.cpSpaceSegmentQueryFirst
        rays, among = zip(_vectors(starts, len(starts)), _vectors(ends, len(starts))), self._filter()
        return np.array([info.alpha if query(space, *ray, 0.0, among, info) else 1.0 for ray in rays])

    def distances(self, points: Points, limit: float) -> Floats:
        """From each point to the nearest shape, up to `limit`; negative inside one."""
        info, space, query = _ffi.new("cpPointQueryInfo *"), self._handle, _lib.cpSpacePointQueryNearest
        vectors, among = _vectors(points, len(points)), self._filter()
        return np.array([info.distance if query(space, v, limit, among, info) else limit for v in vectors])

    def ways_out(self, points: Points, limit: float) -> Points:
        """The direction away from the nearest shape at each point; 0 with none within `limit`."""
        info, space, query = _ffi.new("cpPointQueryInfo *"), self._handle, _lib.cpSpacePointQueryNearest
        vectors, among, way = _vectors(points, len(points)), self._filter(), info.gradient
        ways = [complex(way.x, way.y) if query(space, v, limit, among, info) else 0 for v in vectors]
        return np.array(ways, complex)
