"""Refinement's operators. Each changes some genomes in place, and knows nothing of the level.

It sees them as rows of thrust vectors. The running sum of a genome's thrusts is a line much like its path.
Bending that line at one place leaves the rest of the flight where it was, and walking it at a longer stride
turns spare throttle into time.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.compiled import jit
from smartrockets.compiled.numbers import length, scaled, square
from smartrockets.optimisers.pathfinder.dynamics import by_gene
from smartrockets.optimisers.pathfinder.luck import log_uniform, noise, normal, shares, uniform, whole

_SIZES = 0.005, 0.5
"""A change's size is drawn on a log scale, so coarse and fine ones are always both on offer."""
_WIDTHS = 0.5, 3.0
"""In genes."""
_EFFORTS = -0.2, 1.5
"""The share of spare throttle that a quicker walk spends. Those past 0 or 1 count as that."""


class Change(NamedTuple):
    """One change to each of some genomes: where it acts, and how strongly."""

    thrusts: Points
    middle: Floats
    width: Floats
    size: Floats


@jit
def drawn_change(rng: Generator, thrusts: Points, used: Ints) -> Change:
    count = len(thrusts)
    middle = shares(rng, count)
    for row in range(count):
        middle[row] = middle[row] * (used[row] + 0.5) - 0.5
    return Change(thrusts, middle, log_uniform(rng, *_WIDTHS, count), log_uniform(rng, *_SIZES, count))


@jit
def _bump(change: Change, row: int) -> Floats:
    """How fully a change acts on each gene: a bell curve, cut off where it would be lost in rounding."""
    bump, middle, narrowness = np.empty(change.thrusts.shape[1]), change.middle[row], 1 / change.width[row]
    for gene in range(len(bump)):
        offset = (gene - middle) * narrowness
        bump[gene] = math.exp(-offset * offset / 2) if abs(offset) < 8 else 0.0
    return bump


@jit
def jolt(rng: Generator, change: Change) -> None:
    """More throttle, and a push that is either ragged or steady."""
    count, genes = change.thrusts.shape
    more, ragged, steady = normal(rng, count), noise(rng, count * genes), noise(rng, count)
    for row in range(count):
        thrusts, bump, is_ragged = change.thrusts[row], _bump(change, row), rng.random() < 0.5
        for gene in range(genes):
            push = scaled(thrusts[gene], abs(more[row])) + (
                ragged[row * genes + gene] if is_ragged else steady[row]
            )
            thrusts[gene] += scaled(push, change.size[row] * bump[gene])


@jit
def bend(rng: Generator, change: Change) -> None:
    """A push aside and back, and then either haste or more throttle to make up the time."""
    count, genes = change.thrusts.shape
    aside, effort = noise(rng, count), uniform(rng, *_EFFORTS, count)
    for row in range(count):
        thrusts, bump, hurries, before = change.thrusts[row], _bump(change, row), rng.random() < 0.5, 0.0
        for gene in range(genes):
            push, before = scaled(aside[row], 2 * change.size[row] * (bump[gene] - before)), bump[gene]
            thrusts[gene] = scaled(thrusts[gene] + push, 1.0 if hurries else 1 + length(push))
        if hurries:
            _walk(thrusts, bump, effort[row])


@jit
def straighten(rng: Generator, change: Change) -> None:
    count, genes = change.thrusts.shape
    effort = uniform(rng, *_EFFORTS, count)
    for row in range(count):
        thrusts, bump, total, weight = change.thrusts[row], _bump(change, row), 0j, 0.0
        for gene in range(genes):
            total, weight = total + scaled(thrusts[gene], bump[gene]), weight + bump[gene]
        mean, pull = scaled(total, 1 / weight), min(4 * change.size[row], 1.0)
        for gene in range(genes):
            thrusts[gene] += scaled(mean - thrusts[gene], bump[gene] * pull)
        _walk(thrusts, bump, effort[row])


@jit
def hurry(rng: Generator, change: Change) -> None:
    """At one place or, sometimes, a little everywhere."""
    count, genes = change.thrusts.shape
    luck, effort = shares(rng, count), uniform(rng, *_EFFORTS, count)
    for row in range(count):
        where = _bump(change, row)
        if luck[row] >= 0.7:
            for gene in range(genes):
                where[gene] = change.size[row] / 2
        _walk(change.thrusts[row], where, effort[row])


@jit
def _walk(thrusts: Points, where: Floats, effort: float) -> None:
    """The same line walked with less spare throttle, or more slowly where it needs over full throttle."""
    ways, lasts, effort = (
        np.empty(len(thrusts), np.complex128),
        np.empty(len(thrusts)),
        min(max(effort, 0.0), 1.0),
    )
    for gene in range(len(thrusts)):
        power, haste = length(thrusts[gene]), effort * min(3 * where[gene], 1.0)
        lasts[gene] = max(max(1 + (power - 1) * haste, power), 1e-3)
        ways[gene] = scaled(thrusts[gene], 1 / lasts[gene])
    by_gene(ways, lasts, thrusts)


@jit
def extrapolate(rng: Generator, thrusts: Points, best: Points) -> None:
    """Add the difference between a better flight and a worse one, to the parent or to the leaders' mean."""
    (count, genes), leaders = thrusts.shape, max(len(best) // 4, 1)
    one, other = whole(rng, len(best), count), whole(rng, len(best), count)
    luck, reach, mean = shares(rng, count), uniform(rng, 0.2, 1.0, count), np.empty(genes, np.complex128)
    for gene in range(genes):
        mean[gene] = 0j
        for leader in range(leaders):
            mean[gene] += scaled(best[leader, gene], 1 / leaders)
    for row in range(count):
        base = thrusts[row] if luck[row] < 0.5 else mean
        better, worse = best[min(one[row], other[row])], best[max(one[row], other[row])]
        for gene in range(genes):
            thrusts[row, gene] = base[gene] + scaled(better[gene] - worse[gene], reach[row])
    _top_up(rng, thrusts)


@jit
def combine(rng: Generator, thrusts: Points, donors: Points, ordered: Points) -> None:
    """Add what sets a few flights apart from the median of some, whose thrusts are sorted in `ordered`."""
    (count, genes), low, high = thrusts.shape, ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    luck = shares(rng, count * len(donors))
    for row in range(count):
        for donor in range(len(donors)):
            weight = 1.2 * rng.random()
            if luck[row * len(donors) + donor] < 2 / len(donors):
                for gene in range(genes):
                    thrusts[row, gene] += scaled(
                        donors[donor, gene] - scaled(low[gene] + high[gene], 0.5), weight
                    )
    _top_up(rng, thrusts)


@jit
def _top_up(rng: Generator, thrusts: Points) -> None:
    """Mixing directions shortens a thrust; give nearly full ones a chance to be full again."""
    for row in range(len(thrusts)):
        gain = 1 + 0.1 * rng.random() ** 2
        for gene in range(thrusts.shape[1]):
            thrusts[row, gene] = scaled(
                thrusts[row, gene], gain if square(thrusts[row, gene]) > 0.85**2 else 1.0
            )
