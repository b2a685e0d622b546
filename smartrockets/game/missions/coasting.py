"""Where a rocket goes with its engine off, on a mission whose swarm is thrown rather than flown."""

import numpy as np

from smartrockets.arrays import Points
from smartrockets.flight import STEPS_PER_SECOND, World, fly_on, launch, path_of
from smartrockets.level import Level
from smartrockets.level.pieces import Bumper, Fan, Magnet

FORESIGHT = 2 * STEPS_PER_SECOND
"""So many steps are shown beyond the last piece: enough to aim it, and not to try a whole level."""


def is_thrown(level: Level) -> bool:
    """At the start something is stronger than the engines, and the player's pieces can aim the swarm."""
    start = np.array([complex(*level.start)])
    force = complex(*level.gravity) + sum(field.push(start)[0] for field in level.fields)
    return level.tray.changes_physics and abs(force) > level.rocket.thrust


def coast(level: Level) -> tuple[Points, bool]:
    """Its place at each step, and whether it flies on beyond them."""
    world = World.of(level)
    path = path_of(world, fly_on(world, launch(world, np.zeros((1, level.genes, 3)))), 0)
    reached = 0
    for piece in level.pieces:
        if isinstance(piece, Fan | Magnet):
            near = piece.field().push(path) != 0
        elif isinstance(piece, Bumper):
            near = np.abs(path - piece.place) <= piece.radius
        else:
            continue
        reached = max(reached, int(np.flatnonzero(near).max(initial=0)))
    return path[: reached + FORESIGHT], len(path) > reached + FORESIGHT
