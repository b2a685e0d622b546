"""How far a rocket can fly in each direction before its hull touches something, and how that moves.

Rays are the pilots' hot path, and pymunk answers one at a time, so they are cast here in batches. They only
inform a pilot: every contact is still decided by the flight model.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from smartrockets.arrays import Array, Floats, Ints, Points, to_points
from smartrockets.flight import DT
from smartrockets.flight.goals import door_bit
from smartrockets.level import Level, geometry
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Solid

RAYS = 32
SIGHT = 300
"""In px."""
DIRECTIONS: Points = np.exp(2j * np.pi * np.arange(RAYS) / RAYS)
COS, SIN = DIRECTIONS.real.astype(np.float32), DIRECTIONS.imag.astype(np.float32)
"""Senses and votes are in single precision, which is twice as fast."""

_LANE = 2.0
"""A ray to what stands still runs down the middle of a lane this wide, so it is at most 1 px off."""
_MOST_LANES_CROSSED = 500_000
"""Lanes are widened on a level whose outlines are longer than so many of them."""


class View(NamedTuple):
    """What some rockets see. Arrays have shape (rockets, RAYS)."""

    ranges: Array
    motion: Points | None
    """Shape (2, rockets, RAYS): the velocity and the acceleration of the surface that each ray ends on.

    None where the level has nothing that moves.
    """


def along(vectors: Points) -> Array:
    """How much of each vector lies along each ray, shape (vectors, RAYS)."""
    return vectors.real.astype(np.float32)[:, None] * COS + vectors.imag.astype(np.float32)[:, None] * SIN


def _edges(areas: Array) -> tuple[Points, Points, Ints]:
    """The ends of the areas' edges, with the inside on their left, and the area that each belongs to."""
    parts, area_of_part = shapely.get_parts(shapely.orient_polygons(areas), return_index=True)
    rings, part_of_ring = shapely.get_rings(parts, return_index=True)
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    first, points = np.flatnonzero(ring[:-1] == ring[1:]), to_points(corners)
    return points[first], points[first + 1], area_of_part[part_of_ring[ring[first]]]


