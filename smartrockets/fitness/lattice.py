"""The open space of a level, as a lattice of nodes for the route to run over.

A node close to an obstacle is moved out into the open, or to the middle of the gap that it is in, which is
how gaps much narrower than the lattice are found. Two nodes are linked only where a rocket can fly straight
between them, so no wall is too thin to count.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely

from smartrockets.arrays import Bools, Floats, IntRow, Ints, PointRow, Points
from smartrockets.compiled import compiled, inlined
from smartrockets.compiled.numbers import index_of
from smartrockets.fitness.doors import door_shapes
from smartrockets.flight import World
from smartrockets.flight.shapes import Shapes
from smartrockets.level import geometry

_SPACING = 8.0
_MOST_NODES = 160_000
_NEIGHBOURS = ((1, 0), (0, 1), (1, 1), (1, -1))
_KNIGHTS = ((2, 1), (2, -1), (1, 2), (1, -2))
"""Longer links, taken only in the open. They make distances nearly the same in every direction."""
_BORDER = 2


class Grid(NamedTuple):
    """A lattice's nodes, for compiled code."""

    nodes: PointRow
    spacing: float
    columns: int
    rows: int


@inlined
def cell_at(grid: Grid, point: complex) -> int:
    """The node at the bottom left of a point."""
    column = index_of(point.real / grid.spacing, grid.columns - 1 - 2 * _BORDER)
    return (
        (column + _BORDER) * grid.rows
        + index_of(point.imag / grid.spacing, grid.rows - 1 - 2 * _BORDER)
        + _BORDER
    )


@compiled
def _find_cells(grid: Grid, points: PointRow, cells: IntRow) -> None:
    for place in range(len(points)):
        cells[place] = cell_at(grid, points[place])


