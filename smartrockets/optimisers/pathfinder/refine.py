"""Refinement: small changes to the best flights, of the kinds that tend to make them faster."""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Genomes, IntRow, Ints, PointRows, Points
from smartrockets.compiled import compiled, jit
from smartrockets.compiled.numbers import square
from smartrockets.flight import Flights
from smartrockets.optimisers.pathfinder.litter import Litter, set_thrust, thrust_at
from smartrockets.optimisers.pathfinder.luck import whole
from smartrockets.optimisers.pathfinder.touches import (
    bend,
    combine,
    drawn_change,
    extrapolate,
    hurry,
    jolt,
    straighten,
)

MOST_PARENTS = 40
_FAVOURED = 8
"""Parents are drawn mostly from this many of the best."""
_TOO_SMALL = 1e-4
"""A gene changed by less is kept exactly, so that the flight up to the first change is not flown again."""
_JOLT, _BEND, _STRAIGHTEN, _EXTRAPOLATE, _COMBINE, _HURRY = range(6)
_LOTS = (_JOLT, _BEND, _STRAIGHTEN, _EXTRAPOLATE, _COMBINE) * 2 + (_HURRY,)


def favoured(rng: Generator, among: int, count: int) -> Ints:
    """Places in a ranking, drawn so that they fall mostly on its first few."""
    return np.minimum(rng.geometric(1 / _FAVOURED, count), among) - 1


def refine(rng: Generator, litter: Litter, flights: Flights, ranked: Ints) -> None:
    """Make the litter children of the flights at the places `ranked`, best first."""
    used, pick = flights.genes_used[ranked], favoured(rng, len(ranked), litter.size)
    litter.copy(flights.genes, ranked[pick])
    best = np.empty((len(ranked), min(flights.genes.shape[1], used.max() + 2)), complex)
    _read(flights.genes, ranked, used, best)
    _refine(rng, litter, best, np.sort(best.view(float), axis=0).view(complex), used, pick)


@compiled
def _read(genomes: Genomes, ranked: IntRow, used: IntRow, best: PointRows) -> None:
    """Genes that were never flown mean nothing, so the last one flown stands in for them."""
    for row in range(len(best)):
        for gene in range(best.shape[1]):
            best[row, gene] = thrust_at(genomes, ranked[row], min(gene, used[row] - 1))


@compiled
def _refine(
    rng: Generator, litter: Litter, best: PointRows, ordered: PointRows, used: IntRow, pick: IntRow
) -> None:
    """`ordered` is `best` with each gene's x and y sorted."""
    lots, genes = whole(rng, len(_LOTS), len(pick)), best.shape[1]
    children, lengths = np.empty(len(pick), np.int64), np.empty(len(pick), np.int64)
    thrusts = np.empty((len(pick), genes), np.complex128)
    for operator in range(_HURRY + 1):
        count = 0
        for child in range(len(pick)):
            if _LOTS[lots[child]] == operator:
                children[count], lengths[count] = child, used[pick[child]]
                for gene in range(genes):
                    thrusts[count, gene] = best[pick[child], gene]
                count += 1
        change = drawn_change(rng, thrusts[:count], lengths)
        if operator == _JOLT:
            jolt(rng, change)
        elif operator == _BEND:
            bend(rng, change)
        elif operator == _STRAIGHTEN:
            straighten(rng, change)
        elif operator == _EXTRAPOLATE:
            extrapolate(rng, change.thrusts, best)
        elif operator == _COMBINE:
            combine(rng, change.thrusts, best[: 2 * _FAVOURED], ordered)
        else:
            hurry(rng, change)
        for row in range(count):
            _write(litter, children[row], thrusts[row])


@jit
def _write(litter: Litter, child: int, thrusts: Points) -> None:
    for gene in range(len(thrusts)):
        if square(thrusts[gene] - thrust_at(litter.genomes, child, gene)) > _TOO_SMALL**2:
            set_thrust(litter, child, gene, thrusts[gene])
