"""Genomes, together with the record of where each gene came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Bools, Ints
from smartrockets.evolution.genes import Genes
from smartrockets.evolution.operators import CROSSOVERS, MUTATIONS, SELECTIONS, Blend, mutation_sites
from smartrockets.evolution.scores import Scores
from smartrockets.evolution.settings import Breeding

NO_PARENT = -1
_GENES_AT_ONCE = 50_000


class Origin(IntEnum):
    FIRST_PARENT = 0
    SECOND_PARENT = 1
    MUTATED = 2
    NEW = 3


def elder_of(parents: Ints) -> Ints:
    """An elder is a genome that an optimiser has kept from an earlier generation.

    As a parent, elder 0 is -2, elder 1 is -3, and so on. This turns either number into the other.
    """
    return NO_PARENT - 1 - parents


def _crossed(pool: Array, parents: Ints, second: Bools) -> Array:
    """The children's genes, end to end. They are gathered in batches, to keep the index small."""
    length, genes = pool.shape[1], pool.reshape(-1, *pool.shape[2:])
    children, batch = np.empty((second.size, *pool.shape[2:]), pool.dtype), _GENES_AT_ONCE // length + 1
    for first in range(0, len(parents), batch):
        starts = parents[first : first + batch] * length
        places = second[first : first + batch] * (starts[:, 1:] - starts[:, :1])
        places += starts[:, :1] + np.arange(length)
        genes.take(places.ravel(), axis=0, out=children[first * length :][: places.size], mode="clip")
    return children


def _blended(
    rng: Generator, genes: Genes, blend: Blend, pool: Array, parents: Ints, elites: int
) -> tuple[Array, Array]:
    """The children, and their genes' origins. A gene that is neither parent's counts as mutated."""
    first, second = pool[parents[:, 0]], pool[parents[:, 1]]
    children = first.copy()
    if len(parents) > elites:
        children[elites:] = blend.children(rng, genes, first[elites:], second[elites:])
    within_a_gene = tuple(range(2, pool.ndim))
    same = [(children == parent).all(axis=within_a_gene) for parent in (first, second)]
    origins = np.select(same, [Origin.FIRST_PARENT, Origin.SECOND_PARENT], Origin.MUTATED)
    return children, origins.astype(np.uint8)


@dataclass(frozen=True)
class Brood:
    genomes: Array
    """Shape (count, length, ...)."""
    parents: Ints
    """Shape (count, 2): places in the generation before, NO_PARENT, or elders (see `elder_of`)."""
    origins: Array
    """Shape (count, length): an Origin for each gene."""
    elites: int = 0
    """This many at the front are unchanged copies."""
    lines: Array = field(default_factory=lambda: np.empty(0))
    """Each genome's ancestors, once a run has traced them: see `families`."""

    @classmethod
    def new(cls, genomes: Array) -> Self:
        parents = np.full((len(genomes), 2), NO_PARENT)
        return cls(genomes, parents, np.full(genomes.shape[:2], Origin.NEW, np.uint8))

    @classmethod
    def copies(cls, pool: Array, chosen: Ints) -> Self:
        origins = np.zeros((len(chosen), pool.shape[1]), np.uint8)
        return cls(pool[chosen], np.column_stack([chosen, chosen]), origins, elites=len(chosen))

    @classmethod
    def bred(
        cls, rng: Generator, genes: Genes, settings: Breeding, pool: Array, parents: Ints, elites: int = 0
    ) -> Self:
        """Children by crossover and mutation. The first `elites` are spared mutation."""
        count, length = len(parents), pool.shape[1]
        crossover = CROSSOVERS[settings.crossover]
        if isinstance(crossover, Blend):
            children, origins = _blended(rng, genes, crossover, pool, parents, elites)
        elif settings.crossover == "none":
            parents = parents[:, [0, 0]]
            children, origins = pool[parents[:, 0]], crossover(rng, count, length).view(np.uint8)
        else:
            second = crossover(rng, count, length)
            second[:elites] = False
            children, origins = _crossed(pool, parents, second), second.view(np.uint8)
        brood = cls(children.reshape(count, *pool.shape[1:]), parents, origins, elites)
        brood.mutate(rng, genes, settings.mutation_kind, settings.mutation)
        return brood

    def mutate(self, rng: Generator, genes: Genes, kind: str, rate: float) -> None:
        """Change each gene with chance `rate`, in place. The elites are spared."""
        count, length = self.origins.shape
        sites = self.elites * length + mutation_sites(rng, (count - self.elites) * length, rate)
        places = np.divmod(sites, length)
        self.genomes[places] = MUTATIONS[kind](rng, genes, self.genomes[places])
        self.origins[places] = Origin.MUTATED

    @classmethod
    def joined(cls, broods: Sequence["Brood"]) -> Self:
        return cls(
            np.concatenate([brood.genomes for brood in broods]),
            np.concatenate([brood.parents for brood in broods]),
            np.concatenate([brood.origins for brood in broods]),
            broods[0].elites,
        )

    def resized(self, genomes: Array) -> "Brood":
        """The same family, with its genomes trimmed, or padded with new genes."""
        length = genomes.shape[1]
        missing = ((0, 0), (0, max(length - self.origins.shape[1], 0)))
        origins = np.pad(self.origins[:, :length], missing, constant_values=Origin.NEW)
        return replace(self, genomes=genomes, origins=origins)

    def only(self, places: Ints) -> "Brood":
        """Those at some places, which must be in rising order."""
        elites = int(np.count_nonzero(places < self.elites))
        return Brood(
            self.genomes[places], self.parents[places], self.origins[places], elites, self.lines[places]
        )

    def with_newcomer(self, place: int, genome: Array) -> "Brood":
        brood = replace(
            self, genomes=self.genomes.copy(), parents=self.parents.copy(), origins=self.origins.copy()
        )
        brood.genomes[place], brood.parents[place], brood.origins[place] = genome, NO_PARENT, Origin.NEW
        return brood


def next_brood(rng: Generator, genes: Genes, settings: Breeding, genomes: Array, scores: Scores) -> Brood:
    """The generation after `genomes`: their elites, then children of the parents that selection picks."""
    elites = scores.order[: settings.elites]
    couples = SELECTIONS[settings.selection](rng, scores, settings.population - len(elites), settings)
    parents = np.concatenate([elites.repeat(2).reshape(-1, 2), couples])
    return Brood.bred(rng, genes, settings, genomes, parents, len(elites))
