"""The sky of each theme. Skies are dark and have no lit edges, so nothing in them looks like an obstacle."""

from collections.abc import Callable

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rock import courses
from smartrockets.picture.theme import Color, faded, mixed

_BANDS = 64


class _Sky:
    """The things that skies are made of. Places are shares of the level, and lengths are in units."""

    def __init__(self, size: complex, unit: float, scenery: theme.Scenery) -> None:
        self.size, self.unit = size, unit
        self.low, self.high = scenery.sky
        self.light, self.second_light = scenery.lights
        self.rng = np.random.default_rng(1)

    def at(self, x: float | Floats, y: float | Floats) -> Points:
        return np.asarray(x * self.size.real + 1j * y * self.size.imag)

    def gradient(self) -> Marks:
        heights = np.arange(_BANDS) / _BANDS
        colors = np.array([mixed(self.low, self.high, height**0.7) for height in heights])
        return m.boxes(self.at(0, heights), self.at(1, np.minimum(heights + 2 / _BANDS, 1)), colors)

    def glow(self, x: float, y: float, radius: float, color: Color, alpha: float) -> Marks:
        return m.discs(self.at(x, y), faded(color, alpha), radius * self.unit, soft=1)

    def cloud(self, start: complex, end: complex, radius: float, color: Color, alpha: float) -> Marks:
        """Uneven glows along a line."""
        drift, height, size = self.rng.random((3, 7))
        along = np.linspace(start, end, 7)
        places = self.at(along.real + (drift - 0.5) / 12, along.imag + (height - 0.5) / 4)
        return m.discs(places, faded(color, alpha), radius * self.unit * (0.55 + 0.7 * size), soft=1)

    def specks(self, count: int, color: Color, size: float = 0.6, low: float = 0, high: float = 1) -> Marks:
        x, y, brightness = self.rng.random((3, count))
        places = self.at(x, low + (high - low) * y)
        radii = (0.5 + size * brightness**4) * self.unit
        return m.discs(places, m.tinted(color, 0.1 + 0.45 * brightness**3), radii, grow=0.2)

    def lanterns(self, count: int, color: Color, low: float = 0, high: float = 1) -> Marks:
        """Small lights, each with a halo."""
        x, y = self.rng.random((2, count))
        places = self.at(x, low + (high - low) * y)
        halos = m.discs(places, faded(color, 0.22), 16 * self.unit, soft=1)
        return m.joined(halos, m.discs(places, faded(color, 0.6), 1.2 * self.unit))

    def shafts(self, count: int, lean: float, color: Color, alpha: float) -> Marks:
        """Light that falls from above."""
        shift, length, width = self.rng.random((3, count))
        x = (np.arange(count) + shift) / count
        ends = self.at(x + lean * (0.6 + length), 0.5 - 0.5 * length)
        radii = (45 + 70 * width) * self.unit
        return m.lines(self.at(x, 1.15), ends, faded(color, alpha), radii, soft=1, taper=0.6)

    def skyline(self, heights: Floats, color: Color, base: float = 0) -> Marks:
        """All between the height `base` and a line across the level."""
        x = np.linspace(0, 1, len(heights))
        tops, feet = self.at(x, heights), self.at(x, base)
        corners = [(feet[:-1], feet[1:], tops[1:]), (feet[:-1], tops[1:], tops[:-1])]
        fill = [m.triangles(np.stack(triangle, axis=1), color) for triangle in corners]
        return m.joined(*fill, m.trail(tops, color, 1.2))

    def peaks(self, height: float, count: int, color: Color) -> Marks:
        coarse = np.interp(np.linspace(0, count, 4 * count + 1), range(count + 1), self.rng.random(count + 1))
        return self.skyline(height * (0.35 + 0.6 * coarse + 0.1 * self.rng.random(len(coarse))), color)

    def dunes(self, height: float, color: Color) -> Marks:
        angles = np.linspace(0, 9, 90) + self.rng.uniform(0, 20)
        waves = np.sin(angles + 0.5 * np.sin(angles)) + 0.6 * np.sin(0.43 * angles)
        return self.skyline(height + 0.035 * waves, color)

    def spikes(self, base: float, length: float, count: int, color: Color) -> Marks:
        """Stalagmites or, with a negative length, stalactites."""
        lengths = np.repeat(0.1 + 0.12 * self.rng.random(count), 2)
        lengths[1::2] += self.rng.random(count) ** 2
        return self.skyline(base + length * lengths, color, base)

    def fronds(self, base: float, length: float, count: int, color: Color) -> Marks:
        """Leafy stems that grow up from `base` or, with a negative length, hang from it."""
        parts, along = [], np.linspace(0, 1, 15)
        sides = np.resize([1, -1], len(along))
        for x, share, phase in self.rng.random((count, 3)):
            sway = 13 * self.unit * np.sin(5 * along + 6 * phase)
            stem = self.at(x, base + length * (0.35 + 0.65 * share) * along) + sway
            leaves = (sides + 1j * np.sign(length)) * (20 - 9 * along) * self.unit
            parts.append(m.lines(stem[:-1], stem[1:], color, 1.6 * self.unit))
            parts.append(m.lines(stem + 0.3 * leaves, stem + leaves, color, 4.5 * self.unit, taper=0.85))
        return m.joined(*parts)

    def shade(self, darkness: float) -> Color:
        """The colour of something against the lower sky."""
        return mixed(self.low, theme.NIGHT, darkness)


