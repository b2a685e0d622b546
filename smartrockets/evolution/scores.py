"""How each genome of a generation did."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from smartrockets.arrays import Floats, Ints


@dataclass(frozen=True)
class Scores:
    """Every array has shape (population,)."""

    fitness: Floats
    """What is reported and charted."""
    weight: Floats
    """The slice of the roulette wheel; never negative."""
    rank: Floats
    """Higher is better. It decides the elites and tournaments."""
    cost: Floats | None = None
    """For a genome that solves the problem, what that took; NaN for the others."""
    peak: Ints | None = None
    """Where a genome is judged by its best moment and not by its end: how many genes led up to it."""
    standing: Floats | None = None
    """Where the champion is chosen by something else than the rank."""

    @property
    def champion_rank(self) -> Floats:
        return self.rank if self.standing is None else self.standing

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
        return (-self.rank).argsort(kind="stable")
