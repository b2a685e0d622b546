"""Marks drawn into an image, with no window."""

import copy
from typing import Any, Self

import numpy as np
from PIL import Image, ImageDraw

from smartrockets.errors import printable
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.fonts import write
from smartrockets.picture.marks import Kind, Marks

_OVERSAMPLE = 2
_GLOW_SAMPLES = 10
"""How many times a glow is worked out across its fading part. Between those it is interpolated."""

Ink = tuple[int, ...]


def ink(color: theme.Color) -> Ink:
    return tuple(round(channel * 255) for channel in color)


class Canvas:
    """An image of a level, `longest` pixels along its longer side."""

    def __init__(self, size: tuple[float, float], longest: int) -> None:
        self.scale = longest / max(size)
        self._pixels = tuple(max(round(side * self.scale), 1) for side in size)
        self._point = _OVERSAMPLE * max(longest / 1100, 0.75)
        self.image = Image.new("RGB", (self._pixels[0] * _OVERSAMPLE, self._pixels[1] * _OVERSAMPLE))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.image = self.image.copy()
        return twin

    def draw(self, marks: Marks) -> Self:
        pen, scale = ImageDraw.Draw(self.image, "RGBA"), self.scale * _OVERSAMPLE
        corners = marks.view(np.complex64)[:, :3].conj() * scale + 1j * self.image.height
        radii = marks[:, m.RADIUS] * scale + marks[:, m.GROW] * self._point
        inks = (marks[:, m.COLOR] * 255).round().astype(int)
        rows = zip(corners.tolist(), radii.tolist(), map(tuple, inks.tolist()), marks[:, m.KIND :].tolist())
        for (a, b, c), radius, color, (kind, stroke, soft, taper) in rows:
            width = max(round(stroke * self._point), 1)
            style = {"outline": color, "width": width} if stroke else {"fill": color}
            if kind == Kind.TRIANGLE:
                pen.polygon([(p.real, p.imag) for p in (a, b, c)], color)
            elif kind == Kind.BOX:
                pen.rectangle((a.real, b.imag, max(b.real - 1, a.real), max(a.imag - 1, b.imag)), **style)
            elif soft:
                _glow(self.image, a, b, radius, soft, taper, color)
            elif radius > 0 and a == b:
                pen.circle((a.real, a.imag), radius, **style)
            elif radius > 0:
                _capsule(pen, a, b, radius, radius * (1 - taper), color)
        return self

    def finished(self, caption: str = "") -> Image.Image:
        image = self.image.reduce(_OVERSAMPLE)
        if caption := printable(caption):
            size = round(theme.HEADING * self._point / _OVERSAMPLE)
            outline: dict[str, Any] = {"stroke_width": 3, "stroke_fill": ink(theme.SPACE)}
            write(image, size, size * 1.6, caption, size, True, fill=ink(theme.TEXT), **outline)
        return image


def _glow(
    image: Image.Image, a: complex, b: complex, radius: float, soft: float, taper: float, color: Ink
) -> None:
    """A line whose edge fades out, as in the window's shader."""
    left, top = max(int(min(a.real, b.real) - radius), 0), max(int(min(a.imag, b.imag) - radius), 0)
    width = min(int(max(a.real, b.real) + radius) + 1, image.width) - left
    height = min(int(max(a.imag, b.imag) + radius) + 1, image.height) - top
    if width <= 0 or height <= 0 or radius <= 0:
        return
    step = max(radius * soft * (1 - taper / 2) / _GLOW_SAMPLES, 1)
    columns, rows = int(width / step) + 1, int(height / step) + 1
    x = left + (np.arange(columns) + 0.5) * width / columns
    y = top + (np.arange(rows) + 0.5) * height / rows
    offsets = x + 1j * y[:, None] - a
    along = np.clip((offsets / (b - a)).real, 0, 1) if a != b else 0
    radii = radius * (1 - taper * along)
    depth = (radii - np.abs(offsets - along * (b - a))) / (radii * soft + 1e-3)
    mask = Image.fromarray((np.clip(depth, 0, 1) ** 2 * color[3]).round().astype(np.uint8))
    image.paste(color[:3], (left, top), mask.resize((width, height), Image.Resampling.BILINEAR))


def _capsule(pen: ImageDraw.ImageDraw, a: complex, b: complex, first: float, last: float, color: Ink) -> None:
    if first < 1.6:
        pen.line((a.real, a.imag, b.real, b.imag), color, max(round(2 * first), 1))
        return
    side = (b - a) / abs(b - a) * 1j
    rim = [a + side * first * turn for turn in _HALF_TURN] + [b - side * last * turn for turn in _HALF_TURN]
    pen.polygon([(point.real, point.imag) for point in rim], color)


_HALF_TURN = np.exp(1j * np.linspace(0, np.pi, 11)).tolist()
