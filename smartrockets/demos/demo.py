"""What the demos share: a run of evolution on a problem that is quick to score."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from smartrockets.arrays import Array
from smartrockets.evolution import Breeding, Evolution, Scores

OwnSettings = TypeVar("OwnSettings", bound=Breeding)


class Demo(Evolution, ABC, Generic[OwnSettings]):
    """An evolution that scores its own genomes."""

    settings: OwnSettings

    @abstractmethod
    def score(self, genomes: Array) -> Scores: ...

    @property
    @abstractmethod
    def solved(self) -> bool: ...

    @property
    @abstractmethod
    def result(self) -> str | int | None:
        """What the best genome comes to."""

    @property
    def finished(self) -> bool:
        """Nothing is left to improve."""
        return False

    def step(self) -> None:
        self.tell(self.score(self.ask()))

    def change(self, *, settings: OwnSettings) -> None:
        if self.generation and settings != self.settings:
            self.history.mark(settings.describe(self.settings))
        self.settings = settings

    def report(self) -> dict[str, Any]:
        return {
            "generations": self.generation,
            "solved": self.solved,
            "best": self.result,
            "seed": self.seed,
            "settings": self.settings.values(),
        }
