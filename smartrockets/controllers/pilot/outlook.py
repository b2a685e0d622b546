"""What would come of each thrust, for some rockets: how near it would take them to the surfaces in sight.

Each risk fades with the distance by which the hull would miss. Whether a risk
matters, and what to do about it, is left to the network.
"""

import math
from typing import NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array, Points
from smartrockets.controllers.pilot.sight import DIRECTIONS, RAYS
from smartrockets.level.model import GENE_TIME

THROTTLES = {"gentle": 0.45, "hard": 1.0}
THRUSTS: Points = np.outer(list(THROTTLES.values()), DIRECTIONS).ravel().astype(np.complex64)
"""Along each ray, at each throttle."""

_SOON, _LATER = 0.1, 0.65
"""In seconds. Nothing that a pilot does now changes where it is before the first."""
_WALL_MISS, _MOVER_MISS = 8, 12
"""In px: a miss by so much is about a third of a touch."""
_OVERSHOOT = 30
"""In px: going so far past a wall counts as a second touch."""


class Paths(NamedTuple):
    """Where each of THRUSTS leads, from where a rocket is now. Arrays have shape (rockets, THRUSTS)."""

    soon: Points
    end: Points
    """After one gene."""
    velocity: Points
    """At that end."""
    stop: Points
    """If it then brakes."""

    @classmethod
    def of(cls, velocity: Points, force: Points, thrust: float, drag: float) -> Self:
        """`drag` is the rate at which velocity fades, per second."""
        velocity, force = velocity.astype(np.complex64)[:, None], force.astype(np.complex64)[:, None]
        acceleration = THRUSTS * thrust + (force - drag * velocity)
        gain = (1 - math.exp(-drag * GENE_TIME)) / drag
        end = velocity * GENE_TIME + acceleration * ((GENE_TIME - gain) / drag)
        end_velocity = velocity + acceleration * gain
        speed = np.abs(end_velocity) + 1e-3
        tailwind = (force.real * end_velocity.real + force.imag * end_velocity.imag) / speed
        brakes = np.maximum(1.2 * thrust - tailwind, 0.2 * thrust)  # drag helps a little
        braking = np.maximum(speed / brakes, GENE_TIME)
        soon = velocity * _SOON + acceleration * (_SOON**2 / 2)
        return cls(soon, end, end_velocity, end + end_velocity * (braking / 2))


def wall_risks(ranges: Array, paths: Paths) -> dict[str, Array]:
    """Of touching a surface within the gene, and of having no room to stop after it."""
    between_rays = np.minimum(ranges, np.roll(ranges, -1, axis=1))
    rows = np.arange(len(ranges))[:, None] * RAYS

    def risk(place: Points) -> Array:
        ray = np.floor(np.arctan2(place.imag, place.real) * (RAYS / math.tau)).astype(np.intp) % RAYS
        miss = between_rays.take(rows + ray) - np.abs(place)
        return np.exp(np.maximum(miss, 0) / -_WALL_MISS) - np.minimum(miss, 0) / _OVERSHOOT

    return {"scrape": risk(paths.end), "skid": risk(paths.stop)}


class Movers:
    """The points of moving surfaces that rays end on, carried on as they move now."""

    def __init__(self, ranges: Array, motion: Points) -> None:
        """`ranges` and `motion` are those of a View."""
        self._rocket, ray = motion[0].nonzero()
        self._place = (ranges[self._rocket, ray] * DIRECTIONS[ray]).astype(np.complex64)
        self._velocity, self._acceleration = motion[:, self._rocket, ray]
        self._seeing, self._first = np.unique(self._rocket, return_index=True)
        self._rockets = len(ranges)

    def seen_from(self, places: Points, time: float) -> tuple[Array, Array]:
        """The x and y of each point at a time, from each of its rocket's places."""
        point = (self._place + (self._velocity + self._acceleration * (time / 2)) * time)[:, None]
        return point.real - places.real[self._rocket], point.imag - places.imag[self._rocket]

    def miss(self, start: tuple[Array, Array], end: tuple[Array, Array]) -> Array:
        """How near any point comes to its rocket between two of those moments. Infinite if it sees none."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        share = np.minimum(np.maximum(-(x * dx + y * dy) / (dx * dx + dy * dy + 1), 0), 1)
        misses = np.full((self._rockets, x.shape[1]), np.inf, np.float32)
        misses[self._seeing] = np.minimum.reduceat((x + dx * share) ** 2 + (y + dy * share) ** 2, self._first)
        return np.sqrt(misses)

    def risks(self, paths: Paths) -> dict[str, Array]:
        """Of being struck within the gene, and of being struck after it whether it flies on or brakes."""
        end = self.seen_from(paths.end, GENE_TIME)
        flying_on = self.seen_from(paths.end + paths.velocity * (_LATER - GENE_TIME), _LATER)
        later = np.maximum(self.miss(end, flying_on), self.miss(end, self.seen_from(paths.stop, _LATER)))
        soon = self.miss(self.seen_from(paths.soon, _SOON), end)
        return {"struck": 2 * np.exp(soon / -_MOVER_MISS), "cornered": 2 * np.exp(later / -_MOVER_MISS)}
