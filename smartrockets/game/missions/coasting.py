"""Where a rocket goes with its engine off, on a mission whose swarm is thrown rather than flown."""

from collections.abc import Iterator

import numpy as np

from smartrockets.arrays import Points
from smartrockets.flight import DT, STEPS_PER_SECOND, World, fly_on, launch, path_of
from smartrockets.level import Level, geometry
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Solid
from smartrockets.level.pieces import Bumper, Fan, Magnet

FORESIGHT = 2 * STEPS_PER_SECOND
"""So many steps are shown beyond the last piece, moving part or current: enough to aim, and no more."""
_JOLT, _STEP = 0.75, 15
"""In px: a step that differs so much from the one before is a bounce, and few steps are longer."""


def is_thrown(level: Level) -> bool:
    """At the start something is stronger than the engines, and the player's pieces can aim the swarm."""
    start = np.array([complex(*level.start)])
    force = complex(*level.gravity) + sum(field.push(start)[0] for field in level.fields)
    return level.tray.changes_physics and abs(force) > level.rocket.thrust


def bounces_off_movers(level: Level, path: Points) -> Iterator[tuple[int, Solid]]:
    """The step and the part of each. Where such a part sends the swarm is what the player cannot work out."""
    springs = [each for each in level.obstacles if each.moves and each.surface == "bounce"]
    for step in (np.flatnonzero(np.abs(np.diff(path, 2)) > _JOLT) + 1).tolist():
        for spring in springs:
            pivot, turn = Motion.of(spring).pose(step * DT)
            at_rest = spring.turns_about + (path[step] - pivot) / turn
            if geometry.distances([spring.outline()], at_rest)[0] <= level.rocket.radius + _STEP:
                yield step, spring


def _carried_until(level: Level, path: Points, step: int) -> int:
    """The step at which currents let go of it, where each takes it up within sight of the one before."""
    pushed = np.zeros(len(path), bool)
    for field in level.fields:
        pushed |= field.push(path) != 0
    for later in np.flatnonzero(pushed).tolist():
        if step < later < step + FORESIGHT:
            step = later
    return step


def coast(level: Level) -> tuple[Points, bool]:
    """Its place at each step, and whether it flies on beyond them."""
    world = World.of(level)
    path = path_of(world, fly_on(world, launch(world, np.zeros((1, level.genes, 3)))), 0)
    reached = max((step for step, _ in bounces_off_movers(level, path)), default=0)
    for piece in level.pieces:
        if isinstance(piece, Fan | Magnet):
            near = piece.field().push(path) != 0
        elif isinstance(piece, Bumper):
            near = np.abs(path - piece.place) <= piece.radius
        else:
            continue
        reached = max(reached, int(np.flatnonzero(near).max(initial=0)))
    reached = _carried_until(level, path, reached)
    return path[: reached + FORESIGHT], len(path) > reached + FORESIGHT
