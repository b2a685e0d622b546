"""What the generators share: obstacles as plain data, and a start and a target that are surely joined."""

import math
from collections.abc import Callable, Iterable
from functools import wraps
from random import Random
from typing import Any, NamedTuple, Protocol

import numpy as np
import shapely

from smartrockets.arrays import to_points
from smartrockets.level import geometry
from smartrockets.level.model import Level
from smartrockets.level.values import MAX_FLIGHT_TIME

CRUISE = 170
"""In px/s: under half of a default rocket's top speed, so that there is time for every corner."""
SPARE = 5
"""The room, in px, that the way through leaves on each side of the hull."""

Size = tuple[float, float]
Data = dict[str, Any]


class Kind(Protocol):
    def __call__(self, seed: int, difficulty: int = 5, size: Size = (1280, 720)) -> Level: ...


class Layout(NamedTuple):
    obstacles: list[Data]
    winding: float
    """At most how long the way through is, in diagonals of the level."""
    ends: tuple[complex, complex] | None = None
    """The start and the target. By default, two open places far apart."""


def xy(point: complex) -> list[int]:
    return [round(point.real), round(point.imag)]


def wall(points: Iterable[complex], thickness: float = 12) -> Data:
    return {"type": "wall", "points": [xy(point) for point in points], "thickness": thickness}


def polygon(points: Iterable[complex]) -> Data:
    return {"type": "polygon", "points": [xy(point) for point in points]}


def circle(center: complex, radius: float) -> Data:
    return {"type": "circle", "center": xy(center), "radius": round(radius)}


def rect(center: complex, width: float, height: float, angle: float = 0) -> Data:
    return {
        "type": "rect",
        "center": xy(center),
        "size": [round(width), round(height)],
        "angle": round(angle),
    }


def points_of(line: Any) -> list[complex]:
    return to_points(shapely.get_coordinates(line)).tolist()


def joined_walls(pieces: Iterable[tuple[complex, complex]], thickness: float = 12) -> list[Data]:
    """As few walls as cover some straight pieces."""
    lines = shapely.line_merge(shapely.MultiLineString([[xy(a), xy(b)] for a, b in pieces]))
    return [wall(points_of(line), thickness) for line in shapely.get_parts(shapely.simplify(lines, 0.1))]


def heading(rng: Random) -> complex:
    """A random direction, of length 1."""
    return 1j ** rng.uniform(0, 4)


def anywhere(rng: Random, size: Size, margin: float = 0) -> complex:
    return complex(rng.uniform(margin, size[0] - margin), rng.uniform(margin, size[1] - margin))


def wall_thickness(rng: Random) -> int:
    return rng.choice((2, 4, 8, 12, 12, 16, 24))


def level_of(name: str, size: Size, start: complex, target: complex, time: float, obstacles: Any) -> Level:
    time = min(math.ceil(time), MAX_FLIGHT_TIME)
    keys = {"size": size, "start": xy(start), "target": {"center": xy(target)}, "obstacles": obstacles}
    return Level.model_validate({"name": name, "flight_time": time, **keys})


def open_space(level: Level) -> Any:
    """The largest region in which a rocket can get everywhere, past still obstacles, with room to spare."""
    room, (width, height) = level.rocket.radius + SPARE, level.size
    outlines = [obstacle.outline() for obstacle in level.obstacles if not obstacle.moves]
    solid = shapely.union_all(geometry.grown(outlines, room))
    pieces = shapely.get_parts(shapely.box(room, room, width - room, height - room) - solid)
    return pieces[shapely.area(pieces).argmax()]


def open_places(rng: Random, space: Any, count: int, room: float = 14) -> list[complex]:
    """Random points of an open space: with `room` around them, or else as much as can be found."""
    left, bottom, right, top = space.bounds
    found: list[complex] = []
    while len(found) < count:
        x, y = np.array([(rng.uniform(left, right), rng.uniform(bottom, top)) for _ in range(40)]).round().T
        roomy = shapely.distance(space.boundary, shapely.points(x, y)) >= room
        found += (x + 1j * y)[shapely.contains_xy(space, x, y) & roomy].tolist()
        room *= 0.9
    return found[:count]


def holds(space: Any, *points: complex) -> bool:
    return all(shapely.contains_xy(space, *xy(point)) for point in points)


def kind(draw: Callable[[Random, int, Size], Layout]) -> Kind:
    """Make a generator of a function that draws a layout. Layouts with no way through are drawn again."""

    @wraps(draw)
    def generator(seed: int, difficulty: int = 5, size: Size = (1280, 720)) -> Level:
        rng, name, diagonal = Random(seed), f"{draw.__name__.title()} {seed}", math.hypot(*size)
        while True:
            obstacles, winding, ends = draw(rng, difficulty, size)
            level = level_of(name, size, 0j, 0j, 4 + winding * diagonal / CRUISE, obstacles)
            space = open_space(level)
            if ends is None:
                places = open_places(rng, space, 7)
                ends = max(((a, b) for a in places for b in places), key=lambda two: abs(two[0] - two[1]))
            if holds(space, *ends) and abs(ends[0] - ends[1]) > diagonal / 5:
                return level.but(start=xy(ends[0]), target={"center": xy(ends[1])})

    return generator
