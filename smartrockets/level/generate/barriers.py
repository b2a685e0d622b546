"""Levels of open ground, with barriers that mislead a rocket that heads straight for the target."""

import math
from random import Random

from smartrockets.level.generate.parts import (
    Data,
    Layout,
    Size,
    anywhere,
    heading,
    kind,
    rect,
    wall,
    wall_thickness,
)


def _curve(center: complex, radius: float, opening: complex, gap: float) -> list[complex]:
    """Points along a circle, but for a gap of so many px in the direction `opening`."""
    skipped = min(gap / radius, math.pi) / math.tau
    corners = round(8 + radius / 12)
    turns = (skipped / 2 + (1 - skipped) * corner / corners for corner in range(corners + 1))
    return [center + radius * opening * 1j ** (4 * turn) for turn in turns]


def _cup(rng: Random, center: complex, radius: float, opening: complex) -> Data:
    deep, lip = rng.uniform(0.7, 1.4), rng.uniform(0.3, 0.7)
    half = rng.choice(
        (
            [deep + 1j, -deep + 1j],
            [deep + 1.2j, -deep],
            [deep + lip * 1j, deep + 1j, -deep + 1j],
            [lip * 1j, deep + lip * 1j, deep + 1j, -deep + 1j],
            [1j ** (step / 4) for step in range(2, 9)],
        )
    )
    corners = dict.fromkeys([*half, *(corner.conjugate() for corner in reversed(half))])
    return wall([center + corner * radius * opening for corner in corners], wall_thickness(rng))


@kind
def traps(rng: Random, difficulty: int, size: Size) -> Layout:
    """Cups that open toward the start. The start and the target may lie in cups that face away."""
    middle, way = complex(*size) / 2, heading(rng)
    reach = complex(way.real * size[0], way.imag * size[1]) * 0.36
    start, target, ahead = middle - reach, middle + reach, reach / abs(reach)
    largest = min(size) * (0.17 + 0.018 * difficulty)
    obstacles = [_cup(rng, middle, largest * rng.uniform(0.6, 1), -ahead)]
    for end, opening in ((start, -ahead), (target, ahead)):
        if rng.random() < 0.2 + 0.06 * difficulty:
            obstacles.append(_cup(rng, end, rng.uniform(60, 120), opening * 1j ** rng.uniform(-1, 1)))
    for _ in range(rng.randint(0, difficulty // 2 + 1)):
        opening = -ahead * 1j ** rng.uniform(-0.7, 0.7)
        obstacles.append(_cup(rng, anywhere(rng, size), largest * rng.uniform(0.3, 0.7), opening))
    return Layout(obstacles, 2.5, (start, target))


@kind
def fences(rng: Random, difficulty: int, size: Size) -> Layout:
    """Slanting fences right across the level, each with one gap."""
    length, breadth = sorted(size, reverse=True)
    along, across = (1, 1j) if size[0] >= size[1] else (1j, 1)
    count = max(round(length / (480 - 30 * difficulty)), 1)
    spacing, thickness, obstacles = length / (count + 1), wall_thickness(rng), []
    for fence in range(1, count + 1):
        low, high = (spacing * (fence + rng.uniform(-0.25, 0.25)) * along + x * across for x in (0, breadth))
        gap = (thickness + rng.uniform(0.8, 1.3) * (100 - 6.5 * difficulty)) / breadth
        opening = rng.uniform(0, 1 - gap)
        obstacles.append(wall([low, low + (high - low) * opening], thickness))
        obstacles.append(wall([low + (high - low) * (opening + gap), high], thickness))
    first, last = (x * along + rng.uniform(0.1, 0.9) * breadth * across for x in (60, length - 60))
    return Layout(obstacles, 1 + count / 2, rng.choice(((first, last), (last, first))))


@kind
def rings(rng: Random, difficulty: int, size: Size) -> Layout:
    """Rings within rings, each with one gap. The way leads to their middle, or out of it."""
    middle, spacing, thickness = complex(*size) / 2, 130 - 7 * difficulty, wall_thickness(rng)
    radii = range(70, round(min(size) / 2) - 40, spacing)
    gap = thickness + 90 - 5 * difficulty
    obstacles = [wall(_curve(middle, radius, heading(rng), gap), thickness) for radius in radii]
    corner = complex(rng.choice((50, size[0] - 50)), rng.choice((50, size[1] - 50)))
    return Layout(obstacles, 1 + len(radii) / 2, rng.choice(((corner, middle), (middle, corner))))


@kind
def town(rng: Random, difficulty: int, size: Size) -> Layout:
    """Blocks of houses, set at an angle to the level, with barricades across some streets."""
    pitch, street, angle = 260 - 12 * difficulty, 85 - 4.5 * difficulty, rng.uniform(0, 90)
    east, reach = pitch * 1j ** (angle / 90), math.ceil(math.hypot(*size) / pitch / 2)
    obstacles = []
    for x in range(-reach, reach + 1):
        for y in range(-reach, reach + 1):
            center = complex(*size) / 2 + complex(x, y) * east
            if not (-pitch < center.real < size[0] + pitch and -pitch < center.imag < size[1] + pitch):
                continue
            if rng.random() < 0.9:
                obstacles.append(rect(center, pitch - street, pitch - street, angle))
            barred = [way for way in (east, east * 1j) if rng.random() < 0.25]
            obstacles += [wall([center, center + way], 6) for way in barred]
    return Layout(obstacles, 3)
