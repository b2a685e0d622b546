"""Mutation where it matters: keep the genes that worked, and grow a fresh tail."""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints
from smartrockets.evolution import Brood, Origin
from smartrockets.rockets.genes import to_genes


def fresh_tails(rng: Generator, count: int, length: int) -> Floats:
    """Random genomes in which a gene often repeats the one before, so that rockets get somewhere."""
    vectors = np.exp(2j * np.pi * rng.random((count, length))) * rng.uniform(0.6, 1.5, (count, length))
    changes = rng.random((count, length)) < rng.uniform(0.1, 0.5, (count, 1))
    source = np.maximum.accumulate(changes * np.arange(length), axis=1)
    return to_genes(np.take_along_axis(vectors, source, axis=1))


def regrown(rng: Generator, pool: Floats, parent: Ints, keep: Ints) -> Brood:
    """Children with their parent's first `keep` genes."""
    count, length = len(parent), pool.shape[1]
    fresh = np.arange(length) >= keep[:, None]
    shift = np.maximum(np.arange(length) - keep[:, None], 0)
    tails = np.take_along_axis(fresh_tails(rng, count, length), shift[..., None], axis=1)
    origins = np.where(fresh, Origin.MUTATED, Origin.FIRST_PARENT).astype(np.uint8)
    return Brood(np.where(fresh[..., None], tails, pool[parent]), np.column_stack([parent, parent]), origins)
