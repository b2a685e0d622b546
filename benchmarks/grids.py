"""A 32x32 maze typed as a grid, against the same maze in walls: uv run python benchmarks/grids.py"""

import json
import random
import time

import shapely
from common import header, row

from smartrockets import Settings, train
from smartrockets.level.checks import find_warnings
from smartrockets.level.reader import parse_level

ROOMS, CELL, SEEDS, GENERATIONS = 32, 30, range(5), 30


def maze(seed):
    """The solid squares of a maze with one way between any two rooms. Rooms are at odd places."""
    side, rng = 2 * ROOMS + 1, random.Random(seed)
    solid = {(x, y) for x in range(side) for y in range(side)} - {(1, 1)}
    trail = [(1, 1)]
    while trail:
        x, y = trail[-1]
        steps = [(i, j) for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)) if (x + 2 * i, y + 2 * j) in solid]
        if not steps:
            trail.pop()
            continue
        i, j = rng.choice(steps)
        solid -= {(x + i, y + j), (x + 2 * i, y + 2 * j)}
        trail.append((x + 2 * i, y + 2 * j))
    return solid


def middle(x, y):
    return [(x + 0.5) * CELL, (y + 0.5) * CELL]


def as_grid(solid):
    side = range(2 * ROOMS + 1)
    rows = ["".join("#" if (x, y) in solid else "." for x in side) for y in reversed(side)]
    return [{"type": "grid", "rows": rows, "cell": CELL}]


def as_walls(solid):
    """As few walls, of as few points, as will do."""
    pairs = [
        ((x, y), other) for x, y in sorted(solid) for other in ((x + 1, y), (x, y + 1)) if other in solid
    ]
    lines = shapely.line_merge(shapely.MultiLineString([[middle(*a), middle(*b)] for a, b in pairs]))
    walls = shapely.get_parts(lines.simplify(0.1))
    return [{"type": "wall", "points": list(wall.coords), "thickness": CELL} for wall in walls]


def costs(obstacles, seed):
    """Processor seconds to read and check a level, and to train on it."""
    last = 2 * ROOMS - 1
    ends = {"start": middle(1, 1), "target": {"center": middle(last, last), "radius": 9}}
    text = json.dumps({"size": [(last + 2) * CELL] * 2, "flight_time": 120, "obstacles": obstacles, **ends})
    began = time.process_time()
    level = parse_level(text)
    find_warnings(level)
    checked = time.process_time()
    train(level, Settings.preset("pathfinder"), seed=seed, generations=GENERATIONS)
    return checked - began, time.process_time() - checked


if __name__ == "__main__":
    costs(as_grid(maze(-1)), 0)  # imports are not counted
    header("Typed as", "`check`", f"Pathfinder, {GENERATIONS} generations")
    for name, form in (("A grid", as_grid), ("Walls", as_walls)):
        each = [costs(form(maze(seed)), seed) for seed in SEEDS]
        row(name, *(f"{sum(times) / len(times):.2f} s" for times in zip(*each)))
