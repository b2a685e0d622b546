"""Pilots as a controller: the genome is the weights of a network."""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Floats
from smartrockets.controllers.controller import Controller
from smartrockets.controllers.pilot.hangar import load_pilot
from smartrockets.controllers.pilot.network import LARGEST_WEIGHT, WEIGHTS, Networks
from smartrockets.controllers.pilot.steering import BATCH, fly_by_senses
from smartrockets.evolution import RealGenes
from smartrockets.flight import Flights, Heritage, World
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.pool import WorkerPool
from smartrockets.level import Level

_NUDGE = 0.2


def _bounded(weights: Floats) -> Floats:
    return np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT)


def _fly_batch(genomes: Floats, level: Level, genes: int, senses: tuple[str, ...]) -> Flights:
    return fly_by_senses(World.of(level), Networks(genomes), len(genomes), genes, senses)


class WeightGenes(RealGenes):
    """A new weight is from -1 to 1, but nudges may carry it far beyond."""

    def nudge(self, rng: Generator, genes: Array) -> Array:
        return _bounded(rng.normal(genes, _NUDGE))

    def legal(self, genes: Array) -> Array:
        return _bounded(genes)


class Pilots(Controller):
    genes, length = WeightGenes(-1, 1), WEIGHTS

    def center(self) -> Floats:
        return load_pilot(self.settings.pilot).genome if self.settings.pilot else np.zeros(WEIGHTS)

    def random(self, rng: Generator, count: int) -> Floats:
        if not self.settings.pilot:
            return super().random(rng, count)
        ancestor = self.center()
        genomes = self.genes.nudge(rng, np.tile(ancestor, (count, 1)))
        genomes[0] = ancestor
        return genomes

    def fly(self, genomes: Floats, pool: WorkerPool, heritage: Heritage | None = None) -> Flights:
        course = self.world.level, self.flight_genes, self.settings.senses
        batches = [(genomes[first : first + BATCH], *course) for first in range(0, len(genomes), BATCH)]
        parts = pool.map(_fly_batch, batches)
        columns = {
            name: np.concatenate([getattr(part, name) for part in parts]) for name in ("genes", *RESULTS)
        }
        states = np.concatenate([part.states for part in parts], axis=1)
        integrated = sum(part.integrated for part in parts)
        world = self.world
        return Flights(**columns, states=states, goals=world.goals, level=world.level, integrated=integrated)

    def checked(self, genomes: Array) -> Floats:
        if genomes.dtype != np.float64 or genomes.ndim != 2 or genomes.shape[1] != WEIGHTS:
            raise ValueError(f"pilots must be rows of {WEIGHTS} numbers; found shape {genomes.shape}")
        if not (np.abs(genomes) <= LARGEST_WEIGHT).all():
            raise ValueError(f"a pilot's weights must be from -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}")
        return genomes

    def to_vectors(self, genomes: Floats) -> Floats:
        return genomes

    def from_vectors(self, vectors: Floats) -> Floats:
        return _bounded(vectors)
