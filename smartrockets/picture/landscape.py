"""The fitness landscape of one leg of a mission. It is cheap enough to redraw as a piece is dragged."""

import numpy as np

from smartrockets.fitness.tour import Tour
from smartrockets.level import Level
from smartrockets.level.pieces import NoGo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks

_RINGS, _SIDES = 20, 64
_OPACITY = 0.5, 0.3
"""At the stop, and far from it."""


def landscape(level: Level, leg: int) -> Marks:
    """Rings of equal fitness round the leg's stop. They lie over rock too, since fitness does not see it."""
    stop = Tour(level).stops[leg].center
    radii = np.linspace(0, abs(complex(*level.size)), _RINGS + 1)
    rims = stop + radii[:, None] * m.circle(0, 1, _SIDES)
    inner, outer = rims[:-1], rims[1:]
    corners = [inner[:, :-1], outer[:, :-1], outer[:, 1:], inner[:, :-1], outer[:, 1:], inner[:, 1:]]
    warmth, stops = np.linspace(1, 0, _RINGS) ** 1.6, np.linspace(0, 1, len(theme.HEAT))
    colors = np.column_stack([np.interp(warmth, stops, channel) for channel in zip(*theme.HEAT)])
    colors[:, 3] = np.linspace(*_OPACITY, _RINGS)
    bands = m.triangles(np.stack(corners, axis=-1).reshape(-1, 3), colors.repeat(2 * _SIDES, axis=0))
    contours = m.lines(
        outer[:, :-1].ravel(), outer[:, 1:].ravel(), theme.faded(theme.HEAT[-1], 0.22), grow=0.5
    )
    zones = [piece.place for piece in level.pieces if isinstance(piece, NoGo)]
    return m.joined(bands, contours, m.discs(np.array(zones), theme.faded(theme.NIGHT, 0.75), NoGo.radius))
