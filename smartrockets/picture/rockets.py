"""The picture of a generation in flight. It plays back flights that are already known."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Bools, Floats, Ints, Points
from smartrockets.flight import (
    GENE_STEPS,
    STEPS_PER_SECOND,
    Flights,
    Outcome,
    World,
    fly_on,
    launch,
    path_of,
    retrace,
)
from smartrockets.flight.fuel import powered_steps
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.families import family_colors
from smartrockets.picture.marks import Marks
from smartrockets.picture.status import Status, fuel_bar, held_keys
from smartrockets.picture.theme import Color, faded
from smartrockets.training.champions import Champion
from smartrockets.training.run import Run

FINE_DETAIL, SOME_DETAIL = 400, 2000
"""Up to so many rockets have glow, fins and a window; up to so many, wings."""
_MOST_TRAILS = 2500
_SHADE = 0.62, 0.64, 0.8, 1
_FINS = (-0.3 + 0.3j, -1.1 + 0.85j), (-0.3 - 0.3j, -1.1 - 0.85j)
_SHARP_TURN = 0.8
"""A change of velocity within one step, in pixels a step, that no engine could make."""


class Poses(NamedTuple):
    place: Points
    heading: Points
    """Of length 1."""
    throttle: Floats

    @classmethod
    def of(cls, place: Points, genes: Floats, moving: Points, powered: Bools) -> "Poses":
        """A rocket points along its thrust or, where it coasts, along its way. Unpowered, it has no flame."""
        heading = genes[:, 0] + 1j * genes[:, 1]
        coasting = heading == 0
        heading[coasting] = moving[coasting] + 1e-9j
        return cls(place, heading / np.abs(heading), np.where(coasting | ~powered, 0, genes[:, 2]))

    def take(self, which: Array | slice) -> "Poses":
        return Poses(*(column[which] for column in self))


def rockets(poses: Poses, size: float, color: Color | Array, *, crowd: int = 1, halo: bool = False) -> Marks:
    """Rockets `size` from centre to tail, with flames as long as their throttle.

    `color` is one for all, or a row for each. The larger their `crowd`, the simpler they are drawn.
    """
    place, way = poses.place, poses.heading * size
    colors = np.broadcast_to(np.asarray(color, np.float32), (len(place), 4))
    lit, opacity = poses.throttle > 0, colors[:, 3]
    tail, flame = (place - 0.8 * way)[lit], (way * (0.3 + 2.3 * poses.throttle))[lit]
    parts = [m.lines(tail, tail - flame, m.tinted(theme.FLAME, 0.85 * opacity[lit]), size * 0.34, taper=0.9)]
    if halo:
        parts.append(m.discs(place, colors * (1, 1, 1, 0.75), size * 2, stroke=1))
    if crowd > FINE_DETAIL:
        if crowd <= SOME_DETAIL:
            wings = place[:, None] + way[:, None] * np.array([0.5, -1 + 0.85j, -1 - 0.85j])
            parts.append(m.triangles(wings, colors * _SHADE))
        hulls = m.lines(place - 0.45 * way, place + 1.35 * way, colors, size * 0.46, taper=0.85)
        return m.joined(*parts, hulls)
    glow = m.discs(tail - flame / 4, m.tinted(theme.FLAME, 0.3 * opacity[lit]), size * 1.5, soft=1)
    core = m.lines(tail, tail - flame / 2, m.tinted(theme.FLAME_CORE, opacity[lit]), size * 0.2, taper=0.8)
    return m.joined(glow, *parts, core, _hulls(place, way, size, colors))


def _hulls(place: Points, way: Points, size: float, colors: Array) -> Marks:
    """Each one's marks come together, so that in a crowd one rocket lies wholly over another."""
    dark, shaded = m.tinted(theme.SPACE, colors[:, 3]), colors * _SHADE
    fins = [m.lines(place + a * way, place + b * way, shaded, size * 0.3, taper=0.6) for a, b in _FINS]
    parts = [
        m.lines(place - 0.4 * way, place + 0.6 * way, dark * (1, 1, 1, 0.55), size * 0.46, grow=0.9),
        *fins,
        m.lines(place + 0.45 * way, place - 0.55 * way, colors, size * 0.48, taper=0.2),
        m.lines(place + 0.5 * way, place + 1.45 * way, colors, size * 0.47, taper=0.88),
        m.discs(place + 0.45 * way, dark, size * 0.22),
    ]
    return np.stack(parts, axis=1).reshape(-1, m.WIDTH)


def _lasting(flights: Flights) -> Floats:
    """For how many steps each rocket has fuel."""
    tank = flights.goals.tank
    return powered_steps(flights.genes, tank) if tank < np.inf else np.full(len(flights), np.inf)


def _held(flights: Flights, rockets: Ints | slice, step: float) -> Bools:
    return flights.touched[rockets, flights.goals.checkpoints :] <= step


