"""Tails of straight legs. A burn drifts in a curve, which a narrow way has no room for.

Speeds here are in kicks: multiples of the speed that one gene at full throttle gives.
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Bools, Floats, Ints, Points
from smartrockets.optimisers.pathfinder.dynamics import Dynamics

_TAIL = 14
"""The genes in a tail."""
_LEGS = 8
QUARTER = math.pi / 2
_RECENT = 12
"""The genes from which a flight's habits are judged."""
_SQUARE_SLOPE = 0.15
"""A velocity with less slope than this, to either axis, is level or upright."""
_BEAT, _TURNS_ON_A_BEAT = 1.5, 0.65
"""Square legs last whole beats, of so many genes. So one speed suits all the corridors of a regular maze."""
_SQUARE_PACES = 0.6, 1.4
"""Between these, a rocket can turn a square corner in about one gene, and is not dawdling."""
_KEEPS_PACE = 0.8
"""The share of square tails that inherit such a pace, so that selection can tune it."""
_ANY_WAY, _CORNER, _STOP = 0.35, 0.3, 0.05
"""The shares of free legs that point anywhere, turn a square corner and stand still."""
_CORRECTIONS = 0.005, 0.6
"""In radians. Each free tail has a spread from this range, by which all its legs turn a little more."""
_FREE_SPEEDS, _KEEPS_SPEED = (0.15, 2.2), 0.5
_FREE_LENGTHS = 1, 5
"""The mean number of genes that a free leg lasts after its first."""


class Habits(NamedTuple):
    """How some flights were moving where their children branch off, which the children take after."""

    velocity: Points
    """In kicks, like `pace`."""
    pace: Floats
    """The usual speed lately, as across plus up. Rounding a square corner does not change it."""
    squareness: Floats
    """The share of the time lately in which the flight was level or upright."""
    drift: Points
    """The mean velocity lately, over the mean speed. It has length 1 after a straight flight."""

    @classmethod
    def of(cls, dynamics: Dynamics, states: Points, parents: Ints, keep: Ints) -> Self:
        genes = np.maximum(keep[:, None] - np.arange(_RECENT), np.minimum(keep, 1)[:, None])
        recent = states[genes, parents[:, None], 1] / dynamics.kick
        across, up = np.abs(recent.real), np.abs(recent.imag)
        square = np.minimum(across, up) < _SQUARE_SLOPE * np.abs(recent)
        drift = recent.sum(axis=1) / np.maximum(np.abs(recent).sum(axis=1), 1e-9)
        return cls(recent[:, 0], np.median(across + up, axis=1), square.mean(axis=1), drift)

    @classmethod
    def at_rest(cls, count: int) -> Self:
        return cls(np.zeros(count, complex), np.zeros(count), np.zeros(count), np.zeros(count, complex))

    def only(self, rows: Ints) -> "Habits":
        return Habits._make(values[rows] for values in self)


def log_uniform(rng: Generator, bounds: tuple[float, float], count: int) -> Floats:
    return np.exp(rng.uniform(math.log(bounds[0]), math.log(bounds[1]), count))


def heading_of(rng: Generator, velocity: Points) -> Floats:
    """A rocket at rest may set off in any direction."""
    return np.where(velocity == 0, rng.uniform(-np.pi, np.pi, len(velocity)), np.angle(velocity))


def legs(rng: Generator, dynamics: Dynamics, habits: Habits, square: Bools) -> Points:
    """The thrusts of tails, shape (rockets, genes). Those that are not `square` are free."""
    count, velocity = len(square), habits.velocity
    heading = heading_of(rng, velocity)
    ways, lasts = np.empty((count, _LEGS), complex), np.empty((count, _LEGS))
    ways[square], lasts[square] = _square_legs(rng, heading[square], habits.pace[square])
    ways[~square], lasts[~square] = _free_legs(rng, heading[~square], np.abs(velocity[~square]))
    lasts[:, 0] *= rng.uniform(0, 0.8, count)  # the first is already under way
    lasts[:, -1] = _TAIL
    return dynamics.following(velocity, ways, lasts, _TAIL)


def _square_legs(rng: Generator, heading: Floats, pace: Floats) -> tuple[Points, Floats]:
    """Level and upright in turn, like most walls. Returns each leg's velocity, and the genes it lasts."""
    count, shape = len(heading), (len(heading), _LEGS)
    turns = np.where(rng.random(shape) < 0.5, -1, 1)
    turns[:, 0] = np.round(heading / QUARTER)
    inherits = (rng.random(count) < _KEEPS_PACE) & (pace > _SQUARE_PACES[0]) & (pace < _SQUARE_PACES[1])
    speed = np.where(inherits, pace * rng.lognormal(0, 0.05, count), rng.lognormal(0, 0.15, count))
    ways = speed[:, None] * np.exp(1j * QUARTER * np.cumsum(turns, axis=1))
    return ways, _BEAT * rng.geometric(_TURNS_ON_A_BEAT, shape).astype(float)


def _free_legs(rng: Generator, heading: Floats, speed: Floats) -> tuple[Points, Floats]:
    """Slight corrections, turns of any size and stops, at about the rocket's own speed or at any other."""
    count, shape = len(heading), (len(heading), _LEGS)
    chance = rng.random(shape)
    turns = np.select(
        [chance < _ANY_WAY, chance < _ANY_WAY + _CORNER / 2, chance < _ANY_WAY + _CORNER],
        [rng.uniform(-np.pi, np.pi, shape), QUARTER, -QUARTER],
    )
    turns[:, 0] = heading
    turns += rng.normal(size=shape) * log_uniform(rng, _CORRECTIONS, count)[:, None]
    inherits = (rng.random(count) < _KEEPS_SPEED) & (speed > 0)
    speed = np.where(inherits, speed * rng.lognormal(0.1, 0.3, count), log_uniform(rng, _FREE_SPEEDS, count))
    ways = np.where(rng.random(shape) < _STOP, 0, speed[:, None] * np.exp(1j * np.cumsum(turns, axis=1)))
    return ways, 1 + rng.exponential(log_uniform(rng, _FREE_LENGTHS, count)[:, None], shape)
