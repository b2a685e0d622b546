"""Outlines as shapely geometry."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from smartrockets.arrays import Array, Floats, Points, to_points, to_xy
from smartrockets.level.outline import Outline


def _drawn(outlines: Sequence[Outline]) -> Array:
    """Each outline as a line or a polygon, exactly as it was typed."""
    geometries = np.empty(len(outlines), dtype=object)
    for closed, build in ((False, shapely.linestrings), (True, shapely.linearrings)):
        which = [i for i, outline in enumerate(outlines) if outline.closed == closed and not outline.breaks]
        if which:
            ends = [outlines[i].points[:1] if closed else outlines[i].points[-1:] for i in which]
            chains = [outlines[i].points + end for i, end in zip(which, ends)]
            owners = np.repeat(np.arange(len(which)), [len(chain) for chain in chains])
            made = build(to_xy(np.array([point for chain in chains for point in chain])), indices=owners)
            geometries[which] = shapely.polygons(made) if closed else made
    for index, outline in enumerate(outlines):
        if outline.breaks:
            geometries[index] = _with_holes(outline)
    return geometries


def _with_holes(outline: Outline) -> shapely.MultiPolygon:
    loop_of_point = np.searchsorted(outline.breaks, np.arange(len(outline.points)), side="right")
    rings = shapely.linearrings(to_xy(np.array(outline.points)), indices=loop_of_point)
    part_of_ring = np.cumsum(shapely.is_ccw(rings)) - 1
    return shapely.multipolygons(shapely.polygons(rings, indices=part_of_ring))


def cores(outlines: Sequence[Outline]) -> Array:
    """A valid geometry for each outline, before it is grown by its radius."""
    return shapely.make_valid(_drawn(outlines))


def grown(outlines: Sequence[Outline], by: float) -> Array:
    """Each outline's area, grown by its radius and `by` more. Round ends are coarse, and never too large."""
    return shapely.buffer(
        cores(outlines), np.array([outline.radius + by for outline in outlines]), quad_segs=3
    )


def distances(outlines: Sequence[Outline], points: complex | Points) -> Floats:
    """From each outline to one point, or to a point of its own. At most 0 inside."""
    radii = np.array([outline.radius for outline in outlines])
    return shapely.distance(cores(outlines), shapely.points(to_xy(np.asarray(points)))) - radii


def faults(outlines: Sequence[Outline]) -> dict[int, str]:
    """Why each closed outline that encloses no proper area does not."""
    drawn, found = _drawn(outlines), {}
    for index in np.flatnonzero(~shapely.is_valid(drawn)).tolist():
        if not outlines[index].closed:
            continue
        # An outline that only touches itself still encloses its signed area; one that crosses does not.
        area = shapely.make_valid(drawn[index]).area
        if area == 0:
            found[index] = "the points enclose no area; spread them out, or use a wall for a line"
        elif abs(area - drawn[index].area) > 1e-9 * area:
            near = shapely.is_valid_reason(drawn[index]).partition("[")[2].strip("]").split()
            where = ", ".join(f"{float(value):.6g}" for value in near)
            found[index] = f"the outline crosses itself at ({where}); list the corners in order around it"
    return found


def triangles(outline: Outline) -> Points:
    """Triangles that fill a closed outline, shape (count, 3)."""
    if len(corners := outline.points) == 4 and abs(corners[0] + corners[2] - corners[1] - corners[3]) < 1e-6:
        return np.take(corners, [[0, 1, 2], [0, 2, 3]])
    return triangulate(cores([outline])[0])


def triangulate(area: shapely.Geometry) -> Points:
    parts: Any = shapely.get_parts(area)
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(parts[shapely.area(parts) > 0]))
    return to_points(shapely.get_coordinates(pieces)).reshape(-1, 4)[:, :3]
