"""Sparks, debris and confetti. They draw on a generator of their own, so they never touch a run."""

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color

_MOST, _MOST_PLACES = 700, 20
_PARTICLE = np.dtype(
    [
        ("age", float),  # from 0 to 1
        ("life", float),  # in seconds
        ("way", complex),  # how far it goes in all
        ("arm", complex),  # half its length
        ("spin", float),  # radians in all
        ("swell", float),  # how much its radius grows
    ]
)


class Sparks:
    def __init__(self) -> None:
        self._rng = np.random.default_rng()
        self._marks, self._particles = m.NOTHING, np.zeros(0, _PARTICLE)

    def _add(self, marks: Marks, **columns: float | Floats | Points) -> None:
        particles = np.zeros(len(marks), _PARTICLE)
        for name, values in columns.items():
            particles[name] = values
        self._marks = m.joined(self._marks, marks)[-_MOST:]
        self._particles = np.append(self._particles, particles)[-_MOST:]

    def _ways(self, count: int, reach: float) -> Points:
        angle, length = self._rng.random((2, count))
        return np.exp(2j * np.pi * angle) * (0.3 + length) * reach

    def burst(self, places: Points, color: Color, each: int, reach: float) -> None:
        origins = np.repeat(places[:_MOST_PLACES], each)
        ways = self._ways(len(origins), reach)
        self._add(m.discs(origins, color, grow=0.9), life=0.55, way=ways, arm=ways / 12)

    def ring(self, places: Points, color: Color, reach: float) -> None:
        self._add(m.discs(places[:_MOST_PLACES], color, stroke=1.5), life=0.7, swell=reach)

    def wreck(self, places: Points, size: float) -> None:
        """A flash, sparks, and tumbling pieces of rockets of that size."""
        places = places[:_MOST_PLACES]
        self._add(m.discs(places, theme.FLAME, 1.5 * size, soft=1), life=0.3, swell=2 * size)
        self.burst(places, theme.ELITE, 3, 4 * size)
        origins = np.repeat(places, 3)
        ways, arms = self._ways(len(origins), 3.5 * size), self._ways(len(origins), 0.45 * size)
        pieces = m.discs(origins, theme.ROCKET, 0.2 * size, taper=0.7)
        self._add(pieces, life=1.1, way=ways, arm=arms, spin=self._rng.normal(0, 8, len(origins)))

    def confetti(self, places: Points, reach: float) -> None:
        origins = np.repeat(places, 90)
        colors = np.resize(np.array(theme.SERIES), (len(origins), 4))
        ways, arms = self._ways(len(origins), reach), self._ways(len(origins), reach / 45)
        spins = self._rng.normal(0, 14, len(origins))
        self._add(m.discs(origins, colors, grow=1.6), life=2.2, way=ways, arm=arms, spin=spins)

    def update(self, seconds: float) -> None:
        self._particles["age"] += seconds / self._particles["life"]
        alive = self._particles["age"] < 1
        self._marks, self._particles = self._marks[alive], self._particles[alive]

    def marks(self) -> Marks:
        marks, particles = self._marks.copy(), self._particles
        left = 1 - particles["age"]
        gone = 1 - left**2
        way, arm = particles["way"] * gone, particles["arm"] * np.exp(1j * particles["spin"] * gone)
        ends = marks.view(np.complex64)
        ends[:, 0] += way - arm
        ends[:, 1] += way + arm
        marks[:, m.RADIUS] += particles["swell"] * gone
        marks[:, m.ALPHA] *= left
        return marks
