"""The look of checkpoints, keys, doors and the target."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from smartrockets.level import Level, geometry
from smartrockets.level.goals import Key, Target
from smartrockets.level.obstacles import Solid
from smartrockets.level.values import MAX_OBSTACLES
from smartrockets.picture import areas, symbols, theme
from smartrockets.picture import marks as m
from smartrockets.picture.clearings import clearest
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color, faded, mixed

_THINNEST_DOOR = 2
_MOST_BARS = 60
_SMALLEST_NUMBER = 15


def key_colors(keys: Sequence[Key]) -> list[Color]:
    """A key that is named after a colour has that colour. The others take the colours that are left."""
    named = [_named_color(key.name) for key in keys]
    spare = [color for color in theme.KEYS if color not in named] or list(theme.KEYS)
    colors = []
    for color in named:
        if color is None:
            color = spare.pop(0)
            spare.append(color)
        colors.append(color)
    return colors


def _named_color(name: str) -> Color | None:
    words = name.lower().replace("_", " ").replace("-", " ").split()
    return next((theme.KEY_NAMES[word] for word in words if word in theme.KEY_NAMES), None)


def key(goal: Key, index: int, color: Color) -> Marks:
    """A key whose bow is its shape, inside the circle that picks it up."""
    center, radius = complex(*goal.center), goal.radius
    starts = center + radius * np.array([-0.2, 0.78, 0.46])
    ends = center + radius * np.array([0.8, 0.78 - 0.34j, 0.46 - 0.28j])
    return m.joined(
        m.discs(center, faded(color, 0.5), radius, 18, soft=1),
        m.discs(center, faded(theme.SPACE, 0.8), radius, 2),
        m.discs(center, faded(color, 0.55), radius, 2, stroke=1),
        m.lines(starts, ends, color, radius / 12, 0.3),
        symbols.key_shape(index, center - 0.38 * radius, 0.46 * radius, color),
    )


@lru_cache(maxsize=MAX_OBSTACLES)
def lock_place(obstacle: Solid) -> complex:
    core = geometry.cores([obstacle.outline()])[0]
    is_line = core.geom_type == "LineString"
    spot = core.interpolate(0.5, normalized=True) if is_line else shapely.point_on_surface(core)
    return complex(spot.x, spot.y)


@lru_cache(maxsize=MAX_OBSTACLES)
def door(obstacle: Solid, index: int, color: Color, unit: float) -> tuple[Marks, Marks]:
    """Its frame, which stays when it is open, and its bars and lock, which do not."""
    outline = obstacle.outline()
    core = geometry.cores([outline])[0]
    area = core if outline.closed else core.buffer(max(outline.radius, _THINNEST_DOOR * unit), quad_segs=6)
    frame = areas.border(area, color, 3.4 if obstacle.surface == "bounce" else 1.5)
    left, bottom, right, top = area.bounds
    height = top - bottom
    spacing = max(11 * unit, (right - left + height) / _MOST_BARS)
    feet = np.arange(left - height, right, spacing) + 1j * bottom
    bars = areas.clipped(feet, feet + height * (1 + 1j), area)
    lock = lock_place(obstacle)
    leaf = m.joined(
        areas.filled(area, mixed(theme.SPACE, color, 0.22)),
        m.lines(*bars, faded(color, 0.7), grow=1),
        frame,
        m.discs(lock, theme.SPACE, 12 * unit),
        m.discs(lock, color, 12 * unit, stroke=1.5),
        symbols.key_shape(index, lock, 6.2 * unit, color),
    )
    return m.faded(frame, 0.3), leaf


def checkpoint(level: Level, index: int, color: Color, unit: float) -> Marks:
    """A numbered ring, with a pointer toward the goal that follows it. A small one's number is beside it."""
    goals = (*level.checkpoints, level.target)
    center, radius = complex(*goals[index].center), goals[index].radius
    label, place = str(index + 1), center
    height, least = radius * (0.8 if len(label) < 3 else 0.5), _SMALLEST_NUMBER * unit
    if height < least:
        half = complex(symbols.number_width(label, least), least) / 2
        around = center + (radius + abs(half) + 3 * unit) * 1j ** np.arange(1, 5)
        place, height = clearest(level, around, half), least
    parts = [
        m.discs(center, faded(color, 0.1), radius),
        m.discs(center, faded(color, 0.9), radius, stroke=1.8),
        symbols.number(label, place, height, color),
    ]
    if onward := complex(*goals[index + 1].center) - center:
        way = onward / abs(onward) * radius
        barbs = center + way * np.array([1.17 + 0.17j, 1.17 - 0.17j])
        parts.append(m.lines(barbs, center + 1.34 * way, faded(color, 0.9), grow=0.9))
    return m.joined(*parts)


def target(goal: Target, pulse: float) -> Marks:
    center, radius = complex(*goal.center), goal.radius
    return m.joined(
        m.discs(center, faded(theme.TARGET, 0.35), radius, 16, soft=0.9),
        m.discs(center, faded(theme.TARGET, 0.6 * (1 - pulse)), radius, 14 * pulse, stroke=1.2),
        m.discs(center, theme.TARGET, radius, stroke=2),
        m.discs(center, theme.TARGET, radius * 0.35, 0.5) if goal.max_speed is None else m.NOTHING,
    )


def limit_sign(level: Level, unit: float) -> tuple[str, complex, float]:
    """The words for a landing pad's speed, their middle, and half their width."""
    center, radius = complex(*level.target.center), level.target.radius
    text = "≤" + f"{level.target.max_speed:.1f}".removesuffix(".0") + " px/s"
    half = symbols.number_width(text, 11 * unit) / 2
    sign = center - 1j * (radius + 18 * unit)  # below, where it does not hide the approach
    if sign.imag < 13 * unit:
        sign = center + 1j * (radius + 18 * unit)
    margin = half + 9 * unit
    return text, complex(min(max(sign.real, margin), level.size[0] - margin), sign.imag), half


def landing_pad(level: Level, unit: float) -> Marks:
    """What a target with a speed limit has as well: an H, lights around it, and a sign with the limit."""
    if level.target.max_speed is None:
        return m.NOTHING
    center, radius = complex(*level.target.center), level.target.radius
    starts = center + radius * np.array([-0.28 - 0.38j, 0.28 - 0.38j, -0.28])
    ends = center + radius * np.array([-0.28 + 0.38j, 0.28 + 0.38j, 0.28])
    text, sign, half = limit_sign(level, unit)
    left, right = sign - half + 4 * unit, sign + half - 4 * unit
    return m.joined(
        m.lines(starts, ends, theme.TARGET, radius / 16, 0.3),
        m.discs(m.circle(center, 0.76 * radius, 12)[:-1], theme.WARNING, radius / 22, 0.3),
        m.lines(left, right, theme.WARNING, 10.5 * unit, 1.2),
        m.lines(left, right, theme.SPACE, 10.5 * unit),
        symbols.number(text, sign, 11 * unit, theme.WARNING),
    )
