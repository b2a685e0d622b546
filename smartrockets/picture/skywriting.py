"""A swarm that evolves until it spells THANK YOU."""

import numpy as np

from smartrockets.arrays import Points
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Poses, rockets

_TURN = np.linspace(0, 2 * np.pi, 25)
_OVAL = 0.4 + 0.5j + 0.4 * np.sin(_TURN) + 0.5j * np.cos(_TURN)
_CUP = 0.35 + 0.35j - 0.35 * np.exp(0.5j * _TURN)
_LETTERS: list[tuple[float, list[list[complex]]]] = [
    (-4.15, [[0.38, 0.38 + 0.9j], [1j, 0.76 + 1j]]),
    (-3.12, [[0, 1j], [0.7, 0.7 + 1j], [0.1 + 0.5j, 0.6 + 0.5j]]),
    (-2.16, [[0, 0.4 + 1j], [0.84, 0.47 + 0.92j], [0.24 + 0.28j, 0.6 + 0.28j]]),
    (-1.06, [[0, 1j], [0.08 + 0.92j, 0.64 + 0.08j], [0.72, 0.72 + 1j]]),
    (-0.02, [[0, 1j], [0.12 + 0.45j, 0.64 + 1j], [0.26 + 0.46j, 0.68]]),
    (1.34, [[0.4, 0.4 + 0.42j], [0.35 + 0.5j, 1j], [0.45 + 0.5j, 0.8 + 1j]]),
    (2.36, [list(_OVAL[:-1])]),
    (3.45, [[1j, *_CUP, 0.7 + 1j]]),
]
"""Where each begins, and its pen strokes, one unit high."""
_SPACING, _LANES = 0.125, np.array([-0.062, 0, 0.062])
_CHILDREN = 3
_GENERATION = 0.3
"""Seconds."""
_FIRST_REACH, _COOLING = 1.3, 0.87
"""How far a mutation moves a rocket, and by what that shrinks in each generation."""
_LAST_GENERATION = 24


def _slots() -> tuple[Points, Points]:
    """The place and the heading of each rocket in the finished words, which are centred on the origin."""
    places, headings = [], []
    for left, strokes in _LETTERS:
        for stroke in map(np.array, strokes):
            drawn = np.append(0, np.cumsum(np.abs(np.diff(stroke))))
            along = np.linspace(0, drawn[-1], round(drawn[-1] / _SPACING) + 1)
            line = np.interp(along, drawn, stroke) + left - 0.5j
            way = np.exp(1j * np.angle(np.gradient(line)))
            places.append((line[:, None] + 1j * way[:, None] * _LANES).ravel())
            headings.append(np.repeat(way, len(_LANES)))
    return np.concatenate(places), np.concatenate(headings)


class Skywriting:
    """Each rocket has a few mutant children, and the one nearest to its slot takes its place."""

    def __init__(self) -> None:
        self._rng = np.random.default_rng(1)
        self._slots, self._slot_headings = _slots()
        self._bred = self._scatter(1)[0] * 2
        self._places = np.full(len(self._slots), -3j)
        self._headings = np.full(len(self._slots), 1j)
        self._colors = self._rng.choice(np.array(theme.FAMILIES), len(self._slots))
        self.generation, self._time = 1, 0.0

    def _scatter(self, count: int) -> Points:
        across, up = self._rng.normal(size=(2, count, len(self._slots)))
        return np.asarray(across + 0.5j * up)

    @property
    def written(self) -> bool:
        return self.generation >= _LAST_GENERATION

    def update(self, seconds: float) -> None:
        self._time += seconds
        while not self.written and self._time > _GENERATION * (self.generation + 2):
            gaps = np.abs(self._bred - self._slots)
            reach = np.minimum(gaps, _FIRST_REACH * _COOLING ** (self.generation / 3))
            family = np.vstack([self._bred, self._bred + self._scatter(_CHILDREN) * reach])
            self._bred = family[np.abs(family - self._slots).argmin(axis=0), np.arange(len(gaps))]
            self.generation += 1
            if self.written:  # the last stragglers are called in
                self._bred = self._slots
        way = self._bred - self._places
        home = np.abs(self._places - self._slots) < _SPACING / 2
        wanted = np.where(home, self._slot_headings, np.where(np.abs(way) > 0.02, way, self._headings))
        self._headings *= np.exp(1j * np.angle(wanted / self._headings) * (1 - 1e-4**seconds))
        self._places += way * (1 - 0.04**seconds)

    def finish(self) -> None:
        """Go straight to the words."""
        for _ in range(2):
            self.update(_GENERATION * _LAST_GENERATION * 2)

    def marks(self, height: float) -> Marks:
        """With letters of that height. A rocket turns gold as it nears its slot, and a shine runs along."""
        gaps = np.abs(self._places - self._slots)
        gold = np.clip(1 - gaps / _SPACING, 0, 1)[:, None] ** 2
        shine = np.sin(self._slots.real * 1.2 + self._slots.imag - 2 * self._time)[:, None] ** 16
        lit = np.array(theme.ELITE) + (np.array(theme.FLAME_CORE) - theme.ELITE) * shine
        poses = Poses(self._places * height, self._headings, np.clip(gaps * 2, 0.08, 1))
        return rockets(poses, height / 22, self._colors + (lit - self._colors) * gold)
