"""The loop of the genetic algorithm: ask for genomes, tell their scores."""

import copy
import secrets
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from smartrockets.arrays import Array
from smartrockets.errors import InputError
from smartrockets.evolution.brood import Brood, next_brood
from smartrockets.evolution.genes import Genes
from smartrockets.evolution.history import History
from smartrockets.evolution.scores import Scores
from smartrockets.evolution.settings import Breeding

MAX_SEED = 2**64 - 1


def parse_seed(value: object) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) <= 20 and int(text) <= MAX_SEED):
        raise InputError(f"seed: found {value!r:.40}; expected a whole number from 0 to 2^64 - 1")
    return int(text)


def draw_seed() -> int:
    """A seed that is short enough to read off the screen and type again."""
    return secrets.randbelow(100_000)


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

    def _breeding(self) -> Breeding:
        """For a subclass whose own switches change how it breeds."""
        return self.settings

    def ask(self) -> Array:
        """The next generation's genomes, shape (population, length, ...)."""
        if self.generation:
            self.asked = next_brood(self.rng, self.genes, self._breeding(), self.brood.genomes, self.scores)
        else:
            self.asked = Brood.new(self.genes.random(self.rng, (self.settings.population, self.length)))
        return self.asked.genomes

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
        self.history.record(self.genes, genomes, scores)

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
