"""Lines of text, set once each and kept in one texture."""

import math
from typing import NamedTuple

from arcade.gl import Context
from PIL import Image

from smartrockets.picture.fonts import text_width, write

_WIDTH, _HEIGHT = 4096, 2048


class Patch(NamedTuple):
    u: int
    v: int
    width: int
    height: int


class Glyphs:
    def __init__(self, context: Context) -> None:
        self.texture = context.texture((_WIDTH, _HEIGHT), components=1)
        self.clear()

    def clear(self) -> None:
        self._patches: dict[tuple[str, int, bool], Patch] = {}
        self._u = self._v = self._row_height = 0

    @property
    def nearly_full(self) -> bool:
        """Time to clear it, between two frames."""
        return self._v > 0.7 * _HEIGHT

    def patch(self, text: str, pixels: int, bold: bool) -> Patch:
        """Where the text is in the texture. It has a margin of one pixel, and is centred in its height."""
        if (key := (text, pixels, bold)) not in self._patches:
            width, height = min(math.ceil(text_width(*key)) + 3, _WIDTH), math.ceil(pixels * 1.4)
            if self._u + width > _WIDTH:
                self._u, self._v, self._row_height = 0, self._v + self._row_height, 0
            if self._v + height > _HEIGHT:
                return Patch(0, 0, 0, 0)
            image = Image.new("L", (width, height))
            baseline = round(height / 2 + 0.35 * pixels)
            write(image, 1, baseline, *key, fill=255)
            self.texture.write(image.tobytes(), viewport=(self._u, self._v, width, height))
            self._patches[key] = Patch(self._u, self._v, width, height)
            self._u, self._row_height = self._u + width, max(self._row_height, height)
        return self._patches[key]
