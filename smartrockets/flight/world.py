"""A level made ready to fly in."""

import threading
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Floats, Ints, Points, parts_of
from smartrockets.flight.bodies import BATCH, Bodies
from smartrockets.flight.bounce import rebound
from smartrockets.flight.clock import DT, GENE_STEPS
from smartrockets.flight.fields import Fields
from smartrockets.flight.goals import Goals
from smartrockets.flight.movers import Movers
from smartrockets.flight.shapes import Touch
from smartrockets.flight.static import StaticObstacles
from smartrockets.flight.stretch import NO_CONTACTS, Contacts, Stretch
from smartrockets.flight.surfaces import Legs, Surfaces
from smartrockets.level import Level, LevelError
from smartrockets.level.checks import find_errors

_MOST_CACHED = 200_000_000
"""In bytes, roughly: about 80 worlds of the usual size."""


class Rockets(NamedTuple):
    """Some rockets, each as one of its genes begins."""

    position: Points
    velocity: Points
    clock: Ints
    """The steps flown so far."""
    stage: Ints | None
    """None on a level with no checkpoints and no keys."""
    powered: Floats | None
    """The step at which the fuel runs out. None where it has no limit."""

    def take(self, which: Ints) -> "Rockets":
        return Rockets._make(None if column is None else column[which] for column in self)

    def power(self, steps: int) -> Floats | None:
        """The share of its thrust that each has fuel for in the coming steps, shape (steps, rockets)."""
        if self.powered is None:
            return None
        return np.clip(self.powered - (self.clock + np.arange(steps)[:, None]), 0, 1)


class Advance(NamedTuple):
    """Some genes of flight. After a rocket's contact, its path and velocities mean nothing."""

    path: Points
    """Shape (genes * 15 + 1, rockets)."""
    velocities: Points
    """Shape (genes + 1, rockets)."""
    contacts: Contacts
    """Those that ended a flight, or a glide."""
    ends: Points
    """Shape (2, contacts): the position and the velocity with which each of those flights ended."""
    touches: Contacts
    """Of checkpoints and keys."""
    integrated: int


