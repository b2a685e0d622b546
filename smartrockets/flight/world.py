"""A level made ready to fly in."""

import threading
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.flight.bodies import Bodies
from smartrockets.flight.bounce import rebound
from smartrockets.flight.clock import DT, GENE_STEPS
from smartrockets.flight.movers import Mover, Movers
from smartrockets.flight.shapes import Touch
from smartrockets.flight.static import StaticObstacles
from smartrockets.flight.stretch import Contacts, Stretch
from smartrockets.level import Level, LevelError
from smartrockets.level.checks import find_errors

_MOST_CACHED = 200_000_000
"""In bytes, roughly: about 80 worlds of the usual size."""


class Advance(NamedTuple):
    """Some genes of flight. After a rocket's contact, its path and velocities mean nothing."""

    path: Points
    """Shape (genes * 15 + 1, rockets)."""
    velocities: Points
    """Shape (genes + 1, rockets)."""
    contacts: Contacts
    """Those that ended a flight."""
    ends: Points
    """Where each of those flights ended."""
    integrated: int


class World:
    def __init__(self, level: Level) -> None:
        if problems := find_errors(level):
            raise LevelError(level.name or "level", problems)
        self.level = level
        self.start, self.target = complex(*level.start), complex(*level.target.center)
        self.target_reach = level.target.radius + level.rocket.radius
        self.static = StaticObstacles(level)
        moving = [obstacle for obstacle in level.obstacles if obstacle.moves]
        self.movers = Movers(moving, level.rocket.radius) if moving else None
        self.bounces = "bounce" in (level.edges, *(obstacle.surface for obstacle in level.obstacles))
        self._bodies = Bodies(level.gravity, level.rocket.damping, self._push if level.fields else None)
        # Clearance grids and routes grow with the area, up to a cap, and pymunk's shapes with the points.
        points = sum(len(obstacle.outline().points) for obstacle in level.obstacles)
        area = min(level.size[0] * level.size[1], 16e6)
        self._bytes = 50_000 + 2.5 * area + 3000 * points + min(160_000 * len(moving), 16e6)

    @staticmethod
    def of(level: Level) -> "World":
        """The world of a level. Those used most recently are kept, as far as memory allows."""
        with _cache_lock:
            world = _cache.pop(level, None) or World(level)
            _cache[level] = world
            while len(_cache) > 1 and sum(each._bytes for each in _cache.values()) > _MOST_CACHED:
                del _cache[next(iter(_cache))]
        return world

    def _push(self, positions: Points) -> Points:
        first, *others = self.level.fields
        return sum((field.push(positions) for field in others), first.push(positions))

    def thrusts(self, genes: Floats) -> Points:
        """The force of each gene, from shape (..., 3) to shape (...)."""
        x, y = genes[..., 0], genes[..., 1]
        length = np.hypot(x, y)
        length[length == 0] = 1
        force, power = np.empty(length.shape, complex), genes[..., 2] * self.level.rocket.thrust
        force.real, force.imag = x / length * power, y / length * power
        return force

    def advance(self, position: Points, velocity: Points, genes: Floats, clock: Ints) -> Advance:
        """Fly genes of shape (count, rockets, 3), each rocket from its own state and step of the clock.

        Where surfaces bounce, `count` must be 1.
        """
        thrusts = self.thrusts(genes)
        path, velocities, integrated = self._bodies.glide(position, velocity, thrusts, GENE_STEPS)
        contacts = self._contacts(path, velocities, clock, GENE_STEPS)
        ends = contacts.where(path)
        if self.bounces and (bounced := contacts.touch == Touch.BOUNCE).any():
            again = contacts.rocket[bounced]
            redone = self._step_by_step(position[again], velocity[again], thrusts[:, again], clock[again])
            path[:, again], velocities[:, again] = redone.path, redone.velocities
            ended = redone.contacts._replace(rocket=again[redone.contacts.rocket])
            contacts = contacts.take(~bounced).joined(ended)
            ends, integrated = np.concatenate([ends[~bounced], redone.ends]), integrated + redone.integrated
        return Advance(path, velocities, contacts, ends, integrated)

    def trace(self, position: Points, velocity: Points, genes: Floats, clock: Ints) -> Points:
        """The path alone of one gene whose outcome is already known, shape (16, rockets)."""
        if self.bounces:
            return self.advance(position, velocity, genes[None], clock).path
        return self._bodies.glide(position, velocity, self.thrusts(genes[None]), GENE_STEPS)[0]

    def _contacts(self, path: Points, velocities: Points, clock: Ints, steps: int) -> Contacts:
        if self.level.fields:
            stride = np.abs(np.diff(path, axis=0)).reshape(-1, steps, path.shape[1]).max(axis=1)
        else:  # under a constant force, the speed is highest at one end of a leg
            speeds = np.abs(velocities)
            stride = np.maximum(speeds[:-1], speeds[1:]) * DT
        stretch = Stretch(path, stride, clock, steps)
        contacts = self.static.contacts(stretch)
        return self.movers.contacts(stretch, contacts) if self.movers else contacts

    def _step_by_step(self, position: Points, velocity: Points, thrusts: Points, clock: Ints) -> Advance:
        """One gene for rockets that bounce, where each step depends on the contacts of the one before."""
        path = np.full((GENE_STEPS + 1, len(position)), position)
        velocities, kept = np.array([velocity, velocity]), self.level.rocket.damping**DT
        alive, integrated = np.arange(len(position)), 0
        endings, ends = [], []
        for step in range(GENE_STEPS):
            before = path[step, alive]
            free, speeds, stepped = self._bodies.glide(before, velocities[1, alive], thrusts[:, alive], 1)
            integrated += stepped
            touching = self._contacts(free, speeds, clock[alive] + step, 1).rocket
            nearby = self._nearby(before[touching], speeds[0, touching])
            living = np.ones(len(alive), bool)
            for index, movers in zip(touching.tolist(), nearby):
                incoming, time = speeds.item(0, index), (clock.item(alive[index]) + step) * DT
                after = rebound(self.static.shapes, movers, before.item(index), incoming, time)
                # pymunk moves a body before it damps it, so the change of velocity is damped too.
                free[1, index] = after.position
                speeds[1, index] += (after.velocity - incoming) * kept
                if after.touch is not None:
                    living[index] = False
                    endings.append((alive[index], step, after.fraction, after.touch))
                    ends.append(after.position)
            path[step + 1, alive], velocities[1, alive] = free[1], speeds[1]
            if not len(alive := alive[living]):
                break
        contacts = Contacts(*map(np.array, zip(*endings))) if endings else Contacts.none()
        return Advance(path, velocities, contacts, np.array(ends, complex), integrated)

    def _nearby(self, positions: Points, velocities: Points) -> list[list[Mover]]:
        """For each rocket, the moving obstacles that it could meet in one step, however it bounces."""
        nearby: list[list[Mover]] = [[] for _ in positions]
        if self.movers and len(positions):
            reach = np.abs(velocities) * DT + 4 * self.movers.longest_stride
            for rocket, mover in zip(*(pairs.tolist() for pairs in self.movers.within(positions, reach))):
                nearby[rocket].append(self.movers.each[mover])
        return nearby


_cache: dict[Level, World] = {}
"""The least recently used comes first."""
_cache_lock = threading.Lock()
