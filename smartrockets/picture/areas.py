"""From shapely's areas to marks."""

import numpy as np
import shapely

from smartrockets.arrays import Points, to_points, to_xy
from smartrockets.level import geometry
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color


def pieces(lines: shapely.Geometry) -> tuple[Points, Points]:
    """The two ends of every straight piece of some lines."""
    xy, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    points, joined = to_points(xy), line[:-1] == line[1:]
    return points[:-1][joined], points[1:][joined]


def clipped(starts: Points, ends: Points, area: shapely.Geometry) -> tuple[Points, Points]:
    """The parts of some straight lines that lie in an area."""
    lines = shapely.linestrings(to_xy(np.stack([starts, ends], axis=1)))
    shapely.prepare(area)
    return pieces(shapely.multilinestrings(lines[shapely.intersects(area, lines)]) & area)


def border(area: shapely.Geometry, color: Color, width: float) -> Marks:
    return m.lines(*pieces(shapely.boundary(shapely.get_parts(area))), color, grow=width / 2)


def filled(area: shapely.Geometry, color: Color) -> Marks:
    return m.triangles(geometry.triangulate(area), color)
