"""Fonts: the Liberation Sans that comes with arcade, or any on the machine that has a missing character."""

import threading
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from smartrockets.arrays import Array

_LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180)]
_GREEK = [*range(0x388, 0x38B), 0x386, 0x38C, *range(0x38E, 0x3A2), *range(0x3A3, 0x3CF)]
_CYRILLIC = range(0x400, 0x500)
IN_USUAL_FONT = frozenset([*map(chr, [*_LATIN, *_GREEK, *_CYRILLIC]), *"…–—‘’“”•←↑→↓≤≥−"])
"""Characters that need no search."""

_found: dict[str, str | None] = {}
"""The font file of each character that has been searched for; None where the machine has none."""
_requested: set[str] = set()


@cache
def usual_font(bold: bool = False) -> str:
    arcade = find_spec("arcade")  # found, not imported: that is slow, and opens an audio driver
    assert arcade and arcade.origin
    folder = Path(arcade.origin).parent / "resources/system/fonts/ttf/Liberation"
    return str(folder / f"Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf")


@cache
def _other_fonts() -> list[str]:
    """The plainest first: sans serif, neither bold nor italic, with a short name."""
    from matplotlib import font_manager, get_data_path

    def fanciness(path: str) -> tuple[bool, bool, int, str]:
        name = Path(path).name.lower()
        return "bold" in name or "italic" in name, "sans" not in name, len(name), path

    installed = sorted(font_manager.findSystemFonts(), key=fanciness)
    return [str(Path(get_data_path()) / "fonts/ttf/DejaVuSans.ttf"), *installed]


@cache
def _code_points(path: str) -> Array:
    """Those that a font file can draw at any size."""
    from matplotlib.ft2font import FT2Font

    try:
        face = FT2Font(path)
        return np.array(list(face.get_charmap()) if face.scalable else [], np.uint32)
    except (OSError, RuntimeError):
        return np.array([], np.uint32)


def font_with(character: str) -> str | None:
    """The file of a font that has a character. The first search for one may take a second."""
    if character in IN_USUAL_FONT:
        return usual_font()
    if character not in _found:
        fonts = usual_font(), *_other_fonts()
        _found[character] = next((path for path in fonts if ord(character) in _code_points(path)), None)
    return _found[character]


@cache
def _search_queue() -> SimpleQueue[str]:
    queue: SimpleQueue[str] = SimpleQueue()

    def search() -> None:
        while True:
            font_with(queue.get())

    threading.Thread(target=search, name="fonts", daemon=True).start()
    return queue


def without_waiting(text: str) -> str:
    """Text that can be drawn at once. A character is a blank until another thread has found its font."""
    if text.isascii():
        return text
    unknown = {character for character in set(text) - IN_USUAL_FONT if character not in _found}
    for character in unknown - _requested:
        _requested.add(character)
        _search_queue().put(character)
    return text.translate(dict.fromkeys(map(ord, unknown), "\N{NO-BREAK SPACE}"))


@lru_cache(maxsize=64)
def _loaded(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


def _runs(text: str, pixels: int, bold: bool) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """The text in parts, each with a font that has all its characters."""
    if IN_USUAL_FONT.issuperset(text):
        return [(_loaded(usual_font(bold), pixels), text)]
    usual = usual_font()
    paths: list[str] = []
    parts: list[str] = []
    for character in text:
        path = font_with(character) or usual
        # Spaces and marks stay in the font before them, so that a phrase is shaped and ordered as a whole.
        in_other_font = bool(paths) and paths[-1] != usual
        if in_other_font and not character.isalnum() and ord(character) in _code_points(paths[-1]):
            path = paths[-1]
        if paths and path == paths[-1]:
            parts[-1] += character
        else:
            paths.append(path)
            parts.append(character)
    fonts = (_loaded(usual_font(bold) if path == usual else path, pixels) for path in paths)
    return list(zip(fonts, parts))


@lru_cache(maxsize=8192)
def text_width(text: str, pixels: int, bold: bool) -> float:
    return sum(font.getlength(part) for font, part in _runs(text, pixels, bold))


def write(
    image: Image.Image, x: float, baseline: float, text: str, pixels: int, bold: bool, **style: Any
) -> None:
    pen = ImageDraw.Draw(image)
    for font, part in _runs(text, pixels, bold):
        pen.text((x, baseline), part, font=font, anchor="ls", **style)
        x += font.getlength(part)
