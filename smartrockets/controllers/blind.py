"""Blind rockets: the genome is the list of thrusts itself."""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, to_points, to_xy
from smartrockets.controllers.controller import Controller
from smartrockets.flight import Flights, Heritage, World, launch
from smartrockets.flight.flying import checked_genomes
from smartrockets.flight.genes import ThrustGenes, to_genes, to_vectors
from smartrockets.flight.pool import WorkerPool
from smartrockets.settings import Settings


class BlindRockets(Controller):
    def __init__(self, world: World, settings: Settings) -> None:
        super().__init__(world, settings)
        self.genes, self.length = ThrustGenes(), self.flight_genes

    def fitted(self, rng: Generator, genomes: Floats) -> Floats:
        padding = self.genes.random(rng, (len(genomes), max(self.length - genomes.shape[1], 0)))
        return np.concatenate([genomes[:, : self.length], padding], axis=1)

    def fly(self, genomes: Floats, pool: WorkerPool, heritage: Heritage | None = None) -> Flights:
        flights = launch(self.world, genomes, heritage)
        pool.fly_on(self.world, flights, heritage.known if heritage else None)
        return flights

    def checked(self, genomes: Floats) -> Floats:
        return checked_genomes(genomes, self.length)

    def to_vectors(self, genomes: Floats) -> Floats:
        return to_xy(to_vectors(genomes)).reshape(len(genomes), 2 * self.length)

    def from_vectors(self, vectors: Floats) -> Floats:
        return to_genes(to_points(vectors.reshape(len(vectors), self.length, 2)))
