"""How thrust moves a rocket in empty space, which is all that a mutation knows of a level."""

import math
from functools import lru_cache

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.flight.clock import DT, GENE_STEPS
from smartrockets.level import Level
from smartrockets.settings import MAX_GENES


class Dynamics:
    """It leaves out obstacles and fields, so a rocket that meets one does not fly as was meant."""

    def __init__(self, thrust: float, damping: float, gravity: complex) -> None:
        self.thrust = max(thrust, 1)
        self.hover = -gravity / self.thrust
        """The thrust that cancels gravity."""
        kept = damping ** (DT * np.arange(GENE_STEPS * MAX_GENES + 1))
        coasted = DT * (np.cumsum(kept) - kept)
        pushed = DT * (np.cumsum(coasted) - coasted)
        self.kept, self.coasted = kept[::GENE_STEPS], coasted[::GENE_STEPS]
        """After so many genes of coasting from 1 px/s: the speed, and the distance."""
        self.speed_from = self.thrust * np.diff(self.coasted)
        self.distance_from = self.thrust * np.diff(pushed[::GENE_STEPS])
        """What one gene at full throttle has added, so many genes after its end."""
        speed, distance = self.speed_from, self.distance_from
        self._sums = np.cumsum([speed**2, speed * distance, distance**2], axis=1)

    @staticmethod
    def of(level: Level) -> "Dynamics":
        return _dynamics(level.rocket.thrust, level.rocket.damping, complex(*level.gravity))

    @property
    def kick(self) -> float:
        """The speed that one gene at full throttle gives."""
        return float(self.speed_from[0])

    def following(self, velocity: Points, wanted: Points) -> Points:
        """The thrusts that come nearest to some velocities in turn, shape (rockets, genes), all in kicks."""
        thrusts = np.empty_like(wanted)
        for gene in range(wanted.shape[1]):
            drifting = velocity * self.kept[1] - self.hover
            needed = wanted[:, gene] - drifting
            thrusts[:, gene] = needed / np.maximum(np.abs(needed), 1)
            velocity = drifting + thrusts[:, gene]
        return thrusts

    def path(self, start: Points, thrusts: Points) -> Points:
        """Where rockets would be, before and after each gene. Each starts with a position and a velocity."""
        genes = thrusts.shape[1]
        since = np.arange(genes + 1) - np.arange(genes)[:, None] - 1
        pushed = np.einsum("rg,gk->rk", thrusts - self.hover, self.distance_from[since] * (since >= 0))
        return start[:, :1] + start[:, 1:] * self.coasted[: genes + 1] + pushed

    def bridge(self, start: Points, end: Points, genes: Ints, to_go: Ints) -> Points:
        """One thrust of the gentlest flight between two states, each a position and a velocity.

        That flight takes `genes`, two or more, and this thrust has `to_go` of them after it. It may be
        longer than 1, which is more than the engine has.
        """
        speed, distance = self.speed_from, self.distance_from
        a, b, c = self._sums[:, genes - 1]  # least squares, with one equation for each part of the state
        too_slow = end[..., 1] - start[..., 1] * self.kept[genes]
        too_short = end[..., 0] - start[..., 0] - start[..., 1] * self.coasted[genes]
        for_speed, for_distance = c * too_slow - b * too_short, a * too_short - b * too_slow
        return self.hover + (for_speed * speed[to_go] + for_distance * distance[to_go]) / (a * c - b**2)


def overpowered(level: Level) -> bool:
    """Whether a level has forces that the engine cannot match, and only momentum can."""
    strongest_field = max((field.peak for field in level.fields), default=0)
    return math.hypot(*level.gravity) + strongest_field > level.rocket.thrust


_dynamics = lru_cache(maxsize=16)(Dynamics)
