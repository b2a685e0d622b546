"""Refinement: small changes to the best flights, of the kinds that tend to make them faster.

The operators see genomes alone, as rows of thrust vectors, and know nothing of the level. The running
sum of a genome's thrusts is a line much like its path. Bending that line at one place leaves the rest
of the flight where it was, and walking it at a longer stride turns spare throttle into time.
"""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints, Points, to_points, to_xy
from smartrockets.evolution import Brood, Origin
from smartrockets.flight import Flights
from smartrockets.flight.genes import to_genes, to_vectors
from smartrockets.optimisers.pathfinder.legs import by_gene

MOST_PARENTS = 40
_FAVOURED = 8
"""Parents are drawn mostly from this many of the best."""
_SIZES = math.log(0.005), math.log(0.5)
"""A change's size is drawn on a log scale, so coarse and fine ones are always both on offer."""
_WIDTHS = math.log(0.5), math.log(3)
"""In genes."""
_TOO_SMALL = 1e-4
"""A gene changed by less is kept exactly, so that the flight up to the first change is not flown again."""


class _Change:
    """The random parts of one change to each of some genomes: where it acts, and how strongly."""

    def __init__(self, rng: Generator, used: Ints, best: Points) -> None:
        self.rng, self.best, self.column = rng, best, (len(used), 1)
        middle = rng.random(self.column) * (used[:, None] + 0.5) - 0.5
        offsets = (np.arange(best.shape[1]) - middle) / np.exp(rng.uniform(*_WIDTHS, self.column))
        self.bump = np.exp(-0.5 * np.minimum(offsets**2, 400))  # short of underflow, which is slow
        self.size = np.exp(rng.uniform(*_SIZES, self.column))

    def noise(self, shape: tuple[int, ...]) -> Points:
        return self.rng.normal(size=shape) + 1j * self.rng.normal(size=shape)

    def either(self, first: Points | Floats, second: Points | Floats, chance: float = 0.5) -> Points:
        return np.where(self.rng.random(self.column) < chance, first, second)

    def hurried(self, thrusts: Points, where: Floats | Points) -> Points:
        """The same line walked with less spare throttle, or more slowly where it needs over full throttle."""
        effort = np.clip(self.rng.uniform(-0.2, 1.5, self.column), 0, 1) * np.minimum(3 * where, 1)
        power = np.abs(thrusts)
        lasts = np.maximum(np.maximum(1 + (power - 1) * effort, power), 1e-3)
        return by_gene(thrusts, lasts, thrusts.shape[1])

    def topped_up(self, thrusts: Points) -> Points:
        """Mixing directions shortens a thrust; give nearly full ones a chance to be full again."""
        return thrusts * (1 + 0.1 * self.rng.random(self.column) ** 2 * (np.abs(thrusts) > 0.85))


def _jolt(change: _Change, thrusts: Points) -> Points:
    more = np.abs(change.rng.normal(size=change.column)) * thrusts
    noise = change.either(change.noise(thrusts.shape), change.noise(change.column))
    return thrusts + change.size * change.bump * (more + noise)


def _bend(change: _Change, thrusts: Points) -> Points:
    push = np.diff(2 * change.size * change.bump * change.noise(change.column), axis=1, prepend=0)
    return change.either(change.hurried(thrusts + push, change.bump), (thrusts + push) * (1 + np.abs(push)))


def _straighten(change: _Change, thrusts: Points) -> Points:
    mean = np.average(thrusts, axis=1, weights=change.bump, keepdims=True)
    return change.hurried(
        thrusts + (mean - thrusts) * change.bump * np.minimum(4 * change.size, 1), change.bump
    )


def _hurry(change: _Change, thrusts: Points) -> Points:
    return change.hurried(thrusts, change.either(change.bump, change.size / 2, 0.7))


def _extrapolate(change: _Change, thrusts: Points) -> Points:
    """Add the difference between a better flight and a worse one."""
    best, rng = change.best, change.rng
    better, worse = np.sort(rng.integers(len(best), size=(2, len(thrusts))), axis=0)
    base = change.either(thrusts, best[: max(len(best) // 4, 1)].mean(axis=0))
    return change.topped_up(base + (best[better] - best[worse]) * rng.uniform(0.2, 1, change.column))


def _combine(change: _Change, thrusts: Points) -> Points:
    """Add what sets a few of the best flights apart from the rest."""
    best, rng = change.best, change.rng
    middle = np.sort(to_xy(best), axis=0)[[(len(best) - 1) // 2, len(best) // 2]]  # np.median is slower
    gains = best[: 2 * _FAVOURED] - to_points((middle[0] + middle[1]) / 2)
    shape = len(thrusts), len(gains)
    weights = (rng.random(shape) < 2 / len(gains)) * rng.uniform(0, 1.2, shape)
    return change.topped_up(thrusts + np.einsum("ij,jk->ik", weights, gains))


_OPERATORS = (_jolt, _bend, _straighten, _extrapolate, _combine) * 2 + (_hurry,)


def favoured(rng: Generator, ranked: Ints, count: int) -> Ints:
    """Draws from a ranking, best first, that fall mostly on its first few."""
    return ranked[np.minimum(rng.geometric(1 / _FAVOURED, count) - 1, len(ranked) - 1)]


def refined(rng: Generator, flights: Flights, ranked: Ints, count: int) -> Brood:
    """Children of the flights at the places `ranked`, best first."""
    used = flights.genes_used[ranked]
    width = min(flights.genes.shape[1], used.max() + 2)
    # Genes that were never flown mean nothing, so the last one flown stands in for them.
    best = to_vectors(flights.genes[ranked[:, None], np.minimum(np.arange(width), used[:, None] - 1)])
    pick = favoured(rng, np.arange(len(ranked)), count)
    thrusts, chosen = best[pick], rng.integers(len(_OPERATORS), size=count)
    for operator in dict.fromkeys(_OPERATORS):
        if len(rows := np.flatnonzero(np.array([each is operator for each in _OPERATORS])[chosen])):
            thrusts[rows] = operator(_Change(rng, used[pick[rows]], best), thrusts[rows])
    parent = ranked[pick]
    genomes, origins = flights.genes[parent], np.zeros((count, flights.genes.shape[1]), np.uint8)
    altered = np.abs(thrusts - to_vectors(flights.genes[ranked, :width])[pick]) > _TOO_SMALL
    genomes[:, :width][altered[..., None].repeat(3, axis=2)] = to_genes(thrusts[altered]).ravel()
    origins[:, :width][altered] = Origin.MUTATED
    return Brood(genomes, np.column_stack([parent, parent]), origins)
