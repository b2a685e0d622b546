"""The one theme: colours, the type scale and the spacing unit."""

Color = tuple[float, float, float, float]


def _hex(code: str) -> Color:
    red, green, blue = (value / 255 for value in bytes.fromhex(code))
    return red, green, blue, 1.0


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

SOLID = _hex("171e3a")
SOLID_EDGE = _hex("7e93e0")
MOVING = _hex("33202c")
MOVING_EDGE = _hex("ff9166")
BOUNCY = _hex("12352f")
BOUNCY_EDGE = _hex("52e8c4")
WIND = _hex("6cc3f5")
ATTRACTOR = _hex("c08cff")
TARGET = GOOD

ROCKET = _hex("dfe6ff")
FLAME = _hex("ff9440")
TRAIL = _hex("6f8cff")
ELITE = _hex("ffd24d")
CHAMPION = _hex("4aa8ff")
PLAYER = _hex("ff7ad9")
SERIES = (ACCENT, WARNING, ATTRACTOR, GOOD, BAD, CHAMPION, ELITE, PLAYER)
ORIGINS = (ACCENT, ATTRACTOR, WARNING, FAINT)
"""For a gene from the first parent, the second, a mutation, and no parent."""
HEAT = (_hex("0b1030"), _hex("2b2068"), _hex("7a2a78"), _hex("c9485b"), _hex("f2a04b"))

SMALL, BODY, HEADING, HERO = 13, 15, 19, 64
"""Type sizes, in points of a 1280x720 window."""
UNIT = 8
