"""The loop of the genetic algorithm: ask for genomes, tell their scores."""

import copy
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.errors import InputError
from smartrockets.evolution.brood import Brood, Origin
from smartrockets.evolution.genes import Genes
from smartrockets.evolution.history import History
from smartrockets.evolution.operators import SELECTIONS
from smartrockets.evolution.settings import Breeding

DIVERSITY_SAMPLE = 500
MAX_SEED = 2**64 - 1


def parse_seed(value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) <= 20 and int(text) <= MAX_SEED):
        raise InputError(f"seed: found {value!r:.40}; expected a whole number from 0 to 2^64 - 1")
    return int(text)


def draw_seed() -> int:
    """A seed that is short enough to read off the screen and type again."""
    return secrets.randbelow(100_000)


@dataclass(frozen=True)
class Scores:
    """How a generation did. Every array has shape (population,)."""

    fitness: Floats
    """What is reported and charted."""
    weight: Floats
    """The slice of the roulette wheel; never negative."""
    rank: Floats
    """Higher is better. It decides the elites and tournaments."""
    cost: Floats | None = None
    """For a genome that solves the problem, what that took; NaN for the others."""

    @classmethod
    def of(cls, fitness: ArrayLike) -> Self:
        """Plain fitness, higher being better. Where any is negative, the worst gets no slice."""
        values = np.array(fitness, dtype=np.float64)
        if not np.isfinite(values).all():
            raise ValueError("fitness must be finite; found NaN or infinity")
        scaled = values / (np.abs(values).max(initial=0) or 1)
        return cls(values, scaled - scaled.min(initial=0), values)

    @cached_property
    def chances(self) -> Floats:
        """Each genome's share of the roulette wheel."""
        weight = self.weight / top if (top := self.weight.max()) > 0 else np.ones(len(self.weight))
        return weight / weight.sum()

    @cached_property
    def order(self) -> Ints:
        """Places in the population, best first. Among equals, the earlier comes first."""
        return np.argsort(-self.rank, kind="stable")


class Evolution:
    """A population of genomes, each `length` genes long. `settings` may be replaced at any time."""

    def __init__(
        self, genes: Genes, length: int, settings: Breeding | None = None, seed: int | None = None
    ) -> None:
        if length < 1:
            raise ValueError(f"a genome needs at least one gene; found {length}")
        self.genes = genes
        self.length = length
        self.settings = settings or Breeding()
        self.seed = draw_seed() if seed is None else parse_seed(seed)
        self.rng = np.random.default_rng(self.seed)
        self.history = History()
        self.brood = Brood.new(genes.random(self.rng, (0, length)))
        """The latest generation that has been scored."""
        self.scores = Scores.of([])
        self.asked: Brood | None = None
        """The generation that waits for its scores."""
        self.best: Array = self.brood.genomes
        """The best genome of the whole run."""
        self.best_rank = -np.inf

    @property
    def generation(self) -> int:
        return len(self.history)

    def ask(self, offspring: Callable[[int], Brood] | None = None) -> Array:
        """The next generation's genomes, shape (population, length, ...).

        A problem with operators of its own passes `offspring`, which makes a given number of children.
        """
        settings, pool = self.settings, self.brood.genomes
        elites = self.scores.order[: settings.elites]
        count = settings.population - len(elites)
        if offspring is not None:
            self.asked = Brood.joined([Brood.copies(pool, elites), offspring(count)])
        elif not len(pool):
            self.asked = Brood.new(self.genes.random(self.rng, (count, self.length)))
        else:
            parents = np.concatenate([np.column_stack([elites, elites]), self.select(self.scores, count)])
            self.asked = Brood.bred(self.rng, self.genes, settings, pool, parents, len(elites))
        return self.asked.genomes

    def select(self, scores: Scores, count: int) -> Ints:
        """Pairs of parents, shape (count, 2), by the chosen kind of selection."""
        return SELECTIONS[self.settings.selection](self.rng, scores, count, self.settings)

    def tell(self, scores: Scores | ArrayLike) -> None:
        """Score the genomes last asked for: a fitness for each, higher being better."""
        if self.asked is None:
            raise ValueError("ask() for genomes before telling their fitness")
        scores = scores if isinstance(scores, Scores) else Scores.of(scores)
        genomes = self.asked.genomes
        if scores.fitness.shape != (len(genomes),):
            raise ValueError(f"expected fitness of shape ({len(genomes)},); found {scores.fitness.shape}")
        self.brood, self.asked = self.asked, None
        self.rescore(scores)
        costs = np.empty(0) if scores.cost is None else scores.cost[~np.isnan(scores.cost)]
        diversity = self.genes.diversity(genomes[:: -(-len(genomes) // DIVERSITY_SAMPLE)])
        best, mean = scores.fitness.max(), (scores.fitness / len(genomes)).sum()
        cost = costs.min() if len(costs) else np.nan
        self.history.append((best, min(mean, best), diversity, len(genomes), len(costs), cost))

    def rescore(self, scores: Scores) -> None:
        """Give the latest generation new scores, without counting a generation."""
        self.scores = scores
        top = scores.order[0]
        if scores.rank[top] > self.best_rank:
            self.best, self.best_rank = self.brood.genomes[top].copy(), float(scores.rank[top])

    def snapshot(self) -> Self:
        """A cheap copy to read from, which later generations leave as it is."""
        frozen = copy.copy(self)
        frozen.history = copy.copy(self.history)
        return frozen

    def fitted(self, genomes: Array) -> Array:
        """The genomes trimmed to the present length, or padded to it with random genes."""
        missing = max(self.length - genomes.shape[1], 0)
        padding = self.genes.random(self.rng, (len(genomes), missing))
        return np.concatenate([genomes[:, : self.length], padding], axis=1)

    def refit(self, length: int) -> None:
        """Keep the population for a changed problem. The caller scores it again."""
        self.length, self.best_rank, old = length, -np.inf, self.brood
        missing = ((0, 0), (0, max(length - old.origins.shape[1], 0)))
        origins = np.pad(old.origins[:, :length], missing, constant_values=Origin.NEW)
        self.brood = Brood(self.fitted(old.genomes), old.parents, origins, old.elites)
