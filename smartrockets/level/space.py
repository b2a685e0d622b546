"""Where a rocket's centre can get to, and how long the way is. Moving obstacles count as open.

Where an answer serves as a proof, every approximation errs on the rocket's side: it may be given more room
than it has, and a shorter way.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from smartrockets.arrays import Ints, to_xy
from smartrockets.level import geometry
from smartrockets.level.goals import Goal
from smartrockets.level.model import Level
from smartrockets.level.outline import ARC_TOLERANCE, Outline, arc_pieces

SNUG = ARC_TOLERANCE + 0.01
"""A hull larger by this much no longer fits a gap that only the approximation of round edges left open."""
_MOST_MEETINGS = 250_000
_MOST_LONE_EDGES = 3_000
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


def _grown(outlines: Sequence[Outline], hull: float, proof: bool) -> shapely.Geometry:
    """Where the centre of a hull would touch the outlines. For a `proof`, never more than that."""
    edges = np.array([edge for outline in outlines for edge in outline.edges()]).reshape(-1, 2)
    if not len(edges):
        return shapely.Polygon()
    _refuse_tangles(shapely.linestrings(to_xy(edges)), hull)
    parts, insides, share = list(outlines), [], 1.0
    # GEOS smooths the dents of a line that it grows, which may add 1% to the radius. A lone edge has none.
    if proof and len(edges) <= _MOST_LONE_EDGES:
        parts = [Outline(edge, outline.radius) for outline in outlines for edge in outline.edges()]
        insides = [outline for outline in outlines if outline.closed]
    elif proof:
        share = 0.989
    radii = [(part.radius + hull) * share for part in parts]
    grown = [
        core.buffer(radius, quad_segs=arc_pieces(radius, 90))
        for core, radius in zip(geometry.cores(parts), radii)
    ]
    return shapely.union_all([*grown, *geometry.cores(insides)])


def _refuse_tangles(lines: shapely.Geometry, hull: float) -> None:
    """Merging takes time and memory for each pair of edges that meet. Estimate them from a sample."""
    if len(lines) ** 2 <= _MOST_MEETINGS:
        return
    sample = lines[:: len(lines) // 50]
    meetings = shapely.STRtree(lines).query(sample, "dwithin", 2 * hull).shape[1]
    if meetings * len(lines) / len(sample) > _MOST_MEETINGS:
        raise TooTangledError


class Space:
    """The room for a level's rockets. Raises TooTangledError.

    Without `proof` it is quicker to work out, and slightly too small: the hull is taken to be SNUG larger.
    """

    def __init__(self, level: Level, *, proof: bool) -> None:
        hull = level.rocket.radius * (1 - 1e-6) if proof else level.rocket.radius + SNUG
        self._level, self._hull, self._proof = level, hull, proof
        self._start = shapely.Point(level.start)
        still = [obstacle for obstacle in level.obstacles if not obstacle.moves]
        self.unlocked = self._open_region([each.outline() for each in still if not each.door])
        """All that a rocket can get to when every door is open."""
        self.doors = [
            _grown([each.outline() for each in still if level.key_index(each.door) == key], hull, proof)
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
            solid = _grown([outlines[index] for index in inside], hull, self._proof)
            region = self._part_at_start(window - solid)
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

    def some_way(self, first: Disc, second: Disc) -> float:
        """The length of a way that goes straight, and round whatever it meets. It is quick to find."""
        line = shapely.LineString(to_xy(np.array([first.center, second.center])))
        if not self.unlocked.covers(line.boundary):
            return math.inf
        length = line.length
        for ring in shapely.get_rings(self.unlocked):
            if len(meetings := shapely.get_coordinates(ring & line)):
                along = shapely.line_locate_point(ring, shapely.points(meetings))
                # The longest stretch of the ring between two meetings can be left out.
                length += ring.length - np.diff(np.sort(along), append=along.min() + ring.length).max()
        return float(length)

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
        is_open = shapely.contains_xy(region, centers.real, centers.imag)
        # The border passes through other cells. All of it is within an eighth of a cell of these points.
        border = shapely.get_coordinates(region.segmentize(cell / 4)) / cell
        for offset in product((-0.13, 0.13), repeat=2):
            x, y = np.clip((border + offset).astype(int), 0, (columns - 1, rows - 1)).T
            is_open[x * rows + y] = True
        self._centers = centers[is_open]
        corner = column[is_open] * (rows + 1) + row[is_open]
        above, right = corner + 1, corner + rows + 1
        self._corners = np.stack([corner, above, right, right + 1])

        count = (columns + 1) * (rows + 1)
        flat_sides, upright_sides = _distinct(count, corner, above), _distinct(count, corner, right)
        starts = np.concatenate([flat_sides, upright_sides, corner, above])
        ends = np.concatenate([flat_sides + rows + 1, upright_sides + 1, right + 1, right])
        lengths = np.full(len(starts), cell, float)
        lengths[-2 * len(corner) :] *= math.sqrt(2)
        links = starts.astype(np.int32), ends.astype(np.int32)
        one_way = csr_array((lengths, links), shape=(count, count))
        self._graph = one_way + one_way.T

    def nodes_around(self, center: complex, radius: float) -> Ints:
        """The corners of the cells that a disc may touch."""
        touched = np.abs(self._centers - center) <= radius + 0.71 * self._cell
        return np.unique(self._corners[:, touched])

    def distance(self, sources: Ints, ends: Ints) -> float:
        from scipy.sparse.csgraph import dijkstra

        # Checkpoints are often close together, and a search that is kept near them is much quicker.
        for limit in (100 * self._cell, math.inf):
            found = dijkstra(self._graph, indices=sources, min_only=True, limit=limit)[ends].min()
            if math.isfinite(found):
                break
        return float(found)


def _distinct(count: int, *nodes: Ints) -> Ints:
    """Neighbouring cells share a side, which must be one link and not two."""
    return np.flatnonzero(np.bincount(np.concatenate(nodes), minlength=count))
