"""Figures and the shapes of keys, made of marks so that they scale with the level and need no font."""

import numpy as np

from smartrockets.arrays import Points
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color


def _curve(x: float, y: float, width: float, height: float, start: float, end: float) -> list[complex]:
    """Part of an ellipse, between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, round(abs(end - start) / 30) + 2))
    return list(x + width * np.cos(angles) + 1j * (y + height * np.sin(angles)))


_SIX = _curve(1.5, -1.5, 4.5, 6.5, 85, 180) + _curve(0, -2, 3, 3, 180, 540)
_STROKES: dict[str, list[list[complex]]] = {
    "0": [_curve(0, 0, 3, 5, 0, 360)],
    "1": [[-2 + 3j, 0.6 + 5j, 0.6 - 5j]],
    "2": [[*_curve(0, 2.3, 2.8, 2.7, 165, -40), -3 - 5j, 3 - 5j]],
    "3": [_curve(0, 2.6, 2.6, 2.4, 155, -90) + _curve(0, -2.4, 3, 2.6, 90, -155)],
    "4": [[1.7 - 5j, 1.7 + 5j, -3.2 - 2.2j, 3.2 - 2.2j]],
    "5": [[2.5 + 5j, -2 + 5j, *_curve(-0.2, -1.9, 3.2, 3.1, 135, -145)]],
    "6": [_SIX],
    "7": [[-3 + 5j, 3 + 5j, -1 - 5j]],
    "8": [_curve(0, 2.7, 2.5, 2.3, 0, 360), _curve(0, -2.3, 3, 2.7, 0, 360)],
    "9": [[-point for point in _SIX]],
    ".": [[-4.8j, -5j]],
    "%": [[-2.8 - 5j, 2.8 + 5j], _curve(-2.1, 3.3, 1.2, 1.5, 0, 360), _curve(2.1, -3.3, 1.2, 1.5, 0, 360)],
    "×": [[-2.6 - 3.6j, 2.6 + 1.6j], [-2.6 + 1.6j, 2.6 - 3.6j]],
    " ": [],
    "/": [[-2.2 - 5.5j, 2.2 + 5j]],
    "p": [[-2.8 + 2j, -2.8 - 7.5j], _curve(0, -1.5, 2.8, 3.5, 0, 360)],
    "s": [_curve(0, 0.25, 2.5, 1.75, 25, 270) + _curve(0, -3.25, 2.7, 1.75, 90, -155)],
    "x": [[-2.6 - 5j, 2.6 + 2j], [-2.6 + 2j, 2.6 - 5j]],
    "≤": [[2.6 + 4j, -3 + 1j, 2.6 - 2j], [-3 - 5j, 2.6 - 5j]],
}
"""The pen strokes of each character, 10 high and centred on the origin."""
_ADVANCE, _NARROW = 9, {".": 4.5, " ": 5}


def number_width(text: str, height: float) -> float:
    return sum(_NARROW.get(character, _ADVANCE) for character in text) * height / 10


def number(text: str, center: complex, height: float, color: Color) -> Marks:
    parts = []
    for place, character in enumerate(text):
        shift = (number_width(text[:place], 10) - number_width(text[place + 1 :], 10)) / 2
        for stroke in _STROKES[character]:
            points = center + (np.array(stroke) + shift) * height / 10
            parts.append(m.lines(points[:-1], points[1:], color, height / 16, 0.25))
    return m.joined(*parts)


def _star(corners: int, *radii: float, start: float = 90) -> Points:
    """Corners around the origin, whose distances from it take the radii in turn."""
    angles = np.radians(start) + np.arange(corners) * 2 * np.pi / corners
    return np.resize(radii, corners) * np.exp(1j * angles)


_CROSS_ARM = np.array([1 - 0.33j, 1 + 0.33j, 0.33 + 0.33j])
_KEY_SHAPES = (
    _star(20, 0.92),
    _star(3, 1.15),
    _star(4, 1.12, start=45),
    _star(10, 1.18, 0.52),
    _star(4, 1.2, 0.8),
    np.concatenate([_CROSS_ARM * 1j**quarter for quarter in range(4)]),
    _star(3, 1.15, start=-90),
    _star(8, 1.2, 0.42, start=45),
)


def key_shape(index: int, center: complex, radius: float, color: Color) -> Marks:
    """The shape that a level's key shares with its doors. The first eight are filled, and the rest hollow."""
    round_number, shape = divmod(index, len(_KEY_SHAPES))
    corners = center + _KEY_SHAPES[shape] * radius
    following = np.roll(corners, 1)
    border = m.lines(corners, following, color, radius / 12, 0.3)
    if round_number > 0:
        return border
    fan = np.stack([corners, following, np.full(len(corners), center)], axis=1)
    return m.joined(m.triangles(fan, color), border)
