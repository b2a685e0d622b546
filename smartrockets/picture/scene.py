"""The picture of a level."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Points
from smartrockets.level import Level, geometry
from smartrockets.level.fields import Attractor, Wind
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Solid
from smartrockets.level.values import MAX_OBSTACLES
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import faded


class _Look(NamedTuple):
    """An obstacle in layers. All rims are drawn before all bodies, so that overlapping ones merge."""

    guide: Marks
    rim: Marks
    body: Marks


def circle(center: complex, radius: float, count: int, turns: float = 1, start: float = 0) -> Points:
    return center + radius * np.exp(2j * np.pi * (start + np.linspace(0, turns, count + 1)))


@lru_cache(maxsize=MAX_OBSTACLES + 200)
def _look(obstacle: Solid) -> _Look:
    outline, bouncy = obstacle.outline(), obstacle.surface == "bounce"
    fill, edge = (theme.MOVING, theme.MOVING_EDGE) if obstacle.moves else (theme.SOLID, theme.SOLID_EDGE)
    if bouncy:
        fill, edge = theme.BOUNCY, theme.BOUNCY_EDGE
    a, b = np.array(outline.edges()).T
    # A bouncing surface has a thick, padded rim, so that it differs by more than its colour.
    inset, lit = (0.5 if outline.closed else -0.9), (3.4 if bouncy else 1.5)
    rim = m.lines(a, b, edge, outline.radius, max(inset + lit, 0.8))
    body = [m.lines(a, b, fill, outline.radius, inset)]
    if outline.closed:
        body.append(m.triangles(geometry.triangles(outline), fill))
    if obstacle.spin:
        body.append(m.discs(obstacle.turns_about, edge, grow=3))
    return _Look(_guide(obstacle, edge) if obstacle.moves else m.NOTHING, rim, m.joined(*body))


def _guide(obstacle: Solid, color: theme.Color) -> Marks:
    """The track of a slide, and the sweep of a spin."""
    outline, pivot, color, parts = obstacle.outline(), obstacle.turns_about, faded(color, 0.4), []
    if obstacle.slide and (by := complex(*obstacle.slide.by)):
        track = pivot + by * np.linspace(0, 1, 2 * min(int(abs(by) / 18), 60) + 2)
        parts += [m.dashes(track, color, 1.2), m.discs(track[[0, -1]], color, grow=4, stroke=1.2)]
    elif obstacle.spin:
        reach = max(abs(point - pivot) for point in outline.points) + outline.radius
        parts.append(m.dashes(circle(pivot, reach, 2 * min(int(reach / 4), 40) + 8), color, 1))
        ahead = circle(pivot, reach, 4, start=0.125)[:4]
        way = (ahead - pivot) / reach * 1j * math.copysign(9, obstacle.spin)
        parts.append(m.arrows(ahead - way, ahead + way, color, 9))
    return m.joined(*parts)


def _wind(wind: Wind) -> Marks:
    center, size, force = complex(*wind.center), complex(*wind.size), complex(*wind.force)
    low, high = center - size / 2, center + size / 2
    columns, rows = (min(max(round(side / 64), 1), 24) for side in wind.size)
    across, up = np.meshgrid((np.arange(columns) + 0.5) * size.real / columns, (np.arange(rows) + 0.5) / rows)
    places = low + (across + 1j * up * size.imag).ravel()
    way = force / (abs(force) or 1) * min(8 + abs(force) / 50, 22, min(wind.size) / 2)
    frame = m.boxes(low, high, faded(theme.WIND, 0.07)), m.boxes(low, high, faded(theme.WIND, 0.25), stroke=1)
    return m.joined(*frame, m.arrows(places - way, places + way, faded(theme.WIND, 0.42), 9))


def _attractor(well: Attractor) -> Marks:
    center, radius, color = complex(*well.center), well.radius, theme.ATTRACTOR
    spokes = circle(0, radius, 10)[:10]
    tails, tips = (0.86, 0.7) if well.strength >= 0 else (0.7, 0.86)
    return m.joined(
        m.discs(center, faded(color, 0.3), radius, soft=1),
        m.discs(center, faded(color, 0.24), radius * np.array([0.12, 0.3, 0.58, 1]), stroke=1),
        m.arrows(center + spokes * tails, center + spokes * tips, faded(color, 0.55), radius / 18),
    )


def _stars(size: complex) -> Marks:
    x, y, brightness = np.random.default_rng(1).random((3, 170))
    places = x * size.real + 1j * y * size.imag
    return m.discs(places, m.tinted(theme.ROCKET, 0.1 + 0.4 * brightness**3), grow=0.6 + 0.6 * brightness**4)


class Scene:
    """A level's marks, in its own units. Whoever draws them clips them to the level."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.size = complex(*level.size)

    @cached_property
    def sky(self) -> Marks:
        return m.joined(m.boxes(0, self.size, theme.SPACE), _stars(self.size))

    @cached_property
    def fixtures(self) -> Marks:
        """All that never moves, to be drawn over the sky."""
        level, start = self.level, complex(*self.level.start)
        edge = (theme.BOUNCY_EDGE, 0, 3) if level.edges == "bounce" else (theme.RULE, 0, 1)
        pad = m.discs(start, faded(theme.ACCENT, 0.7), level.rocket.radius, 7, stroke=1.2)
        return m.joined(self.furniture(), self._gravity(), pad, m.boxes(0, self.size, *edge))

    def furniture(self) -> Marks:
        """The fields, the still obstacles, and the tracks of the moving ones."""
        looks = [_look(obstacle) for obstacle in self.level.obstacles]
        still = [look for look, obstacle in zip(looks, self.level.obstacles) if not obstacle.moves]
        return m.joined(
            *(_wind(field) if isinstance(field, Wind) else _attractor(field) for field in self.level.fields),
            *(look.guide for look in looks if len(look.guide)),
            *(look.rim for look in still),
            *(look.body for look in still),
        )

    def _gravity(self) -> Marks:
        """Three arrows in the top right corner."""
        if not (gravity := complex(*self.level.gravity)):
            return m.NOTHING
        unit, way = abs(self.size) / 90, gravity / abs(gravity)
        places = self.size - unit * (2.6 + 2.6j) + np.arange(-1, 2) * way * 1j * unit
        return m.arrows(places - way * unit, places + way * unit, faded(theme.MUTED, 0.6), unit / 2)

    @cached_property
    def _moving(self) -> tuple[Marks, Motion]:
        movers = [obstacle for obstacle in self.level.obstacles if obstacle.moves]
        layers = [_look(mover).rim for mover in movers] + [_look(mover).body for mover in movers]
        owners = np.repeat(np.tile(np.arange(len(movers)), 2), np.array([len(part) for part in layers], int))
        return m.joined(*layers), Motion.of_all(movers).take(owners)

    def movers(self, time: float) -> Marks:
        marks, motion = self._moving
        if not len(marks):
            return marks
        pivot, turn = motion.pose(time)
        return m.moved(marks, pivot - motion.pivot * turn, turn)

    def target(self, pulse: float = 0.4) -> Marks:
        """`pulse` runs from 0 to 1, and again."""
        center, radius = complex(*self.level.target.center), self.level.target.radius
        ripple = faded(theme.TARGET, 0.6 * (1 - pulse))
        return m.joined(
            m.discs(center, faded(theme.TARGET, 0.35), radius, 16, soft=0.9),
            m.discs(center, ripple, radius, 14 * pulse, stroke=1.2),
            m.discs(center, theme.TARGET, radius, stroke=2),
            m.discs(center, theme.TARGET, radius * 0.35, 0.5),
        )

    def whole(self, time: float = 0) -> Marks:
        return m.joined(self.sky, self.fixtures, self.movers(time), self.target())
