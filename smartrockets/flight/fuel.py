"""Fuel, in seconds of full throttle. What a rocket has burnt follows from its genes, so it is not stored."""

import numpy as np

from smartrockets.arrays import Floats, Ints
from smartrockets.flight.clock import GENE_STEPS, STEPS_PER_SECOND


def _throttle(genomes: Floats) -> Floats:
    return np.where((genomes[..., 0] == 0) & (genomes[..., 1] == 0), 0, genomes[..., 2])


def burnt(genomes: Floats, rocket: Ints, steps: Ints | int) -> Floats:
    """What some rockets ask for in their first `steps`, however little the tank holds."""
    gene = np.minimum(steps // GENE_STEPS, genomes.shape[1] - 1)
    throttle = _throttle(genomes[:, : np.max(gene, initial=0) + 1])
    before = np.cumsum(throttle, axis=1) - throttle
    within = steps - gene * GENE_STEPS
    return (before[rocket, gene] * GENE_STEPS + throttle[rocket, gene] * within) / STEPS_PER_SECOND


def powered_steps(genomes: Floats, tank: float) -> Floats:
    """How many steps each rocket's tank lasts, with the share of a last one; infinite if it holds out."""
    throttle, tank = _throttle(genomes), tank * STEPS_PER_SECOND / GENE_STEPS
    spent = np.cumsum(throttle, axis=1)
    dry = np.flatnonzero(spent[:, -1] > tank)
    gene = (spent[dry] > tank).argmax(axis=1)
    left = tank - np.where(gene > 0, spent[dry, gene - 1], 0)
    steps = np.full(len(genomes), np.inf)
    steps[dry] = (gene + left / throttle[dry, gene]) * GENE_STEPS
    return steps
