"""Drawing in points from the top left. The window is always at least 1280x720 points."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from arcade.gl import Framebuffer
from pyglet import gl

from smartrockets.errors import printable
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.fonts import text_width, without_waiting
from smartrockets.picture.marks import Kind, Marks
from smartrockets.picture.theme import Color
from smartrockets.picture.wrapping import wrap
from smartrockets.ui.draw.gpu import Box, Gpu, Transform
from smartrockets.ui.rect import Rect

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
_LEADING = 1.32


def _drawable(text: str, longest: int = 600) -> str:
    return without_waiting(printable(text[:longest]))


@lru_cache(maxsize=2048)
def _shortened(text: str, pixels: int, bold: bool, room: float) -> str:
    if (width := text_width(text, pixels, bold)) <= room + 1:
        return text
    text = text[: int(len(text) * room / width) + 2]
    while text and text_width(text + "…", pixels, bold) > room:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=256)
def _wrapped(text: str, pixels: int, room: float, most: int) -> list[str]:
    return wrap(text, lambda line: text_width(line, pixels, False) <= room, most)


class Painter:
    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.on = False
        """Off while the screen is only being asked what an event does."""
        self.scale, self.size = 1.0, (1280, 720)
        self.clip = Rect(0, 0, *self.size)
        self.texts: list[str] = []
        """All that the last frame showed."""
        self.text_rects: list[Rect] = []
        """Where."""
        self._rows: list[tuple[float, ...]] = []
        self._chunks: list[Marks] = []

    def begin(self, pixels: tuple[int, int], on: bool) -> Rect:
        self.on, self.size = on, pixels
        self.scale = max(min(pixels[0] / 1280, pixels[1] / 720), 0.1)
        self.clip = Rect(0, 0, max(pixels[0] / self.scale, 1280), max(pixels[1] / self.scale, 720))
        if on:
            self.texts, self.text_rects = [], []
            gl.glViewport(0, 0, *pixels)
            self._scissor(self.clip)
            if self.gpu.glyphs.nearly_full:
                self.gpu.glyphs.clear()
        return self.clip.inset()

    def pixels(self, rect: Rect) -> Box:
        left, right = round(rect.x * self.scale), round(rect.right * self.scale)
        top, bottom = round(rect.y * self.scale), round(rect.bottom * self.scale)
        return left, self.size[1] - bottom, max(right - left, 1), max(bottom - top, 1)

    def to_pixels(self, transform: Transform = (1, 1, 0, 0)) -> Transform:
        """A transform into points, continued into the window's pixels."""
        (across, down, x, y), scale = transform, self.scale
        return across * scale, -down * scale, x * scale, self.size[1] - y * scale

    def flush(self) -> None:
        self.marks(m.NOTHING)
        if self._chunks:
            marks, self._chunks = m.joined(*self._chunks), []
            self.gpu.draw(marks, self.to_pixels(), self.size, self.scale, text=True)

    def _scissor(self, rect: Rect) -> None:
        self.clip = rect
        if self.on:
            self.flush()
            gl.glScissor(*self.pixels(rect))  # arcade's own setter would apply the pixel ratio again

    @contextmanager
    def within(self, rect: Rect) -> Iterator[None]:
        outer = self.clip
        self._scissor(rect & outer)
        try:
            yield
        finally:
            self._scissor(outer)

    @contextmanager
    def into(self, layer: Framebuffer) -> Iterator[None]:
        """Direct the Gpu's own calls to a layer."""
        self.flush()
        with layer.activate():
            yield
        gl.glViewport(0, 0, *self.size)
        self._scissor(self.clip)

    @contextmanager
    def onto(self, rect: Rect) -> Iterator[None]:
        """Have the layers that the Gpu shows fill a rectangle."""
        self.flush()
        gl.glViewport(*self.pixels(rect))
        yield
        gl.glViewport(0, 0, *self.size)

    def world(self, marks: Marks, transform: Transform) -> None:
        """Marks in units of their own."""
        if self.on:
            self.flush()
            self.gpu.draw(marks, self.to_pixels(transform), self.size, self.scale, text=False)

    def marks(self, marks: Marks) -> None:
        if self._rows:
            self._chunks.append(np.array(self._rows, np.float32))
            self._rows = []
        if self.on and len(marks):
            self._chunks.append(marks)

    def box(self, rect: Rect, color: Color, radius: float = 6, stroke: float = 0) -> None:
        if self.on:
            corners = rect.x, rect.y, rect.right, rect.bottom
            self._rows.append((*corners, 0, 0, radius, 0, *color, Kind.BOX, stroke, 0, 0))

    def line(self, a: complex, b: complex, color: Color, width: float = 1) -> None:
        if self.on:
            self._rows.append(
                (a.real, a.imag, b.real, b.imag, 0, 0, 0, width / 2, *color, Kind.LINE, 0, 0, 0)
            )

    def dot(self, center: complex, color: Color, radius: float) -> None:
        self.line(center, center, color, 2 * radius)

    def _font_pixels(self, size: float) -> int:
        return max(round(size * self.scale), 4)

    def width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        return text_width(_drawable(text), self._font_pixels(size), bold) / self.scale

    def text(
        self,
        rect: Rect,
        text: str,
        color: Color = theme.TEXT,
        size: float = theme.BODY,
        align: float = LEFT,
        bold: bool = False,
    ) -> None:
        """One line, centred in the rectangle's height, and cut short with an ellipsis where too long."""
        if not (self.on and text) or rect.bottom < self.clip.y or rect.y > self.clip.bottom:
            return
        pixels = self._font_pixels(size)
        text = _shortened(_drawable(text), pixels, bold, round(rect.width * self.scale))
        u, v, width, height = self.gpu.glyphs.patch(text, pixels, bold)
        x = rect.x + (rect.width - (width - 3) / self.scale) * align - 1 / self.scale
        y = rect.y + (rect.height - height / self.scale) / 2
        self._rows.append((x, y, width, height, u, v, 0, 0, *color, Kind.TEXT, 0, 0, 0))
        self.texts.append(text)
        self.text_rects.append(Rect(x, y, width / self.scale, height / self.scale) & self.clip)

    def _lines(self, text: str, width: float, size: float, most: int) -> list[str]:
        return _wrapped(_drawable(text, 2000), self._font_pixels(size), width * self.scale, most)

    def paragraph_height(self, text: str, width: float, size: float = theme.BODY, most: int = 10) -> float:
        return len(self._lines(text, width, size, most)) * size * _LEADING + 2 if text else 0

    def paragraph(
        self,
        rect: Rect,
        text: str,
        color: Color = theme.TEXT,
        size: float = theme.BODY,
        anchor: float = 0,
        align: float = LEFT,
    ) -> None:
        """As many lines as fit. With `anchor` 0.5 they are centred in the height."""
        pitch = size * _LEADING
        lines = self._lines(text, rect.width, size, most=max(int(rect.height / pitch), 1))
        top = rect.y + (rect.height - pitch * len(lines)) * anchor
        for index, line in enumerate(lines):
            self.text(Rect(rect.x, top + index * pitch, rect.width, pitch), line, color, size, align)
