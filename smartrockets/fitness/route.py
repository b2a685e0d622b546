"""The way through the goals, around the static obstacles and the doors that are shut."""

import math
from collections.abc import Mapping

import numpy as np

from smartrockets.arrays import BoolRow, FloatRow, Floats, PointRow, Points
from smartrockets.compiled import compiled
from smartrockets.compiled.numbers import length
from smartrockets.fitness.guide import GOAL_WORTH, Guide
from smartrockets.fitness.lattice import Grid, Lattice, cell_at
from smartrockets.fitness.plan import GoalPlan
from smartrockets.flight import World
from smartrockets.flight.goals import keys_in


class _Distances:
    """The way left from each node of a lattice, and from the points between them."""

    def __init__(self, lattice: Lattice, keys: int, at_nodes: Floats) -> None:
        self._lattice, self._keys, self.at_nodes = lattice, keys, at_nodes
        known = np.where(lattice.free, at_nodes, np.nan)
        corners = known.take(lattice.around(np.arange(len(known)), 0, 1), mode="clip")
        # Where a cell's open corners disagree, a wall may run between them.
        with np.errstate(invalid="ignore"):
            self._whole = np.fmax.reduce(corners) - np.fmin.reduce(corners) <= 2.5 * lattice.spacing
        found = at_nodes[np.isfinite(at_nodes)]
        self.ceiling = found.max() + lattice.spacing if len(found) else np.inf

    def distance(self, points: Points, rough: bool = False) -> Floats:
        points, found = np.ascontiguousarray(points, complex), np.empty(len(points))
        if _through_corners(self._lattice.grid, self.at_nodes, self._whole, rough, points, found):
            unsure = np.isnan(found)
            found[unsure] = self._through_nodes_in_sight(points[unsure])
        return found

    def _through_nodes_in_sight(self, points: Points) -> Floats:
        around = self._lattice.around(self._lattice.cells(points), -1, 2)
        nodes, points = self._lattice.nodes[around], np.broadcast_to(points, around.shape)
        hop = np.abs(nodes - points)
        total = self.at_nodes[around] + hop
        usable = np.isfinite(total)
        # A crashed rocket lies on the very surface, so a ray may stop a hair short of it.
        free = self._lattice.free_share(nodes[usable], points[usable], self._keys)
        total[usable] = np.where((1 - free) * hop[usable] > 1e-3, np.inf, total[usable])
        return total.min(axis=0)


@compiled
def _through_corners(
    grid: Grid, at_nodes: FloatRow, whole: BoolRow, rough: bool, points: PointRow, found: FloatRow
) -> int:
    """Returns for how many points that will not do. They get NaN."""
    unsure = 0
    for place in range(len(points)):
        cell, shortest = cell_at(grid, points[place]), math.inf
        for node in (cell, cell + 1, cell + grid.rows, cell + grid.rows + 1):
            shortest = min(shortest, at_nodes[node] + length(grid.nodes[node] - points[place]))
        sure = rough or whole[cell]
        found[place], unsure = shortest if sure else math.nan, unsure + (not sure)
    return unsure


class Route(Guide[_Distances]):
    def __init__(self, world: World) -> None:
        self._goals, self.lattice = world.goals, Lattice(world)
        super().__init__(GoalPlan(world.goals, self.lattice))
        self.length = float(self.landscape(0).distance(np.array([world.start]))[0])
        """From the start; infinite where no route was found."""

    def _toward(self, stage: int, onward: Mapping[int, _Distances | None]) -> _Distances:
        lattice, keys = self.lattice, keys_in(stage)
        entry = np.full(len(lattice.nodes), np.inf)
        for goal, following in onward.items():
            near = lattice.nodes_by(goal, keys)
            way = np.abs(lattice.nodes[near] - self._goals.centers[goal])
            if following is not None:  # a rocket need only touch the rim, and goes on from there
                way = np.maximum(way - self._goals.reach[goal], 0) + GOAL_WORTH + following.at_nodes[near]
            entry[near] = np.minimum(entry[near], way)
        return _Distances(lattice, keys, lattice.search(entry, keys))
