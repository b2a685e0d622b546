"""What every controller offers. A run and an optimiser know controllers by this alone."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Floats
from smartrockets.evolution import Genes
from smartrockets.flight import Flights, Heritage, World
from smartrockets.flight.pool import WorkerPool
from smartrockets.settings import Settings


class Controller(ABC):
    """Turns genomes, shape (rockets, length, ...), into flights. It keeps nothing between calls."""

    genes: Genes
    """The kind of gene that its genomes are made of."""
    length: int
    """How many genes a genome has."""

    def __init__(self, world: World, settings: Settings) -> None:
        self.world, self.settings = world, settings
        self.flight_genes = settings.genes or world.level.genes
        """The time allowed for a flight, in quarter seconds."""

    def random(self, rng: Generator, count: int) -> Array:
        """A first generation."""
        return self.genes.random(rng, (count, self.length))

    def center(self) -> Floats:
        """The vector from which an optimiser that searches round one point begins."""
        return np.zeros_like(self.to_vectors(self.random(np.random.default_rng(0), 1))[0])

    def fitted(self, rng: Generator, genomes: Array) -> Array:
        """Genomes that were bred for another level or other settings, made fit to fly here."""
        return genomes

    @abstractmethod
    def fly(self, genomes: Array, pool: WorkerPool, heritage: Heritage | None = None) -> Flights:
        """Fly each genome."""

    @abstractmethod
    def checked(self, genomes: Array) -> Array:
        """Genomes from a file. Raises ValueError where they are not this controller's."""

    @abstractmethod
    def to_vectors(self, genomes: Array) -> Floats:
        """Each genome as a row of real numbers, mostly within -1 to 1."""

    @abstractmethod
    def from_vectors(self, vectors: Floats) -> Array:
        """A genome for each row of any real numbers."""
