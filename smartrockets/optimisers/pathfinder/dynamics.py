"""How thrust moves a rocket in empty space, which is all that a mutation knows of a level."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import FloatRow, FloatRows, Floats, PointRow, PointRows, Points
from smartrockets.compiled import compiled, inlined, jit
from smartrockets.compiled.numbers import length, scaled
from smartrockets.flight.clock import DT, GENE_STEPS
from smartrockets.level import Level
from smartrockets.settings import MAX_GENES


class Dynamics(NamedTuple):
    """It leaves out obstacles and fields, so a rocket that meets one does not fly as was meant."""

    hover: complex
    """The thrust that cancels gravity."""
    kept: FloatRow
    coasted: FloatRow
    """After so many genes of coasting from 1 px/s: the speed, and the distance."""
    speed_from: FloatRow
    distance_from: FloatRow
    """What one gene at full throttle has added, so many genes after its end."""
    sums: FloatRows
    """Running sums of their products: speed by speed, speed by distance, and distance by distance."""

    @staticmethod
    def of(level: Level) -> "Dynamics":
        return _dynamics(max(level.rocket.thrust, 1), level.rocket.damping, complex(*level.gravity))

    @property
    def kick(self) -> float:
        """The speed that one gene at full throttle gives."""
        return float(self.speed_from[0])

    def following(self, velocity: Points, ways: Points, lasts: Floats, genes: int) -> Points:
        """The thrusts, shape (rockets, genes), that come nearest to flying some legs. Speeds are in kicks.

        Each leg has a velocity, and lasts some genes.
        """
        thrusts = np.empty((len(ways), genes), complex)
        _follow(self, velocity, ways, lasts, thrusts)
        return thrusts

    def path(self, start: Points, thrusts: Points) -> Points:
        """Where rockets would be, before and after each gene. Each starts with a position and a velocity."""
        genes = thrusts.shape[1]
        since = np.arange(genes + 1) - np.arange(genes)[:, None] - 1
        pushed = np.einsum("rg,gk->rk", thrusts - self.hover, self.distance_from[since] * (since >= 0))
        return start[:, :1] + start[:, 1:] * self.coasted[: genes + 1] + pushed


@lru_cache(maxsize=16)
def _dynamics(thrust: float, damping: float, gravity: complex) -> Dynamics:
    kept = damping ** (DT * np.arange(GENE_STEPS * MAX_GENES + 1))
    coasted = DT * (np.cumsum(kept) - kept)
    pushed = DT * (np.cumsum(coasted) - coasted)
    kept, coasted, pushed = (each[::GENE_STEPS].copy() for each in (kept, coasted, pushed))
    speed, distance = thrust * np.diff(coasted), thrust * np.diff(pushed)
    sums = np.cumsum([speed**2, speed * distance, distance**2], axis=1)
    return Dynamics(-gravity / thrust, kept, coasted, speed, distance, sums)


@compiled
def _follow(
    dynamics: Dynamics, start: PointRow, ways: PointRows, lasts: FloatRows, thrusts: PointRows
) -> None:
    wanted = np.empty(thrusts.shape[1], np.complex128)
    for row in range(len(ways)):
        by_gene(ways[row], lasts[row], wanted)
        velocity = start[row]
        for gene in range(len(wanted)):
            drifting = scaled(velocity, dynamics.kept[1]) - dynamics.hover
            needed = wanted[gene] - drifting
            thrusts[row, gene] = scaled(needed, 1 / max(length(needed), 1.0))
            velocity = drifting + thrusts[row, gene]


@jit
def by_gene(ways: Points, lasts: Floats, means: Points) -> None:
    """Fill in the mean velocity in each gene, from that of each leg and the genes that the leg lasts."""
    leg, ends = 0, lasts[0]
    for gene in range(len(means)):
        mean, time = 0j, float(gene)
        while leg < len(lasts) and ends < gene + 1:
            mean, time, leg = mean + scaled(ways[leg], ends - time), ends, leg + 1
            ends += lasts[leg] if leg < len(lasts) else 0.0
        means[gene] = mean + scaled(ways[leg], gene + 1 - time) if leg < len(lasts) else mean


@jit
def bridge(
    dynamics: Dynamics, states: Points, rocket: int, first: int, last: int, genes: int
) -> tuple[complex, complex]:
    """The gentlest flight, of two genes or more, between a rocket's states as two of its genes began."""
    velocity, sums = states[first, rocket, 1], dynamics.sums
    too_slow = states[last, rocket, 1] - scaled(velocity, dynamics.kept[genes])
    too_short = states[last, rocket, 0] - states[first, rocket, 0] - scaled(velocity, dynamics.coasted[genes])
    # Least squares, with one equation for each part of the state.
    a, b, c = sums[0, genes - 1], sums[1, genes - 1], sums[2, genes - 1]
    for_speed, for_distance = (
        scaled(too_slow, c) - scaled(too_short, b),
        scaled(too_short, a) - scaled(too_slow, b),
    )
    return scaled(for_speed, 1 / (a * c - b * b)), scaled(for_distance, 1 / (a * c - b * b))


@inlined
def bridging(dynamics: Dynamics, way: tuple[complex, complex], to_go: int) -> complex:
    """The thrust of a bridge that has `to_go` genes after it. It may be more than the engine's 1."""
    return (
        dynamics.hover
        + scaled(way[0], dynamics.speed_from[to_go])
        + scaled(way[1], dynamics.distance_from[to_go])
    )


def overpowered(level: Level) -> bool:
    """Whether a level has forces that the engine cannot match, and only momentum can."""
    strongest_field = max((field.peak for field in level.fields), default=0)
    return math.hypot(*level.gravity) + strongest_field > level.rocket.thrust
