"""Thrust genes: a direction (x, y) and a throttle z."""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Points
from smartrockets.evolution.genes import variance

_NUDGE = 0.2
_RANDOM_VARIANCE = 1 / 2 + 1 / 2 + 1 / 12


def to_vectors(genes: Floats) -> Points:
    """Genes of shape (..., 3), with unit or zero directions, as thrusts within the unit circle."""
    return (genes[..., 0] + 1j * genes[..., 1]) * genes[..., 2]


def to_genes(vectors: Points) -> Floats:
    """Thrusts as genes. A vector longer than 1 is full throttle."""
    length = np.abs(vectors)
    direction = vectors / np.where(length > 1e-12, length, np.inf)
    return np.stack([direction.real, direction.imag, np.minimum(length, 1)], axis=-1)


class ThrustGenes:
    def random(self, rng: Generator, shape: tuple[int, ...]) -> Floats:
        angle = rng.uniform(0, 2 * np.pi, shape)
        genes = np.empty((*shape, 3))
        genes[..., 0], genes[..., 1], genes[..., 2] = np.cos(angle), np.sin(angle), rng.random(shape)
        return genes

    def nudge(self, rng: Generator, genes: Floats) -> Floats:
        real, imaginary = rng.normal(0, _NUDGE, (2, *genes.shape[:-1]))
        return to_genes(to_vectors(genes) + real + 1j * imaginary)

    def legal(self, genes: Floats) -> Floats:
        """Directions of length 1 or 0, and throttles from 0 to 1. A gene that is legal is kept exactly."""
        length = np.hypot(genes[..., :1], genes[..., 1:2])
        length = np.where((length == 0) | (np.abs(length - 1) < 1e-9), 1, length)
        return np.concatenate([genes[..., :2] / length, genes[..., 2:].clip(0, 1)], axis=-1)

    def diversity(self, genomes: Floats) -> float:
        return float(np.sqrt(variance(genomes).mean() * 3 / _RANDOM_VARIANCE))
