"""Refinement: small changes to the best flights, of the kinds that tend to make them faster.

The operators see genomes alone, as rows of thrust vectors, and know nothing of the level. The running
sum of a genome's thrusts is a line much like its path. Bending that line at one place leaves the rest
of the flight where it was, and walking it at a longer stride turns spare throttle into time.
"""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Genomes, IntRow, Ints, PointRows, Points, layout, to_xy
from smartrockets.compiled import compiled, jit
from smartrockets.compiled.numbers import length, scaled, square
from smartrockets.flight import Flights
from smartrockets.optimisers.pathfinder.dynamics import by_gene
from smartrockets.optimisers.pathfinder.litter import Litter, set_thrust, thrust_at
from smartrockets.optimisers.pathfinder.luck import below, noise, scale

MOST_PARENTS = 40
_FAVOURED = 8
"""Parents are drawn mostly from this many of the best."""
_SIZES = 0.005, 0.5
"""A change's size is drawn on a log scale, so coarse and fine ones are always both on offer."""
_WIDTHS = 0.5, 3.0
"""In genes."""
_REACH = 3.0
"""In widths. The flight up to there stays as it was, and is not flown again."""
_TOO_SMALL = 1e-4
"""A gene changed by less is kept exactly, for the same reason."""
_Ordered = Annotated[Floats, layout(float, 3)]


def favoured(rng: Generator, among: int, count: int) -> Ints:
    """Places in a ranking, drawn so that they fall mostly on its first few."""
    return np.minimum(rng.geometric(1 / _FAVOURED, count), among) - 1


def refine(rng: Generator, litter: Litter, flights: Flights, ranked: Ints) -> None:
    """Make the litter children of the flights at the places `ranked`, best first."""
    used, pick = flights.genes_used[ranked], favoured(rng, len(ranked), litter.size)
    litter.copy(flights.genes, ranked[pick])
    best = np.empty((len(ranked), min(flights.genes.shape[1], used.max() + 2)), complex)
    _read(flights.genes, ranked, used, best)
    _refine(rng, litter, best, np.sort(to_xy(best), axis=0), used, pick)


@compiled
def _read(genomes: Genomes, ranked: IntRow, used: IntRow, best: PointRows) -> None:
    """Genes that were never flown mean nothing, so the last one flown stands in for them."""
    for row in range(len(best)):
        for gene in range(best.shape[1]):
            best[row, gene] = thrust_at(genomes, ranked[row], min(gene, used[row] - 1))


@compiled
def _refine(
    rng: Generator, litter: Litter, best: PointRows, ordered: _Ordered, used: IntRow, pick: IntRow
) -> None:
    """`ordered` holds the x and the y of the best thrusts, each sorted gene by gene."""
    (median, leaders), genes = _typical(best, ordered), best.shape[1]
    thrusts, bump = np.empty(genes, np.complex128), np.empty(genes)
    for child in range(len(pick)):
        for gene in range(genes):
            thrusts[gene] = best[pick[child], gene]
        lot = rng.uniform(0.0, 5.5)
        if lot < 1:
            _extrapolate(rng, thrusts, best, leaders)
        elif lot < 2:
            _combine(rng, thrusts, best, median)
        else:
            _place(rng, bump, used[pick[child]])
            size = scale(rng, *_SIZES)
            if lot < 3:
                _jolt(rng, thrusts, bump, size)
            elif lot < 4:
                _bend(rng, thrusts, bump, size)
            elif lot < 5:
                _straighten(rng, thrusts, bump, size)
            else:
                _hurry(rng, thrusts, bump, size)
        for gene in range(genes):
            if square(thrusts[gene] - thrust_at(litter.genomes, child, gene)) > _TOO_SMALL**2:
                set_thrust(litter, child, gene, thrusts[gene])


