"""Sparks. They draw on a generator of their own, so they never touch a run."""

import numpy as np

from smartrockets.arrays import Points
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color

_MOST = 900
_LIFE = 0.55


class Sparks:
    def __init__(self) -> None:
        self._rng = np.random.default_rng()
        self._marks = m.NOTHING
        self._ways, self._ages = np.empty(0, complex), np.empty(0)

    def burst(self, places: Points, color: Color, each: int, reach: float) -> None:
        origins = np.repeat(places[:30], each)[: _MOST - len(self._ages)]
        angle, length = self._rng.random((2, len(origins)))
        self._marks = m.joined(self._marks, m.discs(origins, color, grow=0.9))
        self._ways = np.append(self._ways, np.exp(2j * np.pi * angle) * (0.3 + length) * reach)
        self._ages = np.append(self._ages, np.zeros(len(origins)))

    def update(self, seconds: float) -> None:
        self._ages += seconds / _LIFE
        alive = self._ages < 1
        self._marks, self._ways, self._ages = self._marks[alive], self._ways[alive], self._ages[alive]

    def marks(self) -> Marks:
        marks, left = self._marks.copy(), 1 - self._ages
        ends = marks.view(np.complex64)
        ends[:, 0] += self._ways * (1 - left**2)
        ends[:, 1] += self._ways * (1 - left**2) * 0.75
        marks[:, m.ALPHA] = left
        return marks
