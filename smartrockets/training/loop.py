"""The one training loop: ask an optimiser for genomes, try them, and tell it how they did."""

import copy
from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from smartrockets.controllers.controller import Controller
from smartrockets.evolution import Brood, History
from smartrockets.evolution.algorithm import draw_seed, parse_seed
from smartrockets.fitness import Fitness
from smartrockets.flight import World
from smartrockets.flight.pool import WorkerPool
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.settings import CONTROLLERS, OPTIMISERS, Settings


class TrainingLoop(ABC):
    """Joins a controller, an optimiser and a fitness, and knows none by name.

    A run tries each generation on one level, and a school on several.
    """

    def __init__(self, world: World, settings: Settings, seed: int | None, workers: int | None) -> None:
        self.seed = draw_seed() if seed is None else parse_seed(seed)
        self.rng = np.random.default_rng(self.seed)
        self.pool = WorkerPool(workers)
        self._set_up(world, settings)
        self.optimiser: Optimiser = OPTIMISERS[settings.optimiser]()
        self.history = History()
        self._latest: Generation | None = None

    def _set_up(self, world: World, settings: Settings) -> None:
        self.world, self.settings = world, settings
        self.controller: Controller = CONTROLLERS[settings.controller](world, settings)
        self.fitness = Fitness(world, settings)

    @property
    def task(self) -> Task:
        return Task(self.settings, self.controller, self.fitness, self.history, self.rng)

    @property
    def generation(self) -> int:
        return len(self.history)

    @property
    def latest(self) -> Generation:
        if self._latest is None:
            raise ValueError("no generation has flown yet")
        return self._latest

    def step(self) -> None:
        """Breed, fly and score one generation."""
        generation = self._try(self._breed())
        self.history.record(self.controller.genes, generation.brood.genomes, generation.scores)
        self._take_in(generation)

    def _breed(self) -> Brood:
        return self.optimiser.ask(self.task, self._latest)

    @abstractmethod
    def _try(self, brood: Brood) -> Generation:
        """Fly and score the next generation."""

    def _take_in(self, generation: Generation) -> None:
        self._latest = generation
        self.optimiser.tell(self.task, generation)

    def snapshot(self) -> Self:
        """A cheap copy to read from, which later generations leave as it is. It must not be stepped."""
        frozen = copy.copy(self)
        frozen.history = copy.copy(self.history)
        return frozen
