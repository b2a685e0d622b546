"""Levels of corridors and rooms."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from random import Random
from typing import TypeVar

import shapely

from smartrockets.level.generate.parts import (
    CRUISE,
    Layout,
    Size,
    anywhere,
    joined_walls,
    kind,
    level_of,
    points_of,
    wall,
    wall_thickness,
)
from smartrockets.level.model import Level

Cell = TypeVar("Cell")


def dig(
    rng: Random, first: Cell, around: Callable[[Cell], Iterable[Cell]], branching: float = 0
) -> tuple[set[frozenset[Cell]], dict[Cell, int]]:
    """The doors that join all cells in a tree, and each cell's depth in it."""
    depth, doors, trail = {first: 0}, set(), [first]
    while trail:
        if branching and rng.random() < branching:
            rng.shuffle(trail)
        here = trail[-1]
        if unseen := [cell for cell in around(here) if cell not in depth]:
            there = rng.choice(unseen)
            depth[there] = depth[here] + 1
            doors.add(frozenset((here, there)))
            trail.append(there)
        else:
            trail.pop()
    return doors, depth


def _square_maze(
    rng: Random, columns: int, rows: int, branching: float = 0
) -> tuple[list[tuple[complex, complex]], int]:
    """The walls of a maze of unit squares, and the number of steps between its opposite corners."""

    def around(cell: tuple[int, int]) -> list[tuple[int, int]]:
        x, y = cell
        beside = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        return [other for other in beside if 0 <= other[0] < columns and 0 <= other[1] < rows]

    doors, depth = dig(rng, (0, 0), around, branching)
    walls = []
    for x, y in sorted(depth):
        if x + 1 < columns and frozenset(((x, y), (x + 1, y))) not in doors:
            walls.append((complex(x + 1, y), complex(x + 1, y + 1)))
        if y + 1 < rows and frozenset(((x, y), (x, y + 1))) not in doors:
            walls.append((complex(x, y + 1), complex(x + 1, y + 1)))
    return walls, depth[columns - 1, rows - 1]


def maze(seed: int, difficulty: int = 5, size: Size = (1280, 720)) -> Level:
    """Corridors from the bottom left to the top right. They narrow as the difficulty rises."""
    columns, rows = (max(round(side / (270 - 17 * difficulty)), 2) for side in size)
    width, height = size[0] / columns, size[1] / rows
    walls, steps = _square_maze(Random(seed), columns, rows)

    def at(point: complex) -> complex:
        return complex(point.real * width, point.imag * height)

    obstacles = joined_walls((at(a), at(b)) for a, b in walls)
    time = 4 + steps * max(width, height) / CRUISE
    ends = at(0.5 + 0.5j), at(complex(columns - 0.5, rows - 0.5))
    return level_of(f"Maze {seed}", size, *ends, time, obstacles)


@kind
def warren(rng: Random, difficulty: int, size: Size) -> Layout:
    """A maze with many forks and some loops, whose walls may be crooked, thin or very thick."""
    pitch = 230 - 15 * difficulty
    columns, rows = (max(round(side / pitch), 2) for side in size)
    walls, _ = _square_maze(rng, columns, rows, rng.choice((0.03, 0.2, 0.6)))
    crooked, loops = rng.choice((0, 0, 0.15, 0.25)), rng.choice((0, 0, 0.1))
    corners = {}
    for x in range(columns + 1):
        for y in range(rows + 1):
            across = rng.uniform(-crooked, crooked) if 0 < x < columns else 0
            up = rng.uniform(-crooked, crooked) if 0 < y < rows else 0
            corners[complex(x, y)] = complex((x + across) * size[0] / columns, (y + up) * size[1] / rows)
    thick = not crooked and rng.random() < 0.4
    thickness = round(pitch * rng.uniform(0.3, 0.55)) if thick else wall_thickness(rng)
    pieces = [(corners[a], corners[b]) for a, b in walls if rng.random() >= loops]
    return Layout(joined_walls(pieces, thickness), 2 + difficulty / 3)


@kind
def rooms(rng: Random, difficulty: int, size: Size) -> Layout:
    """Rooms of many sizes, joined by doorways that narrow as the difficulty rises."""
    smallest, thickness, obstacles = rng.uniform(0.8, 1.4) * (230 - 11 * difficulty), wall_thickness(rng), []
    undivided = [(0j, complex(*size))]
    while undivided:
        corner, extent = undivided.pop()
        along, across = (1j, 1) if extent.real * rng.uniform(0.7, 1.4) > extent.imag else (1, 1j)
        length, breadth = (extent.imag, extent.real) if along == 1j else (extent.real, extent.imag)
        if breadth < 2 * smallest:
            continue
        cut = rng.uniform(smallest, breadth - smallest)
        door = thickness + rng.uniform(0.75, 1.3) * (100 - 6 * difficulty)
        doors = 2 if length > 3 * smallest and rng.random() < 0.3 else 1
        stops = [0.0]
        for part in range(doors):
            opening = part * length / doors + rng.uniform(0, length / doors - door)
            stops += [opening, opening + door]
        for first, last in list(pairwise([*stops, length]))[::2]:
            obstacles.append(wall([corner + cut * across + end * along for end in (first, last)], thickness))
        undivided.append((corner, cut * across + length * along))
        undivided.append((corner + cut * across, extent - cut * across))
    return Layout(obstacles, 2.5)


@kind
def honeycomb(rng: Random, difficulty: int, size: Size) -> Layout:
    """A maze of uneven, many-sided cells, in which no wall is square to another."""
    pitch, box = 230 - 12 * difficulty, shapely.box(0, 0, *size)
    centers: list[complex] = []
    for _ in range(round(20 * size[0] * size[1] / pitch**2)):
        center = anywhere(rng, size, 20)
        if all(abs(center - other) > 0.8 * pitch for other in centers):
            centers.append(center)
    sites = shapely.MultiPoint([(center.real, center.imag) for center in centers])
    cells = shapely.get_parts(shapely.voronoi_polygons(sites, extend_to=box))
    owners: dict[tuple[complex, complex], list[int]] = {}
    for index, cell in enumerate(shapely.set_precision(cells & box, 1)):
        for a, b in pairwise(points_of(cell)):
            owners.setdefault((b, a) if (b, a) in owners else (a, b), []).append(index)
    sides = {ends: frozenset(two) for ends, two in owners.items() if len(two) == 2}
    wide = [two for (a, b), two in sides.items() if abs(a - b) > 55]
    doors, _ = dig(rng, 0, lambda cell: [min(two - {cell}) for two in wide if cell in two], 0.2)
    pieces = [ends for ends, two in sides.items() if two not in doors]
    return Layout(joined_walls(pieces, wall_thickness(rng)), 2 + difficulty / 3)
