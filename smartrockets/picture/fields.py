"""The look of winds and attractors."""

import cmath
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Bools, Points
from smartrockets.level import Level, geometry
from smartrockets.level.fields import Attractor, Wind
from smartrockets.picture import marks as m
from smartrockets.picture import symbols, theme
from smartrockets.picture.clearings import clearest
from smartrockets.picture.marks import Marks
from smartrockets.picture.room import Room, around
from smartrockets.picture.theme import Color, faded

_GALE = 3
"""So many times the engines' thrust."""
_SHIFTS = sorted((np.linspace(-1, 1, 7)[:, None] + 1j * np.linspace(-1, 1, 5)).ravel().tolist(), key=abs)
"""The places in a wind at which its sign may stand, from the middle outward."""
_BEYOND_COMPARE = 30


def times(multiple: float) -> str:
    """Empty where the engines are too feeble to be a measure."""
    if multiple > _BEYOND_COMPARE:
        return ""
    return f"×{multiple:.1f}" if multiple < 10 else f"×{multiple:.0f}"


class Sign(NamedTuple):
    """It compares a wind with an engine, which the wind's arrows alone cannot do."""

    center: complex
    times_thrust: float
    height: float

    @property
    def text(self) -> str:
        return times(self.times_thrust)

    @property
    def half(self) -> complex:
        return complex(symbols.number_width(self.text, self.height) / 2 + 0.6 * self.height, self.height)

    def touches(self, points: Points, margin: float) -> Bools:
        offset = points - self.center
        return (abs(offset.real) < self.half.real + margin) & (abs(offset.imag) < self.half.imag + margin)

    def marks(self) -> Marks:
        reach, color = self.half.real - self.height, _wind_color(self.times_thrust)
        plate = m.lines(self.center - reach, self.center + reach, theme.SPACE, 0.95 * self.height)
        return m.joined(plate, symbols.number(self.text, self.center, self.height, color))


Signs = dict[Wind | Attractor, Sign]


def _places(wind: Wind, sign: Sign) -> Points:
    across, up = (max(side / 2 - sign.half.real, 0) for side in wind.size)
    shifts = np.real(_SHIFTS) * across + 1j * np.imag(_SHIFTS) * up
    return np.asarray(complex(*wind.center) + shifts * cmath.rect(1, math.radians(wind.angle)))


def _sign_of(level: Level, part: Wind | Attractor) -> Sign | None:
    if not (isinstance(part, Wind) and part.peak and level.rocket.thrust):
        return None
    sign = Sign(0, part.peak / level.rocket.thrust, min(min(part.size) / 4, 16))
    return sign._replace(center=clearest(level, _places(part, sign), sign.half)) if sign.text else None


def signs(level: Level) -> Signs:
    return {part: sign for part in level.fields if (sign := _sign_of(level, part))}


def signs_in(room: Room, usual: Signs) -> Signs:
    """A sign steps aside for a piece. It leaves its wind only if it has no room there."""
    placed: Signs = {}
    for wind, sign in usual.items():
        assert isinstance(wind, Wind)
        inside = _places(wind, sign)
        inside = inside[np.abs(inside - sign.center).argsort(kind="stable")]
        places = np.concatenate([inside, around(sign.center, 0, sign.half)])
        placed[wind] = sign._replace(center=room.take(places, sign.half))
    return placed


def plates(placed: Signs) -> Marks:
    """One that stands outside its wind is tied to it by a line."""
    parts = []
    for wind, sign in placed.items():
        if not wind.push(np.array([sign.center])).any():
            parts.append(
                m.lines(sign.center, complex(*wind.center), _wind_color(sign.times_thrust), grow=0.5)
            )
        parts.append(m.moved(_plate(sign._replace(center=0)), sign.center))
    return m.joined(*parts)


_plate = lru_cache(maxsize=64)(Sign.marks)


def field(part: Wind | Attractor, sign: Sign | None = None) -> Marks:
    """A wind's arrows leave room for its sign, and take its colour."""
    return _wind(part, sign) if isinstance(part, Wind) else _attractor(part)


def _wind_color(times_thrust: float) -> Color:
    if times_thrust < 1:
        return theme.WIND
    return theme.WARNING if times_thrust < _GALE else theme.BAD


def _wind(wind: Wind, sign: Sign | None) -> Marks:
    outline, force = wind.outline(), complex(*wind.force)
    across, up = np.meshgrid(*(_spread(side) for side in wind.size))
    places = complex(*wind.center) + (across + 1j * up).ravel() * cmath.rect(1, math.radians(wind.angle))
    way = force / (abs(force) or 1) * min(8 + abs(force) / 50, 22, min(wind.size) / 2)
    starts, ends = np.array(outline.edges()).T
    color = _wind_color(sign.times_thrust if sign else math.inf if wind.peak else 0)
    if sign:
        crossing = sign.touches(places[:, None] + way * np.linspace(-1, 1, 5), 4).any(axis=1)
        if crossing.all():  # then they go before it and after it
            aside = way * (1 + (abs(sign.half) + 2) / abs(way))
            places = sign.center + np.array([-aside, aside])
        else:
            places = places[~crossing]
    return m.joined(
        m.triangles(geometry.triangles(outline), faded(color, 0.07)),
        m.lines(starts, ends, faded(color, 0.25), grow=0.5),
        m.arrows(places - way, places + way, faded(color, 0.5), 9),
    )


def _spread(length: float) -> np.ndarray:
    """Evenly spaced places for arrows along one side of a box, measured from its middle."""
    count = min(max(round(length / 64), 1), 24)
    return ((np.arange(count) + 0.5) / count - 0.5) * length


def _attractor(well: Attractor) -> Marks:
    center, radius, color = complex(*well.center), well.radius, theme.ATTRACTOR
    spokes = m.circle(0, radius, 10)[:10]
    tails, tips = (0.86, 0.7) if well.strength >= 0 else (0.7, 0.86)
    return m.joined(
        m.discs(center, faded(color, 0.3), radius, soft=1),
        m.discs(center, faded(color, 0.24), radius * np.array([0.12, 0.3, 0.58, 1]), stroke=1),
        m.arrows(center + spokes * tails, center + spokes * tips, faded(color, 0.55), radius / 18),
    )
