"""Refinement: small changes to the best flights, of the kinds that tend to make them faster.

The operators see genomes alone, as rows of thrust vectors, and know nothing of the level. The running
sum of a genome's thrusts is a line much like its path. Bending that line at one place leaves the rest
of the flight where it was, and walking it at a longer stride turns spare throttle into time.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Genomes, IntRow, Ints, PointRow, PointRows, Points
from smartrockets.compiled import compiled, jit
from smartrockets.compiled.numbers import length, scaled
from smartrockets.flight import Flights
from smartrockets.optimisers.pathfinder.dynamics import by_gene
from smartrockets.optimisers.pathfinder.litter import Litter, set_thrust, thrust_at
from smartrockets.optimisers.pathfinder.luck import log_uniform, noise, normal, shares, uniform, whole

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
    ordered = np.sort(best.view(float), axis=0).view(complex)  # np.median is slower
    _refine(rng, litter, best, (ordered[(len(best) - 1) // 2] + ordered[len(best) // 2]) / 2, used, pick)


@compiled
def _read(genomes: Genomes, ranked: IntRow, used: IntRow, best: PointRows) -> None:
    """Genes that were never flown mean nothing, so the last one flown stands in for them."""
    for row in range(len(best)):
        for gene in range(best.shape[1]):
            best[row, gene] = thrust_at(genomes, ranked[row], min(gene, used[row] - 1))


class _Change(NamedTuple):
    """One change to each of some genomes."""

    thrusts: Points
    bump: Floats
    """How fully it acts on each gene, from 0 to 1."""
    size: Floats


@compiled
def _refine(
    rng: Generator, litter: Litter, best: PointRows, median: PointRow, used: IntRow, pick: IntRow
) -> None:
    lots, children = whole(rng, len(_LOTS), len(pick)), np.empty(len(pick), np.int64)
    for operator in range(_HURRY + 1):
        count = 0
        for child in range(len(pick)):
            if _LOTS[lots[child]] == operator:
                children[count], count = child, count + 1
        change = _change(rng, best, used, pick, children[:count])
        if operator == _JOLT:
            _jolt(rng, change)
        elif operator == _BEND:
            _bend(rng, change)
        elif operator == _STRAIGHTEN:
            _straighten(rng, change)
        elif operator == _EXTRAPOLATE:
            _extrapolate(rng, change.thrusts, best)
        elif operator == _COMBINE:
            _combine(rng, change.thrusts, best, median)
        else:
            _hurry(rng, change)
        _write(litter, children, change.thrusts)


@jit
def _change(rng: Generator, best: Points, used: Ints, pick: Ints, children: Ints) -> _Change:
    count, genes = len(children), best.shape[1]
    place, width = shares(rng, count), log_uniform(rng, *_WIDTHS, count)
    thrusts, bump = np.empty((count, genes), np.complex128), np.empty((count, genes))
    for row in range(count):
        parent = pick[children[row]]
        middle = place[row] * (used[parent] + 0.5) - 0.5
        for gene in range(genes):
            offset = abs(gene - middle) / width[row]
            bump[row, gene] = math.exp(-(offset**2) / 2) if offset < _REACH else 0.0
            thrusts[row, gene] = best[parent, gene]
    return _Change(thrusts, bump, log_uniform(rng, *_SIZES, count))


@jit
def _write(litter: Litter, children: Ints, thrusts: Points) -> None:
    for row in range(len(thrusts)):
        for gene in range(thrusts.shape[1]):
            if length(thrusts[row, gene] - thrust_at(litter.genomes, children[row], gene)) > _TOO_SMALL:
                set_thrust(litter, children[row], gene, thrusts[row, gene])


@jit
def _jolt(rng: Generator, change: _Change) -> None:
    """More throttle, and a push that is either ragged or steady."""
    (thrusts, bump, size), (count, genes) = change, change.thrusts.shape
    more, ragged, steady = normal(rng, count), noise(rng, count * genes), noise(rng, count)
    for row in range(count):
        is_ragged = rng.random() < 0.5
        for gene in range(genes):
            push = ragged[row * genes + gene] if is_ragged else steady[row]
            thrusts[row, gene] += scaled(
                scaled(thrusts[row, gene], abs(more[row])) + push, size[row] * bump[row, gene]
            )


@jit
def _bend(rng: Generator, change: _Change) -> None:
    """A push aside and back, and then either hurry or more throttle to make up the time."""
    (thrusts, bump, size), (count, genes) = change, change.thrusts.shape
    aside, effort = noise(rng, count), _efforts(rng, count)
    for row in range(count):
        hurries = rng.random() < 0.5
        for gene in range(genes):
            push = scaled(
                aside[row], 2 * size[row] * (bump[row, gene] - (bump[row, gene - 1] if gene else 0.0))
            )
            thrusts[row, gene] = scaled(thrusts[row, gene] + push, 1.0 if hurries else 1 + length(push))
        if hurries:
            _walk(change, row, effort[row])


@jit
def _straighten(rng: Generator, change: _Change) -> None:
    (thrusts, bump, size), (count, genes) = change, change.thrusts.shape
    effort = _efforts(rng, count)
    for row in range(count):
        total, weight = 0j, 0.0
        for gene in range(genes):
            total, weight = total + scaled(thrusts[row, gene], bump[row, gene]), weight + bump[row, gene]
        mean, pull = scaled(total, 1 / weight), min(4 * size[row], 1.0)
        for gene in range(genes):
            thrusts[row, gene] += scaled(mean - thrusts[row, gene], bump[row, gene] * pull)
        _walk(change, row, effort[row])


@jit
def _hurry(rng: Generator, change: _Change) -> None:
    """At one place or, sometimes, a little everywhere."""
    count, genes = change.thrusts.shape
    luck, effort = shares(rng, count), _efforts(rng, count)
    for row in range(count):
        if luck[row] >= 0.7:
            for gene in range(genes):
                change.bump[row, gene] = change.size[row] / 2
        _walk(change, row, effort[row])


@jit
def _efforts(rng: Generator, count: int) -> Floats:
    """For `_walk`. Those past 0 or 1 count as that."""
    return uniform(rng, -0.2, 1.5, count)


@jit
def _walk(change: _Change, row: int, effort: float) -> None:
    """The same line walked with less spare throttle, or more slowly where it needs over full throttle."""
    thrusts, effort = change.thrusts[row], min(max(effort, 0.0), 1.0)
    ways, lasts = np.empty(len(thrusts), np.complex128), np.empty(len(thrusts))
    for gene in range(len(thrusts)):
        power, haste = length(thrusts[gene]), effort * min(3 * change.bump[row, gene], 1.0)
        lasts[gene] = max(max(1 + (power - 1) * haste, power), 1e-3)
        ways[gene] = scaled(thrusts[gene], 1 / lasts[gene])
    by_gene(ways, lasts, thrusts)


@jit
def _extrapolate(rng: Generator, thrusts: Points, best: Points) -> None:
    """Add the difference between a better flight and a worse one, to the parent or to the leaders' mean."""
    (count, genes), leaders = thrusts.shape, max(len(best) // 4, 1)
    one, other = whole(rng, len(best), count), whole(rng, len(best), count)
    luck, reach = shares(rng, count), uniform(rng, 0.2, 1.0, count)
    for gene in range(genes):
        mean = 0j
        for leader in range(leaders):
            mean += scaled(best[leader, gene], 1 / leaders)
        for row in range(count):
            gain = best[min(one[row], other[row]), gene] - best[max(one[row], other[row]), gene]
            thrusts[row, gene] = (thrusts[row, gene] if luck[row] < 0.5 else mean) + scaled(gain, reach[row])
    _top_up(rng, thrusts)


@jit
def _combine(rng: Generator, thrusts: Points, best: Points, median: Points) -> None:
    """Add what sets a few of the best flights apart from the rest."""
    (count, genes), donors = thrusts.shape, min(len(best), 2 * _FAVOURED)
    luck = shares(rng, count * donors)
    for row in range(count):
        for donor in range(donors):
            weight = 1.2 * rng.random()
            if luck[row * donors + donor] < 2 / donors:
                for gene in range(genes):
                    thrusts[row, gene] += scaled(best[donor, gene] - median[gene], weight)
    _top_up(rng, thrusts)


@jit
def _top_up(rng: Generator, thrusts: Points) -> None:
    """Mixing directions shortens a thrust; give nearly full ones a chance to be full again."""
    for row in range(len(thrusts)):
        gain = 1 + 0.1 * rng.random() ** 2
        for gene in range(thrusts.shape[1]):
            if length(thrusts[row, gene]) > 0.85:
                thrusts[row, gene] = scaled(thrusts[row, gene], gain)
