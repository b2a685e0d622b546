"""Outlines as pymunk shapes, and the queries that decide every contact.

Shapes are grown by the rocket's radius, so a rocket is a point and its step is a thin ray: pymunk's
thick rays miss shapes. A rocket starts outside everything and its steps are swept, so only outlines
matter, and a concave polygon needs no cutting up.
"""

import copy
import random
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
import pymunk

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.flight.native import ffi, handle, lib
from smartrockets.level.obstacles import Outline

_TARGET_GROUP = pymunk.ShapeFilter(group=1)
_FILTERS = ffi.new("cpShapeFilter[]", [tuple(pymunk.ShapeFilter()), tuple(_TARGET_GROUP)])


class Touch(IntEnum):
    CRASH = 0
    TARGET = 1
    BOUNCE = 2


class Hit(NamedTuple):
    fraction: float
    """How far along the ray."""
    touch: int
    normal: complex
    depth: float
    """Above 0 only where the ray began inside the shape."""


class Shapes:
    def __init__(self, outlines: Iterable[tuple[Outline, Touch]], rocket_radius: float) -> None:
        self._space = pymunk.Space()
        self._handle, self._filter = handle(self._space), _FILTERS[0]
        body, shapes = self._space.static_body, []
        for outline, touch in outlines:
            radius = outline.radius + rocket_radius
            # A ray can miss a segment's round end, so every point gets a circle as well.
            parts: list[pymunk.Shape] = [
                pymunk.Circle(body, radius, (p.real, p.imag)) for p in dict.fromkeys(outline.points)
            ]
            parts += [
                pymunk.Segment(body, (a.real, a.imag), (b.real, b.imag), radius)
                for a, b in outline.edges()
                if abs(a - b) > 1e-9
            ]
            for part in parts:
                part.collision_type = touch
                if touch == Touch.TARGET:
                    part.filter = _TARGET_GROUP
            shapes += parts
        random.Random(0).shuffle(shapes)  # added in order, they would make pymunk's tree a list
        self._space.add(*shapes)

    def without_target(self) -> Self:
        """The same shapes, with queries that pass through the target."""
        view = copy.copy(self)
        view._filter = _FILTERS[1]
        return view

    def sweep(self, start: complex, end: complex) -> Hit | None:
        """The first shape on the way from one point to another."""
        info, origin = ffi.new("cpSegmentQueryInfo *"), (start.real, start.imag)
        shape = lib.cpSpaceSegmentQueryFirst(
            self._handle, origin, (end.real, end.imag), 0, self._filter, info
        )
        if not shape:
            return None
        touch, normal = lib.cpShapeGetCollisionType(shape), info.normal
        if info.alpha > 0:
            return Hit(info.alpha, touch, complex(normal.x, normal.y), 0.0)
        nearest = ffi.new("cpPointQueryInfo *")  # from inside, the ray's own normal is useless
        lib.cpShapePointQuery(shape, origin, nearest)
        return Hit(0.0, touch, complex(nearest.gradient.x, nearest.gradient.y), max(-nearest.distance, 0))

    def first_hits(self, starts: Points, ends: Points, groups: Ints) -> tuple[Ints, Floats, Ints]:
        """Sweep rays in order until one in each group hits. `groups` is sorted.

        Returns which rays those were, how far along each hit, and its Touch.
        """
        rays: list[int] = []
        fractions, touches = [], []
        info, space, among = ffi.new("cpSegmentQueryInfo *"), self._handle, self._filter
        query, touch_of = lib.cpSpaceSegmentQueryFirst, lib.cpShapeGetCollisionType
        origins, aims = ffi.from_buffer("cpVect[]", starts), ffi.from_buffer("cpVect[]", ends)
        bounds = (np.flatnonzero(groups[1:] != groups[:-1]) + 1).tolist()
        for group in map(range, [0, *bounds], [*bounds, len(groups)]):
            for ray in group:
                if shape := query(space, origins[ray], aims[ray], 0.0, among, info):
                    rays.append(ray)
                    fractions.append(info.alpha)
                    touches.append(touch_of(shape))
                    break
        return np.array(rays, np.intp), np.array(fractions), np.array(touches, np.int8)

    def free_share(self, starts: Points, ends: Points) -> Floats:
        """How much of each ray lies before any shape: 1 where the way is clear."""
        blocked, fractions, _ = self.first_hits(starts, ends, np.arange(len(starts)))
        shares = np.ones(len(starts))
        shares[blocked] = fractions
        return shares

    def distances(self, points: Points, limit: float) -> Floats:
        """From each point to the nearest shape, up to `limit`; negative inside one."""
        info, space, query = ffi.new("cpPointQueryInfo *"), self._handle, lib.cpSpacePointQueryNearest
        vectors = ffi.from_buffer("cpVect[]", np.ascontiguousarray(points))
        return np.array(
            [info.distance if query(space, v, limit, self._filter, info) else limit for v in vectors]
        )

    def ways_out(self, points: Points, limit: float) -> Points:
        """The direction away from the nearest shape at each point; 0 with none within `limit`."""
        info, space, query = ffi.new("cpPointQueryInfo *"), self._handle, lib.cpSpacePointQueryNearest
        vectors, way = ffi.from_buffer("cpVect[]", np.ascontiguousarray(points)), info.gradient
        ways = [complex(way.x, way.y) if query(space, v, limit, self._filter, info) else 0 for v in vectors]
        return np.array(ways, complex)
