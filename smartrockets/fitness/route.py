"""The distance to the target around the still obstacles.

The route runs over a lattice of nodes. A node close to an obstacle is moved out into the open, or to
the middle of the gap that it is in, which is how gaps much narrower than the lattice are found. Two
nodes are linked only where a rocket can fly straight between them, so no wall is too thin to count.
"""

import math

import numpy as np
import shapely

from smartrockets.arrays import Bools, Floats, Ints, Points
from smartrockets.flight import World
from smartrockets.level import geometry

_SPACING = 8.0
_MOST_NODES = 160_000
_NEIGHBOURS = ((1, 0), (0, 1), (1, 1), (1, -1))
_KNIGHTS = ((2, 1), (2, -1), (1, 2), (1, -2))
"""Longer links, taken only in the open. They make distances nearly the same in every direction."""
_BORDER = 2


class Route:
    def __init__(self, world: World) -> None:
        self._level, self._target, self._rim = world.level, world.target, world.target_reach
        self._shapes = world.static.shapes.without_target()
        width, height = world.level.size
        self._spacing = max(min(_SPACING, max(width, height) / 64), math.sqrt(width * height / _MOST_NODES))
        columns, self._rows = (math.ceil(side / self._spacing) + 1 + 2 * _BORDER for side in (width, height))
        column, row = np.divmod(np.arange(columns * self._rows), self._rows)
        self._nodes = (column - _BORDER + 1j * (row - _BORDER)) * self._spacing
        room = self._settle()
        self._distances = self._search(room)
        known = np.where(room > 0, self._distances, np.nan)
        corners = known.take(self._around(np.arange(len(room)), 0, 1), mode="clip")
        # Where a cell's open corners disagree, a wall may run between them.
        with np.errstate(invalid="ignore"):
            self._whole = np.fmax.reduce(corners) - np.fmin.reduce(corners) <= 2.5 * self._spacing
        self.length = float(self._lookup(np.array([world.start]))[0])
        """From the start; infinite where no route was found."""
        self._farthest = self._distances[np.isfinite(self._distances)].max(initial=0)

    def distance(self, points: Points, *, rough: bool = False) -> Floats:
        """From each point to the target's centre. Where the start has no route, the straight line.

        A `rough` answer is quicker, and may be taken from across a thin wall.
        """
        if math.isinf(self.length):
            return np.abs(points - self._target)
        found = self._lookup(points.ravel(), rough)
        return np.minimum(found, self._farthest + self._spacing).reshape(points.shape)

    def _settle(self) -> Floats:
        """Move nodes off the obstacles, and return the room around each; at most 0 where it is blocked."""
        spacing, nodes, shapes = self._spacing, self._nodes, self._shapes
        room = shapes.distances(nodes, 1.2 * spacing)
        close = np.flatnonzero((room > -0.7 * spacing) & (room < 0.25 * spacing))
        wanted = 0.3 * spacing
        away = shapes.ways_out(nodes[close], spacing)
        nodes[close] += away * (wanted - room[close])
        room[close] = shapes.distances(nodes[close], spacing)
        # Less room than expected means that another obstacle is nearer now: go back to the middle.
        tight = room[close] < 0.95 * wanted
        gaps = close[tight]
        nodes[gaps] -= away[tight] * (wanted - room[gaps]) / 2
        room[gaps] = shapes.distances(nodes[gaps], spacing)
        room[~self._in_the_open(nodes)] = 0
        return room

    def _in_the_open(self, points: Points) -> Bools:
        """Shapes are only outlines, so a point can have room and yet be inside an obstacle."""
        level = self._level
        inside = (points.real > 0) & (points.real < level.size[0])
        inside &= (points.imag > 0) & (points.imag < level.size[1])
        outlines = [obstacle.outline() for obstacle in level.obstacles if not obstacle.moves]
        grid = points.reshape(-1, self._rows)
        for core in geometry.cores([outline for outline in outlines if outline.closed]):
            left, bottom, right, top = (max(int(edge / self._spacing) + _BORDER, 0) for edge in core.bounds)
            window = slice(left, right + 2), slice(bottom, top + 2)
            covered = shapely.contains_xy(core, grid[window].real, grid[window].imag)
            inside.reshape(grid.shape)[window] &= ~covered
        return inside

    def _links(self, room: Floats) -> tuple[Ints, Ints, Floats]:
        nodes, free, links = self._nodes, np.flatnonzero(room > 0), []
        for across, up in _NEIGHBOURS + _KNIGHTS:
            first = free[room[free + across * self._rows + up] > 0]
            second = first + across * self._rows + up
            length = np.abs(nodes[first] - nodes[second])
            clear = room[first] + room[second] > length
            if (across, up) in _NEIGHBOURS:
                unsure = np.flatnonzero(~clear)
                clear[unsure] = self._shapes.free_share(nodes[first[unsure]], nodes[second[unsure]]) == 1
            links.append(
                (first[clear].astype(np.int32), second[clear].astype(np.int32), length[clear] + 1e-9)
            )
        first, second, length = map(np.concatenate, zip(*links))
        return first, second, length

    def _search(self, room: Floats) -> Floats:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        nodes = self._nodes
        # One more node stands for the target. It is linked to those that can fly straight to its rim.
        direct = np.abs(nodes - self._target)
        last = np.flatnonzero((room > 0) & (direct <= self._rim + 1.5 * self._spacing))
        to_go = np.maximum(1 - self._rim / np.maximum(direct[last], 1e-9), 0)
        rim = nodes[last] + (self._target - nodes[last]) * to_go
        last = last[self._shapes.free_share(nodes[last], rim) == 1]
        goal = np.full(len(last), len(nodes)), last, direct[last] + 1e-9
        first, second, length = map(np.concatenate, zip(self._links(room), goal))
        ends = first.astype(np.int32), second.astype(np.int32)
        graph = csr_array((length, ends), shape=(len(nodes) + 1,) * 2)
        return dijkstra(graph, directed=False, indices=len(nodes))[:-1]

    def _around(self, cells: Ints, low: int, high: int) -> Ints:
        """The nodes around each cell, shape (nodes, cells)."""
        span = np.arange(low, high + 1)
        return (span[:, None] * self._rows + span).reshape(-1, 1) + cells

    def _lookup(self, points: Points, rough: bool = False) -> Floats:
        width, height = self._level.size
        column = (np.clip(points.real, 0, width - 1e-9) / self._spacing).astype(np.intp) + _BORDER
        row = (np.clip(points.imag, 0, height - 1e-9) / self._spacing).astype(np.intp) + _BORDER
        cells = column * self._rows + row
        corners = self._around(cells, 0, 1)
        found = (self._distances[corners] + np.abs(self._nodes[corners] - points)).min(axis=0)
        if not rough and len(unsure := np.flatnonzero(~self._whole[cells])):
            found[unsure] = self._through_nodes_in_sight(points[unsure], cells[unsure])
        return found

    def _through_nodes_in_sight(self, points: Points, cells: Ints) -> Floats:
        around = self._around(cells, -1, 2)
        nodes, points = self._nodes[around], np.broadcast_to(points, around.shape)
        hop = np.abs(nodes - points)
        total = self._distances[around] + hop
        usable = np.isfinite(total)
        # A crashed rocket lies on the very surface, so a ray may stop a hair short of it.
        hidden = (1 - self._shapes.free_share(nodes[usable], points[usable])) * hop[usable] > 1e-3
        total[usable] = np.where(hidden, np.inf, total[usable])
        return total.min(axis=0)
