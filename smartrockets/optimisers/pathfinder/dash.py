"""Dashes: long tails of fast legs that seldom double back, for a swarm that is getting on well.

They cover more new ground than burns, which curl up, or careful legs. Speeds are in kicks, as in `legs`.
"""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import FloatRows, PointRow, PointRows, Points
from smartrockets.compiled import compiled
from smartrockets.compiled.numbers import length, scaled
from smartrockets.fitness import Fitness
from smartrockets.optimisers.pathfinder.dynamics import Dynamics, overpowered
from smartrockets.optimisers.pathfinder.legs import QUARTER, Habits, heading_of

_GENES, _LEGS = 28, 10
_SPEED, _SPEED_FROM_REST, _SPEED_SPREAD = 1.7, 2.05, 0.15
_LASTS, _LASTS_FROM_REST, _LASTS_SPREAD = 2.1, 3.2, 0.3
"""The genes that a leg usually lasts, and how much that differs between tails."""
_EVENNESS = 2.4
"""The shape of the gamma distribution of one tail's legs."""
_GROWTH = 1.13
"""Each leg tends to be this much longer than the last: a rocket that gets so far is probably in the open."""
_SETTING_OFF, _UNDER_WAY = 0.8, 0.35
"""The share of the first leg that is flown: from rest, and at most where the parent has tried going on."""
_FIRST_TURN, _TURN, _TURN_SPREAD = 1.0, 1.25, 0.45
"""In radians."""
_SQUARE_SHARES = 0.25, 0.8
"""Of dashes: after a flight that was never level or upright, and after one that always was."""
_SQUARE_FROM_REST = 0.5
_OUTWARD, _OUTWARD_AT_FIRST = 2.8, -0.6
"""The log odds of turning toward the way that the flight has lately taken, when it is crossing that way.

The first turn rather carries on the parent's curve, which was probably round a corner.
"""
_MEMORY = 8
"""In genes: how long that way is remembered."""


def suits_dashes(fitness: Fitness) -> bool:
    """Whether there is a route to trust, and getting far along it is all that counts."""
    level = fitness.world.level
    careful = level.rocket.fuel is not None or level.target.max_speed is not None
    return fitness.settings.route and not (careful or fitness.world.movers or overpowered(level))


def dashes(rng: Generator, dynamics: Dynamics, habits: Habits) -> Points:
    """The thrusts of tails, shape (rockets, genes)."""
    count, at_rest = len(habits.velocity), habits.velocity == 0
    square = rng.random(count) < np.where(
        at_rest, _SQUARE_FROM_REST, np.interp(habits.squareness, (0, 1), _SQUARE_SHARES)
    )
    speed = np.where(at_rest, _SPEED_FROM_REST, _SPEED) * rng.lognormal(0, _SPEED_SPREAD, count)
    usual = np.where(at_rest, _LASTS_FROM_REST, _LASTS) * rng.lognormal(0, _LASTS_SPREAD, count)
    lasts = rng.gamma(_EVENNESS, 1 / _EVENNESS, (count, _LEGS)) * usual[:, None]
    lasts *= _GROWTH ** np.arange(-1, _LEGS - 1)
    lasts[:, 0] *= np.where(at_rest, _SETTING_OFF, rng.uniform(0, _UNDER_WAY, count))
    lasts[:, -1] = _GENES
    heading = heading_of(rng, habits.velocity)
    ways = np.empty(lasts.shape, complex)
    ways[:, 0] = speed * np.exp(1j * np.where(square, np.round(heading / QUARTER) * QUARTER, heading))
    turns = rng.normal(_TURN, _TURN_SPREAD, lasts.shape)
    turns[:, 1] += _FIRST_TURN - _TURN
    turns[square] = QUARTER
    _turn(ways, lasts, turns, rng.random(lasts.shape), habits.drift)
    return dynamics.following(habits.velocity, ways, lasts, _GENES)


@compiled
def _turn(ways: PointRows, lasts: FloatRows, turns: FloatRows, luck: FloatRows, drift: PointRow) -> None:
    """Fill in the legs after the first. The side of each turn leans away from where the flight was."""
    for row in range(len(ways)):
        speed = length(ways[row, 0])
        way, lately = scaled(ways[row, 0], 1 / speed), drift[row]
        for leg in range(1, _LEGS):
            lately = way + scaled(lately - way, math.exp(-lasts[row, leg - 1] / _MEMORY))
            left = complex(math.cos(turns[row, leg]), math.sin(turns[row, leg]))
            crossing = (lately * way.conjugate()).imag / max(length(lately), 1e-300)
            lean = (_OUTWARD if leg > 1 else _OUTWARD_AT_FIRST) * crossing * left.imag
            way *= left if luck[row, leg] * (1 + math.exp(-lean)) < 1 else left.conjugate()
            ways[row, leg] = scaled(way, speed)
