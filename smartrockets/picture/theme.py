"""The one theme: colours, the scenery of levels, the type scale and the spacing unit."""

from typing import NamedTuple

Color = tuple[float, float, float, float]


def _hex(code: str) -> Color:
    red, green, blue = (value / 255 for value in bytes.fromhex(code))
    return red, green, blue, 1.0


def _hexes(codes: str) -> tuple[Color, ...]:
    return tuple(map(_hex, codes.split()))


def faded(color: Color, alpha: float) -> Color:
    return color[0], color[1], color[2], color[3] * alpha


def mixed(first: Color, second: Color, share: float) -> Color:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(first, second))
    return red, green, blue, alpha


BACKGROUND = _hex("0d1226")
SPACE = _hex("060918")
PANEL = _hex("161d38")
CONTROL = _hex("222b4d")
HOVER = _hex("303c6a")
RULE = _hex("2f3a63")
TEXT = _hex("e9edfa")
MUTED = _hex("9aa6cc")
FAINT = _hex("66729e")
ACCENT = _hex("5ad1e6")
GOOD = _hex("63e6a4")
WARNING = _hex("ffb454")
BAD = _hex("ff7383")

NIGHT = _hex("020308")
SOLID_EDGE = _hex("7e93e0")
MOVING = _hex("38161f")
MOVING_EDGE = _hex("ff9166")
BOUNCY = _hex("12352f")
BOUNCY_EDGE = _hex("52e8c4")
WIND = _hex("6cc3f5")
FAN = _hex("c9f26b")
ATTRACTOR = _hex("c08cff")
TARGET = GOOD
CHECKPOINT = _hex("cfe0ff")
KEY_NAMES = {
    "yellow": _hex("ffe14d"),
    "red": _hex("ff5c6c"),
    "blue": _hex("5c9dff"),
    "pink": _hex("ff8fe0"),
    "green": _hex("8ee04f"),
    "purple": _hex("b583ff"),
    "orange": _hex("ffa03d"),
    "cyan": _hex("4fe3f5"),
    "white": _hex("f4f6ff"),
    "gold": _hex("ffc93d"),
    "silver": _hex("c5cede"),
    "bronze": _hex("d9925b"),
}
"""A key with one of these words in its name has that colour."""
KEYS = tuple(KEY_NAMES.values())[:8]

ROCKET = _hex("dfe6ff")
FLAME = _hex("ff9440")
FLAME_CORE = _hex("fff2c2")
TRAIL = _hex("6f8cff")
ELITE = _hex("ffd24d")
CHAMPION = _hex("4aa8ff")
PLAYER = _hex("ff7ad9")
FAMILIES = _hexes("ff7a7a 6fd6ff b7e36b c79bff ffa866 5fe0c0 ff9fd8 8fa2ff e8e2b0 dfe6ff")
"""Neighbours differ most, since families that are founded one after another take them in turn."""
SERIES = (ACCENT, WARNING, ATTRACTOR, GOOD, BAD, CHAMPION, ELITE, PLAYER)
ORIGINS = (ACCENT, ATTRACTOR, WARNING, FAINT)
"""For a gene from the first parent, the second, a mutation, and no parent."""
HEAT = _hexes("0b1030 2b2068 7a2a78 c9485b f2a04b")


class Scenery(NamedTuple):
    """The colours of a level's `theme`."""

    sky: tuple[Color, Color]
    """At the bottom and at the top."""
    lights: tuple[Color, Color]
    rock: Color
    edge: Color
    vein: Color
    top: Color
    """Of the light, snow or moss on top of the rock."""
    top_depth: float
    pattern: str


def _scenery(sky: str, lights: str, rock: str, top_depth: float, pattern: str) -> Scenery:
    low, high, light, second_light, fill, edge, vein, top = _hexes(f"{sky} {lights} {rock}")
    return Scenery((low, high), (light, second_light), fill, edge, vein, top, top_depth, pattern)


SCENERY = {
    "space": _scenery("090e26 04060f", "3d56c9 b9a5ff", "1c2448 7e93e0 303c72 36437c", 4, "craters"),
    "nebula": _scenery("130a2b 070518", "d13fae 3a6df0", "261a4a b79cf5 45337d 4e3a8f", 4, "cracks"),
    "aurora": _scenery("0d2238 040818", "35e8a0 8f5cf0", "1f2c44 9db4d9 34466a b4c8e4", 4, "strata"),
    "ice": _scenery("1b3d63 081428", "7cc4f5 e6f4ff", "2a5683 bfe6ff 5088ba d9eeff", 5, "cracks"),
    "ember": _scenery("3a0f0e 0c0508", "f0401a ffb054", "1d1418 b9a0a4 a8331a 453238", 4, "cracks"),
    "dungeon": _scenery("15121a 0d0b13", "e0802e ffd08a", "3b3745 a59fb5 211e29 575166", 4, "bricks"),
    "cave": _scenery("121a28 0a0f1a", "38b8d9 9560e8", "40373f c4b2a6 5a4e56 6b5c60", 5, "strata"),
    "jungle": _scenery("0b2419 071a15", "7fd16a e9f57a", "33291c a3b860 4d3f29 54822f", 7, "craters"),
    "desert": _scenery("63302f 120d2e", "e8644a ffcf80", "5c3d2b ebcb98 7d563a a67c4e", 5, "strata"),
    "sea": _scenery("04101f 07304a", "3fb6e0 bfefff", "2b2547 c795c9 4d3d6e 6b4a85", 5, "craters"),
    "station": _scenery("0a1424 04070f", "3f8fe8 9fd8ff", "283242 a9bbd1 475770 4d5d75", 3, "plates"),
}

SMALL, BODY, HEADING, TITLE, HERO = 13, 15, 19, 26, 64
"""Type sizes, in points of a 1280x720 window."""
UNIT = 8