class Playback:
    """Where a generation's rockets are at any moment. Only the gene on show is held in full."""

    def __init__(self, world: World, flights: Flights, elites: int = 0, colors: Array | None = None) -> None:
        """`colors` has a row for each rocket, such as its family's colour."""
        self.world, self.flights, self.elites, self.colors = world, flights, elites, colors
        self.duration = int(flights.steps.max())
        self._lasting = _lasting(flights)
        self._gene = -1
        self.ghost = lru_cache(1)(lambda rocket: Ghost.flying(world, flights.genes[rocket]))
        """One rocket's whole flight."""
        self._rockets: Ints = np.empty(0, np.intp)
        self._path: Points = np.empty((GENE_STEPS + 1, 0), complex)

    @classmethod
    def of(cls, run: Run) -> "Playback":
        """Its latest generation, in the colours of its families."""
        return cls(run.world, run.latest.flights, run.latest.brood.elites, family_colors(run))

    def flying(self, step: float) -> tuple[Ints, Poses]:
        """The rockets whose flights last beyond a moment, and their poses."""
        gene, within = divmod(min(step, self.duration - 1e-6), GENE_STEPS)
        if gene != self._gene:
            self._gene, self._rockets = int(gene), np.flatnonzero(self.flights.steps > gene * GENE_STEPS)
            self._path = retrace(self.world, self.flights, self._rockets, self._gene)
        alive = self.flights.steps[self._rockets] > step
        before, after = self._path[int(within) : int(within) + 2, alive]
        which = self._rockets[alive]
        place, powered = before + (after - before) * (within % 1), self._lasting[which] > step
        return which, Poses.of(place, self.flights.genes[which, self._gene], after - before, powered)

    def status(self, step: float) -> Status:
        """Of the rockets that are still flying or have arrived; at the very end, of the last of them."""
        flights, step = self.flights, min(step, self.duration)
        rockets = np.flatnonzero((flights.steps >= step) | flights.arrived)
        gene = np.minimum(int(step) // GENE_STEPS, flights.genes_used[rockets] - 1)
        ended = flights.steps[rockets] <= step
        speeds = np.where(ended, flights.end_speed[rockets], np.abs(flights.states[gene, rockets, 1]))
        return Status.of(flights, rockets, step, float(speeds.mean()))

    def places(self, step: float) -> Points:
        """Of every rocket, flying or not."""
        places = self.flights.last.copy()
        which, poses = self.flying(step)
        places[which] = poses.place
        return places

    def ended(self, after: float, by: float) -> Ints:
        return np.flatnonzero((self.flights.steps > after) & (self.flights.steps <= by))

    def rocket_size(self, points_per_px: float) -> float:
        """The hull's real radius, but never too small to see, and smaller in a crowd."""
        crowd = min((300 / len(self.flights)) ** 0.25, 1)
        return max(self.world.level.rocket.radius, 5.6 / points_per_px) * crowd

    def swarm(self, step: float, size: float) -> Marks:
        which, poses = self.flying(step)
        elites, crowd = np.searchsorted(which, self.elites), len(self.flights)
        color = theme.ROCKET if self.colors is None else self.colors[which[elites:]]
        return m.joined(
            rockets(poses.take(slice(elites, None)), size, color, crowd=crowd),
            rockets(poses.take(slice(elites)), size * 1.1, theme.ELITE, crowd=crowd, halo=self.elites <= 100),
            held_keys(self.world.level, poses.place, _held(self.flights, which, step), size),
        )

    def wakes(self, before: Points, after: Points) -> Marks:
        """The bit of trail between two moments' places. In a crowd, a sample stands for them all."""
        stride = math.ceil(len(self.flights) / _MOST_TRAILS)
        which = np.flatnonzero(before[::stride] != after[::stride]) * stride
        alpha = min(0.5 * (200 * stride / len(self.flights)) ** 0.4, 0.8)
        plain = theme.TRAIL if self.colors is None else self.colors[which]
        colors = np.where((which < self.elites)[:, None], theme.ELITE, plain)
        return m.faded(m.lines(before[which], after[which], colors, grow=0.6), alpha)

    def bounces(self, since: float, until: float) -> Points:
        """Where rockets turned sharply between two moments, as far as the gene on show tells."""
        first = max(int(since) - self._gene * GENE_STEPS, 0)
        path = self._path[first : max(int(until) - self._gene * GENE_STEPS + 2, 0)]
        if not self.world.bounces or len(path) < 3:
            return np.empty(0, complex)
        flying_on = self.flights.steps[self._rockets] > until + 2
        return np.asarray(path[1:-1][(np.abs(np.diff(path, 2, axis=0)) > _SHARP_TURN) & flying_on])

    def remains(self, which: Ints) -> Marks:
        """What ended flights leave behind: a dim mark for a crash, a bright one for an arrival, and
        a ring for a landing that was too fast.
        """
        colors = np.array([theme.FAINT, theme.TARGET, faded(theme.BAD, 0.6), faded(theme.MUTED, 0.6)])
        dots = m.discs(self.flights.last[which], colors[self.flights.outcome[which]], grow=1.9)
        too_fast = which[self.flights.too_fast[which]]
        return m.joined(dots, m.discs(self.flights.last[too_fast], theme.WARNING, grow=4.5, stroke=1))


class Ghost:
    """One known flight, with its whole path."""

    def __init__(self, world: World, flight: Flights, path: Points) -> None:
        """`flight` holds that one rocket alone."""
        self.level, self.flight, self.path = world.level, flight, path
        self.genome: Floats = flight.genes[0]
        self.steps = len(path) - 1
        self._lasting = _lasting(flight)

    @classmethod
    def flying(cls, world: World, genes: Floats) -> "Ghost":
        flight = fly_on(world, launch(world, genes[None].copy()))
        return cls(world, flight, path_of(world, flight, 0))

    @classmethod
    def of(cls, champion: Champion, world: World) -> "Ghost":
        return cls.flying(world, champion.genes)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.flight.outcome[0])

    @property
    def arrived(self) -> bool:
        return self.outcome == Outcome.ARRIVED

    @property
    def ending(self) -> str:
        """How and when the flight ended, in words."""
        return f"{self.outcome.words} at {self.steps / STEPS_PER_SECOND:.2f} s"

    def _between(self, step: float) -> tuple[float, complex, complex]:
        """A moment within the flight, and the positions before and after it."""
        step = max(min(step, self.steps - 1e-6), 0)
        return step, self.path[int(step)], self.path[min(int(step) + 1, self.steps)]

    def pose(self, step: float) -> Poses:
        powered = np.minimum(self._lasting, self.steps) > step
        step, before, after = self._between(step)
        place, gene = before + (after - before) * (step % 1), self.genome[None, int(step) // GENE_STEPS]
        return Poses.of(np.array([place]), gene, np.array([after - before]), powered)

    def status(self, step: float) -> Status:
        step = min(step, self.steps)
        _, before, after = self._between(step)
        speed = abs(after - before) * STEPS_PER_SECOND
        if step >= self.steps - 1 and self.flight.outcome[0] != Outcome.FLYING:  # a contact cuts a step short
            speed = self.flight.end_speed[0]
        return Status.of(self.flight, np.array([0]), step, float(speed))

    def line(self, color: Color, width: float = 1.8, until: float | None = None) -> Marks:
        path = self.path if until is None else self.path[: int(until) + 1]
        return m.trail(np.append(path[:: max(3, len(path) // 900)], path[-1]), color, width)

    def pickups(self, scale: float) -> Marks:
        """Along its path: each key where it was taken, and a cross where the tank ran dry."""
        steps = self.flight.touched[0, self.flight.goals.checkpoints :]
        taken = np.flatnonzero(steps <= self.steps)
        held = taken[:, None] == np.arange(len(steps))
        parts = [held_keys(self.level, self.path[steps[taken]], held, 9 / scale)]
        if self._lasting[0] < self.steps:
            arms = 5 / scale * np.array([1 + 1j, 1 - 1j])
            dry = self.path[int(self._lasting[0])]
            parts.append(m.lines(dry - arms, dry + arms, theme.FLAME, grow=1.3))
        return m.joined(*parts)

    def rocket(self, step: float, size: float, color: Color) -> Marks:
        """Larger than the rest, and in a diamond, so that it stands out by more than its colour."""
        pose = self.pose(step)
        corners = pose.place + size * 3.1 * 1j ** np.arange(5)
        parts = [m.trail(corners, color, 1.3), rockets(pose, size * 1.3, color)]
        held = _held(self.flight, slice(1), step)
        parts.append(held_keys(self.level, pose.place + 1.3j * size, held, size * 1.3))
        if tank := self.level.rocket.fuel:
            parts.append(fuel_bar(pose.place[0], 1 - self.status(step).fuel_used / tank, size))
        return m.joined(*parts)


def lineage(ghosts: list[Ghost]) -> Marks:
    """The paths of champions, from a dim violet first to a bright blue last."""
    ages = np.linspace(0, 1, len(ghosts) + 1)[1:].tolist()
    colors = [theme.mixed(theme.mixed(theme.SPACE, theme.ATTRACTOR, 0.4), theme.CHAMPION, a**2) for a in ages]
    paths = [ghost.line(color, 2.6 if age == 1 else 1.3) for ghost, color, age in zip(ghosts, colors, ages)]
    return m.joined(*paths, *(m.discs(ghost.path[-1], c, grow=2.6) for ghost, c in zip(ghosts, colors)))
