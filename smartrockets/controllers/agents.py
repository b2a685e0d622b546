"""Rockets that a program steers a gene at a time, from a pilot's senses. Each may start again by itself."""

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.controllers.pilot.senses import INPUTS, Senses
from smartrockets.controllers.pilot.sight import RAYS
from smartrockets.controllers.pilot.steering import coasting
from smartrockets.flight import Outcome, World
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.flying import fly_to
from smartrockets.flight.genes import to_genes
from smartrockets.settings import SENSES


class Agents:
    def __init__(self, world: World, count: int, genes: int) -> None:
        self.world, self.all = world, np.arange(count)
        self.flights, self._blank = coasting(world, count, genes), coasting(world, 1, genes)
        self._senses, self._heading = Senses(world, count, SENSES), np.zeros(count, complex)

    def restart(self, rockets: Ints) -> None:
        for name in (*RESULTS, "genes"):
            getattr(self.flights, name)[rockets] = getattr(self._blank, name)
        self._senses.trail.forget(rockets)
        self._heading[rockets] = 0

    def steer(self, rockets: Ints, thrusts: Points) -> None:
        """Fly the next gene of some rockets that are still flying. A thrust of 1 or more is full throttle."""
        genes, used = to_genes(thrusts), self.flights.genes_used[rockets]
        self.flights.genes[rockets, used] = genes
        self._heading[rockets] = genes[:, 0] + 1j * genes[:, 1]
        fly_to(self.world, self.flights, rockets, used + 1)

    def states(self) -> Points:
        """Shape (rockets, 2): each one's position and velocity, now or when its flight ended."""
        flights = self.flights
        ended = np.column_stack([flights.last, flights.last_velocity])
        flying = flights.outcome == Outcome.FLYING
        return np.where(flying[:, None], flights.states[flights.genes_used, self.all], ended)

    def sense(self) -> Array:
        """Shape (INPUTS, rockets, RAYS). Sensing marks each rocket's trail, so do it once for each gene."""
        states, stage, gene = self.states(), self.flights.stage, self.flights.genes_used
        if not (self.world.movers or self.world.goals.door_keys):
            return self._senses.read(self.all, states, stage, self._heading, gene[:, None]).inputs
        inputs = np.empty((len(INPUTS), len(self.all), RAYS), np.float32)
        for moment in np.unique(gene).tolist():  # moving obstacles are looked at one moment at a time
            some = np.flatnonzero(gene == moment)
            inputs[:, some] = self._senses.read(
                some, states[some], stage[some], self._heading[some], moment
            ).inputs
        return inputs

    def fuel_left(self) -> Floats:
        """As a share of the tank."""
        tank = self.world.level.rocket.fuel
        if tank is None:
            return np.ones(len(self.all))
        return 1 - self.flights.fuel_used / tank if tank else np.zeros(len(self.all))
