"""What a theme draws on still obstacles: a pattern and a lit top. It all stays inside them."""

from collections.abc import Callable, Sequence

import numpy as np
import shapely
import shapely.affinity

from smartrockets.arrays import Points, to_xy
from smartrockets.level import geometry
from smartrockets.level.outline import Outline
from smartrockets.picture import areas
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color, Scenery, faded

_MOST_POINTS = 3_000
"""A level with more is left plain: its obstacles are too small to show a pattern, and slow to merge."""

Pattern = Callable[[shapely.Geometry, complex, float, Color], Marks]
"""From the area to cover, the level's size, the length of a pattern's pixel, and a colour."""


def detail(outlines: Sequence[Outline], size: complex, unit: float, scenery: Scenery) -> Marks:
    if not outlines or sum(len(outline.points) for outline in outlines) > _MOST_POINTS:
        return m.NOTHING
    grown = shapely.buffer(geometry.cores(outlines), [outline.radius for outline in outlines], quad_segs=8)
    margin = 20 * unit  # so that the level's own edge is not lit as if it were the top of a rock
    view = shapely.box(-margin, -margin, size.real + margin, size.imag + margin)
    area = (shapely.union_all(grown) & view).simplify(0.15 * unit)
    if area.is_empty:
        return m.NOTHING
    top = area - shapely.affinity.translate(area, 0, -scenery.top_depth * unit)
    pattern = _PATTERNS[scenery.pattern](area.buffer(-1.5 * unit, quad_segs=2), size, unit, scenery.vein)
    return m.joined(pattern, areas.filled(top, scenery.top), areas.border(top, scenery.top, 1))


def _lattice(size: complex, across: float, up: float) -> Points:
    """Points over the whole level, with every other row shifted by half a step."""
    column, row = np.meshgrid(np.arange(size.real / across + 1), np.arange(size.imag / up + 1))
    return ((column + row % 2 / 2) * across + 1j * row * up).ravel()


def _scattered(size: complex, spacing: float) -> Points:
    points = _lattice(size, spacing, spacing)
    x, y = np.random.default_rng(2).uniform(-0.42, 0.42, (2, len(points)))
    return points + (x + 1j * y) * spacing


def _inside(area: shapely.Geometry, points: Points, margin: float) -> Points:
    return points[shapely.contains_xy(area.buffer(-margin, quad_segs=2), points.real, points.imag)]


def courses(size: complex, length: float, height: float) -> tuple[Points, Points]:
    """The two ends of each joint of a brick wall."""
    feet = _lattice(size, length, height)
    beds = 1j * np.arange(0, size.imag, height)
    return np.concatenate([feet, beds]), np.concatenate([feet + 1j * height, beds + size.real])


def _bricks(area: shapely.Geometry, size: complex, unit: float, color: Color) -> Marks:
    return m.lines(*areas.clipped(*courses(size, 40 * unit, 20 * unit), area), color, grow=0.7)


def _plates(area: shapely.Geometry, size: complex, unit: float, color: Color) -> Marks:
    seams = areas.clipped(*courses(size, 96 * unit, 48 * unit), area)
    corners = _lattice(size, 96 * unit, 48 * unit)[:, None]
    rivets = (corners + unit * np.array([7 + 7j, -7 + 7j, 7 + 41j, -7 + 41j])).ravel()
    heads = m.discs(_inside(area, rivets, 2 * unit), color, 1.6 * unit)
    return m.joined(m.lines(*seams, color, grow=0.6), heads)


def _cracks(area: shapely.Geometry, size: complex, unit: float, color: Color) -> Marks:
    seeds = shapely.multipoints(to_xy(_scattered(size, 46 * unit)))
    cracks = areas.pieces(shapely.voronoi_polygons(seeds, only_edges=True))
    return m.lines(*areas.clipped(*cracks, area), color, grow=0.6)


def _strata(area: shapely.Geometry, size: complex, unit: float, color: Color) -> Marks:
    x, y = np.meshgrid(np.linspace(0, size.real, 41), np.arange(0, size.imag + 20 * unit, 17 * unit))
    wave = 7 * np.sin(x / unit / 90 + y / unit / 130) + 3.5 * np.sin(x / unit / 41 + y / unit * 0.23)
    points = x + 1j * (y + wave * unit)
    return m.lines(*areas.clipped(points[:, :-1].ravel(), points[:, 1:].ravel(), area), color, grow=0.7)


def _craters(area: shapely.Geometry, size: complex, unit: float, color: Color) -> Marks:
    places = np.random.default_rng(3).permutation(_scattered(size, 27 * unit))
    parts = []
    for some, radius in zip(np.array_split(places, [len(places) // 8, len(places) // 3]), (8.5, 4.5, 1.8)):
        centers = _inside(area, some, (radius + 2) * unit)
        parts.append(m.discs(centers, faded(color, 0.45), radius * unit))
        parts.append(m.discs(centers, color, radius * unit, stroke=1))
    return m.joined(*parts)


_PATTERNS: dict[str, Pattern] = {
    "bricks": _bricks,
    "plates": _plates,
    "cracks": _cracks,
    "strata": _strata,
    "craters": _craters,
}
