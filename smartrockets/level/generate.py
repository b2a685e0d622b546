"""Levels made from a seed. Each has a way through by construction, and time enough to fly it."""

import math
import random
from itertools import pairwise
from typing import Any

import shapely

from smartrockets.level.model import Level
from smartrockets.level.values import MAX_FLIGHT_TIME

DIFFICULTIES = {"easy": 2, "medium": 5, "hard": 8}
MAX_DIFFICULTY = 10
_CRUISE = 170
"""In px/s: under half of a default rocket's top speed, so that there is time for every corner."""


def starter(name: str) -> Level:
    obstacles = [
        {"type": "rect", "center": [480, 360], "size": [30, 320], "angle": 10},
        {"type": "circle", "center": [860, 420], "radius": 70},
    ]
    return _level(name, (1280, 720), (100, 360), (1180, 360), 8, obstacles)


def _level(name: str, size: Any, start: Any, target: Any, time: float, obstacles: list[Any]) -> Level:
    time = min(math.ceil(time), MAX_FLIGHT_TIME)
    keys = {"size": size, "start": start, "target": {"center": target}, "obstacles": obstacles}
    return Level.model_validate({"name": name, "flight_time": time, **keys})


def maze(seed: int, difficulty: int = 5, size: tuple[int, int] = (1280, 720)) -> Level:
    """Corridors from the bottom left to the top right. They narrow as the difficulty rises."""
    rng, pitch = random.Random(seed), 270 - 17 * difficulty
    columns, rows = (max(round(side / pitch), 2) for side in size)
    width, height = size[0] / columns, size[1] / rows
    depth, doors, trail = {(0, 0): 0}, set(), [(0, 0)]
    while trail:
        x, y = here = trail[-1]
        around = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        if unseen := [c for c in around if c not in depth and 0 <= c[0] < columns and 0 <= c[1] < rows]:
            there = rng.choice(unseen)
            depth[there] = depth[here] + 1
            doors.add(frozenset((here, there)))
            trail.append(there)
        else:
            trail.pop()

    def at(x: float, y: float) -> list[int]:
        return [round(x * width), round(y * height)]

    walls = []
    for x, y in sorted(depth):
        if x + 1 < columns and frozenset(((x, y), (x + 1, y))) not in doors:
            walls.append([at(x + 1, y), at(x + 1, y + 1)])
        if y + 1 < rows and frozenset(((x, y), (x, y + 1))) not in doors:
            walls.append([at(x, y + 1), at(x + 1, y + 1)])
    lines = shapely.get_parts(shapely.simplify(shapely.line_merge(shapely.MultiLineString(walls)), 0.1))
    obstacles = [{"type": "wall", "points": list(line.coords)} for line in lines]
    time = 4 + depth[columns - 1, rows - 1] * max(width, height) / _CRUISE
    return _level(f"Maze {seed}", size, at(0.5, 0.5), at(columns - 0.5, rows - 0.5), time, obstacles)


def asteroids(seed: int, difficulty: int = 5, size: tuple[int, int] = (1280, 720)) -> Level:
    """Rocks on both sides of a winding lane, which narrows as the difficulty rises."""
    rng, (length, breadth) = random.Random(seed), sorted(size, reverse=True)
    side = rng.choice((-1, 1))
    bends = (0.5 + side * (-1) ** bend * rng.uniform(0.1, 0.35) for bend in range(3))
    across = [share * breadth for share in (0.5, *bends, 0.5)]
    lane = [(100 + (length - 200) * i / 4, round(offset)) for i, offset in enumerate(across)]
    if size[1] > size[0]:
        lane = [(y, x) for x, y in lane]
    clear = shapely.LineString(lane).buffer(46 - 2.4 * difficulty) | shapely.MultiPoint(lane[::4]).buffer(80)
    rocks: list[tuple[complex, int]] = []
    wanted = round((12 + 11 * difficulty) * size[0] * size[1] / (1280 * 720))
    for _ in range(40 * wanted):
        x, y, radius = rng.randrange(size[0]), rng.randrange(size[1]), rng.randint(16, 54)
        apart = all(abs(complex(x, y) - center) > radius + other + 8 for center, other in rocks)
        if len(rocks) < wanted and apart and clear.distance(shapely.Point(x, y)) > radius:
            rocks.append((complex(x, y), radius))
    time = 3 + sum(math.dist(a, b) for a, b in pairwise(lane)) / _CRUISE
    obstacles = [_rock(rng, center, radius) for center, radius in rocks]
    return _level(f"Asteroids {seed}", size, lane[0], lane[-1], time, obstacles)


def _rock(rng: random.Random, center: complex, radius: int) -> dict[str, Any]:
    corners = rng.randint(6, 9)
    turns = [(corner + rng.uniform(-0.3, 0.3)) / corners for corner in range(corners)]
    points = [center + radius * rng.uniform(0.78, 1) * 1j ** (4 * turn) for turn in turns]
    return {"type": "polygon", "points": [[round(point.real), round(point.imag)] for point in points]}
