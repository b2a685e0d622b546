"""What the rockets' run and the demos have in common."""

import copy
from abc import ABC, abstractmethod
from typing import Self

from smartrockets.evolution.algorithm import Evolution
from smartrockets.evolution.history import History


class Evolving(ABC):
    """A problem together with the evolution that is at work on it."""

    evolution: Evolution

    @abstractmethod
    def step(self) -> None:
        """Breed and score one generation."""

    @property
    def seed(self) -> int:
        return self.evolution.seed

    @property
    def generation(self) -> int:
        return self.evolution.generation

    @property
    def history(self) -> History:
        return self.evolution.history

    def snapshot(self) -> Self:
        """A cheap copy to read from, which later generations leave as it is."""
        frozen = copy.copy(self)
        frozen.evolution = self.evolution.snapshot()
        return frozen
