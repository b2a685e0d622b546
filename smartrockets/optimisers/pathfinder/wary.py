"""Of a few dashes drawn blindly, a child grows the one that best avoids what the swarm has already tried.

Where a rocket has crashed there is a wall, and where one has been there is nothing new. That is all that
is known here: neither the obstacles nor the route are looked at.
"""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints, Points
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
    avoided = _nearness(last.last[last.crashed] / cell, _CRASH_REACH)
    if not last.goals.staged:  # the way to a later goal may well cross old ground
        avoided += _VISIT * _nearness(visited / cell, _VISIT_REACH)
    child = np.arange(len(starts)).repeat(_CHOICES)
    thrusts = dashes(rng, dynamics, habits.only(child))
    costs = _costs(dynamics.path(starts[child], thrusts[:, :_GENES]) / cell, avoided)
    return thrusts[_CHOICES * np.arange(len(starts)) + costs.reshape(-1, _CHOICES).argmin(axis=1)]


def _costs(paths: Points, avoided: Floats) -> Floats:
    """Of paths in cells. It is a mean over their length, so that a slow one has no advantage."""
    strides = np.diff(paths, axis=1)
    lengths = np.abs(strides) + 1e-9
    weights = lengths * np.exp(-lengths.cumsum(axis=1) / _FADES)
    along = avoided[_squares(paths[:, :-1] + strides * np.reshape([1 / 3, 2 / 3, 1], (3, 1, 1)))].mean(axis=0)
    return np.average(along, axis=1, weights=weights) + _RASHNESS * np.abs(paths[:, -1] - paths[:, 0])


def _squares(points: Points) -> Ints:
    grid = points * _SQUARES_A_CELL
    return (grid.real.astype(np.intp) * _SIDE + grid.imag.astype(np.intp)) % _SIDE**2


def _nearness(places: Points, reach: float) -> Floats:
    """For each square: 1 at any of the places, falling to 0 at `reach` from them all."""
    radius = reach * _SQUARES_A_CELL
    across, up = np.indices((2 * int(radius) + 1,) * 2).reshape(2, -1) - int(radius)
    squares = (_squares(places)[:, None] + across * _SIDE + up) % _SIDE**2
    near = np.zeros(_SIDE**2)
    np.maximum.at(near, squares.ravel(), np.tile(1 - np.hypot(across, up) / radius, len(places)))
    return near
