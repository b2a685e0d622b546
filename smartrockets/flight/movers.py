"""Contacts with sliding, spinning and swinging obstacles.

Their pymunk shapes never move. A rocket's step is swept as the obstacle sees it: a curve, cut into
chords. So a blade that passes a parked rocket within one step still catches it, and rockets at
different moments of their flights can share the same shapes.
"""

import math
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points, box_gap, firsts, turned
from smartrockets.flight.clearance import Clearance
from smartrockets.flight.clock import DT
from smartrockets.flight.goals import door_bit
from smartrockets.flight.native import Hits
from smartrockets.flight.shapes import Shapes, Touch
from smartrockets.flight.stretch import Contacts, Stretch
from smartrockets.level import Level
from smartrockets.level.motion import Motion

TOLERANCE = 0.01
"""How far, in px, a chord may stray from the curve."""
_SPACING = 1e6
"""The obstacles' shapes share one space, each at its own offset. No ray is long enough to reach the next."""
_PAIRS_AT_ONCE = 200_000
_MOST_SWEEPS = 2000
_DEEP = 3.0
"""In px: more than the clearance grid usually understates a distance by."""


class Sweep(NamedTuple):
    """Hits on moving obstacles. Points and directions are as each obstacle sees them."""

    hits: Hits
    point: Points
    approach: Points
    """The rocket's velocity at the point."""


class _Steps(NamedTuple):
    """Steps of rockets, each with a moving obstacle that it may touch."""

    rocket: Ints
    step: Ints
    mover: Ints
    start: Points
    end: Points
    time: Array

    def take(self, which: Array | slice) -> "_Steps":
        return _Steps._make([column[which] for column in self])


