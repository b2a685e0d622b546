"""The roads that a player can see through a level, and the places on them that catch the eye."""

from functools import cache
from itertools import pairwise

import numpy as np

from smartrockets import Level, Run, Settings
from smartrockets.arrays import Floats, Points
from smartrockets.fitness import Fitness
from smartrockets.flight import World, fly_on, launch, path_of
from smartrockets.level import geometry

STRIDE = 10
"""A road is a list of places, this many px apart."""
_LONGEST = 1000
"""In strides."""
_MOST_ROADS = 4
_ROADBLOCK = 70
_DISTINCT = 150
"""A road is another road if it strays this many px from all the earlier ones."""


def _is_open(level: Level, points: list[complex]) -> bool:
    """Where there is no route, fitness falls back on the straight line, through rock."""
    rock = [each.outline() for each in level.obstacles if not each.moves and not each.door]
    buried = [bool(rock) and geometry.distances(rock, point).min() <= 0 for point in points[::2]]
    # One point alone may be a real route that grazes a corner.
    return not any(one and other for one, other in pairwise(buried))


def shortest(level: Level) -> Points | None:
    """The shortest way through the goals, whatever winds blow on it."""
    world = World.of(level)
    fitness, goals = Fitness(world, Settings(route=True)), world.goals
    strides = STRIDE * np.exp(2j * np.pi * np.arange(32) / 32)
    points, stage = [world.start], 0
    while len(points) < _LONGEST:
        goal = int(fitness.next_goal(np.array(points[-1:]), stage)[0])
        if abs(goals.centers[goal] - points[-1]) > goals.reach[goal] + 2 * STRIDE:
            around = points[-1] + np.append(0, strides)
            nearest = fitness.distance(around, stage).argmin()
            if nearest == 0:
                break
            points.append(around[nearest])
            continue
        points.append(goals.centers[goal])
        if goal == goals.target:
            return np.array(points) if _is_open(level, points) else None
        stage += int(goals.gains[goal])
    return None


@cache
def roads(level: Level) -> list[Points]:
    """The shortest, and then those that are left where a known one is blocked."""
    first = shortest(level)
    if first is None:
        raise ValueError(f"{level.name}: found no route")
    ends = np.append(World.of(level).goals.centers, first[0])
    found, queue = [first], [(level, first)]
    while queue and len(found) < _MOST_ROADS:
        open_level, road = queue.pop(0)
        for at in evenly(road, 5):
            if np.abs(ends - road[at]).min() < 2 * _ROADBLOCK:
                continue
            block = {"type": "circle", "center": [road[at].real, road[at].imag], "radius": _ROADBLOCK}
            blocked = open_level.but(obstacles=[*open_level.obstacles, block])
            other = shortest(blocked)
            if other is not None and all(gaps(other, each).max() > _DISTINCT for each in found):
                found.append(other)
                queue.append((blocked, other))
    return found[:_MOST_ROADS]


def flown(run: Run) -> Points:
    """The path of a run's champion, as a road."""
    path = path_of(run.world, fly_on(run.world, launch(run.world, run.champion.genes[None].copy())), 0)
    lengths = np.append(0, np.cumsum(np.abs(np.diff(path))))
    return np.interp(np.arange(0, lengths[-1] + STRIDE, STRIDE), lengths, path)


def gaps(points: Points, road: Points) -> Floats:
    """From each point to the road."""
    return np.abs(points[:, None] - road).min(axis=1)


def ahead(road: Points, at: int, px: float) -> complex:
    """The place so many px farther on, or back."""
    return complex(road[np.clip(at + round(px / STRIDE), 0, len(road) - 1)])


def evenly(road: Points, count: int) -> list[int]:
    return np.linspace(0, len(road) - 1, count + 2).round().astype(int)[1:-1].tolist()


def bends(road: Points, count: int, given: list[int] | None = None) -> list[int]:
    """The places that a line with so many more bends should go through, to keep to the road."""
    kept, added = sorted({0, *(given or []), len(road) - 1}), []
    for _ in range(count):
        detours = np.zeros(len(road))
        for first, last in pairwise(kept):
            part = road[first:last]
            detours[first:last] = abs(part - road[first]) + abs(part - road[last])
            detours[first:last] -= abs(road[last] - road[first])
        added.append(int(detours.argmax()))
        kept = sorted({*kept, added[-1]})
    return sorted(added)
