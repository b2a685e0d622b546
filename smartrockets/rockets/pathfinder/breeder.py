"""Shares each generation's children among the switches that are on."""

from collections.abc import Mapping

import numpy as np

from smartrockets.arrays import Array
from smartrockets.evolution import Brood, Evolution
from smartrockets.rockets.fitness import Judge
from smartrockets.rockets.flight import Flights
from smartrockets.rockets.pathfinder.regrow import fresh_tails, regrown
from smartrockets.settings import Settings


class Pathfinder:
    """What the switches remember between generations. A change of level or fitness starts a new one."""

    def __init__(self, evolution: Evolution) -> None:
        self._evolution = evolution

    @staticmethod
    def wanted(settings: Settings) -> bool:
        return settings.regrow or settings.niches or settings.refine

    def observe(self, judge: Judge, flights: Flights) -> None:
        """Learn from a generation that has just been scored."""

    def offspring(self, judge: Judge, flights: Flights | None, count: int) -> Brood:
        """So many children of the generation that flew `flights`, which is None before the first."""
        evolution = self._evolution
        if flights is None:
            return Brood.new(fresh_tails(evolution.rng, count, evolution.length))
        parent = evolution.select(evolution.scores, count)[:, 0]
        keep = np.maximum(flights.genes_used[parent] - evolution.rng.geometric(0.3, count), 0)
        return regrown(evolution.rng, flights.genomes, parent, keep)

    def state(self) -> dict[str, Array]:
        """All that must be saved for a run to resume exactly."""
        return {}

    def restore(self, state: Mapping[str, Array]) -> None:
        """Take back a saved state. Raises ValueError or KeyError where it is not one."""