def _space(sky: _Sky) -> list[Marks]:
    return [
        sky.cloud(0.1j, 1 + 0.95j, 340, sky.light, 0.11),
        sky.cloud(0.3 + 0.35j, 0.9 + 0.85j, 150, sky.second_light, 0.06),
        sky.specks(300, theme.ROCKET),
        sky.lanterns(7, theme.ROCKET),
    ]


def _nebula(sky: _Sky) -> list[Marks]:
    return [
        sky.cloud(0.9j, 0.75 + 0.2j, 360, sky.light, 0.17),
        sky.cloud(0.4 + 0.95j, 1 + 0.25j, 320, sky.second_light, 0.17),
        sky.cloud(0.12 + 0.8j, 0.6 + 0.35j, 130, sky.light, 0.13),
        sky.cloud(0.2 + 0.45j, 0.9 + 0.65j, 150, theme.NIGHT, 0.35),
        sky.specks(340, theme.ROCKET),
        sky.lanterns(14, theme.ROCKET),
    ]


def _aurora(sky: _Sky) -> list[Marks]:
    parts = [sky.specks(220, theme.ROCKET)]
    x = np.linspace(-0.02, 1.02, 70)
    for color, height, phase in ((sky.second_light, 0.68, 2.4), (sky.light, 0.54, 0)):
        hem = height + 0.09 * np.sin(6.5 * x + phase) + 0.03 * np.sin(17 * x)
        tops = sky.at(x + 0.02, hem + sky.rng.uniform(0.16, 0.36, len(x)))
        parts.append(m.lines(sky.at(x, hem), tops, faded(color, 0.11), 44 * sky.unit, soft=1, taper=0.65))
    return [*parts, sky.peaks(0.3, 9, sky.shade(0.3)), sky.peaks(0.16, 6, sky.shade(0.6))]


def _ice(sky: _Sky) -> list[Marks]:
    return [
        sky.glow(0.72, 0.5, 700, sky.light, 0.24),
        sky.peaks(0.62, 8, sky.shade(0.17)),
        sky.cloud(0.2j, 1 + 0.2j, 260, sky.light, 0.06),
        sky.peaks(0.4, 11, sky.shade(0.36)),
        sky.peaks(0.19, 7, sky.shade(0.55)),
        sky.specks(260, sky.second_light, size=1.4),
    ]


def _ember(sky: _Sky) -> list[Marks]:
    return [
        sky.cloud(0.2j, 1 + 0.2j, 420, sky.light, 0.16),
        sky.cloud(0.85j, 1 + 0.75j, 260, theme.NIGHT, 0.4),
        sky.peaks(0.42, 7, sky.shade(0.42)),
        sky.cloud(0.02j, 1 + 0.02j, 230, sky.light, 0.24),
        sky.peaks(0.15, 12, sky.shade(0.75)),
        sky.specks(130, sky.second_light, size=1, high=0.8),
        sky.lanterns(12, sky.second_light, high=0.55),
    ]


