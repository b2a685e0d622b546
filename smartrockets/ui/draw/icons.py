"""Small pictures for buttons, since the font has none."""

from functools import lru_cache

import numpy as np

from smartrockets.picture import marks as m
from smartrockets.picture import symbols
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color
from smartrockets.ui.draw.editor_icons import EDITOR_ICONS, Icon

_STAR = (-1j * np.exp(2j * np.pi * np.arange(11) / 10) * np.resize([1, 0.44], 11)).tolist()
_TURN = (0.8 * np.exp(1j * np.linspace(-0.9, -5.9, 14))).tolist()
_SQUARE = [0.85 * (1 + 1j) * 1j**turn for turn in range(5)]

# Each icon is some filled shapes and some lines, within the unit circle, with y down.
_ICONS: dict[str, Icon] = {
    "play": ([[-0.55 - 0.75j, 0.75, -0.55 + 0.75j]], []),
    "pause": ([[x - 0.7j, x + 0.3 - 0.7j, x + 0.3 + 0.7j, x + 0.7j] for x in (-0.6, 0.3)], []),
    "step": ([[-0.1 - 0.65j, 0.8, -0.1 + 0.65j]], [[-0.7 - 0.65j, -0.7 + 0.65j]]),
    "next": ([[-0.75 - 0.65j, 0.3, -0.75 + 0.65j]], [[0.7 - 0.65j, 0.7 + 0.65j]]),
    "restart": ([[0.85 - 0.95j, 0.85 - 0.25j, 0.15 - 0.25j]], [_TURN]),
    "back": ([], [[0.3 - 0.7j, -0.4, 0.3 + 0.7j]]),
    "forward": ([], [[-0.3 - 0.7j, 0.4, -0.3 + 0.7j]]),
    "close": ([], [[-0.6 - 0.6j, 0.6 + 0.6j], [-0.6 + 0.6j, 0.6 - 0.6j]]),
    "minus": ([], [[-0.6, 0.6]]),
    "plus": ([], [[-0.6, 0.6], [-0.6j, 0.6j]]),
    "die": ([], [_SQUARE, *([pip, pip + 0.01] for pip in (-0.4 - 0.4j, 0, 0.4 + 0.4j))]),
    "star": ([_STAR], []),
    "no star": ([], [_STAR]),
    "lost star": ([], [_STAR, [-1 + 1j, 1 - 1j]]),
    **EDITOR_ICONS,
}


@lru_cache(maxsize=512)
def icon(name: str, center: complex, radius: float, color: Color) -> Marks:
    filled, strokes = ([center + radius * np.array(points) for points in group] for group in _ICONS[name])
    rims = [np.append(points, points[0]) for points in filled]
    fans = [np.column_stack([np.full(len(rim) - 1, rim[:-1].mean()), rim[:-1], rim[1:]]) for rim in rims]
    edges = [m.trail(points, color, 1.2 if "star" in name else 1.8) for points in rims + strokes]
    return m.joined(*(m.triangles(fan, color) for fan in fans), *edges)


def key_badge(index: int, center: complex, radius: float, color: Color) -> Marks:
    """A key's shape for a panel, where y runs down."""
    marks = symbols.key_shape(index, center.conjugate(), radius, color)
    marks[:, 1:6:2] *= -1
    return marks
