"""The look of winds and attractors."""

import cmath
import math

import numpy as np

from smartrockets.level import geometry
from smartrockets.level.fields import Attractor, Wind
from smartrockets.picture import marks as m
from smartrockets.picture import symbols, theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color, faded

_GALE = 3
"""So many times the engines' thrust."""


def field(part: Wind | Attractor, thrust: float = 0) -> Marks:
    """A wind is measured against the engines' `thrust`, where that is given."""
    return _wind(part, thrust) if isinstance(part, Wind) else _attractor(part)


def _wind_color(times_thrust: float) -> Color:
    if times_thrust < 1:
        return theme.WIND
    return theme.WARNING if times_thrust < _GALE else theme.BAD


def _wind(wind: Wind, thrust: float) -> Marks:
    outline, force = wind.outline(), complex(*wind.force)
    across, up = np.meshgrid(*(_spread(side) for side in wind.size))
    places = complex(*wind.center) + (across + 1j * up).ravel() * cmath.rect(1, math.radians(wind.angle))
    way = force / (abs(force) or 1) * min(8 + abs(force) / 50, 22, min(wind.size) / 2)
    starts, ends = np.array(outline.edges()).T
    times_thrust = abs(force) / thrust if thrust else 0
    color = _wind_color(times_thrust)
    parts = [
        m.triangles(geometry.triangles(outline), faded(color, 0.07)),
        m.lines(starts, ends, faded(color, 0.25), grow=0.5),
        m.arrows(places - way, places + way, faded(color, 0.42), 9),
    ]
    if times_thrust:
        parts.append(_strength(complex(*wind.center), times_thrust, color, min(min(wind.size) / 4, 16)))
    return m.joined(*parts)


def _strength(center: complex, times_thrust: float, color: Color, height: float) -> Marks:
    """The sign that compares a wind with an engine, which its arrows alone cannot do."""
    text = f"×{times_thrust:.1f}" if times_thrust < 10 else f"×{times_thrust:.0f}"
    reach = symbols.number_width(text, height) / 2 - height / 3
    plate = m.lines(center - reach, center + reach, theme.SPACE, 0.95 * height)
    return m.joined(plate, symbols.number(text, center, height, color))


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
