"""Levels of loose rocks and solid rock."""

import math
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
import shapely

from smartrockets.level.generate.parts import (
    CRUISE,
    Data,
    Layout,
    Size,
    anywhere,
    circle,
    heading,
    kind,
    level_of,
    points_of,
    polygon,
    rect,
    wall,
    wall_thickness,
)
from smartrockets.level.model import Level


def asteroids(seed: int, difficulty: int = 5, size: Size = (1280, 720)) -> Level:
    """Rocks on both sides of a winding lane, which narrows as the difficulty rises."""
    rng, (length, breadth) = Random(seed), sorted(size, reverse=True)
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
        x, y, radius = rng.randrange(int(size[0])), rng.randrange(int(size[1])), rng.randint(16, 54)
        apart = len(rocks) < wanted and all(
            abs(complex(x, y) - at) > radius + other + 8 for at, other in rocks
        )
        if apart and clear.distance(shapely.Point(x, y)) > radius:
            rocks.append((complex(x, y), radius))
    time = 3 + sum(math.dist(a, b) for a, b in pairwise(lane)) / CRUISE
    obstacles = [_rock(rng, center, radius) for center, radius in rocks]
    return level_of(f"Asteroids {seed}", size, complex(*lane[0]), complex(*lane[-1]), time, obstacles)


def _rock(rng: Random, center: complex, radius: float) -> Data:
    corners = rng.randint(6, 9)
    turns = [(corner + rng.uniform(-0.3, 0.3)) / corners for corner in range(corners)]
    return polygon([center + radius * rng.uniform(0.78, 1) * 1j ** (4 * turn) for turn in turns])


@kind
def rubble(rng: Random, difficulty: int, size: Size) -> Layout:
    """Planks, blocks and boulders that lie across one another."""
    obstacles, scale = [], rng.uniform(0.6, 1.3)
    mix = [rng.random() ** 2 for _ in range(4)]
    count = round((14 + 5 * difficulty) * size[0] * size[1] / (1280 * 720) / scale**1.5)
    for shape in rng.choices(("plank", "block", "boulder", "rock"), mix, k=count):
        center = anywhere(rng, size)
        if shape == "plank":
            half = heading(rng) * rng.uniform(40, 130) * scale
            obstacles.append(wall([center - half, center + half], wall_thickness(rng)))
        elif shape == "block":
            sides = rng.uniform(40, 170) * scale, rng.uniform(15, 70) * scale
            obstacles.append(rect(center, *sides, rng.uniform(0, 180)))
        elif shape == "boulder":
            obstacles.append(circle(center, rng.uniform(10, 55) * scale))
        else:
            obstacles.append(_rock(rng, center, rng.uniform(25, 65) * scale))
    return Layout(obstacles, 2)


def _rock_around(hollow: Any, size: Size) -> list[Data]:
    """Polygons that fill the level but for a hollow. A polygon has no holes, so the rock is cut at each."""
    pieces, obstacles = list(shapely.get_parts(shapely.box(0, 0, *size) - hollow)), []
    while pieces:
        piece = pieces.pop()
        if piece.area < 200:
            continue
        if piece.interiors:
            left = shapely.box(0, 0, shapely.Polygon(piece.interiors[0]).centroid.x, size[1])
            pieces += [*shapely.get_parts(piece & left), *shapely.get_parts(piece - left)]
        else:
            whole_pixels = shapely.get_parts(shapely.set_precision(piece, 1))
            obstacles += [polygon(points_of(part.exterior)[:-1]) for part in whole_pixels if part.area]
    return obstacles


@kind
def caves(rng: Random, difficulty: int, size: Size) -> Layout:
    """Chambers and narrows in solid rock, grown by a cellular automaton."""
    columns, rows = (round(side / (52 - 2.4 * difficulty)) for side in size)
    rock = np.array([rng.random() < 0.44 + 0.003 * difficulty for _ in range(columns * rows)])
    rock = rock.reshape(columns, rows)
    for _ in range(rng.randint(1, 2)):
        padded = np.pad(rock, 1, constant_values=True)
        rock = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) >= 5
    across, up = (np.linspace(0, side, count + 1).round() for side, count in zip(size, rock.shape))
    x, y = np.nonzero(~rock)
    hollow = shapely.union_all(shapely.box(across[x], up[y], across[x + 1], up[y + 1]))
    smoothing = rng.choice((0, 0.75)) * size[0] / columns
    return Layout(_rock_around(hollow.simplify(smoothing), size), 2.5)


@kind
def tunnels(rng: Random, difficulty: int, size: Size) -> Layout:
    """Winding tunnels that branch, and mostly lead nowhere."""
    width, stride = 100 - 5.5 * difficulty, 150 - 6 * difficulty
    bends, bores = [anywhere(rng, size, width)], []
    for _ in range(round(25 * size[0] * size[1] / stride**2)):
        here = bends[-1] if rng.random() < 0.9 else rng.choice(bends)
        there = here + heading(rng) * stride * rng.uniform(1, 1.3)
        inside = width < there.real < size[0] - width and width < there.imag < size[1] - width
        if inside and all(abs(there - bend) >= stride for bend in bends):
            bends.append(there)
            bore = shapely.LineString([(here.real, here.imag), (there.real, there.imag)])
            bores.append(bore.buffer(width / 2 * rng.uniform(0.8, 1.2), quad_segs=2))
    return Layout(_rock_around(shapely.union_all(bores).simplify(2), size), 2 + difficulty / 3)
