"""Mutation where it matters: keep the genes that worked, and grow a fresh tail."""

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints
from smartrockets.evolution import Brood, Origin
from smartrockets.flight import Flights
from smartrockets.flight.genes import to_vectors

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
_MEMORY = 0.8 ** np.arange(8)
"""The weights of the last genes kept, in the heading that a tail turns from."""


def before_the_end(rng: Generator, flights: Flights, parent: Ints) -> Ints:
    """How many genes to keep: all but a few before a crash, and any number of a flight that did not."""
    used = flights.genes_used[parent]
    back = np.where(flights.crashed[parent], rng.geometric(0.3, len(parent)), rng.integers(used) + 1)
    return np.maximum(used - back, 0)


def before_the_peak(rng: Generator, peak: Ints, length: int) -> Ints:
    """How many genes to keep: those up to a flight's best moment, or a few less."""
    return np.clip(peak + 1 - rng.geometric(0.3, len(peak)), 0, length - 1)


def regrown(rng: Generator, genomes: Floats, parent: Ints, keep: Ints, until: int | None = None) -> Brood:
    """Children that keep the first `keep` genes of `genomes`, which are overwritten.

    A tail stops short of the gene `until`, where the genes after that cannot matter.
    """
    count, length = genomes.shape[:2]
    recent = keep[:, None] - 1 - np.arange(len(_MEMORY))
    thrusts = to_vectors(genomes[np.arange(count)[:, None], np.maximum(recent, 0)])
    heading = np.angle((thrusts * _MEMORY * (recent >= 0)).sum(axis=1))
    end = np.maximum(until or length, keep + 1)
    fresh = (np.arange(length) >= keep[:, None]) & (np.arange(length) < end[:, None])
    tails = _tails(rng, np.where(keep > 0, heading, rng.uniform(-np.pi, np.pi, count)), end - keep)
    genomes[fresh[..., None].repeat(3, axis=2)] = tails.ravel()  # four times as quick as by whole genes
    return Brood(genomes, np.column_stack([parent, parent]), fresh * np.uint8(Origin.MUTATED))


def firstborn(rng: Generator, count: int, length: int) -> Brood:
    """A first generation that is all tail."""
    tails = _tails(rng, rng.uniform(-np.pi, np.pi, count), np.full(count, length))
    return Brood.new(tails.reshape(count, length, 3))


def _tails(rng: Generator, heading: Floats, lengths: Ints) -> Floats:
    """All the tails' genes, end to end. Each is some burns, and a burn is one gene repeated."""
    count, starts = len(lengths), np.cumsum(lengths) - lengths
    tail = np.repeat(np.arange(count), lengths)
    changes = rng.random(len(tail)) < rng.uniform(*_CHANGES, count)[tail]
    changes[starts] = True
    burn, tail = np.cumsum(changes) - 1, tail[changes]
    burns = len(tail)
    turn = np.where(
        rng.random(burns) < _ANY_WAY, rng.uniform(-np.pi, np.pi, burns), rng.normal(0, _TURN, burns)
    )
    turned = np.cumsum(turn)
    angle = turned + (heading - (turned - turn)[burn[starts]])[tail]
    power = np.where(rng.random(count) < _GENTLE, rng.random(count) ** 2, 1)
    throttle = np.minimum(rng.uniform(*_THROTTLE, burns), 1) * power[tail]
    return np.column_stack([np.cos(angle), np.sin(angle), throttle]).take(burn, axis=0)
