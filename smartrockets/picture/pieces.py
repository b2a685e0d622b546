"""The look of a mission's pieces, of the way that they lead, and of where a swarm got stuck."""

from itertools import pairwise

import numpy as np

from smartrockets.arrays import Array, Points
from smartrockets.fitness.tour import Tour
from smartrockets.level import Level, geometry
from smartrockets.level.pieces import PIECES, Beacon, Bumper, Fan, Magnet, NoGo, Placed
from smartrockets.level.placing import is_inside
from smartrockets.picture import fields, symbols, theme
from smartrockets.picture import marks as m
from smartrockets.picture.clearings import buried
from smartrockets.picture.marks import Marks
from smartrockets.picture.room import sign_place
from smartrockets.picture.theme import faded, mixed

COLORS = {
    "beacon": theme.ELITE,
    "no_go": theme.BAD,
    "fan": theme.FAN,
    "bumper": theme.BOUNCY_EDGE,
    "magnet": theme.ATTRACTOR,
    "elitism": theme.ELITE,
    "mutation": theme.WARNING,
}
_DOT_SPACING, _DOTS_A_HEAD, _SIGN = 16, 6, 17


def layout(level: Level) -> Marks:
    """The pieces that stand on a level, over the dotted way that its beacons lead."""
    led = any(isinstance(each, Beacon) for each in level.pieces)
    return m.joined(way(level) if led else m.NOTHING, standing(level))


def standing(level: Level) -> Marks:
    placed = [each for each in level.pieces if isinstance(each, Placed)]
    beacons = [each for each in placed if isinstance(each, Beacon)]
    others = [
        piece(each, sign=sign_place(level, each))
        for each in placed
        if not isinstance(each, Beacon) and is_inside(level, each)  # one in hand may not be
    ]
    numbered = [
        piece(each, str(number) if level.tray.beacon > 1 else "", sign=sign_place(level, each))
        for number, each in enumerate(beacons, 1)
    ]
    return m.joined(*others, *numbered)


def way(level: Level) -> Marks:
    """The swarm's pull: dots and arrowheads, straight from stop to stop. They only dim in rock."""
    parts = []
    for start, end in pairwise(Tour(level).corners):
        dots = np.linspace(start, end, round(abs(end - start) / _DOT_SPACING) + 1)[2:-2]
        for goal in (*level.checkpoints, *level.keys, level.target):
            dots = dots[np.abs(dots - complex(*goal.center)) > goal.radius + 4]
        colors = m.tinted(COLORS["beacon"], np.where(buried(level, dots), 0.5, 0.8))
        parts.append(pull(dots, np.exp(1j * np.angle(end - start)), colors))
    return m.joined(*parts)


def pull(dots: Points, heading: complex, colors: Array) -> Marks:
    """Every few of the dots is an arrowhead."""
    heads = np.arange(len(dots)) % _DOTS_A_HEAD == 3
    tips = dots[heads] + 3 * heading
    barbs = (m.lines(tips, tips + heading * back, colors[heads], grow=0.9) for back in (-6 + 5j, -6 - 5j))
    return m.joined(m.discs(dots[~heads], colors[~heads], grow=1.3), *barbs)


def piece(placed: Placed, label: str = "", *, sign: complex) -> Marks:
    """One piece, with the area that it acts in.

    `label` is a beacon's place in the order. A lone one has none, since a checkpoint is numbered too.
    `sign` is the place for the sign of a beacon, a zone or a magnet.
    """
    center = placed.place
    match placed:
        case Fan():
            return m.joined(_draught(placed), _fan(center, placed.heading, placed.radius))
        case Bumper():
            bar = placed.bar().outline()
            return _bumper(bar.points[0], bar.points[1], bar.radius)
        case Magnet():
            return m.joined(fields.field(placed.field()), _magnet(sign, _SIGN))
        case NoGo():
            return m.joined(_hatching(center, placed.radius), _no_go(sign, _SIGN))
    glow = m.discs(center, faded(COLORS["beacon"], 0.3), placed.radius, 8, soft=1)
    rim = m.dashes(m.circle(center, placed.radius, 36), faded(COLORS["beacon"], 0.85), 1.6)
    return m.joined(glow, rim, _beacon(sign, 20 if sign == center else 16, label))


def icon(kind: str, center: complex, size: float) -> Marks:
    """The sign of a type of piece, for a tray. It fits in a circle of radius `size`; y is up."""
    match kind:
        case "beacon":
            return _beacon(center, size, "")
        case "no_go":
            return _no_go(center, 0.9 * size)
        case "fan":
            gust = center + size * np.array([0.25 + 0.45j, 0.25, 0.25 - 0.45j])
            arrows = m.arrows(gust, gust + 0.65 * size, COLORS[kind], size / 4)
            return m.joined(_fan(center - 0.2 * size, 1, 0.8 * size), arrows)
        case "bumper":
            return _bumper(center - size * (0.7 + 0.3j), center + size * (0.7 + 0.3j), size / 4)
        case "magnet":
            return _magnet(center, 0.85 * size)
        case "elitism":
            return _crown(center, size)
        case "mutation":
            return _helix(center, size)
    raise ValueError(f"unknown piece {kind!r}; expected one of {', '.join(PIECES)}")


def crosses(places: Points) -> Marks:
    arms = [m.lines(places - arm, places + arm, faded(theme.BAD, 0.6), grow=0.7) for arm in (3 + 3j, 3 - 3j)]
    return m.joined(*arms)


