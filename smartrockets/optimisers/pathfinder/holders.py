"""The genomes that hold niches."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.evolution.families import blank_lines, joined_lines
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation
from smartrockets.optimisers.pathfinder.litter import Flown


@dataclass(frozen=True)
class Holders:
    flown: Flown
    """It has rows to spare, so that those who stay need not be copied when others join."""
    rows: Ints
    """Where each holder is in `flown`."""
    lines: Array
    """The ancestors of each."""

    @classmethod
    def none(cls, genes: int) -> Self:
        return cls(_room(0, genes), np.empty(0, np.int64), blank_lines(0))

    @classmethod
    def of(cls, flights: Flights, lines: Array) -> Self:
        return cls(Flown(flights.genes.copy(), flights.states), np.arange(len(flights)), lines)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def length(self) -> int:
        """The genes in a genome."""
        return self.flown.genes.shape[1]

    @property
    def genomes(self) -> Floats:
        return self.flown.genes[self.rows]

    def changed(self, staying: Ints, generation: Generation, joining: Ints) -> "Holders":
        """Some of these, and then some of a generation. These stay good until those are changed in turn."""
        flown, flights = self._with_room(len(joining)), generation.flights
        spare = np.ones(len(flown.genes), bool)
        spare[self.rows] = False
        rows, depth = spare.nonzero()[0][: len(joining)], flights.genes_used.max()
        flown.genes[rows], flown.states[:depth, rows] = (
            flights.genes[joining],
            flights.states[:depth, joining],
        )
        lines = joined_lines(self.lines.take(staying, axis=0), generation.brood.lines.take(joining, axis=0))
        return Holders(flown, np.concatenate([self.rows[staying], rows]), lines)

    def _with_room(self, count: int) -> Flown:
        (genes, states), needed = self.flown, len(self) + count
        if needed <= len(genes):
            return self.flown
        flown = _room(needed * 3 // 2, self.length)
        flown.genes[: len(genes)], flown.states[:, : len(genes)] = genes, states
        return flown


def _room(count: int, genes: int) -> Flown:
    return Flown(np.zeros((count, genes, 3)), np.zeros((genes + 1, count, 2), complex))
