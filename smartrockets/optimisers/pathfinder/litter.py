"""Children that begin as copies of their parents. Every mutation then changes them in place.

Copying genomes takes longer than changing them, so each is copied once, to its place in the generation.
"""

from typing import Annotated, NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array, Floats, Genomes, IntRow, IntRows, Ints, PointRows, layout
from smartrockets.compiled import compiled, inlined
from smartrockets.compiled.numbers import length, scaled
from smartrockets.evolution import Brood, Origin
from smartrockets.flight import Flights


class Flown(NamedTuple):
    """Genomes to breed from, and how they flew, as in `Flights`."""

    genes: Genomes
    states: Annotated[Array, layout(complex, 3, strided=True)]
    touched: Annotated[Array, layout(np.int32, 2)]

    @classmethod
    def of(cls, flights: Flights) -> Self:
        return cls(flights.genes, flights.states, flights.touched)


class Litter(NamedTuple):
    """The arrays of a `Brood`, or of a part of one."""

    genomes: Genomes
    parents: IntRows
    origins: Annotated[Array, layout(np.uint8, 2)]

    @classmethod
    def blank(cls, count: int, genes: int) -> Self:
        origins = np.zeros((count, genes), np.uint8)
        return cls(np.empty((count, genes, 3)), np.empty((count, 2), np.int64), origins)

    @property
    def size(self) -> int:
        return len(self.genomes)

    def split(self, count: int) -> tuple["Litter", "Litter"]:
        """The first so many children, and the rest."""
        genomes, parents, origins = self
        first = Litter(genomes[:count], parents[:count], origins[:count])
        return first, Litter(genomes[count:], parents[count:], origins[count:])

    def copy(self, pool: Floats, rows: Ints, parents: Ints | None = None) -> None:
        """Make these copies of some rows of a pool, which the brood may know by other numbers."""
        pool.take(rows, axis=0, out=self.genomes, mode="clip")  # the usual mode would copy them twice
        self.parents.T[:] = rows if parents is None else parents

    def adopt(self, brood: Brood) -> None:
        self.genomes[:], self.parents[:], self.origins[:] = brood.genomes, brood.parents, brood.origins


@inlined
def thrust_at(genomes: Floats, row: int, gene: int) -> complex:
    return scaled(complex(genomes[row, gene, 0], genomes[row, gene, 1]), genomes[row, gene, 2])


@inlined
def set_gene(litter: Litter, child: int, gene: int, direction: complex, throttle: float) -> None:
    genomes = litter.genomes
    genomes[child, gene, 0], genomes[child, gene, 1] = direction.real, direction.imag
    genomes[child, gene, 2], litter.origins[child, gene] = throttle, Origin.MUTATED.value


@inlined
def set_thrust(litter: Litter, child: int, gene: int, thrust: complex) -> None:
    """One longer than 1 is full throttle."""
    power = length(thrust)
    set_gene(litter, child, gene, scaled(thrust, 1 / power) if power > 1e-12 else 0j, min(power, 1.0))


@compiled
def grow(litter: Litter, children: IntRow, keep: IntRow, tails: PointRows) -> None:
    """Give some children thrusts after the genes that they keep. Any genes after those stay as they were."""
    for row in range(len(children)):
        for age in range(min(tails.shape[1], litter.genomes.shape[1] - keep[row])):
            set_thrust(litter, children[row], keep[row] + age, tails[row, age])