class Lattice:
    """Nodes and links as if every door were open. Each link knows the keys that it takes."""

    def __init__(self, world: World) -> None:
        self._level, self._goals, self._start = world.level, world.goals, world.start
        self._shapes = world.shapes.without_target(self._goals.door_keys)
        width, height = world.level.size
        self.spacing = max(min(_SPACING, max(width, height) / 64), math.sqrt(width * height / _MOST_NODES))
        columns, self._rows = (math.ceil(side / self.spacing) + 1 + 2 * _BORDER for side in (width, height))
        column, row = np.divmod(np.arange(columns * self._rows), self._rows)
        self.nodes = (column - _BORDER + 1j * (row - _BORDER)) * self.spacing
        room = self._settle()
        self.grid = Grid(self.nodes, self.spacing, columns, self._rows)
        self.free = room > 0
        self._first, self._second, self._length = self._links(room)
        self._doors: Shapes | None = None
        self._reached: dict[int, set[int]] = {}
        if self._goals.door_keys:
            self._lock_doors(moving=True)
            # A moving door is taken to need its key, unless there is then no way to win.
            if any(each.door and each.moves for each in self._level.obstacles) and not self.can_win():
                self._lock_doors(moving=False)

    def search(self, entry: Floats, keys: int) -> Floats:
        """The shortest way from each node to one with a finite `entry`, which is added to it."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        unlocked = (self._locks & ~keys) == 0 if self._doors else slice(None)
        # One more node stands for all the ways out.
        last, count = np.flatnonzero(np.isfinite(entry)).astype(np.int32), len(self.nodes)
        first = np.concatenate([self._first[unlocked], np.full(len(last), count, np.int32)])
        second = np.concatenate([self._second[unlocked], last])
        length = np.concatenate([self._length[unlocked], entry[last] + 1e-9])
        graph = csr_array((length, (first, second)), shape=(count + 1,) * 2)
        return dijkstra(graph, directed=False, indices=count)[:-1]

    def nodes_by(self, goal: int, keys: int) -> Ints:
        """The nodes in a goal, and those close by that can fly straight to its rim."""
        return self._nodes_by(self._goals.centers[goal], self._goals.reach[goal], keys)

    def nodes_by_start(self) -> Ints:
        return self._nodes_by(self._start, 0, 0)

    def joined_to_start(self, keys: int) -> Bools:
        """The nodes that a rocket with some keys can fly to."""
        entry = np.full(len(self.nodes), np.inf)
        entry[self.nodes_by_start()] = 0
        return np.isfinite(self.search(entry, keys))

    def reaches(self, goal: int, keys: int) -> bool:
        """Whether a rocket with some keys can fly from the start to a goal."""
        if keys not in self._reached:
            joined = self.joined_to_start(keys)
            goals = range(self._goals.target + 1)
            self._reached[keys] = {each for each in goals if joined[self.nodes_by(each, keys)].any()}
        return goal in self._reached[keys]

    def can_win(self, allowed: int = -1) -> bool:
        """Whether every checkpoint and the target can be reached, taking no keys but those allowed."""
        goals, held = self._goals, 0
        keys = [key for key in range(goals.checkpoints, goals.target) if goals.gains[key] & allowed]
        while (found := sum(int(goals.gains[key]) for key in keys if self.reaches(key, held))) != held:
            held = found
        return all(self.reaches(goal, held) for goal in (*range(goals.checkpoints), goals.target))

    def free_share(self, starts: Points, ends: Points, keys: int) -> Floats:
        """How much of each ray lies before any obstacle or shut door."""
        share = self._shapes.free_share(starts, ends)
        return (
            np.minimum(share, self._doors.ignoring(keys).free_share(starts, ends)) if self._doors else share
        )

    def cells(self, points: Points) -> Ints:
        """The node at the bottom left of each point."""
        cells = np.empty(len(points), np.int64)
        _find_cells(self.grid, np.ascontiguousarray(points), cells)
        return cells

    def around(self, cells: Ints, low: int, high: int) -> Ints:
        """The nodes around each cell, shape (nodes, cells)."""
        span = np.arange(low, high + 1)
        return (span[:, None] * self._rows + span).reshape(-1, 1) + cells

    def _nodes_by(self, center: complex, reach: float, keys: int) -> Ints:
        direct = np.abs(self.nodes - center)
        near = np.flatnonzero(self.free & (direct <= reach + 1.5 * self.spacing))
        to_go = np.maximum(1 - reach / np.maximum(direct[near], 1e-9), 0)
        rim = self.nodes[near] + (center - self.nodes[near]) * to_go
        return near[self.free_share(self.nodes[near], rim, keys) == 1]

    def _lock_doors(self, *, moving: bool) -> None:
        self._doors, self._reached = door_shapes(self._level, moving=moving), {}
        self._locks = np.zeros(len(self._first), np.int32)
        room = self._doors.distances(self.nodes, 2 * self.spacing)
        unsure = np.flatnonzero(room[self._first] + room[self._second] <= self._length)
        starts, ends = self.nodes[self._first[unsure]], self.nodes[self._second[unsure]]
        for key in self._goals.gains[self._goals.checkpoints :].tolist():
            self._locks[unsure[self._doors.ignoring(~key).free_share(starts, ends) < 1]] |= key

    def _settle(self) -> Floats:
        """Move nodes off the obstacles, and return the room around each; at most 0 where it is blocked."""
        spacing, nodes, shapes = self.spacing, self.nodes, self._shapes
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
        outlines = [
            obstacle.outline() for obstacle in level.obstacles if not (obstacle.moves or obstacle.door)
        ]
        grid = points.reshape(-1, self._rows)
        for core in geometry.cores([outline for outline in outlines if outline.closed]):
            left, bottom, right, top = (max(int(edge / self.spacing) + _BORDER, 0) for edge in core.bounds)
            window = slice(left, right + 2), slice(bottom, top + 2)
            covered = shapely.contains_xy(core, grid[window].real, grid[window].imag)
            inside.reshape(grid.shape)[window] &= ~covered
        return inside

    def _links(self, room: Floats) -> tuple[Ints, Ints, Floats]:
        nodes, free, links = self.nodes, np.flatnonzero(room > 0), []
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
