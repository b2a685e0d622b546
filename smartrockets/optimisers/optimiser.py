"""What every optimiser offers, and what it is given to work with."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Ints
from smartrockets.controllers.controller import Controller
from smartrockets.evolution import Brood, History, Scores
from smartrockets.evolution.families import blank_lines
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights
from smartrockets.settings import Settings


class Generation(NamedTuple):
    """Genomes that have been flown and scored."""

    brood: Brood
    flights: Flights
    scores: Scores


class Task(NamedTuple):
    """A run as its optimiser sees it. All randomness must come from `rng`."""

    settings: Settings
    controller: Controller
    fitness: Fitness
    history: History
    rng: Generator


class Optimiser(ABC):
    """A run makes a new one whenever its level or its fitness changes, and tells it the population."""

    @abstractmethod
    def ask(self, task: Task, last: Generation | None) -> Brood:
        """The next generation. `last` is the one before it, which another optimiser may have made."""

    def tell(self, task: Task, generation: Generation) -> None:  # noqa: B027 (`last` may be all that it needs)
        """Learn from a generation that has just been scored."""

    def elders(self) -> Array:
        """The lines of the genomes that it keeps from earlier generations, to breed from."""
        return blank_lines(0)

    def head_start(self, flights: Flights, parents: Ints) -> None:  # noqa: B027 (most have no elders)
        """Move on the children of its elders, which are about to fly, as far as it knows their flights."""

    def niches(self) -> Array:
        """A record for each place that it keeps a genome for, with where it is `at` and its `tries`."""
        return np.empty(0, [("at", complex), ("tries", int)])

    def forget(self, task: Task, culled: Flights) -> None:  # noqa: B027 (most keep nothing of a flight)
        """Drop what it keeps of flights like these."""

    def state(self) -> dict[str, Array]:
        """All that must be saved, besides the last generation, for a run to resume exactly."""
        return {}

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:  # noqa: B027 (it may have no state)
        """Take back a saved state. Raises ValueError or KeyError where it is not one."""
