"""What the demos share: a run of evolution on a problem that is quick to score."""

import copy
from abc import ABC, abstractmethod
from typing import Any, Generic, Self, TypeVar

from smartrockets.arrays import Array
from smartrockets.evolution import Breeding, Evolution, History, Scores

OwnSettings = TypeVar("OwnSettings", bound=Breeding)


class Demo(ABC, Generic[OwnSettings]):
    def __init__(self, evolution: Evolution, settings: OwnSettings) -> None:
        self.evolution, self.settings = evolution, settings

    @abstractmethod
    def score(self, genomes: Array) -> Scores: ...

    @property
    @abstractmethod
    def solved(self) -> bool: ...

    @property
    @abstractmethod
    def best(self) -> str | int | None: ...

    @property
    def finished(self) -> bool:
        """Nothing is left to improve."""
        return False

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

    def step(self) -> None:
        self.evolution.tell(self.score(self.evolution.ask()))

    def change(self, *, settings: OwnSettings) -> None:
        if self.generation and settings != self.settings:
            self.history.mark(settings.describe(self.settings))
        self.settings = self.evolution.settings = settings

    def report(self) -> dict[str, Any]:
        return {
            "generations": self.generation,
            "solved": self.solved,
            "best": self.best,
            "seed": self.seed,
            "settings": self.settings.values(),
        }
