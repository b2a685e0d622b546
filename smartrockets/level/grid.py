"""From rows of text to an outline. Neighbouring squares merge, so only their outer corners cost anything."""

from functools import lru_cache

import numpy as np
import shapely

from smartrockets.arrays import Array, Bools, Points, to_points
from smartrockets.level.outline import Outline
from smartrockets.level.values import MAX_OBSTACLES, Point

SOLID = "#"
OPEN = ". _-·\N{NO-BREAK SPACE}"
"""Any other letter is open too, but `check` asks about it."""

Rows = tuple[str, ...]


def _squares(rows: Rows) -> Bools:
    """Whether each square is solid, indexed by [x, y] from the bottom left."""
    letters = np.array(rows[::-1])  # numpy pads the short rows
    return (letters.view(np.uint32).reshape(len(rows), -1) == ord(SOLID)).T


def _upright_sides(squares: Bools) -> Array:
    """The longest straight borders between solid and open that run along y, shape (sides, 2 ends, xy)."""
    facing = np.diff(np.pad(squares, 1).astype(np.int8), axis=0)
    below, above = facing[:, :-1], facing[:, 1:]
    starts = np.argwhere((above != below) & (above != 0))
    ends = np.argwhere((above != below) & (below != 0))
    return np.stack([starts, ends], axis=1)


@lru_cache(maxsize=MAX_OBSTACLES)
def corner_count(rows: Rows) -> int:
    return 2 * len(_upright_sides(_squares(rows)))


@lru_cache(maxsize=8)
def _loops(rows: Rows) -> tuple[Points, tuple[int, ...]]:
    """The corners of each solid part and then of its holes, in cells, and where each further loop begins."""
    squares = _squares(rows)
    sides = np.concatenate([_upright_sides(squares), _upright_sides(squares.T)[..., ::-1]])
    regions = shapely.get_parts(shapely.polygonize(shapely.linestrings(sides)))
    x, y = shapely.get_coordinates(shapely.point_on_surface(regions)).astype(int).T
    rings = shapely.get_rings(shapely.orient_polygons(regions[squares[x, y]]))
    corners, ring_of = shapely.get_coordinates(rings, return_index=True)
    kept = np.append(ring_of[:-1] == ring_of[1:], False)  # a ring ends with its first corner again
    breaks = np.flatnonzero(np.diff(ring_of[kept])) + 1
    return to_points(corners[kept]), tuple(breaks.tolist())


def grid_outline(rows: Rows, cell: float, origin: Point) -> Outline:
    corners, breaks = _loops(rows)
    return Outline(tuple((complex(*origin) + cell * corners).tolist()), closed=True, breaks=breaks)
