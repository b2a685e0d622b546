"""Random numbers, for compiled code. They are the ones that numpy would draw.

The order in which a mutation draws them decides every seed's run, and so each mission's verdict and par.
"""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.compiled import jit


@jit
def uniform(rng: Generator, low: float, high: float, count: int) -> Floats:
    drawn = np.empty(count)
    for place in range(count):
        drawn[place] = low + (high - low) * rng.random()
    return drawn


@jit
def shares(rng: Generator, count: int) -> Floats:
    """From 0 to 1."""
    return uniform(rng, 0.0, 1.0, count)


@jit
def log_uniform(rng: Generator, low: float, high: float, count: int) -> Floats:
    drawn = uniform(rng, math.log(low), math.log(high), count)
    for place in range(count):
        drawn[place] = math.exp(drawn[place])
    return drawn


@jit
def normal(rng: Generator, count: int) -> Floats:
    drawn = np.empty(count)
    for place in range(count):
        drawn[place] = rng.standard_normal()
    return drawn


@jit
def noise(rng: Generator, count: int) -> Points:
    """Normal in both directions."""
    across, drawn = normal(rng, count), np.empty(count, np.complex128)
    for place in range(count):
        drawn[place] = complex(across[place], rng.standard_normal())
    return drawn


@jit
def below(rng: Generator, limit: int) -> int:
    return int(rng.integers(0, limit))


@jit
def whole(rng: Generator, limit: int, count: int) -> Ints:
    drawn = np.empty(count, np.int64)
    for place in range(count):
        drawn[place] = below(rng, limit)
    return drawn


@jit
def spin(rng: Generator, wheel: Floats) -> int:
    """A place in the running sum of some chances."""
    ball, low, high = rng.random() * wheel[-1], 0, len(wheel) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if wheel[middle] <= ball else (low, middle)
    return low
