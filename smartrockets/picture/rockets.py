"""The picture of a generation in flight. It plays back flights that are already known."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.flight import GENE_STEPS, Flights, World, path_of, retrace
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color, faded
from smartrockets.training.champions import Champion

FINE_DETAIL = 400
"""Up to this many rockets have fins."""


class Poses(NamedTuple):
    place: Points
    heading: Points
    """Of length 1."""
    throttle: Floats

    @classmethod
    def of(cls, place: Points, genes: Floats, moving: Points) -> "Poses":
        """A rocket points along its thrust or, where it coasts, along its way."""
        heading = genes[:, 0] + 1j * genes[:, 1]
        coasting = heading == 0
        heading[coasting] = moving[coasting] + 1e-9j
        return cls(place, heading / np.abs(heading), np.where(coasting, 0, genes[:, 2]))

    def take(self, which: Array | slice) -> "Poses":
        return Poses(*(column[which] for column in self))


def rockets(poses: Poses, size: float, color: Color, *, fins: bool = True, halo: bool = False) -> Marks:
    """Rockets `size` from centre to tail, with flames as long as their throttle."""
    place, way = poses.place, poses.heading * size
    tail, parts = place - 0.7 * way, []
    if halo:
        parts.append(m.discs(place, faded(color, 0.75), size * 2, stroke=1))
    flame = tail - way * (0.2 + 2.4 * poses.throttle)
    parts.append(m.lines(tail, flame, faded(theme.FLAME, 0.85 * color[3]), size * 0.34, taper=0.9))
    if fins:
        for side in (0.8j, -0.8j):
            parts.append(
                m.lines(place - 0.2 * way, place + (side - 1.1) * way, color, size * 0.26, taper=0.6)
            )
    parts.append(m.lines(place - 0.45 * way, place + 1.35 * way, color, size * 0.46, taper=0.85))
    return m.joined(*parts)


class Playback:
    """Where a generation's rockets are at any moment. Only the gene on show is held in full."""

    def __init__(self, world: World, flights: Flights, elites: int = 0) -> None:
        self.world, self.flights, self.elites = world, flights, elites
        self.duration = int(flights.steps.max())
        self._gene = -1
        self._ghost: tuple[int, Ghost] | None = None
        self._rockets: Ints = np.empty(0, np.intp)
        self._path: Points = np.empty((GENE_STEPS + 1, 0), complex)

    def flying(self, step: float) -> tuple[Ints, Poses]:
        """The rockets whose flights last beyond a moment, and their poses."""
        gene, within = divmod(min(step, self.duration - 1e-6), GENE_STEPS)
        if gene != self._gene:
            self._gene, self._rockets = int(gene), np.flatnonzero(self.flights.steps > gene * GENE_STEPS)
            self._path = retrace(self.world, self.flights, self._rockets, self._gene)
        alive = self.flights.steps[self._rockets] > step
        before, after = self._path[int(within) : int(within) + 2, alive]
        which = self._rockets[alive]
        place = before + (after - before) * (within % 1)
        return which, Poses.of(place, self.flights.genes[which, self._gene], after - before)

    def places(self, step: float) -> Points:
        """Of every rocket, flying or not."""
        places = self.flights.last.copy()
        which, poses = self.flying(step)
        places[which] = poses.place
        return places

    def ghost(self, rocket: int) -> "Ghost":
        if self._ghost is None or self._ghost[0] != rocket:
            path = path_of(self.world, self.flights, rocket)
            self._ghost = rocket, Ghost(path, self.flights.genes[rocket].copy())
        return self._ghost[1]

    def ended(self, after: float, by: float) -> Ints:
        return np.flatnonzero((self.flights.steps > after) & (self.flights.steps <= by))

    def rocket_size(self, points_per_px: float) -> float:
        """The hull's real radius, but never too small to see, and smaller in a crowd."""
        crowd = min((600 / len(self.flights)) ** 0.25, 1)
        return max(self.world.level.rocket.radius, 4.6 / points_per_px) * crowd

    def swarm(self, step: float, size: float) -> Marks:
        which, poses = self.flying(step)
        elites, fine = np.searchsorted(which, self.elites), len(self.flights) <= FINE_DETAIL
        return m.joined(
            rockets(poses.take(slice(elites, None)), size, theme.ROCKET, fins=fine),
            rockets(poses.take(slice(elites)), size * 1.1, theme.ELITE, fins=fine, halo=self.elites <= 100),
        )

    def wakes(self, before: Points, after: Points) -> Marks:
        """The bit of trail between two moments' places."""
        which = np.flatnonzero(before != after)
        alpha = min(0.5 * (200 / len(self.flights)) ** 0.4, 0.8)
        colors = np.where(
            (which < self.elites)[:, None], faded(theme.ELITE, alpha), faded(theme.TRAIL, alpha)
        )
        return m.lines(before[which], after[which], colors, grow=0.6)

    def remains(self, which: Ints) -> Marks:
        """What ended flights leave behind: a dim mark for a crash, a bright one for an arrival."""
        colors = np.array([theme.FAINT, theme.TARGET, faded(theme.BAD, 0.6), faded(theme.MUTED, 0.6)])
        return m.discs(self.flights.last[which], colors[self.flights.outcome[which]], grow=1.9)


class Ghost:
    """One known flight, with its whole path."""

    def __init__(self, path: Points, genome: Floats) -> None:
        self.path, self.genome = path, genome
        self.steps = len(path) - 1

    @classmethod
    def of(cls, champion: Champion, world: World) -> "Ghost":
        return cls(champion.path(world), champion.genes)

    def pose(self, step: float) -> Poses:
        step = max(min(step, self.steps - 1e-6), 0)
        before, after = self.path[int(step)], self.path[min(int(step) + 1, self.steps)]
        place, gene = before + (after - before) * (step % 1), self.genome[None, int(step) // GENE_STEPS]
        poses = Poses.of(np.array([place]), gene, np.array([after - before]))
        ended = step >= self.steps - 1e-3
        return poses._replace(throttle=np.zeros(1)) if ended else poses

    def line(self, color: Color, width: float = 1.8, until: float | None = None) -> Marks:
        path = self.path if until is None else self.path[: int(until) + 1]
        return m.trail(np.append(path[:: max(3, len(path) // 300)], path[-1]), color, width)

    def rocket(self, step: float, size: float, color: Color) -> Marks:
        """Larger than the rest, and in a diamond, so that it stands out by more than its colour."""
        pose = self.pose(step)
        corners = pose.place + size * 3.1 * 1j ** np.arange(5)
        return m.joined(m.trail(corners, color, 1.3), rockets(pose, size * 1.3, color))


def lineage(ghosts: list[Ghost]) -> Marks:
    """The paths of champions, from a dim violet first to a bright blue last."""
    ages = np.linspace(0, 1, len(ghosts) + 1)[1:].tolist()
    colors = [theme.mixed(theme.mixed(theme.SPACE, theme.ATTRACTOR, 0.4), theme.CHAMPION, a**2) for a in ages]
    paths = [ghost.line(color, 2.6 if age == 1 else 1.3) for ghost, color, age in zip(ghosts, colors, ages)]
    return m.joined(*paths, *(m.discs(ghost.path[-1], c, grow=2.6) for ghost, c in zip(ghosts, colors)))
