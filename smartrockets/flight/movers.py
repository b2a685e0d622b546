"""Contacts with sliding, spinning and swinging obstacles.

Their pymunk shapes never move. A rocket's step is swept as the obstacle sees it: a curve, cut into
chords. So a blade that passes a parked rocket within one step still catches it, and rockets at
different moments of their flights can share the same shapes.
"""

import math

import numpy as np

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.flight.clearance import Clearance
from smartrockets.flight.clock import DT
from smartrockets.flight.goals import door_bit
from smartrockets.flight.native import Hit
from smartrockets.flight.shapes import Shapes, Touch
from smartrockets.flight.stretch import Contacts, Stretch
from smartrockets.level import Level
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Solid

TOLERANCE = 0.01
"""How far, in px, a chord may stray from the curve."""
_SPACING = 1e6
"""The obstacles' shapes share one space, each at its own offset. No ray is long enough to reach the next."""
_PAIRS_AT_ONCE = 200_000


class Mover:
    """One moving obstacle."""

    def __init__(self, obstacle: Solid, shapes: Shapes, offset: complex, door: int) -> None:
        self.motion, self._shapes, self._offset = Motion.of(obstacle), shapes, offset
        self.door = door
        """The bit of the key that opens it, or 0."""
        self._spin, self._speed = self.motion.max_angular_speed, self.motion.max_slide_speed
        self._whirl = self._spin**2 + self.motion.max_angular_acceleration
        """The most acceleration that turning gives a point, for each px from the pivot."""
        self._acceleration = self.motion.max_slide_acceleration

    def local(self, point: complex, time: float) -> complex:
        """Where a point of the level is, as the obstacle sees it."""
        if not self._spin:
            return point - self.motion.position(time, math)
        pivot, turn = self.motion.pose(time, math)
        return (point - pivot) * turn.conjugate()

    def placed(self, local: complex, time: float) -> complex:
        pivot, turn = self.motion.pose(time, math)
        return pivot + local * turn

    def sweep(
        self, start: complex, end: complex, time: float, span: float
    ) -> tuple[Hit, complex, complex] | None:
        """The first hit on the way, over `span` seconds from `time`.

        With it come the point of the hit and the rocket's velocity there. Like the hit's normal, both
        are as the obstacle sees them.
        """
        here, way = self.local(start, time), end - start
        travel = abs(way) + self._speed * span
        bend = (self._whirl * (abs(here) + travel) + self._acceleration) * span**2
        chords = int(math.sqrt((bend + 2 * self._spin * span * travel) / (8 * TOLERANCE))) + 1
        for chord in range(1, chords + 1):
            there = self.local(start + way * (chord / chords), time + span * chord / chords)
            if hit := self._shapes.sweep(here + self._offset, there + self._offset):
                whole = Hit((chord - 1 + hit.fraction) / chords, hit.touch, hit.normal, hit.depth)
                return whole, here + (there - here) * hit.fraction, (there - here) * (chords / span)
            here = there
        return None