def stuck(place: complex, places: Points, pulse: float = 0.4) -> Marks:
    """A cross where each rocket did best, and a ring round the best of all, which spreads with `pulse`."""
    return m.joined(
        m.discs(places, faded(theme.BAD, 0.07), 26, soft=1),
        crosses(places),
        m.discs(place, theme.BAD, 34, stroke=2),
        m.discs(place, faded(theme.BAD, 1 - pulse), 34, 22 * pulse, stroke=1.5),
    )


def _beacon(center: complex, size: float, label: str) -> Marks:
    """A diamond, which no goal of a level is."""
    color, corners = COLORS["beacon"], m.circle(center, size, 4)
    halves = np.array([corners[:3], corners[2:]])
    sign = symbols.number(label, center, 0.7 * size, color) if label else m.discs(center, color, size / 4)
    return m.joined(m.triangles(halves, mixed(theme.SPACE, color, 0.16)), m.trail(corners, color, 2.2), sign)


def _hatching(center: complex, radius: float) -> Marks:
    color, across = COLORS["no_go"], np.linspace(-1, 1, 14)[1:-1]
    half, slant = 1j * np.sqrt(1 - across**2), radius * np.exp(-0.25j * np.pi)
    return m.joined(
        m.discs(center, faded(color, 0.1), radius),
        m.lines(center + (across - half) * slant, center + (across + half) * slant, faded(color, 0.2), 2),
        m.dashes(m.circle(center, radius, 72), faded(color, 0.9), 1.8),
    )


def _no_go(center: complex, size: float) -> Marks:
    """An eight-sided sign with a bar."""
    color, corners = COLORS["no_go"], m.circle(center, size, 8, start=1 / 16)
    wedges = np.stack([corners[:-1], corners[1:], np.full(8, center)], axis=1)
    return m.joined(
        m.triangles(wedges, mixed(theme.SPACE, color, 0.35)),
        m.trail(corners, color, 2.2),
        m.lines(center - 0.45 * size, center + 0.45 * size, theme.TEXT, size / 8),
    )


def _draught(fan: Fan) -> Marks:
    """Chevrons as wide as its strip, which cannot be taken for the arrows of a wind that it blows against."""
    color, outline = COLORS["fan"], fan.field().outline()
    tips = fan.place + fan.heading * fan.length * np.linspace(0.25, 0.95, 5)
    arms = fan.heading * fan.radius * np.array([-0.4 + 0.7j, -0.4 - 0.7j])
    starts, ends = np.array(outline.edges()).T
    return m.joined(
        m.triangles(geometry.triangles(outline), faded(color, 0.08)),
        m.lines(starts, ends, faded(color, 0.3), grow=0.5),
        *(m.lines(tips + arm, tips, faded(color, 0.55), grow=1) for arm in arms),
    )


def _fan(center: complex, heading: complex, size: float) -> Marks:
    """A propeller on its motor, from the side."""
    color, tips = COLORS["fan"], center + heading * size * np.array([0.85j, -0.85j])
    back, front = center - heading * size * np.array([0.4, 0.15])
    return m.joined(
        m.lines(back, front, color, size * 0.24),
        m.lines(back, front, mixed(theme.SPACE, color, 0.25), size * 0.2),
        m.lines(tips, center, color, size * 0.15, taper=0.75),
        m.discs(center, theme.TEXT, size * 0.12),
    )


def _bumper(start: complex, end: complex, radius: float) -> Marks:
    """A bar with a spring in it, and a post at each end."""
    color, across = COLORS["bumper"], 1j * (end - start) / abs(end - start)
    spring = np.linspace(start, end, 13) + across * radius * 0.45 * np.resize([1, -1], 13)
    return m.joined(
        m.lines(start, end, faded(color, 0.4), radius, 9, soft=1),
        m.lines(start, end, color, radius),
        m.lines(start, end, theme.BOUNCY, radius * 0.75),
        m.trail(spring, faded(color, 0.9), 1.3),
        m.discs(np.array([start, end]), theme.BAD, 1.15 * radius),
        m.discs(np.array([start, end]), mixed(theme.SPACE, theme.BAD, 0.3), 0.7 * radius),
    )


def _magnet(center: complex, size: float) -> Marks:
    """A horseshoe."""
    bend = m.circle(center - 0.1j * size, 0.62 * size, 10, turns=0.5, start=0.5)
    feet = bend[[0, -1]]
    return m.joined(
        m.lines(bend[:-1], bend[1:], COLORS["magnet"], size / 4),
        m.lines(feet, feet + 0.4j * size, COLORS["magnet"], size / 4),
        m.lines(feet + 0.62j * size, feet + 0.72j * size, theme.TEXT, size / 4),
    )


def _crown(center: complex, size: float) -> Marks:
    right = np.array([0.6 - 0.55j, 0.8 + 0.45j, 0.33 + 0.02j])
    outline = center + size * np.array([*right, 0.7j, *(-right.conjugate())[::-1], right[0]])
    return m.joined(m.trail(outline, COLORS["elitism"], 2.2), m.discs(outline[1:6:2], theme.TEXT, size / 9))


def _helix(center: complex, size: float) -> Marks:
    """Two strands, with one rung that differs."""
    along = np.linspace(-0.85, 0.85, 25)
    sway = 0.45j * np.cos(along * 5)
    one, other = center + size * (along + sway), center + size * (along - sway)
    return m.joined(
        m.lines(one[3::9], other[3::9], faded(theme.TEXT, 0.5), grow=0.8),
        m.lines(one[12], other[12], theme.TEXT, grow=1.5),
        m.trail(one, COLORS["mutation"], 2),
        m.trail(other, COLORS["mutation"], 2),
    )
