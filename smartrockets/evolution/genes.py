"""What a gene can be."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array

NUDGE = 0.1
"""The standard deviation of a nudge, as a share of the gene's range."""


class Genes(Protocol):
    """A kind of gene. Genomes are arrays of shape (population, length, ...).

    A kind may also have `legal(genes)`, which brings what a plug-in has made back into range.
    """

    def random(self, rng: Generator, shape: tuple[int, ...]) -> Array:
        """An array of that many random genes."""

    def nudge(self, rng: Generator, genes: Array) -> Array:
        """Each gene changed a little."""

    def diversity(self, genomes: Array) -> float:
        """About 1 for random genomes, and 0 where all are alike."""


def variance(genomes: Array) -> Array:
    """The variance across the population at each place. Exactly 0 where all are alike."""
    offsets = genomes - genomes[0]
    mean = offsets.mean(axis=0)
    squares = np.einsum("i...,i...->...", offsets, offsets) / len(genomes)
    return np.maximum(squares - mean * mean, 0) * len(genomes) / max(len(genomes) - 1, 1)


@dataclass(frozen=True)
class RealGenes:
    """Each gene is a number from `low` to `high`."""

    low: float = 0.0
    high: float = 1.0

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise ValueError(f"low must be below high; found {self.low} and {self.high}")

    def random(self, rng: Generator, shape: tuple[int, ...]) -> Array:
        return rng.uniform(self.low, self.high, shape)

    def nudge(self, rng: Generator, genes: Array) -> Array:
        return np.clip(rng.normal(genes, NUDGE * (self.high - self.low)), self.low, self.high)

    def legal(self, genes: Array) -> Array:
        return np.clip(genes, self.low, self.high)

    def diversity(self, genomes: Array) -> float:
        return float(np.sqrt(variance(genomes).mean() * 12) / (self.high - self.low))


@dataclass(frozen=True)
class IntegerGenes:
    """Each gene is one of `count` choices, numbered from 0."""

    count: int

    def __post_init__(self) -> None:
        if self.count < 2:
            raise ValueError(f"a gene needs at least 2 choices; found {self.count}")

    def random(self, rng: Generator, shape: tuple[int, ...]) -> Array:
        return rng.integers(self.count, size=shape, dtype=np.int32)

    def nudge(self, rng: Generator, genes: Array) -> Array:
        return (genes + rng.choice((-1, 1), genes.shape)) % self.count

    def legal(self, genes: Array) -> Array:
        return np.rint(genes) % self.count

    def diversity(self, genomes: Array) -> float:
        # How often two genomes differ at a place. Each is paired with one from the other half.
        differ = genomes != np.roll(genomes, len(genomes) // 2, axis=0)
        return float(np.sqrt(np.count_nonzero(differ) / differ.size * self.count / (self.count - 1)))
