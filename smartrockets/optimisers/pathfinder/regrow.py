"""Mutation where it matters: keep the genes that worked, and grow a fresh tail."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, IntRow, Ints
from smartrockets.compiled import compiled, jit
from smartrockets.compiled.numbers import scaled
from smartrockets.flight import Flights
from smartrockets.optimisers.pathfinder.litter import Litter, set_gene, thrust_at
from smartrockets.optimisers.pathfinder.luck import shares, uniform

_CHANGES = 0.15, 0.38
"""How often a tail's gene differs from the one before. Independent genes cancel out and go nowhere."""
_TURN = 1.2
"""The spread of a change of direction, in radians."""
_ANY_WAY = 0.25
"""The share of changes that may point anywhere."""
_THROTTLE = 0.6, 2.0
"""Drawn from this range and capped at 1, so most genes are at full throttle."""
_GENTLE = 0.07
"""The share of tails flown at low power, for tight places and for waiting."""
_MEMORY, _FADING = 8, 0.8
"""A tail turns from the heading of so many genes, each of which counts as this share of the next."""


class Tails(NamedTuple):
    """Of some children of a litter: the genes from `keep` up to `end`."""

    children: IntRow
    keep: IntRow
    end: IntRow

    @classmethod
    def of(cls, children: Ints, keep: Ints, until: int) -> Self:
        """They stop short of the gene `until`, after which genes cannot matter, but are never empty."""
        return cls(children, keep, np.maximum(keep + 1, until))


def before_the_end(rng: Generator, flights: Flights, parent: Ints) -> Ints:
    """How many genes to keep: all but a few before a crash, and any number of a flight that did not."""
    used = flights.genes_used[parent]
    back = np.where(flights.crashed[parent], rng.geometric(0.3, len(parent)), rng.integers(used) + 1)
    return np.maximum(used - back, 0)


def before_the_peak(rng: Generator, peak: Ints, length: int) -> Ints:
    """How many genes to keep: those up to a flight's best moment, or a few less."""
    return np.clip(peak + 1 - rng.geometric(0.3, len(peak)), 0, length - 1)


@compiled
def regrow(rng: Generator, litter: Litter, tails: Tails) -> None:
    """Fill tails with burns. A burn is one gene repeated."""
    (children, keep, end), count = tails, len(tails.children)
    from_rest = uniform(rng, -math.pi, math.pi, count)
    lasts = _burns(rng, keep, end)
    turns = _turns(rng, len(lasts))
    gentle, low_power = shares(rng, count), shares(rng, count)
    burn = 0
    for row in range(count):
        child, gene = children[row], keep[row]
        angle = _heading(litter.genomes, child, gene) if gene else from_rest[row]
        power = low_power[row] ** 2 if gentle[row] < _GENTLE else 1.0
        while gene < end[row]:
            angle += turns[burn]
            direction, throttle = complex(math.cos(angle), math.sin(angle)), min(rng.uniform(*_THROTTLE), 1.0)
            for age in range(lasts[burn]):
                set_gene(litter, child, gene + age, direction, throttle * power)
            gene, burn = gene + lasts[burn], burn + 1


@jit
def _burns(rng: Generator, keep: Ints, end: Ints) -> Ints:
    """The genes that each lasts, for all the tails in turn."""
    genes = 0
    for row in range(len(keep)):
        genes += end[row] - keep[row]
    luck, lasts, gene, burns = shares(rng, genes), np.empty(genes, np.int64), 0, 0
    for row in range(len(keep)):
        changes = rng.uniform(*_CHANGES)
        for age in range(end[row] - keep[row]):
            if age == 0 or luck[gene] < changes:
                lasts[burns], burns = 0, burns + 1
            lasts[burns - 1] += 1
            gene += 1
    return lasts[:burns]


@jit
def _turns(rng: Generator, count: int) -> Floats:
    luck, turns = shares(rng, count), uniform(rng, -math.pi, math.pi, count)
    for burn in range(count):
        slight = _TURN * rng.standard_normal()
        if luck[burn] >= _ANY_WAY:
            turns[burn] = slight
    return turns


@jit
def _heading(genomes: Floats, row: int, keep: int) -> float:
    lately = 0j
    for gene in range(max(keep - _MEMORY, 0), keep):
        lately = scaled(lately, _FADING) + thrust_at(genomes, row, gene)
    return math.atan2(lately.imag, lately.real)