class World:
    def __init__(self, level: Level) -> None:
        if problems := find_errors(level):
            raise LevelError(level.name or "level", problems)
        self._given, level = level, level.built()
        self.level = level
        self.start, self.target = complex(*level.start), complex(*level.target.center)
        self.target_reach = level.target.radius + level.rocket.radius
        self.goals = Goals(level)
        self.static = StaticObstacles(level)
        moving = sum(obstacle.moves for obstacle in level.obstacles)
        self.movers = Movers(level) if moving else None
        self._surfaces = Surfaces(self.static.shapes, self.movers)
        self.bounces = "bounce" in (level.edges, *(obstacle.surface for obstacle in level.obstacles))
        self._fields = Fields(level) if level.fields else None
        self._bodies = Bodies(level.gravity, level.rocket.damping, self._fields)
        # Clearance grids and routes grow with the area, up to a cap, and pymunk's shapes with the points.
        points = sum(len(obstacle.outline().points) for obstacle in level.obstacles)
        area = min(level.size[0] * level.size[1], 16e6)
        self._bytes = 50_000 + 2.5 * area + 3000 * points + min(160_000 * moving, 16e6)

    @staticmethod
    def of(level: Level) -> "World":
        """The world of a level. Those used most recently are kept, as far as memory allows."""
        with _cache_lock:
            world = _cache.pop(level, None) or World(level)
            _cache[level] = world
            while len(_cache) > 1 and sum(each._bytes for each in _cache.values()) > _MOST_CACHED:
                del _cache[next(iter(_cache))]
        return world

    def __reduce__(self) -> tuple[Callable[[Level], "World"], tuple[Level]]:
        """A run that is handed to a worker, or back, flies in that process's own world."""
        return World.of, (self._given,)

    def push(self, positions: Points) -> Points:
        """The force of the level's fields."""
        return self._fields.push(positions) if self._fields else np.zeros_like(positions)

    def thrusts(self, genes: Floats) -> Points:
        """The force of each gene, from shape (..., 3) to shape (...)."""
        x, y = genes[..., 0], genes[..., 1]
        length = np.hypot(x, y)
        length[length == 0] = 1
        force, power = np.empty(length.shape, complex), genes[..., 2] * self.level.rocket.thrust
        force.real, force.imag = x / length * power, y / length * power
        return force

    def glide(self, rockets: Rockets, genes: Floats) -> Advance:
        """Fly genes of shape (count, rockets, 3), as far as each rocket's first contact, even a bounce."""
        path, velocities = self._glide(rockets, genes)
        stretch = self._stretch(path, velocities, rockets.clock)
        if rockets.stage is None:
            contacts, touches = self._contacts(stretch, None), NO_CONTACTS
        else:
            # Free flight does not depend on doors, so goals are found first, and cut off at the contacts.
            touches = self.goals.touches(stretch, rockets.stage)
            contacts = self._contacts(stretch, self.goals.absent_along(stretch, rockets.stage, touches))
            touches = touches.until(contacts, len(rockets.clock))
        return Advance(path, velocities, contacts, contacts.states(path), touches, path[1:].size)

    def trace(self, rockets: Rockets, genes: Floats) -> Points:
        """The path alone of one gene whose outcome is already known, shape (16, rockets)."""
        if not self.bounces:
            return self._glide(rockets, genes[None])[0]
        flown = self.glide(rockets, genes[None])
        again = flown.contacts.rocket[flown.contacts.touch == Touch.BOUNCE]
        for some in parts_of(again, BATCH):
            flown.path[:, some] = self.bounce(rockets.take(some), genes[None, some]).path
        return flown.path

    def _glide(self, rockets: Rockets, genes: Floats) -> tuple[Points, Points]:
        power = rockets.power(len(genes) * GENE_STEPS)
        return self._bodies.glide(rockets.position, rockets.velocity, self.thrusts(genes), power)

    def _stretch(self, path: Points, velocities: Points, clock: Ints) -> Stretch:
        if self.level.fields or self.level.rocket.fuel is not None:
            stride = np.abs(path[1:] - path[:-1]).reshape(-1, GENE_STEPS, path.shape[1]).max(axis=1)
        else:  # under a constant force, the speed is highest at one end of a leg
            speeds = np.abs(velocities)
            stride = np.maximum(speeds[:-1], speeds[1:]) * DT
        return Stretch(path, stride, clock, GENE_STEPS)

    def _contacts(self, stretch: Stretch, absent: Ints | None) -> Contacts:
        contacts = self.static.contacts(stretch, absent)
        return self.movers.contacts(stretch, absent, contacts) if self.movers else contacts

    def bounce(self, rockets: Rockets, genes: Floats) -> Advance:
        """Fly one gene of at most BATCH rockets step by step, since a bounce changes the steps after it."""
        position, velocity, clock, stage, _ = rockets
        thrust = self.thrusts(genes[0])
        path = np.full((GENE_STEPS + 1, len(clock)), position)
        velocities, power = np.array([velocity, velocity]), rockets.power(GENE_STEPS)
        times, nothing_flown = (clock + np.arange(GENE_STEPS)[:, None]) * DT, np.zeros(len(clock))
        contacts, ends, touches = NO_CONTACTS, np.empty((2, 0), complex), NO_CONTACTS
        alive, integrated = np.arange(len(clock)), 0
        for step in range(GENE_STEPS):
            force = thrust if power is None else thrust * power[step, alive]
            absent = None if stage is None else self.goals.absent(stage)
            legs = Legs(position, velocity, times[step], nothing_flown[: len(alive)], absent)
            position, velocity = self._bodies.step(position, velocity, force)
            integrated += len(alive)
            if bounced := rebound(self._surfaces, legs, position):
                # pymunk moves a body before it damps it, so the change of velocity is damped too.
                velocity += (bounced.velocity - legs.velocity) * self.level.rocket.damping**DT
                position = bounced.position
            path[step + 1][alive] = position
            if stage is not None:
                found = self.goals.touches_in_step(
                    legs.start, bounced.corners if bounced else [], position, stage
                )
                if len(found.rocket):
                    touches, stage = touches.joined(found.moved(alive, step)), stage.copy()
                    np.add.at(stage, found.rocket, self.goals.gains[found.touch])
            if bounced and bounced.endings:
                ended = reduce(Contacts.joined, bounced.endings)
                contacts = contacts.joined(ended.moved(alive, step))
                ends = np.hstack([ends, [position[ended.rocket], bounced.velocity[ended.rocket]]])
                living = np.delete(np.arange(len(alive)), ended.rocket)
                alive, position, velocity, thrust = (
                    each[living] for each in (alive, position, velocity, thrust)
                )
                times, stage = times[:, living], None if stage is None else stage[living]
                if not len(alive):
                    break
        velocities[1, alive] = velocity
        return Advance(path, velocities, contacts, ends, touches, integrated)


_cache: dict[Level, World] = {}
"""The least recently used comes first."""
_cache_lock = threading.Lock()
