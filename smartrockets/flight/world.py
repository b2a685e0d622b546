"""A level made ready to fly in."""

import threading
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.flight.bodies import Bodies
from smartrockets.flight.bounce import Rebound, rebound
from smartrockets.flight.clock import DT, GENE_STEPS
from smartrockets.flight.goals import Goals
from smartrockets.flight.movers import Mover, Movers
from smartrockets.flight.shapes import Touch
from smartrockets.flight.static import StaticObstacles
from smartrockets.flight.stretch import NO_CONTACTS, Contacts, Stretch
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
    """Those that ended a flight."""
    ends: Points
    """Shape (contacts, 2): the position and the velocity with which each of those flights ended."""
    touches: Contacts
    """Of checkpoints and keys."""
    integrated: int


class World:
    def __init__(self, level: Level) -> None:
        if problems := find_errors(level):
            raise LevelError(level.name or "level", problems)
        self.level = level = level.built()
        self.start, self.target = complex(*level.start), complex(*level.target.center)
        self.target_reach = level.target.radius + level.rocket.radius
        self.goals = Goals(level)
        self.static = StaticObstacles(level)
        moving = sum(obstacle.moves for obstacle in level.obstacles)
        self.movers = Movers(level) if moving else None
        self.bounces = "bounce" in (level.edges, *(obstacle.surface for obstacle in level.obstacles))
        self._bodies = Bodies(level.gravity, level.rocket.damping, self.push if level.fields else None)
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

    def push(self, positions: Points) -> Points:
        """The force of the level's fields, of which there must be one or more."""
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

    def advance(self, rockets: Rockets, genes: Floats) -> Advance:
        """Fly genes of shape (count, rockets, 3). Where surfaces bounce, `count` must be 1."""
        thrusts = self.thrusts(genes)
        path, velocities, integrated = self._glide(rockets, thrusts, GENE_STEPS)
        stretch = self._stretch(path, velocities, rockets.clock, GENE_STEPS)
        if rockets.stage is None:
            contacts, touches = self._contacts(stretch, None), NO_CONTACTS
        else:
            # Free flight does not depend on doors, so goals are found first, and cut off at the contacts.
            touches = self.goals.touches(stretch, rockets.stage)
            contacts = self._contacts(stretch, self.goals.absent_along(stretch, rockets.stage, touches))
            touches = touches.until(contacts, len(rockets.clock))
        free = Advance(path, velocities, contacts, contacts.states(path), touches, integrated)
        if self.bounces and len(again := contacts.rocket[contacts.touch == Touch.BOUNCE]):
            return _replaced(free, again, self._step_by_step(rockets.take(again), thrusts[:, again]))
        return free

    def trace(self, rockets: Rockets, genes: Floats) -> Points:
        """The path alone of one gene whose outcome is already known, shape (16, rockets)."""
        if self.bounces:
            return self.advance(rockets, genes[None]).path
        return self._glide(rockets, self.thrusts(genes[None]), GENE_STEPS)[0]

    def _glide(self, rockets: Rockets, thrusts: Points, steps: int) -> tuple[Points, Points, int]:
        power = rockets.power(len(thrusts) * steps)
        return self._bodies.glide(rockets.position, rockets.velocity, thrusts, steps, power)

    def _stretch(self, path: Points, velocities: Points, clock: Ints, steps: int) -> Stretch:
        if self.level.fields or self.level.rocket.fuel is not None:
            stride = np.abs(np.diff(path, axis=0)).reshape(-1, steps, path.shape[1]).max(axis=1)
        else:  # under a constant force, the speed is highest at one end of a leg
            speeds = np.abs(velocities)
            stride = np.maximum(speeds[:-1], speeds[1:]) * DT
        return Stretch(path, stride, clock, steps)

    def _contacts(self, stretch: Stretch, absent: Ints | None) -> Contacts:
        contacts = self.static.contacts(stretch, absent)
        return self.movers.contacts(stretch, absent, contacts) if self.movers else contacts

    def _step_by_step(self, rockets: Rockets, thrusts: Points) -> Advance:
        """One gene for rockets that bounce, where each step depends on the contacts of the one before."""
        path = np.full((GENE_STEPS + 1, len(rockets.clock)), rockets.position)
        velocities = np.array([rockets.velocity, rockets.velocity])
        alive, integrated = np.arange(len(rockets.clock)), 0
        contacts, ends, touches = NO_CONTACTS, np.empty((0, 2), complex), NO_CONTACTS
        for step in range(GENE_STEPS):
            one = self._one_step(rockets, thrusts)
            integrated += one.integrated
            path[step + 1, alive], velocities[1, alive] = one.path[1], one.velocities[1]
            stage = rockets.stage
            if stage is not None and len(one.touches.rocket):
                touches = touches.joined(one.touches.moved(alive, step))
                stage = stage.copy()
                np.add.at(stage, one.touches.rocket, self.goals.gains[one.touches.touch])
            rockets = Rockets(one.path[1], one.velocities[1], rockets.clock + 1, stage, rockets.powered)
            if len(one.ends):
                contacts = contacts.joined(one.contacts.moved(alive, step))
                ends = np.concatenate([ends, one.ends])
                living = np.delete(np.arange(len(alive)), one.contacts.rocket)
                alive, rockets, thrusts = alive[living], rockets.take(living), thrusts[:, living]
                if not len(alive):
                    break
        return Advance(path, velocities, contacts, ends, touches, integrated)

    def _one_step(self, rockets: Rockets, thrusts: Points) -> Advance:
        path, velocities, integrated = self._glide(rockets, thrusts, 1)
        absent = None if rockets.stage is None else self.goals.absent(rockets.stage)[None]
        touching = self._contacts(self._stretch(path, velocities, rockets.clock, 1), absent).rocket
        contacts, ends, rebounds = NO_CONTACTS, np.empty((0, 2), complex), []
        if len(touching):
            rebounds = self._rebounds(rockets.take(touching))
            path[1, touching] = [each.position for each in rebounds]
            # pymunk moves a body before it damps it, so the change of velocity is damped too.
            change = np.array([each.velocity for each in rebounds]) - velocities[0, touching]
            velocities[1, touching] += change * self.level.rocket.damping**DT
        if ended := [
            (rocket, each) for rocket, each in zip(touching.tolist(), rebounds) if each.touch is not None
        ]:
            endings = [(rocket, 0, each.fraction, each.touch) for rocket, each in ended]
            contacts = Contacts(*map(np.array, zip(*endings)))
            ends = np.array([(each.position, each.velocity) for _, each in ended])
        touches = NO_CONTACTS
        if rockets.stage is not None:
            corners = {rocket: each.corners for rocket, each in zip(touching.tolist(), rebounds)}
            touches = self.goals.touches_in_step(path, corners, rockets.stage)
        return Advance(path, velocities, contacts, ends, touches, integrated)

    def _rebounds(self, rockets: Rockets) -> list[Rebound]:
        """One step of each, among the obstacles that are there for it."""
        nearby, static = self._nearby(rockets.position, rockets.velocity), self.static.shapes
        shapes = [static] * len(nearby)
        if rockets.stage is not None:
            absent = self.goals.absent(rockets.stage).tolist()
            views = {bits: static.ignoring(bits) for bits in set(absent)}
            shapes = [views[bits] for bits in absent]
            nearby = [
                [mover for mover in near if not mover.door & bits] for near, bits in zip(nearby, absent)
            ]
        starts = rockets.position.tolist(), rockets.velocity.tolist(), (rockets.clock * DT).tolist()
        return list(map(rebound, shapes, nearby, *starts))

    def _nearby(self, positions: Points, velocities: Points) -> list[list[Mover]]:
        """For each rocket, the moving obstacles that it could meet in one step, however it bounces."""
        nearby: list[list[Mover]] = [[] for _ in range(len(positions))]
        if self.movers:
            reach = np.abs(velocities) * DT + 4 * self.movers.longest_stride
            for rocket, mover in zip(*(pairs.tolist() for pairs in self.movers.within(positions, reach))):
                nearby[rocket].append(self.movers.each[mover])
        return nearby


def _replaced(free: Advance, again: Ints, redone: Advance) -> Advance:
    """An advance in which the rockets `again` have been flown a second time."""
    free.path[:, again], free.velocities[:, again] = redone.path, redone.velocities
    ended = free.contacts.touch != Touch.BOUNCE
    touches = free.touches
    if len(touches.rocket):
        touches = touches.take(~np.isin(touches.rocket, again))
    return free._replace(
        contacts=free.contacts.take(ended).joined(redone.contacts.moved(again, 0)),
        ends=np.concatenate([free.ends[ended], redone.ends]),
        touches=touches.joined(redone.touches.moved(again, 0)),
        integrated=free.integrated + redone.integrated,
    )


_cache: dict[Level, World] = {}
"""The least recently used comes first."""
_cache_lock = threading.Lock()
