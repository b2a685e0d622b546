"""Layouts that take no thought. A mission that gives its stars to one of them is no puzzle."""

import random
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from smartrockets import Level, LevelError, Settings
from smartrockets.arrays import Points
from smartrockets.fitness import Fitness
from smartrockets.flight import World
from smartrockets.level.layouts import with_pieces
from smartrockets.level.pieces import PIECES

Pieces = list[dict[str, Any]]

_STRIDE = 10
_LONGEST_ROUTE = 1000
"""In strides."""


def piece(kind: str, place: complex, heading: complex = 1) -> dict[str, Any]:
    values = {"type": kind, "center": [place.real, place.imag], "angle": float(np.angle(heading, deg=True))}
    return {key: value for key, value in values.items() if key in PIECES[kind].model_fields}


def fits(level: Level, pieces: Pieces) -> bool:
    try:
        with_pieces(level, pieces)
    except LevelError:
        return False
    return True


def _those_that_fit(level: Level, wanted: Iterable[dict[str, Any]]) -> Pieces:
    pieces: Pieces = []
    for each in wanted:
        if fits(level, [*pieces, each]):
            pieces.append(each)
    return pieces


def route(level: Level) -> Points:
    """The shortest way through the goals, a stride at a time."""
    world = World.of(level)
    fitness, goals = Fitness(world, Settings(route=True)), world.goals
    strides = _STRIDE * np.exp(2j * np.pi * np.arange(32) / 32)
    points, stage = [world.start], 0
    while len(points) < _LONGEST_ROUTE:
        goal = int(fitness.next_goal(np.array(points[-1:]), stage)[0])
        if abs(goals.centers[goal] - points[-1]) > goals.reach[goal] + 2 * _STRIDE:
            around = points[-1] + strides
            points.append(around[fitness.distance(around, stage).argmin()])
            continue
        points.append(goals.centers[goal])
        if goal == goals.target:
            return np.array(points)
        stage += int(goals.gains[goal])
    raise ValueError(f"{level.name}: found no route")


def _along(way: Points, kind: str, at: int) -> dict[str, Any]:
    return piece(kind, way[at], way[min(at + 10, len(way) - 1)] - way[at])


def _evenly(way: Points, kind: str, count: int) -> Pieces:
    places = np.linspace(0, len(way) - 1, count + 2).round().astype(int)[1:-1]
    return [_along(way, kind, at) for at in places]


def _corners(way: Points, count: int) -> list[int]:
    """The places on a way that a line with so many bends should go through."""
    kept = [0, len(way) - 1]
    for _ in range(count):
        detours = np.zeros(len(way))
        for first, last in pairwise(kept):
            part = way[first:last]
            detours[first:last] = abs(part - way[first]) + abs(part - way[last]) - abs(way[last] - way[first])
        kept = sorted([*kept, int(detours.argmax())])
    return kept[1:-1]


def _beacon_counts(level: Level) -> list[int]:
    """All that the tray holds, and as many as the par allows."""
    return sorted({level.tray.beacon, min(level.tray.beacon, level.par.pieces or 0)} - {0})


def straight_line(level: Level) -> list[Pieces]:
    line = np.linspace(complex(*level.start), complex(*level.target.center), 200)
    return [_evenly(line, "beacon", count) for count in _beacon_counts(level)]


def along_the_route(level: Level) -> list[Pieces]:
    return [_evenly(route(level), "beacon", count) for count in _beacon_counts(level)]


def at_the_corners(level: Level) -> list[Pieces]:
    way = route(level)
    return [[piece("beacon", way[at]) for at in _corners(way, count)] for count in _beacon_counts(level)]


def on_the_keys(level: Level) -> list[Pieces]:
    """A beacon on one key, for each key; and beacons on them all, the nearest to the start first."""
    start = complex(*level.start)
    places = sorted((complex(*key.center) for key in level.keys), key=lambda place: abs(place - start))
    beacons = [piece("beacon", place) for place in places]
    layouts = [[each] for each in beacons] + ([beacons] if len(beacons) > 1 else [])
    return [_those_that_fit(level, layout) for layout in layouts]


def at_the_sharpest_bend(level: Level) -> list[Pieces]:
    """One piece, for each kind in the tray that leads or pushes."""
    way = route(level)
    [at] = _corners(way, 1)
    layouts = [[_along(way, kind, at)] for kind in ("beacon", "fan", "bumper", "magnet")]
    return [layout for layout in layouts if fits(level, layout)]


def every_fan(level: Level) -> list[Pieces]:
    """Spread along the route, and blowing along it."""
    return [_those_that_fit(level, _evenly(route(level), "fan", level.tray.fan))] if level.tray.fan else []


def whole_tray(level: Level) -> list[Pieces]:
    """Everything but zones, spread along the route and pointing along it."""
    way, counts = route(level), level.tray.counts()
    wanted = [each for kind in counts if kind != "no_go" for each in _evenly(way, kind, counts[kind])]
    return [_those_that_fit(level, wanted)]


def at_random(level: Level, seed: int) -> Pieces:
    """The whole tray, anywhere that it may stand."""
    rng, pieces = random.Random(f"{level.name} {seed}"), Pieces()
    for kind, count in level.tray.counts().items():
        wanted = len(pieces) + count
        while len(pieces) < wanted:
            place = complex(*(rng.uniform(0, side) for side in level.size))
            pieces = _those_that_fit(level, [*pieces, piece(kind, place, 1j ** rng.uniform(0, 4))])
    return pieces
