"""Where a rocket's centre can get to, and how long the way is. Moving obstacles count as open.

The answers serve as proofs, so every approximation here errs on the rocket's side: it may be given more
room than it has, and a shorter way.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from smartrockets.arrays import Bools, Ints, to_xy
from smartrockets.level import geometry
from smartrockets.level.goals import Goal
from smartrockets.level.model import Level
from smartrockets.level.outline import ARC_TOLERANCE, Outline, arc_pieces

SNUG = ARC_TOLERANCE + 0.01
"""A hull larger by this much no longer fits a gap that only the approximation of round edges left open."""
_MOST_MEETINGS = 250_000
_MOST_CELLS = 250_000
_LATTICE_DETOUR = 1 / math.cos(math.pi / 8)
"""The most by which a way in eight directions is longer than the straight one."""


class TooTangledError(Exception):
    """The obstacles cross each other so often that merging them would take too long."""


class Disc(NamedTuple):
    center: complex
    radius: float


def straight_way(first: Disc, second: Disc) -> float:
    return max(abs(first.center - second.center) - first.radius - second.radius, 0)


def _grown(outlines: Sequence[Outline], hull: float) -> shapely.Geometry:
    """Where the centre of a hull would touch the outlines. Round edges are cut slightly short."""
    edges = [(*edge, outline.radius + hull) for outline in outlines for edge in outline.edges()]
    if not edges:
        return shapely.Polygon()
    columns = np.array(edges)
    lines, radii = shapely.linestrings(to_xy(columns[:, :2])), columns[:, 2].real
    _refuse_tangles(lines, hull)
    # Each edge is grown alone, because GEOS smooths the dents of a longer line and so adds to it.
    pieces = [geometry.cores([outline for outline in outlines if outline.closed])]
    for radius in np.unique(radii).tolist():
        pieces.append(shapely.buffer(lines[radii == radius], radius, quad_segs=arc_pieces(radius, 90)))
    return shapely.union_all(np.concatenate(pieces))


def _refuse_tangles(lines: shapely.Geometry, hull: float) -> None:
    """Merging takes time and memory for each pair of edges that meet. Estimate them from a sample."""
    if len(lines) ** 2 <= _MOST_MEETINGS:
        return
    sample = lines[:: len(lines) // 50]
    meetings = shapely.STRtree(lines).query(sample, "dwithin", 2 * hull).shape[1]
    if meetings * len(lines) / len(sample) > _MOST_MEETINGS:
        raise TooTangledError


class Space:
    """The room for a hull of some radius. Raises TooTangledError."""

    def __init__(self, level: Level, hull: float) -> None:
        self._level, self._hull, self._start = level, hull, shapely.Point(level.start)
        still = [obstacle for obstacle in level.obstacles if not obstacle.moves]
        self.unlocked = self._open_region([each.outline() for each in still if not each.door])
        """All that a rocket can get to when every door is open."""
        self.doors = [
            _grown([each.outline() for each in still if level.key_index(each.door) == key], hull)
            for key in range(len(level.keys))
        ]
        """What the doors of each key block."""

    def _open_region(self, outlines: list[Outline]) -> shapely.Geometry:
        (width, height), hull = self._level.size, self._hull
        room = shapely.box(hull, hull, width - hull, height - hull)
        cores, growth = geometry.cores(outlines), [outline.radius + hull for outline in outlines]
        # A look at the start's surroundings proves a crowded level closed without merging all of it.
        nearby = self._start.buffer(100, cap_style="square")
        for window in (nearby & room, room):
            inside = np.flatnonzero(shapely.dwithin(cores, window, growth))
            region = self._part_at_start(window - _grown([outlines[index] for index in inside], hull))
            if not region.dwithin(nearby.boundary, 1e-6):
                break
        return region

    def _part_at_start(self, area: shapely.Geometry) -> shapely.Geometry:
        parts = shapely.get_parts(area)
        if area.is_empty:
            return self._start
        return parts[shapely.distance(parts, self._start).argmin()]

    def region(self, missing_keys: Iterable[int]) -> shapely.Geometry:
        """All that a rocket can get to without some of the keys."""
        shut = [self.doors[key] for key in missing_keys]
        return self._part_at_start(self.unlocked - shapely.union_all(shut)) if shut else self.unlocked

    def touches(self, region: shapely.Geometry, goal: Goal) -> bool:
        return bool(region.dwithin(shapely.Point(goal.center), goal.radius + self._level.rocket.radius))

    def explore(self) -> tuple[shapely.Geometry, set[int]]:
        """Fetch every key that can be fetched. Returns the region then open, and the keys still missing."""
        keys = self._level.keys
        missing = set(range(len(keys)))
        while True:
            region = self.region(missing)
            fetched = {key for key in missing if self.touches(region, keys[key])}
            if not fetched:
                return region, missing
            missing -= fetched

    def shortest_way(self, first: Disc, second: Disc) -> float:
        """No way from one disc to the other is shorter, even with the doors open."""
        straight = straight_way(first, second)
        if straight == 0 or self.unlocked.covers(
            shapely.LineString(to_xy(np.array([first.center, second.center])))
        ):
            return straight
        sources, ends = self._lattice.nodes_around(*first), self._lattice.nodes_around(*second)
        if not len(sources) or not len(ends):
            return straight
        return max(straight, self._lattice.distance(sources, ends) / _LATTICE_DETOUR)

    @cached_property
    def _lattice(self) -> "_Lattice":
        return _Lattice(self.unlocked, self._level.size, self._hull)


class _Lattice:
    """The sides and diagonals of every square cell that a region may touch.

    Distances along them, spread over each cell, change by at most _LATTICE_DETOUR for each pixel flown.
    So no true way is shorter than the lattice's by more than that factor.
    """

    def __init__(self, region: shapely.Geometry, size: tuple[float, float], hull: float) -> None:
        from scipy.sparse import csr_array  # slow to import, and most commands never need it

        # Three cells to a hull's width keep the thinnest wall closed.
        self._cell = cell = max(2 * hull / 3, math.sqrt(size[0] * size[1] / _MOST_CELLS), max(size) / 5000)
        columns, rows = (math.ceil(side / cell) for side in size)
        column, row = np.divmod(np.arange(columns * rows), rows)
        centers = (column + 0.5 + 1j * (row + 0.5)) * cell
        near = region.buffer(0.78 * cell, quad_segs=2)  # half a diagonal, even where the buffer cuts corners
        is_open = shapely.contains_xy(near, centers.real, centers.imag)
        self._centers = centers[is_open]
        corner = column[is_open] * (rows + 1) + row[is_open]
        above, right = corner + 1, corner + rows + 1
        self._corners = np.stack([corner, above, right, right + 1])

        count = (columns + 1) * (rows + 1)
        level_sides, upright_sides = _distinct(count, corner, above), _distinct(count, corner, right)
        starts = np.concatenate([level_sides, upright_sides, corner, above])
        ends = np.concatenate([level_sides + rows + 1, upright_sides + 1, right + 1, right])
        lengths = np.full(len(starts), cell, float)
        lengths[-2 * len(corner) :] *= math.sqrt(2)
        links = starts.astype(np.int32), ends.astype(np.int32)
        self._graph = csr_array((lengths, links), shape=(count, count))

    def nodes_around(self, center: complex, radius: float) -> Ints:
        """The corners of the cells that a disc may touch."""
        touched: Bools = np.abs(self._centers - center) <= radius + 0.71 * self._cell
        return np.unique(self._corners[:, touched])

    def distance(self, sources: Ints, ends: Ints) -> float:
        from scipy.sparse.csgraph import dijkstra

        distances = dijkstra(self._graph, directed=False, indices=sources, min_only=True)
        return float(distances[ends].min())


def _distinct(count: int, *nodes: Ints) -> Ints:
    """Neighbouring cells share a side, which must be one link and not two."""
    return np.flatnonzero(np.bincount(np.concatenate(nodes), minlength=count))
