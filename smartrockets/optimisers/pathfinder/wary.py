"""Of a few dashes drawn blindly, a child grows the one that best avoids what the swarm has already tried.

Where a rocket has crashed there is a wall, and where one has been there is nothing new. That is all that
is known here: neither the obstacles nor the route are looked at.
"""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import FloatRow, PointRow, PointRows, Points
from smartrockets.compiled import compiled, inlined
from smartrockets.compiled.numbers import length, scaled
from smartrockets.flight import Flights
from smartrockets.optimisers.pathfinder.dash import dashes
from smartrockets.optimisers.pathfinder.dynamics import Dynamics
from smartrockets.optimisers.pathfinder.legs import Habits
from smartrockets.optimisers.pathfinder.visits import cell_of

_CHOICES = 4
"""The dashes drawn for each child. More gain nothing, since the way on may lie just beside a crash."""
_GENES, _FADES = 7, 8
"""So many genes of a dash are judged, and their weight fades over so many cells of the way."""
_CRASH_REACH, _VISIT_REACH = 0.8, 1.4
"""How many cells are avoided round a crash, and round a place that was visited."""
_VISIT, _RASHNESS = 0.4, 0.012
"""Beside a crash: the cost of a visited place, and of each cell that a dash goes into the unknown."""
_SQUARES_A_CELL, _SIDE = 4, 256
"""Of the grid that holds the costs. It wraps round, so it is small however large the level is."""


def wary_dashes(rng: Generator, habits: Habits, starts: Points, last: Flights, visited: Points) -> Points:
    """The thrusts of a tail for each start, a position and a velocity. `last` is the generation before."""
    dynamics, cell = Dynamics.of(last.level), cell_of(last.level)
    crashes, visits = np.zeros((2, _SIDE**2))
    _mark(crashes, last.last[last.crashed] / cell, _CRASH_REACH)
    if not last.goals.staged:  # the way to a later goal may well cross old ground
        _mark(visits, visited / cell, _VISIT_REACH)
    child = np.arange(len(starts)).repeat(_CHOICES)
    thrusts, costs = dashes(rng, dynamics, habits.only(child)), np.empty(len(child))
    _judge(dynamics.path(starts[child], thrusts[:, :_GENES]) / cell, crashes, visits, costs)
    return thrusts[_CHOICES * np.arange(len(starts)) + costs.reshape(-1, _CHOICES).argmin(axis=1)]


@compiled
def _judge(paths: PointRows, crashes: FloatRow, visits: FloatRow, costs: FloatRow) -> None:
    """A path's cost is a mean over its length, in cells, so that a slow one has no advantage."""
    for row in range(len(paths)):
        total = weights = flown = 0.0
        for gene in range(_GENES):
            stride = paths[row, gene + 1] - paths[row, gene]
            flown += length(stride) + 1e-9
            weight = (length(stride) + 1e-9) * math.exp(-flown / _FADES)
            for third in (1 / 3, 2 / 3, 1.0):
                square = _square(paths[row, gene] + scaled(stride, third), 0, 0)
                total += weight * (crashes[square] + _VISIT * visits[square]) / 3
            weights += weight
        costs[row] = total / weights + _RASHNESS * length(paths[row, _GENES] - paths[row, 0])


@compiled
def _mark(nearness: FloatRow, places: PointRow, reach: float) -> None:
    """Make each square 1 at any of the places, falling to 0 at `reach` from them all."""
    radius = reach * _SQUARES_A_CELL
    for across in range(-int(radius), int(radius) + 1):
        for up in range(-int(radius), int(radius) + 1):
            near = 1 - length(complex(across, up)) / radius
            if near > 0:
                for place in places:
                    square = _square(place, across, up)
                    nearness[square] = max(nearness[square], near)


@inlined
def _square(point: complex, across: int, up: int) -> int:
    """So many squares from the one that a point is in."""
    column, row = int(point.real * _SQUARES_A_CELL) + across, int(point.imag * _SQUARES_A_CELL) + up
    return (column * _SIDE + row) & (_SIDE * _SIDE - 1)