def _spread(first: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Runs of consecutive numbers, end to end: which run each is from, and the numbers."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) + (first - np.cumsum(counts) + counts)[run]


def _grown(obstacles: Sequence[Solid], hull: float) -> Array:
    # Half a lane short of the hull, so that a rocket's lane never begins inside a surface that it is outside.
    return geometry.grown([obstacle.outline() for obstacle in obstacles], max(hull - _LANE / 2, 0.1))


class _Lanes:
    """Rays to what never changes.

    For each direction, the level is cut into lanes that run that way. All lanes are laid end to end along one
    line, with a mark wherever a lane enters a surface. A ray's length is then the distance to the next mark.
    """

    def __init__(self, level: Level, obstacles: Sequence[Solid]) -> None:
        (width, height), rim = level.size, level.rocket.radius - _LANE / 2
        frame = shapely.box(-2, -2, width + 2, height + 2)
        outside = frame - shapely.box(rim, rim, width - rim, height - rim)
        starts, ends, _ = _edges(np.append(_grown(obstacles, level.rocket.radius) & frame, outside))
        self._width = max(_LANE, np.abs(ends - starts).sum() / _MOST_LANES_CROSSED)
        self._middle, diagonal = complex(width, height) / 2, np.hypot(width + 4, height + 4)
        self._length = np.ceil(diagonal + 2 * SIGHT)
        self._first_lanes = (np.arange(RAYS) + 0.5) * 2 * np.ceil(diagonal / self._width / 2 + 1)
        marks = [self._crossings(ray, starts - self._middle, ends - self._middle) for ray in range(RAYS)]
        self._marks = np.concatenate([*marks, [np.inf]])

    def _crossings(self, ray: int, starts: Points, ends: Points) -> Floats:
        starts, ends = starts / DIRECTIONS[ray], ends / DIRECTIONS[ray]
        facing = starts.imag > ends.imag
        starts, ends = starts[facing], ends[facing]
        first, last = (np.ceil(point.imag / self._width).astype(np.intp) for point in (ends, starts))
        edge, lane = _spread(first, last - first)
        slope = (starts.real - ends.real) / (starts.imag - ends.imag)
        along = ends.real[edge] + (lane * self._width - ends.imag[edge]) * slope[edge]
        return np.sort((lane + self._first_lanes[ray]) * self._length + along)

    def ranges(self, positions: Points) -> Array:
        offset = positions - self._middle
        x, y, cos, sin = offset.real, offset.imag, DIRECTIONS.real[:, None], DIRECTIONS.imag[:, None]
        lane = np.rint((y * cos - x * sin) / self._width) + self._first_lanes[:, None]
        place = lane * self._length + (x * cos + y * sin)
        return (self._marks.take(self._marks.searchsorted(place)) - place).T


class _Changing:
    """Rays to moving obstacles and to doors, which are cast afresh at each gene."""

    def __init__(self, level: Level, obstacles: Sequence[Solid]) -> None:
        self._motion = Motion.of_all(obstacles)
        starts, ends, self._owner = _edges(_grown(obstacles, level.rocket.radius))
        self._ends = np.array([starts, ends]) - self._motion.pivot[self._owner]
        self._counts = np.bincount(self._owner, minlength=len(obstacles))
        self._firsts = np.cumsum(self._counts) - self._counts
        self._reach = np.zeros(len(obstacles))
        np.maximum.at(self._reach, self._owner, np.abs(self._ends[0]) + SIGHT)
        self._locks = np.array([door_bit(level, obstacle) for obstacle in obstacles])

    def shorten(self, ranges: Array, positions: Points, keys: Ints, time: float) -> Points:
        """Cut short the rays that meet one of these. Returns the motion of what each ray ends on."""
        pivots, turns = self._motion.pose(time + np.array([[-DT], [0], [DT]]))
        pivot, turn = pivots[1], turns[1]
        near = (np.abs(positions[:, None] - pivot) < self._reach) & (keys[:, None] & self._locks == 0)
        rocket, obstacle = near.nonzero()
        pair, edge = _spread(self._firsts[obstacle], self._counts[obstacle])
        rocket, placed = rocket[pair], pivot[self._owner] + self._ends * turn[self._owner]
        start, end = placed[:, edge] - positions[rocket]
        cross = start.real * end.imag - start.imag * end.real
        facing = np.flatnonzero(cross < 0)
        first, last = (np.ceil(np.angle(at[facing]) * (RAYS / np.pi / 2)).astype(int) for at in (end, start))
        run, ray = _spread(first, (last - first) % RAYS)
        hit, ray = facing[run], ray % RAYS
        side, direction = end[hit] - start[hit], DIRECTIONS[ray]
        slant = np.minimum(direction.real * side.imag - direction.imag * side.real, -1e-9)
        distance, places = cross[hit] / slant, rocket[hit] * RAYS + ray
        np.minimum.at(ranges.ravel(), places, distance)

        seen = distance == ranges.ravel()[places]
        hit, owner = hit[seen], self._owner[edge[hit[seen]]]
        arm = positions[rocket[hit]] + direction[seen] * distance[seen] - pivot[owner]
        before, now, after = pivots[:, owner] + arm * (turns / turn)[:, owner]
        motion = np.zeros((2, ranges.size), np.complex64)
        motion[:, places[seen]] = (after - before) / (2 * DT), (after - 2 * now + before) / DT**2
        return motion.reshape(2, *ranges.shape)


class Sight:
    """A level made ready to be looked at."""

    def __init__(self, level: Level) -> None:
        changing = [obstacle for obstacle in level.obstacles if obstacle.moves or obstacle.door]
        self._lanes = _Lanes(level, [o for o in level.obstacles if not (o.moves or o.door)])
        self._changing = _Changing(level, changing) if changing else None

    def look(self, positions: Points, keys: Ints, time: float) -> View:
        """`keys` has a bit for each key that a rocket holds: it sees through the doors that they open."""
        ranges = np.minimum(self._lanes.ranges(positions), SIGHT, order="C")
        motion = self._changing.shorten(ranges, positions, keys, time) if self._changing else None
        return View(np.maximum(ranges - _LANE / 2, 0).astype(np.float32), motion)