@jit
def _typical(best: Points, ordered: Floats) -> tuple[Points, Points]:
    """The median of the best thrusts, and the mean of their best quarter."""
    (count, genes), quarter = best.shape, max(len(best) // 4, 1)
    median, mean = np.empty(genes, np.complex128), np.empty(genes, np.complex128)
    for gene in range(genes):
        median[gene] = mean[gene] = 0j
        for row in ((count - 1) // 2, count // 2):
            median[gene] += scaled(complex(ordered[row, gene, 0], ordered[row, gene, 1]), 0.5)
        for row in range(quarter):
            mean[gene] += scaled(best[row, gene], 1 / quarter)
    return median, mean


@jit
def _place(rng: Generator, bump: Floats, used: int) -> None:
    """Choose how fully a change acts on each gene, from 0 to 1."""
    middle, width = rng.uniform(-0.5, float(used)), scale(rng, *_WIDTHS)
    for gene in range(len(bump)):
        offset = abs(gene - middle) * (1 / width)
        bump[gene] = math.exp(-offset * offset / 2) if offset < _REACH else 0.0


@jit
def _jolt(rng: Generator, thrusts: Points, bump: Floats, size: float) -> None:
    """More throttle, and a push that is either ragged or steady."""
    more, steady, is_ragged = abs(rng.standard_normal()), noise(rng), rng.random() < 0.5
    for gene in range(len(thrusts)):
        if bump[gene]:
            push = noise(rng) if is_ragged else steady
            thrusts[gene] += scaled(scaled(thrusts[gene], more) + push, size * bump[gene])


@jit
def _bend(rng: Generator, thrusts: Points, bump: Floats, size: float) -> None:
    """A push aside and back, and then either haste or more throttle to make up the time."""
    aside, hurries, before = scaled(noise(rng), 2 * size), rng.random() < 0.5, 0.0
    for gene in range(len(thrusts)):
        push, before = scaled(aside, bump[gene] - before), bump[gene]
        thrusts[gene] = scaled(thrusts[gene] + push, 1.0 if hurries else 1 + length(push))
    if hurries:
        _walk(rng, thrusts, bump)


@jit
def _straighten(rng: Generator, thrusts: Points, bump: Floats, size: float) -> None:
    total, weight = 0j, 0.0
    for gene in range(len(thrusts)):
        total, weight = total + scaled(thrusts[gene], bump[gene]), weight + bump[gene]
    mean, pull = scaled(total, 1 / weight), min(4 * size, 1.0)
    for gene in range(len(thrusts)):
        thrusts[gene] += scaled(mean - thrusts[gene], bump[gene] * pull)
    _walk(rng, thrusts, bump)


@jit
def _hurry(rng: Generator, thrusts: Points, bump: Floats, size: float) -> None:
    """At one place or, sometimes, a little everywhere."""
    if rng.random() < 0.3:
        for gene in range(len(bump)):
            bump[gene] = size / 2
    _walk(rng, thrusts, bump)


@jit
def _walk(rng: Generator, thrusts: Points, where: Floats) -> None:
    """The same line walked with less spare throttle, or more slowly where it needs over full throttle."""
    effort = min(max(rng.uniform(-0.2, 1.5), 0.0), 1.0)
    ways, lasts = np.empty(len(thrusts), np.complex128), np.empty(len(thrusts))
    for gene in range(len(thrusts)):
        power, haste = length(thrusts[gene]), effort * min(3 * where[gene], 1.0)
        lasts[gene] = max(max(1 + (power - 1) * haste, power), 1e-3)
        ways[gene] = scaled(thrusts[gene], 1 / lasts[gene])
    by_gene(ways, lasts, thrusts)


@jit
def _extrapolate(rng: Generator, thrusts: Points, best: Points, leaders: Points) -> None:
    """Add the difference between a better flight and a worse one, to the parent or to the leaders' mean."""
    one, other = below(rng, len(best)), below(rng, len(best))
    base, reach = thrusts if rng.random() < 0.5 else leaders, rng.uniform(0.2, 1.0)
    for gene in range(len(thrusts)):
        thrusts[gene] = base[gene] + scaled(best[min(one, other), gene] - best[max(one, other), gene], reach)
    _top_up(rng, thrusts)


@jit
def _combine(rng: Generator, thrusts: Points, best: Points, median: Points) -> None:
    """Add what sets a few of the best flights apart from the rest."""
    donors = min(len(best), 2 * _FAVOURED)
    for donor in range(donors):
        if rng.random() < 2 / donors:
            weight = rng.uniform(0.0, 1.2)
            for gene in range(len(thrusts)):
                thrusts[gene] += scaled(best[donor, gene] - median[gene], weight)
    _top_up(rng, thrusts)


@jit
def _top_up(rng: Generator, thrusts: Points) -> None:
    """Mixing directions shortens a thrust; give nearly full ones a chance to be full again."""
    gain = 1 + 0.1 * rng.random() ** 2
    for gene in range(len(thrusts)):
        thrusts[gene] = scaled(thrusts[gene], gain if square(thrusts[gene]) > 0.85**2 else 1.0)
