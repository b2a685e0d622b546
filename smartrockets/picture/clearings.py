"""Finding room on a level for a sign, clear of what matters."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from smartrockets.arrays import Bools, Points
from smartrockets.level import Level, geometry
from smartrockets.level.obstacles import Solid

_PROBES = (np.linspace(-1, 1, 7)[:, None] + 1j * np.linspace(-1, 1, 3)).ravel()
"""Across a sign, whose corners are at ±1 ± i."""


@lru_cache(maxsize=2)
def _solids(obstacles: tuple[Solid, ...]) -> tuple[shapely.STRtree, Bools]:
    """Their areas at rest, and which of them are rock. Kept, since each step of a drag asks again."""
    areas = geometry.grown([each.outline() for each in obstacles], 0) if obstacles else np.empty(0, object)
    return shapely.STRtree(areas), np.array([not each.moves and not each.door for each in obstacles], bool)


def buried(level: Level, points: Points, *, rock_only: bool = True) -> Bools:
    """Which points lie in rock, or else in any obstacle."""
    tree, is_rock = _solids(level.obstacles)
    point, solid = tree.query(shapely.points(points.real, points.imag).ravel(), predicate="intersects")
    found = np.zeros(points.size, bool)
    found[point[is_rock[solid]] if rock_only else point] = True
    return found.reshape(points.shape)


def clearest(level: Level, places: Sequence[complex] | Points, half: complex) -> complex:
    """The first of the places at which a sign hides least. `half` leads from its middle to a corner.

    It would sooner lie on rock than on a goal or over the level's edge.
    """
    probes = np.asarray(places)[:, None] + _PROBES.real * half.real + 1j * _PROBES.imag * half.imag
    (width, height), hidden = level.size, buried(level, probes, rock_only=False)
    lost = (probes.real < 0) | (probes.real > width) | (probes.imag < 0) | (probes.imag > height)
    for goal in (level.target, *level.checkpoints, *level.keys):
        lost |= np.abs(probes - complex(*goal.center)) < goal.radius
    lost |= np.abs(probes - complex(*level.start)) < level.rocket.radius + half.imag
    return complex(places[int((hidden + lost * len(_PROBES)).sum(axis=1).argmin())])
