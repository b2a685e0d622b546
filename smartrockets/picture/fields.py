"""The look of winds and attractors."""

import cmath
import math

import numpy as np

from smartrockets.level import geometry
from smartrockets.level.fields import Attractor, Wind
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import faded


def field(part: Wind | Attractor) -> Marks:
    return _wind(part) if isinstance(part, Wind) else _attractor(part)


def _wind(wind: Wind) -> Marks:
    outline, force = wind.outline(), complex(*wind.force)
    across, up = np.meshgrid(*(_spread(side) for side in wind.size))
    places = complex(*wind.center) + (across + 1j * up).ravel() * cmath.rect(1, math.radians(wind.angle))
    way = force / (abs(force) or 1) * min(8 + abs(force) / 50, 22, min(wind.size) / 2)
    starts, ends = np.array(outline.edges()).T
    return m.joined(
        m.triangles(geometry.triangles(outline), faded(theme.WIND, 0.07)),
        m.lines(starts, ends, faded(theme.WIND, 0.25), grow=0.5),
        m.arrows(places - way, places + way, faded(theme.WIND, 0.42), 9),
    )


def _spread(length: float) -> np.ndarray:
    """Evenly spaced places for arrows along one side of a box, measured from its middle."""
    count = min(max(round(length / 64), 1), 24)
    return ((np.arange(count) + 0.5) / count - 0.5) * length


def _attractor(well: Attractor) -> Marks:
    center, radius, color = complex(*well.center), well.radius, theme.ATTRACTOR
    spokes = m.circle(0, radius, 10)[:10]
    tails, tips = (0.86, 0.7) if well.strength >= 0 else (0.7, 0.86)
    return m.joined(
        m.discs(center, faded(color, 0.3), radius, soft=1),
        m.discs(center, faded(color, 0.24), radius * np.array([0.12, 0.3, 0.58, 1]), stroke=1),
        m.arrows(center + spokes * tails, center + spokes * tips, faded(color, 0.55), radius / 18),
    )
