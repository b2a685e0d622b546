"""Shortcuts and delays: a stretch of a flight is replaced by one of another length, with the same ends.

The rocket leaves the new stretch at the place and velocity that it had before, so the genes after it fly
the same path, only sooner or later.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.evolution import Origin
from smartrockets.flight.genes import to_genes
from smartrockets.optimisers.pathfinder.dynamics import Dynamics
from smartrockets.optimisers.pathfinder.legs import log_uniform

_WIDTHS = 3, 32
"""The genes that a shortcut may replace."""
_BRIDGES = np.arange(2, 21)
"""The numbers of genes that it may take."""
_MOST_THROTTLE = 1.12
"""A bridge that needs a little more than the engine has is flown nearly right, and is worth a try."""
_WAITS_WITHIN, _WAIT_WIDTHS = 8, (2, 7)
"""A delay ends within so many genes of the tail, past any gate on the way there, and replaces so many."""


class Retimed(NamedTuple):
    genomes: Floats
    origins: Array
    delay: Ints
    """In genes. It is negative for a shortcut, and 0 where the genome is unchanged."""


def shortened(rng: Generator, dynamics: Dynamics, genomes: Floats, states: Points, end: Ints) -> Retimed:
    """Fly a stretch before the gene `end` in as few genes as the engine allows, where that is fewer."""
    rows = np.arange(len(end))
    width = np.minimum(log_uniform(rng, _WIDTHS, len(end)).astype(int), end)
    first = rng.integers(end - width + 1)
    ends = states[rows, first, None], states[rows, first + width, None]
    # A bridge's thrust is greatest in its first gene or its last.
    thrusts = dynamics.bridge(*ends, _BRIDGES, np.stack([_BRIDGES - 1, np.zeros_like(_BRIDGES)])[:, None])
    fewest = np.where(np.abs(thrusts).max(axis=0) <= _MOST_THROTTLE, _BRIDGES, width[:, None]).min(axis=1)
    return _retimed(dynamics, genomes, states, first, first + width, np.minimum(fewest - width, 0))


def delayed(rng: Generator, dynamics: Dynamics, genomes: Floats, states: Points, end: Ints) -> Retimed:
    """Draw out a stretch shortly before the gene `end`, which is 2 or later, by up to all the time left."""
    count, length = genomes.shape[:2]
    last = np.maximum(end - rng.integers(_WAITS_WITHIN, size=count), 2)
    first = np.maximum(last - rng.integers(*_WAIT_WIDTHS, count), 0)
    delay = ((length - 1 - end) * rng.random(count) ** 1.5).astype(int)  # short waits are the more common
    return _retimed(dynamics, genomes, states, first, last, delay)


def _retimed(
    dynamics: Dynamics, genomes: Floats, states: Points, first: Ints, last: Ints, delay: Ints
) -> Retimed:
    """With the genes from `first` up to `last` replaced by a bridge that takes `delay` more."""
    count, length = genomes.shape[:2]
    gene = np.arange(length)
    changed = (gene >= first[:, None]) & (delay != 0)[:, None]
    to_go = (last + delay - 1)[:, None] - gene
    source = np.where(to_go < 0, np.minimum(gene - delay[:, None], length - 1), gene)
    children = genomes.reshape(-1, 3).take(source + length * np.arange(count)[:, None], axis=0)
    row, _ = bridged = np.nonzero(changed & (to_go >= 0))
    ends = states[row, first[row]], states[row, last[row]]
    children[bridged] = to_genes(dynamics.bridge(*ends, (last - first + delay)[row], to_go[bridged]))
    return Retimed(children, np.where(changed, Origin.MUTATED, Origin.FIRST_PARENT).astype(np.uint8), delay)
