"""Shortcuts and delays: a stretch of a flight is replaced by one of another length, with the same ends.

The rocket leaves the new stretch at the place and velocity that it had before, so the genes after it fly
the same path, only sooner or later.
"""

from typing import Annotated

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, IntRow, Ints, Points, layout
from smartrockets.compiled import Record, compiled, jit
from smartrockets.compiled.numbers import length
from smartrockets.optimisers.pathfinder.dynamics import Dynamics, bridge, bridging
from smartrockets.optimisers.pathfinder.litter import Flown, Litter, set_gene, set_thrust
from smartrockets.optimisers.pathfinder.luck import below, log_uniform

_WIDTHS = 3.0, 32.0
"""The genes that a shortcut may replace."""
_BRIDGES = 2, 20
"""The fewest and the most genes that it may take."""
_MOST_THROTTLE = 1.12
"""A bridge that needs a little more than the engine has is flown nearly right, and is worth a try."""
_WAITS_WITHIN, _WAIT_WIDTHS = 8, (2, 7)
"""A delay ends within so many genes of the tail, past any gate on the way there, and replaces so many."""

STRETCH = np.dtype([(name, np.int64) for name in ("parent", "first", "last", "delay")])
"""A parent's genes from `first` up to `last` are to take `delay` more. That is negative for a shortcut."""
Stretches = Annotated[Array, layout(STRETCH)]


def shortcuts(rng: Generator, dynamics: Dynamics, flown: Flown, parents: Ints, end: Ints) -> Array:
    """A stretch of each before the gene `end`, in as few genes as the engine allows. Many are no fewer."""
    stretches = np.zeros(len(parents), STRETCH)
    stretches["parent"] = parents
    _find_shortcuts(rng, dynamics, flown, end, stretches)
    return stretches


def delays(rng: Generator, dynamics: Dynamics, flown: Flown, parents: Ints, end: Ints) -> Array:
    """A stretch of each shortly before the gene `end`, which is 2 or later, drawn out into the time left."""
    count, stretches = len(parents), np.zeros(len(parents), STRETCH)
    stretches["parent"] = parents
    stretches["last"] = np.maximum(end - rng.integers(_WAITS_WITHIN, size=count), 2)
    stretches["first"] = np.maximum(stretches["last"] - rng.integers(*_WAIT_WIDTHS, count), 0)
    stretches["delay"] = (flown.genes.shape[1] - 1 - end) * rng.random(count) ** 1.5  # mostly short waits
    return stretches


@compiled
def _find_shortcuts(rng: Generator, dynamics: Dynamics, flown: Flown, end: IntRow, found: Stretches) -> None:
    widths = log_uniform(rng, *_WIDTHS, len(end))
    for row in range(len(end)):
        stretch, width = found[row], min(int(widths[row]), end[row])
        stretch.first = below(rng, end[row] - width + 1)
        stretch.last = stretch.first + width
        for genes in range(_BRIDGES[0], min(width, _BRIDGES[1] + 1)):
            if _can_fly(dynamics, flown.states, stretch, genes):
                stretch.delay = genes - width
                break


@jit
def _can_fly(dynamics: Dynamics, states: Points, stretch: Record, genes: int) -> bool:
    """A bridge's thrust is greatest in its first gene or its last."""
    way = bridge(dynamics, states, stretch.parent, stretch.first, stretch.last, genes)
    at_first, at_last = bridging(dynamics, way, genes - 1), bridging(dynamics, way, 0)
    return max(length(at_first), length(at_last)) <= _MOST_THROTTLE


@compiled
def retime(dynamics: Dynamics, flown: Flown, stretches: Stretches, litter: Litter, children: IntRow) -> None:
    """Replace a stretch of each of some children by a bridge, and move the genes after it to suit."""
    genes, total = flown.genes, flown.genes.shape[1]
    for row in range(len(children)):
        stretch, child = stretches[row], children[row]
        if not stretch.delay:
            continue
        parent, joins = stretch.parent, stretch.last + stretch.delay
        way = bridge(dynamics, flown.states, parent, stretch.first, stretch.last, joins - stretch.first)
        for gene in range(stretch.first, min(joins, total)):
            set_thrust(litter, child, gene, bridging(dynamics, way, joins - 1 - gene))
        for gene in range(joins, total):
            old = min(gene - stretch.delay, total - 1)
            direction = complex(genes[parent, old, 0], genes[parent, old, 1])
            set_gene(litter, child, gene, direction, genes[parent, old, 2])