class Movers:
    def __init__(self, level: Level) -> None:
        obstacles, rocket_radius = [o for o in level.obstacles if o.moves], level.rocket.radius
        self._motion = motion = Motion.of_all(obstacles)
        self._only_motion = Motion._make(map(np.squeeze, motion)) if len(obstacles) == 1 else None
        column, row = np.divmod(np.arange(len(obstacles)), math.isqrt(len(obstacles)) + 1)
        self.offsets = (column + 1j * row) * _SPACING
        parked, extents = [], []
        for obstacle, pivot, offset in zip(obstacles, motion.pivot, self.offsets):
            outline = obstacle.outline()
            points, grown = np.array(outline.points) - pivot, outline.radius + rocket_radius
            outline = outline._replace(points=tuple((points + offset).tolist()))
            parked.append((outline, Touch[obstacle.surface.upper()], 0))
            low = complex(points.real.min() - grown, points.imag.min() - grown)
            high = complex(points.real.max() + grown, points.imag.max() + grown)
            extents.append((low, high, np.abs(points).max() + grown))
        lows, highs, radii = np.array(extents).T
        radii = radii.real
        self._own_center, self._own_half = (lows + highs) / 2, (highs - lows) / 2
        self.shapes = shapes = Shapes(parked, rocket_radius)
        self.doors = np.array([door_bit(level, obstacle) for obstacle in obstacles])
        """For each, the bit of the key that opens it, or 0."""
        cells = min(40_000, 4_000_000 // len(obstacles))
        self._clearance = Clearance(
            shapes, lows + self.offsets, highs + self.offsets, cell=3, most=cells, limit=100
        )
        # No point of an obstacle moves farther in one step.
        self._stride = (motion.max_slide_speed + motion.max_angular_speed * radii) * DT
        spin = motion.max_angular_speed
        whirl = spin**2 + motion.max_angular_acceleration  # the most acceleration for each px from the pivot
        self._limits = np.array([motion.max_slide_speed, motion.max_slide_acceleration, spin, whirl])
        # And none ever leaves this box.
        upright = spin == 0
        self._none_turns = bool(upright.all())
        self._one_chord = self._none_turns and motion.max_slide_acceleration.max() * DT**2 < 8 * TOLERANCE
        self._center = motion.pivot + motion.half_slide + np.where(upright, self._own_center, 0)
        half = np.where(upright, self._own_half, radii * (1 + 1j))
        self._half = half + np.abs(motion.half_slide.real) + 1j * np.abs(motion.half_slide.imag)

    def within(self, points: Points, reach: Floats) -> tuple[Ints, Ints]:
        """Pairs of a point and an obstacle that may at some time come within its reach."""
        reach = reach + 2 * TOLERANCE
        if len(self.doors) == 1:
            point = (box_gap(points, self._center[0], self._half[0]) <= reach).nonzero()[0]
            return point, np.zeros(len(point), np.intp)
        found, batch = [], max(_PAIRS_AT_ONCE // len(points), 1)
        for first in range(0, len(self.doors), batch):
            part = slice(first, first + batch)
            gap = box_gap(points, self._center[part, None], self._half[part, None])
            found.append(np.flatnonzero(gap <= reach) + first * len(points))
        mover, point = np.divmod(np.concatenate(found), len(points))
        return point, mover

    def _motion_of(self, mover: Ints) -> Motion:
        """Where there is only one obstacle, its motion serves all the points as it is."""
        return self._only_motion or self._motion.take(mover)

    def local(self, mover: Ints, points: Points, time: Array) -> Points:
        """Where points of the level are, as the obstacles see them."""
        motion = self._motion_of(mover)
        if self._none_turns:
            return points - motion.position(time)
        pivot, turn = motion.pose(time)
        return turned(points - pivot, turn.conjugate())

    def placed(self, mover: Ints, time: Array, points: Points, *directions: Points) -> tuple[Points, ...]:
        """Points, and any directions, as the level sees them."""
        motion = self._motion_of(mover)
        if self._none_turns:
            return motion.position(time) + points, *directions
        pivot, turn = motion.pose(time)
        return pivot + turned(points, turn), *(turned(direction, turn) for direction in directions)

    def sweep(self, mover: Ints, start: Points, way: Points, time: Array, span: Floats) -> Sweep | None:
        """The first hit of each ray on its own obstacle. A ray takes `span` seconds from `time`."""
        here, offset = self.local(mover, start, time), self.offsets[mover]
        if self._one_chord:
            there = self.local(mover, start + way, time + span)
            if not (hits := self.shapes.sweep(here + offset, there + offset)):
                return None
            here, chord = here[hits.ray], (there - here)[hits.ray]
            return Sweep(hits, here + chord * hits.fraction, chord * (1 / span[hits.ray]))
        counts = np.sqrt(self._sag(mover, np.abs(here), np.abs(way), span) / TOLERANCE).astype(np.intp) + 1
        ray, first = np.repeat(np.arange(len(mover)), counts), np.cumsum(counts) - counts
        count, number = counts[ray], np.arange(1, len(ray) + 1) - first[ray]
        span, offset = span[ray], offset[ray]
        passed = start[ray] + way[ray] * (number / count)
        ends = self.local(mover[ray], passed, time[ray] + span * number / count)
        starts = np.concatenate([ends[:1], ends[:-1]])
        starts[first] = here
        if not (hits := self.shapes.sweep(starts + offset, ends + offset)):
            return None
        earliest = firsts(ray[hits.ray])
        hits = Hits._make([column[earliest] for column in hits])
        cut, fraction = hits.ray, hits.fraction
        chord, count = ends[cut] - starts[cut], count[cut]
        whole = hits._replace(ray=ray[cut], fraction=(number[cut] - 1 + fraction) / count)
        return Sweep(whole, starts[cut] + chord * fraction, chord * (count / span[cut]))

    def _sag(self, mover: Ints, radius: Floats, length: Floats, span: Floats | float) -> Floats:
        """The most that a ray's curve strays from its chord, if it starts within `radius` of the pivot."""
        speed, acceleration, spin, whirl = self._limits.take(mover, axis=1)
        travel = length + speed * span
        bend = (whirl * (radius + travel) + acceleration) * span**2
        return (bend + 2 * spin * span * travel) / 8

    def _room(self, local: Points, mover: Ints) -> Floats:
        """A distance that each point keeps from an obstacle, which sees it at `local`."""
        inside = self._clearance.at(local + self.offsets[mover], mover)
        return (
            np.maximum(box_gap(local, self._own_center[mover], self._own_half[mover]), inside) - 2 * TOLERANCE
        )

    def _local_legs(self, mover: Ints, points: Points, clock: Ints) -> Points:
        """`local` for rows of steps that begin at `clock`. A pose that rockets share is found once."""
        pairs, row = np.unique(clock * len(self.doors) + mover, return_inverse=True)
        clock, mover = np.divmod(pairs[:, None], len(self.doors))
        pivot, turn = self._motion_of(mover).pose((clock + np.arange(points.shape[1])) * DT)
        return (points - pivot.take(row, axis=0)) * turn.conjugate().take(row, axis=0)

    def contacts(self, stretch: Stretch, absent: Ints | None, before: Contacts) -> Contacts:
        """The contacts already found, merged with any earlier ones that moving obstacles cause."""
        middles, reach = (values.ravel() for values in stretch.middles())
        rockets, half = stretch.path.shape[1], stretch.steps // 2
        point, mover = self.within(middles, reach)
        leg, rocket = np.divmod(point, rockets)
        last = np.full(rockets, len(stretch.path))
        last[before.rocket] = before.step
        first, stride = leg * stretch.steps, stretch.stride.ravel()[point]
        clock = stretch.clock[rocket] + first
        local = self.local(mover, middles[point], (clock + half) * DT)
        closing = (stride + self._stride[mover]) * (stretch.steps - half)
        near = ((self._room(local, mover) <= closing) & (first <= last[rocket])).nonzero()[0]
        if not len(near):
            return before
        leg, rocket, mover, first, clock = (values[near] for values in (leg, rocket, mover, first, clock))
        points = stretch.path.ravel().take(stretch.places(leg, rocket))
        local = self._local_legs(mover, points, clock)
        # As the obstacle sees it, a step is a curve that strays from its chord by no more than this.
        sag = self._sag(mover, np.abs(local[:, half]) + closing[near], stride[near], DT)
        room = self._room(local, mover[:, None]) - sag[:, None]
        row, step = (room[:, :-1] + room[:, 1:] <= np.abs(local[:, 1:] - local[:, :-1])).nonzero()
        if absent is not None:
            shut = (absent[first[row] + step, rocket[row]] & self.doors[mover[row]]) == 0
            row, step = row[shut], step[shut]
        ends = points[row, step], points[row, step + 1]
        steps = _Steps(rocket[row], first[row] + step, mover[row], *ends, (clock[row] + step) * DT)
        # A step that ends deep in an obstacle has nearly always hit it, so its rocket's later ones can wait.
        deep, likely = room[row, step + 1] < -_DEEP, last.copy()
        np.minimum.at(likely, steps.rocket[deep], steps.step[deep])
        found, soon = before, steps.step <= likely[steps.rocket]
        for part in (soon, ~soon):
            found = self._earliest(
                steps, (part & (steps.step <= last[steps.rocket])).nonzero()[0], found, last
            )
        return found

    def _earliest(self, steps: _Steps, which: Ints, found: Contacts, last: Ints) -> Contacts:
        """Sweep some steps, a part at a time. A hit goes into `last`, and spares its rocket's later steps."""
        while len(which):
            some, which = steps.take(which[:_MOST_SWEEPS]), which[_MOST_SWEEPS:]
            span = np.full(len(some.rocket), DT)
            if swept := self.sweep(some.mover, some.start, some.end - some.start, some.time, span):
                ray, fraction, touch, *_ = swept.hits
                found = found.merged(Contacts(some.rocket[ray], some.step[ray], fraction, touch))
                last[found.rocket] = found.step
                which = which[steps.step[which] <= last[steps.rocket[which]]]
        return found
