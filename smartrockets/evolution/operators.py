"""Selection, crossover and mutation, as pure functions of a random generator."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Bools, Ints
from smartrockets.evolution.genes import Genes
from smartrockets.evolution.registry import Registry
from smartrockets.evolution.scores import Scores


class SelectionSettings(Protocol):
    @property
    def tournament_size(self) -> int: ...

    @property
    def best_k(self) -> int: ...


def roulette(rng: Generator, scores: Scores, count: int, settings: SelectionSettings) -> Ints:
    """Pairs of parents, shape (count, 2), each drawn in proportion to its weight."""
    wheel = scores.chances.cumsum()
    return (wheel / wheel[-1]).searchsorted(rng.random((count, 2)), side="right")


def tournament(rng: Generator, scores: Scores, count: int, settings: SelectionSettings) -> Ints:
    entrants = rng.integers(len(scores.rank), size=(count, 2, settings.tournament_size))
    winners = scores.rank[entrants].argmax(axis=2)
    return np.take_along_axis(entrants, winners[..., None], axis=2)[..., 0]


def best(rng: Generator, scores: Scores, count: int, settings: SelectionSettings) -> Ints:
    """Two of the best k, different ones where k allows."""
    top = scores.order[: settings.best_k]
    first = rng.integers(len(top), size=count)
    second = (first + 1 + rng.integers(max(len(top) - 1, 1), size=count)) % len(top)
    return top[np.column_stack([first, second])]


def per_gene(rng: Generator, count: int, length: int) -> Bools:
    """Which genes come from the second parent, shape (count, length)."""
    return rng.integers(2, size=(count, length), dtype=np.bool_)


def one_point(rng: Generator, count: int, length: int) -> Bools:
    return np.arange(length) >= rng.integers(1, max(length, 2), size=(count, 1))


def no_crossover(rng: Generator, count: int, length: int) -> Bools:
    return np.zeros((count, length), dtype=np.bool_)


def replace(rng: Generator, kind: Genes, genes: Array) -> Array:
    return kind.random(rng, (len(genes),))


def nudge(rng: Generator, kind: Genes, genes: Array) -> Array:
    return kind.nudge(rng, genes)


def mutation_sites(rng: Generator, genes: int, rate: float) -> Ints:
    """Which of so many genes mutate, each with chance `rate`. Costs a draw per mutation, not per gene."""
    expected = genes * rate
    if expected < 1e-9:
        return np.empty(0, dtype=np.intp)
    gaps = rng.geometric(rate, int(expected + 10 * expected**0.5) + 20)
    sites = np.cumsum(gaps) - 1
    return sites[: np.searchsorted(sites, genes)]


class Blend(NamedTuple):
    """A crossover that makes the children itself, where the others only say whose each gene is."""

    children: Callable[[Generator, Genes, Array, Array], Array]


Selection = Callable[[Generator, Scores, int, SelectionSettings], Ints]
Crossover = Callable[[Generator, int, int], Bools]
Mutation = Callable[[Generator, Genes, Array], Array]

SELECTIONS = Registry[Selection](roulette=roulette, tournament=tournament, best=best)
CROSSOVERS = Registry[Crossover | Blend](per_gene=per_gene, one_point=one_point, none=no_crossover)
MUTATIONS = Registry[Mutation](replace=replace, nudge=nudge)
