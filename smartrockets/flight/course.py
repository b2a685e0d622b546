"""Setting out a level in the tables that the compiled flight reads."""

import math

import numpy as np

from smartrockets.arrays import Array, Ints, Points, box_gap
from smartrockets.flight.clock import DT
from smartrockets.flight.goals import Goals, door_bit
from smartrockets.flight.native import FUNCTIONS
from smartrockets.flight.shapes import TARGET_BIT, Shapes, Touch
from smartrockets.flight.tables import FIELD, GOAL, MOVER, Course
from smartrockets.level import Level
from smartrockets.level.fields import Wind
from smartrockets.level.motion import Motion
from smartrockets.level.outline import Outline, box_outline

_CELL = 6.0
_MOST_CELLS = 1_000_000
_SPACING = 1e6
"""The moving obstacles share one space, each at its own offset. No ray is long enough to reach the next."""


def still_shapes(level: Level) -> Shapes:
    """What never moves: the level's edges, most obstacles and the target."""
    edges = box_outline((level.size[0] / 2, level.size[1] / 2), level.size)
    solids = [(edges, Touch[level.edges.upper()], 0)]
    solids += [
        (obstacle.outline(), Touch[obstacle.surface.upper()], door_bit(level, obstacle))
        for obstacle in level.obstacles
        if not obstacle.moves
    ]
    return Shapes([*solids, (level.target.outline(), Touch.TARGET, TARGET_BIT)], level.rocket.radius)


class Movers:
    """The sliding, spinning and swinging obstacles."""

    def __init__(self, level: Level) -> None:
        obstacles, hull = [each for each in level.obstacles if each.moves], level.rocket.radius
        motion, table = Motion.of_all(obstacles), np.zeros(len(obstacles), MOVER)
        column, row = np.divmod(np.arange(len(obstacles)), math.isqrt(len(obstacles)) + 1)
        table["offset"] = (column + 1j * row) * _SPACING
        parked, arms = [], np.zeros(len(obstacles))
        for index, obstacle in enumerate(obstacles):
            outline = obstacle.outline()
            points, grown = np.array(outline.points) - motion.pivot[index], outline.radius + hull
            table["own_box"][index], arms[index] = _box(points, grown), np.abs(points).max() + grown
            moved = Outline(tuple((points + table["offset"][index]).tolist()), *outline[1:])
            parked.append((moved, Touch[obstacle.surface.upper()], 0))
        for name, values in motion._asdict().items():
            table["motion"][name] = values
        table["door"] = [door_bit(level, obstacle) for obstacle in obstacles]
        table["speed"], table["acceleration"] = motion.max_slide_speed, motion.max_slide_acceleration
        table["spin"] = spin = motion.max_angular_speed
        table["whirl"] = spin**2 + motion.max_angular_acceleration
        table["stride"] = (motion.max_slide_speed + spin * arms) * DT
        own, slide = table["own_box"], motion.half_slide
        table["box"]["center"] = motion.pivot + slide + np.where(spin == 0, own["center"], 0)
        table["box"]["half"] = np.where(spin == 0, own["half"], arms * (1 + 1j))
        table["box"]["half"] += np.abs(slide.real) + 1j * np.abs(slide.imag)
        self.table, self.shapes = table, Shapes(parked, hull)

    def doors_near(self, points: Points) -> Ints:
        """For each obstacle that may at some time come to any of the points, its key's bit, or 0."""
        box = self.table["box"]
        return self.table["door"][(box_gap(points[:, None], box["center"], box["half"]) <= 0).any(axis=0)]


def _box(points: Points, margin: float) -> tuple[complex, complex]:
    """The centre and the half size of a box round some points."""
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    return (low + high) / 2, (high - low) / 2 + complex(margin, margin)


def _fields(level: Level) -> Array:
    rows = []
    for field in level.fields:
        outline, center = field.outline(), complex(*field.center)
        box = _box(np.array(outline.points), outline.radius)
        if isinstance(field, Wind):
            rows.append((box, True, center, field.turn, complex(*field.size) / 2, complex(*field.force)))
        else:
            rows.append((box, False, center, 1, field.radius, field.strength))
    return np.array(rows, FIELD)


def course_of(level: Level, goals: Goals, still: Shapes, movers: Movers | None) -> Course:
    """It is good for as long as the shapes are kept."""
    width, height = level.size
    cell = max(_CELL, math.sqrt(width * height / _MOST_CELLS))
    return Course(
        chipmunk=FUNCTIONS,
        still=still.address,
        moving=movers.shapes.address if movers else 0,
        gravity=complex(*level.gravity),
        damping=level.rocket.damping**DT,
        thrust=level.rocket.thrust,
        landing_speed=goals.max_speed,
        checkpoints=goals.checkpoints,
        goals=np.array(list(zip(goals.centers, goals.reach, [*goals.gains, 0])), GOAL),
        fields=_fields(level),
        movers=movers.table if movers else np.empty(0, MOVER),
        cell=cell,
        room=np.zeros((int(width / cell) + 1, int(height / cell) + 1), np.float32),
    )
