"""From a line drawn freehand to obstacles."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from smartrockets.arrays import to_points, to_xy
from smartrockets.editor.things import Data, pair
from smartrockets.level.values import Point

_MARGIN = 20
"""How far the rock around a cave reaches past the level's edges, in px."""


def simplified(points: Sequence[complex], tolerance: float) -> list[complex]:
    """As few of the points as keep the line within the tolerance."""
    if len(points) < 3:
        return list(points)
    line = shapely.simplify(shapely.LineString(to_xy(np.array(points))), tolerance, preserve_topology=False)
    return to_points(shapely.get_coordinates(line)).tolist()


def wall(points: Sequence[complex], reach: float) -> list[Data]:
    """A wall along the line. One that ends within reach of its start is closed."""
    if len(points) < 2:
        return []
    closed = len(points) > 3 and abs(points[-1] - points[0]) <= reach
    corners = points[:-1] if closed else points
    return [{"type": "wall", "points": [pair(point) for point in corners], "closed": closed}]


def rock(points: Sequence[complex]) -> list[Data]:
    """A polygon that fills the loop."""
    return _polygons(_inside(points))


def cave(points: Sequence[complex], size: tuple[float, float]) -> list[Data]:
    """Rock that fills all of the level but the loop."""
    inside = _inside(points)
    if inside.is_empty:
        return []
    around = shapely.box(-_MARGIN, -_MARGIN, size[0] + _MARGIN, size[1] + _MARGIN)
    return _polygons(shapely.difference(around, inside, grid_size=1))


def _inside(points: Sequence[complex]) -> Any:
    """The largest area that a loop encloses. A hand often crosses its own line where it closes the loop."""
    if len(points) < 3:
        return shapely.Polygon()
    loop = shapely.LineString(to_xy(np.array([*points, points[0]])))
    areas = shapely.polygonize(shapely.get_parts(shapely.union_all(loop, grid_size=1)))
    pieces = shapely.get_parts(shapely.union_all(areas))
    if not len(pieces):
        return shapely.Polygon()
    return shapely.Polygon(pieces[shapely.area(pieces).argmax()].exterior)


def _polygons(areas: Any) -> list[Data]:
    pieces = [piece for piece in shapely.get_parts(areas) if piece.area > 0]
    return [{"type": "polygon", "points": _corners(piece)} for piece in pieces]


def _corners(area: Any) -> list[Point]:
    """A level's polygon cannot have a hole, so a cave's is joined to the top by a slit of no width."""
    if not area.interiors:
        return list(area.exterior.coords)[:-1]
    left, bottom, right, top = area.bounds
    hole = list(shapely.orient_polygons(area).interiors[0].coords)[:-1]
    highest = max(range(len(hole)), key=lambda index: hole[index][1])
    mouth = hole[highest][0], top
    outside = [mouth, (left, top), (left, bottom), (right, bottom), (right, top), mouth]
    return outside + hole[highest:] + hole[: highest + 1]
