"""The ships that pilots fly. Each has a shape of its own, so that colour alone need not tell them apart."""

from functools import lru_cache

import numpy as np
from PIL import ImageColor

from smartrockets.arrays import Points
from smartrockets.controllers.pilot.pilot import Look
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import Color, faded, mixed

COLORS = "#5ad1e6", "#ffb454", "#c08cff", "#63e6a4", "#ff7383", "#ffe14d", "#5c9dff", "#f4f6ff"
"""Those on offer in the hangar. A pilot's file may hold any."""

_ROUND = np.exp(1j * np.linspace(0, np.pi, 9))
# Half of each outline, from the nose, which points right, to the tail.
HULLS = {
    "dart": np.array([1.7, 0.6 + 0.42j, -0.3 + 0.45j, -1.15 + 1.05j, -0.85 + 0.3j, -0.85]),
    "delta": np.array([1.5, -1 + 1.3j, -0.55 + 0.35j, -0.8]),
    "pod": np.array([*(0.45 + 0.78 * _ROUND[:5]), -0.45 + 0.7j, -1.15 + 0.95j, -0.9 + 0.35j, -0.9]),
    "saucer": 0.85 * _ROUND.real + 1.35j * _ROUND.imag,
}


def color_of(look: Look) -> Color:
    red, green, blue = ImageColor.getrgb(look.color)[:3]
    return red / 255, green / 255, blue / 255, 1


@lru_cache(maxsize=256)
def _body(look: Look, size: float) -> Marks:
    half, color = HULLS[look.hull] * size, color_of(look)
    parts = []
    for side, shade in ((half, color), (half.conj(), mixed(color, theme.SPACE, 0.3))):
        parts.append(m.triangles(np.column_stack([np.zeros(len(side) - 1), side[:-1], side[1:]]), shade))
        parts.append(m.trail(side, mixed(color, theme.TEXT, 0.4), 1.1))
    cockpit = m.discs(0.25 * size, theme.SPACE, 0.3 * size), m.discs(0.32 * size, theme.TEXT, 0.1 * size)
    return m.joined(*parts, *cockpit)


def ship(look: Look, place: complex, heading: complex, throttle: float, size: float) -> Marks:
    """`heading` is of length 1."""
    parts = [m.discs(0, faded(color_of(look), 0.3), 2.6 * size, soft=1)]
    if throttle > 0:
        tail, tip = -0.8 * size, -(1.1 + 2.2 * throttle) * size
        parts.append(m.lines(tail, tip, faded(theme.FLAME, 0.85), 0.36 * size, taper=0.9))
        parts.append(m.lines(tail, (tail + tip) / 2, theme.ELITE, 0.2 * size, taper=0.9))
    return m.moved(m.joined(*parts, _body(look, size)), place, heading)


def flying_ship(look: Look, ghost: Ghost, step: float, scale: float) -> Marks:
    """Where a flight has got to, with the way that it came. `scale` is screen points to a pixel."""
    pose, size = ghost.pose(step), max(1.25 * ghost.level.rocket.radius, 8 / scale)
    return m.joined(
        ghost.line(mixed(theme.SPACE, color_of(look), 0.85), 2.2, until=step),
        ship(look, pose.place[0], pose.heading[0], pose.throttle[0], size),
    )


def crosses(places: Points, reach: float, grow: float = 1.6) -> Marks:
    """Where flights failed."""
    centers, arms = np.repeat(places, 2), reach * np.tile([1 + 1j, 1 - 1j], len(places))
    return m.lines(centers - arms, centers + arms, theme.BAD, grow=grow)


def ending(ghost: Ghost, scale: float) -> Marks:
    return m.NOTHING if ghost.arrived else crosses(ghost.path[-1:], 7 / scale)
