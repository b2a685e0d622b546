"""A rocket flown by a player, in the same flight model as all the others."""

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.flight import GENE_STEPS, Outcome, World, fly_on, launch, retrace
from smartrockets.flight.genes import to_genes


class PlayerFlight:
    def __init__(self, world: World, genes: int) -> None:
        self._world = world
        self.flights = launch(world, np.zeros((1, genes, 3)))
        self.path: Points = np.array([world.start])
        """As far as the genes given so far take it."""

    @property
    def genome(self) -> Floats:
        return self.flights.genes[0]

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.flights.outcome[0])

    @property
    def steps(self) -> int:
        return int(self.flights.steps[0])

    def steer(self, thrust: complex) -> None:
        """Fly the next gene. A thrust of length 1 or more is full throttle."""
        gene = self.steps // GENE_STEPS
        self.genome[gene] = to_genes(np.array(thrust, complex))
        fly_on(self._world, self.flights, gene + 1)
        flown = retrace(self._world, self.flights, np.array([0]), gene)[1:, 0]
        self.path = np.concatenate([self.path, flown])[: self.steps + 1]
