"""Fonts: the Liberation Sans that comes with arcade, or any on the machine that has a missing character."""

from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

_ALWAYS_THERE = frozenset([*map(chr, range(0x180)), *"…–—‘’“”•←↑→↓≤≥−"])


@cache
def _usual(bold: bool) -> str:
    arcade = find_spec("arcade")  # found, not imported: that is slow, and opens an audio driver
    assert arcade and arcade.origin
    folder = Path(arcade.origin).parent / "resources/system/fonts/ttf/Liberation"
    return str(folder / f"Liberation_Sans_{'Bold' if bold else 'Regular'}.ttf")


@cache
def _others() -> list[str]:
    from matplotlib import font_manager, get_data_path

    installed = sorted(
        font_manager.findSystemFonts(), key=lambda path: ("sans" not in path.lower(), len(path))
    )
    return [str(Path(get_data_path()) / "fonts/ttf/DejaVuSans.ttf"), *installed]


@lru_cache(maxsize=4096)
def _file_with(character: str, bold: bool) -> str:
    from matplotlib.ft2font import FT2Font

    for path in (_usual(bold), *_others()):
        try:
            if (face := FT2Font(path)).scalable and face.get_char_index(ord(character)):
                return path
        except (OSError, RuntimeError):
            continue
    return _usual(bold)


@lru_cache(maxsize=64)
def _loaded(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels)


def _runs(text: str, pixels: int, bold: bool) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """The text in parts, each with a font that has all its characters."""
    parts = groupby(text, lambda c: _usual(bold) if c in _ALWAYS_THERE else _file_with(c, bold))
    return [(_loaded(path, pixels), "".join(part)) for path, part in parts]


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