class Movers:
    def __init__(self, level: Level) -> None:
        obstacles, rocket_radius = [o for o in level.obstacles if o.moves], level.rocket.radius
        self._motion = motion = Motion.of_all(obstacles)
        column, row = np.divmod(np.arange(len(obstacles)), math.isqrt(len(obstacles)) + 1)
        self._offsets = (column + 1j * row) * _SPACING
        parked, extents = [], []
        for obstacle, pivot, offset in zip(obstacles, motion.pivot, self._offsets):
            outline = obstacle.outline()
            points, grown = np.array(outline.points) - pivot, outline.radius + rocket_radius
            outline = outline._replace(points=tuple((points + offset).tolist()))
            parked.append((outline, Touch[obstacle.surface.upper()], 0))
            low = complex(points.real.min() - grown, points.imag.min() - grown)
            high = complex(points.real.max() + grown, points.imag.max() + grown)
            extents.append((low, high, np.abs(points).max() + grown))
        self._low, self._high, radius = np.array(extents).T
        self._radius = radius.real
        shapes = Shapes(parked, rocket_radius)
        self.each = [
            Mover(o, shapes, complex(offset), door_bit(level, o))
            for o, offset in zip(obstacles, self._offsets)
        ]
        self._doors = np.array([mover.door for mover in self.each])
        cells = min(40_000, 4_000_000 // len(obstacles))
        self._clearance = Clearance(
            shapes, self._low + self._offsets, self._high + self._offsets, cell=3, most=cells, limit=100
        )
        # No point of an obstacle moves farther in one step.
        self._stride = (motion.max_slide_speed + motion.max_angular_speed * self._radius) * DT
        self.longest_stride = float(self._stride.max())
        # And none ever leaves this box.
        upright = motion.max_angular_speed == 0
        self._none_turns = bool(upright.all())
        self._center = motion.pivot + motion.half_slide + np.where(upright, (self._low + self._high) / 2, 0)
        half = np.where(upright, (self._high - self._low) / 2, self._radius * (1 + 1j))
        self._half = half + np.abs(motion.half_slide.real) + 1j * np.abs(motion.half_slide.imag)

    def within(self, points: Points, reach: Floats) -> tuple[Ints, Ints]:
        """Pairs of a point and an obstacle that may at some time come within its reach."""
        x, y, reach = points.real.copy(), points.imag.copy(), reach + 2 * TOLERANCE
        found, batch = [], max(_PAIRS_AT_ONCE // len(points), 1)
        for first in range(0, len(self.each), batch):
            center, half = self._center[first : first + batch, None], self._half[first : first + batch, None]
            gap = np.maximum(np.abs(x - center.real) - half.real, np.abs(y - center.imag) - half.imag)
            found.append(np.flatnonzero(gap <= reach) + first * len(points))
        mover, point = np.divmod(np.concatenate(found), len(points))
        return point, mover

    def _room(self, points: Points, mover: Ints, step: Ints) -> Floats:
        """A distance that each point keeps from an obstacle at a step."""
        motion, low, high = self._motion.take(mover), self._low[mover], self._high[mover]
        if self._none_turns:
            local = points - motion.position(step * DT)
        else:
            pivot, turn = motion.pose(step * DT)
            local = (points - pivot) * turn.conj()
        across = np.maximum(low.real - local.real, local.real - high.real)
        outside = np.maximum(across, np.maximum(low.imag - local.imag, local.imag - high.imag))
        inside = self._clearance.at(local + self._offsets[mover], mover)
        return np.maximum(outside, inside) - 2 * TOLERANCE

    def contacts(self, stretch: Stretch, absent: Ints | None, before: Contacts) -> Contacts:
        """The contacts already found, merged with any earlier ones that moving obstacles cause."""
        middles, reach = (values.ravel() for values in stretch.middles())
        rockets, half = stretch.path.shape[1], stretch.steps // 2
        point, mover = self.within(middles, reach)
        leg, rocket = np.divmod(point, rockets)
        last = np.full(rockets, len(stretch.path))
        last[before.rocket] = before.step
        first = leg * stretch.steps
        stride = stretch.stride.ravel()[point] + self._stride[mover]
        room = self._room(middles[point], mover, stretch.clock[rocket] + first + half)
        near = np.flatnonzero((room <= stride * (stretch.steps - half)) & (first <= last[rocket]))
        if not len(near):
            return before
        leg, rocket, mover, first, stride = (values[near] for values in (leg, rocket, mover, first, stride))
        points, clock = stretch.path.ravel().take(stretch.places(leg, rocket)), stretch.clock[rocket] + first
        room = self._room(points, mover[:, None], clock[:, None] + np.arange(stretch.steps + 1))
        row, step = (room[:, :-1] + room[:, 1:] <= stride[:, None]).nonzero()
        if absent is not None:
            shut = (absent[first[row] + step, rocket[row]] & self._doors[mover[row]]) == 0
            row, step = row[shut], step[shut]
        order = np.argsort(first[row] + step, kind="stable")
        row, step = row[order], step[order]
        columns = rocket[row], first[row] + step, mover[row], points[row, step], points[row, step + 1]
        ends, hits = last.tolist(), []
        times = ((clock[row] + step) * DT).tolist()
        for who, when, which, start, end, time in zip(*(column.tolist() for column in columns), times):
            if when <= ends[who] and (found := self.each[which].sweep(start, end, time, DT)):
                ends[who] = when
                hits.append((who, when, found[0].fraction, found[0].touch))
        return before.merged(Contacts(*map(np.array, zip(*hits)))) if hits else before
