"""Changes that make a generated level ask for more than finding the way.

Moving parts and forces are placed at random, so a level with a twist is not sure to be winnable.
"""

import cmath
import math
from collections.abc import Callable
from functools import partial
from random import Random

from smartrockets.level.generate.parts import (
    Data,
    anywhere,
    circle,
    heading,
    holds,
    open_places,
    open_space,
    rect,
    wall,
    wall_thickness,
    xy,
)
from smartrockets.level.model import Level

Twist = Callable[[Random, Level], Level]


def _ends(level: Level) -> tuple[complex, complex]:
    return complex(*level.start), complex(*level.target.center)


def other_rocket(rng: Random, level: Level) -> Level:
    """Another thrust and damping, and another hull where it still fits through."""
    engine = {"thrust": round(900 * 2 ** rng.uniform(-1, 1)), "damping": rng.choice((0.02, 0.1, 0.3, 0.6, 1))}
    changed = level.but(rocket=engine | {"radius": rng.choice((3, 6, 10, 14))})
    return changed if holds(open_space(changed), *_ends(level)) else level.but(rocket=engine)


def _moving_part(rng: Random, center: complex, reach: float) -> Data:
    """Something that never gets much farther than `reach` from `center`."""
    way, speed = heading(rng), rng.uniform(50, 220)
    if rng.random() < 0.45:
        blade = wall([center - way * reach, center + way * reach], wall_thickness(rng))
        return blade | {"spin": round(rng.choice((-1, 1)) * min(57 * speed / reach, 150))}
    slide = {
        "by": xy(2 * way * reach),
        "period": round(6.3 * reach / speed, 1),
        "phase": round(rng.random(), 2),
    }
    block = rect(center - way * reach, rng.uniform(20, 60), rng.uniform(40, 160), rng.choice((0, 90)))
    return rng.choice((block, circle(center - way * reach, rng.uniform(12, 45)))) | {"slide": slide}


def moving_parts(rng: Random, level: Level) -> Level:
    """Spinning blades and sliding blocks, in the roomier places."""
    (start, _), count = _ends(level), rng.randint(4, 10)
    taken = [(start, 110.0)]
    parts: list[Data] = []
    for center in open_places(rng, open_space(level), 30, room=40):
        reach = rng.uniform(50, 170)
        if len(parts) < count and all(abs(center - other) > reach + room for other, room in taken):
            taken.append((center, reach * 0.7))
            parts.append(_moving_part(rng, center, reach))
    return level.but(obstacles=[*level.obstacles, *parts])


def _gate(rng: Random, center: complex, across: complex) -> list[Data]:
    """A wall through `center` with a gap that something guards, or a row of sliding blocks."""
    gap, angle = rng.uniform(140, 280), math.degrees(cmath.phase(across))
    half, beat = across * gap / 2, {"period": round(rng.uniform(2.5, 6), 1), "phase": round(rng.random(), 2)}
    slide = {"slide": {"by": xy(2 * half), **beat}}
    if rng.random() < 0.25:
        return [rect(center + 2 * half * row, gap * 0.35, 44, angle) | slide for row in range(-3, 3)]
    guards = [
        wall([center - 0.9 * half, center + 0.9 * half])
        | {"spin": rng.choice((-1, 1)) * rng.randint(35, 110)},
        wall([center - half, center + 0.6 * half])
        | {"pivot": xy(center - half), "swing": {"by": 50, **beat}},
        rect(center, gap, rng.uniform(20, 70), angle) | slide,
        circle(center - half, rng.uniform(20, 45)) | slide,
    ]
    sides = [wall([center + side * half, center + side * across * 2000]) for side in (-1, 1)]
    return [rng.choice(guards), *sides]


def gates(rng: Random, level: Level) -> Level:
    """Guarded gates between the start and the target, in place of the level's walls."""
    start, target = _ends(level)
    length, way = abs(target - start), (target - start) / abs(target - start)
    obstacles: list[Data] = []
    for distance in range(200, round(length) - 120, rng.randint(150, 280)):
        aside = rng.uniform(-60, 60)
        obstacles += _gate(rng, start + way * complex(distance, aside), way * 1j)
    return level.but(obstacles=obstacles)


def wind(rng: Random, level: Level, strength: tuple[float, float] = (0.2, 0.65)) -> Level:
    """`strength` is the least and the most, as shares of the rocket's thrust."""
    fields: list[Data] = []
    for _ in range(rng.randint(2, 5)):
        center, force = anywhere(rng, level.size), heading(rng) * level.rocket.thrust * rng.uniform(*strength)
        if rng.random() < 0.7:
            size = rng.randint(150, 500), rng.randint(150, 700)
            fields.append({"type": "wind", "center": xy(center), "size": size, "force": xy(force)})
        else:
            pull = {"radius": rng.randint(150, 350), "strength": round(1.5 * force.real)}
            fields.append({"type": "attractor", "center": xy(center), **pull})
    return level.but(fields=fields)


def gravity(rng: Random, level: Level) -> Level:
    return level.but(gravity=(0, -round(level.rocket.thrust * rng.uniform(0.15, 0.65))))


def checkpoints(rng: Random, level: Level) -> Level:
    places = open_places(rng, open_space(level), rng.randint(1, 3))
    return level.but(checkpoints=[{"center": xy(place)} for place in places])


def key(rng: Random, level: Level) -> Level:
    """The target is fenced in by a door, whose key lies somewhere on the start's side."""
    start, target = _ends(level)
    door = wall([target + 60 * 1j ** (corner / 2) for corner in range(9)], 8) | {"door": "gold"}
    locked = level.but(obstacles=[*level.obstacles, door], keys=[{"name": "gold", "center": xy(start)}])
    space = open_space(locked)
    if not holds(space, start):
        return level
    return locked.but(keys=[{"name": "gold", "center": xy(open_places(rng, space, 1)[0])}])


def landing(rng: Random, level: Level) -> Level:
    return level.but(target=vars(level.target) | {"max_speed": rng.randint(50, 150)})


TWISTS: dict[str, Twist] = {
    "moving parts": moving_parts,
    "gates": gates,
    "wind": wind,
    "gale": partial(wind, strength=(0.6, 0.9)),
    "gravity": gravity,
    "checkpoints": checkpoints,
    "key": key,
    "landing": landing,
}
