"""Finding the things at a place."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from smartrockets.arrays import Array, Ints, to_xy
from smartrockets.editor.things import Ref, everything, outline_of
from smartrockets.level import Level, geometry
from smartrockets.level.motion import Motion
from smartrockets.level.outline import Outline


def _boxes(outlines: Sequence[Outline]) -> Array:
    points = to_xy(np.array([point for outline in outlines for point in outline.points]))
    firsts = np.cumsum([0] + [len(outline.points) for outline in outlines[:-1]])
    radii = np.array([[outline.radius] for outline in outlines])
    low, high = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    return np.stack([low - radii, high + radii], axis=1)


def boxes_of(level: Level, refs: Sequence[Ref]) -> Array:
    """The box around each thing, indexed by [thing, low or high, x or y]."""
    return _boxes([outline_of(level, ref) for ref in refs])


def bounds(level: Level, refs: Sequence[Ref]) -> tuple[complex, complex]:
    """The bottom left and top right corners of the box around some things."""
    boxes = boxes_of(level, refs)
    return complex(*boxes[:, 0].min(axis=0)), complex(*boxes[:, 1].max(axis=0))


class Picker:
    """Keeps the box of every thing in a level, so that only those near a place are measured exactly."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._refs = everything(level)
        self._outlines = [outline_of(level, ref) for ref in self._refs]
        self._boxes = _boxes(self._outlines)

    @cached_property
    def _movers(self) -> tuple[Ints, Motion]:
        obstacles = self.level.obstacles
        places = [place for place, obstacle in enumerate(obstacles) if obstacle.moves]
        indices = len(self.level.fields) + np.array(places, int)
        return indices, Motion.of_all([obstacles[place] for place in places])

    def at(self, point: complex, reach: float, time: float = 0) -> list[Ref]:
        """The things within reach of a point: those under it first, from the front, and fields last.

        A moving obstacle is found both where the file has it and where it is at that time.
        """
        points = np.full(len(self._refs), point)
        gaps = self._gaps(points, reach)
        indices, motion = self._movers
        if len(indices):
            pivot, turn = motion.pose(time)
            points[indices] = motion.pivot + (point - pivot) / turn
            gaps = np.minimum(gaps, self._gaps(points, reach))
        near = np.flatnonzero(gaps <= reach).tolist()[::-1]
        near.sort(key=lambda index: (self._refs[index].group == "fields", max(gaps[index], 0)))
        return [self._refs[index] for index in near]

    def _gaps(self, points: Array, reach: float) -> Array:
        """From each thing to a point of its own. Infinite where that is plainly out of reach."""
        near = self._meeting(to_xy(points) - reach, to_xy(points) + reach)
        gaps = np.full(len(points), np.inf)
        if len(near):
            gaps[near] = geometry.distances([self._outlines[index] for index in near], points[near])
        return gaps

    def _meeting(self, low: Array, high: Array) -> Ints:
        return np.flatnonzero(((self._boxes[:, 0] <= high) & (self._boxes[:, 1] >= low)).all(axis=1))

    def within(self, corner: complex, opposite: complex) -> list[Ref]:
        """The things that a box touches."""
        corners = to_xy(np.array([corner, opposite]))
        near = self._meeting(corners.min(axis=0), corners.max(axis=0))
        outlines = [self._outlines[index] for index in near]
        box = shapely.MultiPoint(corners).envelope
        touched = shapely.dwithin(geometry.cores(outlines), box, [outline.radius for outline in outlines])
        return [self._refs[index] for index in near[touched]]