def _dungeon(sky: _Sky) -> list[Marks]:
    torches = [(0.14, 0.7), (0.38, 0.28), (0.62, 0.72), (0.87, 0.3)]
    joints = courses(sky.size, 128 * sky.unit, 64 * sky.unit)
    return [
        *(sky.glow(x, y, 360, sky.light, 0.17) for x, y in torches),
        *(sky.glow(x, y, 90, sky.second_light, 0.1) for x, y in torches),
        m.lines(*joints, faded(theme.NIGHT, 0.35), 1.5 * sky.unit),
        sky.specks(70, sky.second_light),
    ]


def _cave(sky: _Sky) -> list[Marks]:
    far = sky.shade(0.1)  # any darker, and the spikes are taken for obstacles
    return [
        sky.spikes(1, -0.3, 26, far),
        sky.spikes(0, 0.2, 21, far),
        sky.glow(0.3, 0.5, 620, sky.light, 0.2),
        sky.glow(0.8, 0.42, 520, sky.second_light, 0.17),
        sky.lanterns(16, sky.light, low=0.7),
        sky.lanterns(9, sky.second_light, high=0.2),
    ]


def _jungle(sky: _Sky) -> list[Marks]:
    far, near = sky.shade(0.22), sky.shade(0.58)
    shift, lean, width = sky.rng.random((3, 11))
    x = (np.arange(11) + shift) / 11
    feet, crowns = sky.at(x, 0), sky.at(x + (lean - 0.5) / 14, 1.1)
    return [
        sky.glow(0.45, 0.7, 760, sky.light, 0.17),
        m.lines(feet, crowns, faded(far, 0.55), (9 + 22 * width) * sky.unit, taper=0.45),
        sky.shafts(5, -0.16, sky.light, 0.08),
        sky.fronds(1, -0.5, 13, far),
        sky.fronds(1, -0.3, 15, near),
        sky.fronds(0, 0.17, 30, near),
        sky.lanterns(20, sky.second_light, high=0.7),
    ]


def _desert(sky: _Sky) -> list[Marks]:
    return [
        sky.specks(150, theme.ROCKET, low=0.55),
        sky.glow(0.68, 0.3, 820, sky.light, 0.32),
        sky.glow(0.68, 0.31, 230, sky.second_light, 0.36),
        sky.dunes(0.31, sky.shade(0.28)),
        sky.dunes(0.21, sky.shade(0.48)),
        sky.dunes(0.1, sky.shade(0.66)),
    ]


def _sea(sky: _Sky) -> list[Marks]:
    x, y, size = sky.rng.random((3, 46))
    return [
        sky.glow(0.35, 1.1, 800, sky.light, 0.2),
        sky.shafts(8, 0.12, sky.light, 0.1),
        sky.fronds(0, 0.55, 14, mixed(sky.low, sky.light, 0.09)),
        sky.dunes(0.07, sky.shade(0.4)),
        sky.fronds(0, 0.3, 12, sky.shade(0.4)),
        m.discs(sky.at(x, y), faded(sky.second_light, 0.16), (1.5 + 5 * size**3) * sky.unit, stroke=1),
        sky.specks(120, sky.second_light),
    ]


def _station(sky: _Sky) -> list[Marks]:
    """The night side of a planet, seen through a wall of windows."""
    radius = 1500 * sky.unit
    planet = sky.at(0.68, 0.27) - 1j * radius
    struts = courses(sky.size, 320 * sky.unit, 240 * sky.unit)
    return [
        sky.specks(230, theme.ROCKET),
        sky.glow(0.36, 0.22, 460, sky.second_light, 0.06),
        m.discs(planet, faded(sky.light, 0.08), radius * 1.07, soft=0.1),
        m.discs(planet, sky.shade(0.35), radius, soft=0.012),
        sky.specks(70, theme.ELITE, high=0.07),
        m.lines(*struts, faded(sky.light, 0.06), 2 * sky.unit),
    ]


_SKIES: dict[str, Callable[[_Sky], list[Marks]]] = {
    "space": _space,
    "nebula": _nebula,
    "aurora": _aurora,
    "ice": _ice,
    "ember": _ember,
    "dungeon": _dungeon,
    "cave": _cave,
    "jungle": _jungle,
    "desert": _desert,
    "sea": _sea,
    "station": _station,
}


def sky(name: str, size: complex, unit: float) -> Marks:
    parts = _Sky(size, unit, theme.SCENERY[name])
    return m.joined(parts.gradient(), *_SKIES[name](parts))
