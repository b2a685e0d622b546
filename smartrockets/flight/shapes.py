"""Outlines as pymunk shapes, and the queries that decide every contact.

Shapes are grown by the rocket's radius, so a rocket is a point and its step is a thin ray: pymunk's
thick rays miss shapes. A rocket starts outside everything and its steps are swept, so only outlines
matter, and a concave polygon needs no cutting up.
"""

import copy
import random
from collections.abc import Iterable
from enum import IntEnum
from typing import Self

import pymunk

from smartrockets.flight.native import Queries
from smartrockets.level.outline import Outline

TARGET_BIT, _SOLID_BIT = 1 << 30, 1 << 31
"""Categories of shape, as bits of a pymunk filter. A door has the bit of its key."""


class Touch(IntEnum):
    CRASH = 0
    TARGET = 1
    BOUNCE = 2


class Shapes(Queries):
    def __init__(self, outlines: Iterable[tuple[Outline, Touch, int]], rocket_radius: float) -> None:
        """Each outline comes with what a touch does, and its category: 0 for what is always there."""
        space = pymunk.Space()
        body, shapes = space.static_body, []
        for outline, touch, category in outlines:
            radius = outline.radius + rocket_radius
            # A ray can miss a segment's round end, so every point gets a circle as well.
            parts: list[pymunk.Shape] = [
                pymunk.Circle(body, radius, (p.real, p.imag)) for p in dict.fromkeys(outline.points)
            ]
            parts += [
                pymunk.Segment(body, (a.real, a.imag), (b.real, b.imag), radius)
                for a, b in outline.edges()
                if abs(a - b) > 1e-9
            ]
            for part in parts:
                part.collision_type = touch
                part.filter = pymunk.ShapeFilter(categories=category or _SOLID_BIT)
            shapes += parts
        random.Random(0).shuffle(shapes)  # added in order, they would make pymunk's tree a list
        space.add(*shapes)
        super().__init__(space)

    def ignoring(self, categories: int) -> Self:
        """The same shapes, with queries that pass through some."""
        view = copy.copy(self)
        view.ignored = categories
        return view

    def without_target(self, keys: int = 0) -> Self:
        """The obstacles and edges alone, as they are for a rocket that holds some keys."""
        return self.ignoring(TARGET_BIT | keys)
