"""What each rocket remembers of its own flight: where it has been, and where it has looked."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.controllers.pilot.sight import COS, SIN

CELL = 30
"""The side, in px, of the squares that are remembered."""
_STOPS = np.array([0, 28, 60, 120, 200, 290], np.float32)[:, None, None]
"""Each ray is cut into stretches at these distances, and memory is read at the far end of each."""
_UNDERFOOT = 2
"""So many of the stretches count as visited. The rest have only been seen."""
_LONG_AGO = 1000
"""In genes: the age of a place that has never been visited."""


class Recall(NamedTuple):
    """What is remembered along each ray. Arrays have shape (stretches, rockets, RAYS)."""

    in_sight: Array
    """The share of the stretch that lies before the ray's end."""
    looks: Array
    visits: Array
    age: Array
    """Genes since the last visit."""


class Memory(NamedTuple):
    """The squares that one rocket has looked at, by their centres."""

    places: Points
    age: Floats
    """Genes since it was there; infinite where it has only looked."""


class Trail:
    """A grid for each rocket. Marks are made along rays, so they do not pass through walls."""

    def __init__(self, size: tuple[float, float], rockets: int) -> None:
        self._columns, self._rows = (int(side / CELL) + 3 for side in size)  # with a border
        self._grids = np.zeros((3, rockets, self._columns * self._rows), np.float32)
        self._looks, self._visits, self._last_visit = self._grids.reshape(3, -1)

    def forget(self, rockets: Ints) -> None:
        self._grids[:, rockets] = 0

    def pass_by(self, rockets: Ints, positions: Points, ranges: Array, gene: int) -> Recall:
        """Read what is remembered along the rays, and then add this moment to it."""
        reach = np.minimum(_STOPS[1:], np.maximum(ranges - 4, 0)) / CELL
        x, y = ((value / CELL + 1).astype(np.float32)[:, None] for value in (positions.real, positions.imag))
        squares = (reach * COS + x).astype(np.int32) * self._rows + (reach * SIN + y).astype(np.int32)
        size = self._grids.shape[2]  # a pilot that sees no walls looks past the level's edges
        squares = np.minimum(np.maximum(squares, 0), size - 1) + rockets[:, None] * size
        looks, visits = self._looks.take(squares), self._visits.take(squares)
        age = gene + 1 + _LONG_AGO - self._last_visit.take(squares)

        self._looks[squares] = looks + 1
        self._visits[squares[:_UNDERFOOT]] = visits[:_UNDERFOOT] + 1
        self._last_visit[squares[:_UNDERFOOT]] = gene + _LONG_AGO
        in_sight = (ranges - _STOPS[:-1]) / (_STOPS[1:] - _STOPS[:-1])
        return Recall(np.minimum(np.maximum(in_sight, 0), 1), looks, visits, age)

    def memory(self, rocket: int, gene: int) -> Memory:
        looks, visits, last_visit = self._grids[:, rocket]
        known = np.flatnonzero(looks)
        column, row = np.divmod(known, self._rows)
        age = np.where(visits[known] > 0, gene + _LONG_AGO - last_visit[known], np.inf)
        return Memory((column - 0.5 + 1j * (row - 0.5)) * CELL, age.astype(float))
