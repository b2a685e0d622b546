"""Random numbers, for compiled code. They are the ones that numpy would draw."""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats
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
def scale(rng: Generator, low: float, high: float) -> float:
    """Uniform in its logarithm."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


@jit
def noise(rng: Generator) -> complex:
    """Normal in both directions."""
    return complex(rng.standard_normal(), rng.standard_normal())


@jit
def below(rng: Generator, limit: int) -> int:
    return int(rng.integers(0, limit))


@jit
def spin(rng: Generator, wheel: Floats) -> int:
    """A place in the running sum of some chances."""
    ball, low, high = rng.random() * wheel[-1], 0, len(wheel) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if wheel[middle] <= ball else (low, middle)
    return low
