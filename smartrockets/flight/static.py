"""Contacts with what never moves: static obstacles, the level's edges and the target."""

import numpy as np

from smartrockets.arrays import Ints, box_gap
from smartrockets.flight.clearance import Clearance
from smartrockets.flight.goals import door_bit
from smartrockets.flight.shapes import TARGET_BIT, Shapes, Touch
from smartrockets.flight.stretch import Contacts, Stretch
from smartrockets.level import Level
from smartrockets.level.outline import box_outline


class StaticObstacles:
    def __init__(self, level: Level) -> None:
        edges = box_outline((level.size[0] / 2, level.size[1] / 2), level.size)
        solids = [(edges, Touch[level.edges.upper()], 0)]
        for obstacle in level.obstacles:
            if not obstacle.moves:
                solids.append(
                    (obstacle.outline(), Touch[obstacle.surface.upper()], door_bit(level, obstacle))
                )
        self.shapes = Shapes(
            [*solids, (level.target.outline(), Touch.TARGET, TARGET_BIT)], level.rocket.radius
        )
        self._half = complex(*level.size) / 2
        box = np.array([0j]), np.array([complex(*level.size)])
        self._coarse = Clearance(self.shapes, *box, cell=12, most=250_000, limit=100)
        self._fine = Clearance(self.shapes, *box, cell=3, most=4_000_000, limit=12)

    def contacts(self, stretch: Stretch, absent: Ints | None) -> Contacts:
        """Each rocket's first. `absent` holds the categories that are not there, for each step and rocket."""
        points, rockets = stretch.path.ravel(), stretch.path.shape[1]
        rocket, starts = self._suspects(stretch)
        ignored = None if absent is None else absent.ravel().take(starts)
        ray, fraction, touch = self.shapes.first_hits(
            points.take(starts), points.take(starts + rockets), rocket, ignored
        )
        return Contacts(rocket[ray], starts[ray] // rockets, fraction, touch)

    def _suspects(self, stretch: Stretch) -> tuple[Ints, Ints]:
        """The steps that may touch something: whose each is, and where it starts in the flattened path."""
        middles, reach = stretch.middles()
        near = self._coarse.at(middles) <= reach
        if len(near) > 1:  # a leg that begins outside the level comes after a contact with its edge
            starts = stretch.path[stretch.steps : -1 : stretch.steps]
            near[1:] &= box_gap(starts, self._half, self._half) < 0
        rocket, leg = near.T.nonzero()
        if not len(rocket):
            return rocket, rocket
        # The legs lie end to end, since numpy is slow over short rows. No step joins one to the next.
        places, width = stretch.places(leg, rocket).ravel(), stretch.steps + 1
        room = self._fine.at(stretch.path.ravel().take(places))
        close = room[:-1] + room[1:] <= stretch.stride[leg, rocket].repeat(width)[1:]
        close[width - 1 :: width] = False
        step = close.nonzero()[0]
        return rocket.repeat(width).take(step), places.take(step)
