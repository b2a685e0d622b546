"""The recipes that players try first. A mission that one of them wins is no puzzle.

Each is tried on every road through the level, and with the rest of the tray used by its own recipe.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import Any

import numpy as np

from smartrockets import Level, LevelError
from smartrockets.arrays import Floats, Points
from smartrockets.level.fields import Wind
from smartrockets.level.layouts import with_pieces
from smartrockets.level.pieces import PIECES, NoGo
from smartrockets.training.launching import SEEDS, attempt
from tools.roads import ahead, bends, evenly, flown, gaps, roads

Pieces = list[dict[str, Any]]
Recipe = Callable[[Level], Iterable[Pieces]]

_JUST_PAST = 60
"""A bend, in px."""
_OFF_THE_ROAD = 90
_SHORT_OF_A_WIND = 30
_PAST_A_FORK = _DEEP_IN_A_DEAD_END = 220
_BEFORE_A_CRASH = 70, 170
_INSIDE_A_BEND = 70


def piece(kind: str, place: complex = 0, heading: complex = 1) -> dict[str, Any]:
    center, angle = [round(place.real), round(place.imag)], round(float(np.angle(heading, deg=True)))
    values = {"type": kind, "center": center, "angle": angle}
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


def _spread(road: Points, kind: str, count: int) -> Pieces:
    return [piece(kind, road[at], ahead(road, at, 100) - road[at]) for at in evenly(road, count)]


def _switches(level: Level) -> Pieces:
    return _those_that_fit(level, [piece("elitism"), piece("mutation")])


def _against_the_winds(level: Level, road: Points) -> Pieces:
    """A fan where the road enters each wind that does not blow along it."""
    fans = []
    for wind in level.fields:
        met = np.flatnonzero(wind.push(road))
        if isinstance(wind, Wind) and len(met):
            first, force = int(met[0]), complex(*wind.force)
            heading = ahead(road, int(met[-1]), 20) - ahead(road, first, -20)
            if (force / heading).real < abs(force / heading) / 2:
                across, back = max(wind.size), force / abs(force)
                reach = min(across, abs(heading)) / 2 + _SHORT_OF_A_WIND
                middle = complex(*wind.center) if across < 300 else complex(road[met].mean())
                fans.append((first, piece("fan", middle + back * reach, -force)))
    return [fan for _, fan in sorted(fans, key=lambda each: each[0])]


def _beacons(level: Level, road: Points, count: int, past: float, keys: Sequence[complex] = ()) -> Pieces:
    """On each of some keys that the road fetches, and then some px past its sharpest bends."""
    goals = [complex(*each.center) for each in level.checkpoints]
    stops = {at: complex(place) for at, place in enumerate(road) if place in keys}
    stops = dict(list(stops.items())[:count])
    given = [*stops, *(at for at, place in enumerate(road) if place in goals)]
    stops |= {at: ahead(road, at, past) for at in bends(road, count - len(stops), given)}
    return [piece("beacon", stops[at]) for at in sorted(stops)]


def _helpers(level: Level, road: Points) -> Pieces:
    return _those_that_fit(level, _switches(level) + _against_the_winds(level, road))


def _room_for(level: Level, kind: str, pieces: Pieces) -> int:
    used = sum(each["type"] == kind for each in pieces)
    return min(getattr(level.tray, kind) - used, level.tray.allowed - len(pieces))


@cache
def _lost_path(level: Level) -> Points | None:
    """What the player sees after a launch that was lost."""
    for seed in SEEDS[:3]:
        run = attempt(level, seed).run
        if not run.champion.arrived:
            return flown(run)
    return None


def _mended(level: Level, road: Points, pieces: Pieces, kinds: tuple[str, ...]) -> Pieces:
    """Launch, give the dead end that the swarm took the first kind of piece that is left, and repeat."""
    kind = next((each for each in kinds if _room_for(level, each, pieces)), None)
    if kind is None or (path := _lost_path(with_pieces(level, pieces))) is None:
        return pieces
    ways = np.concatenate(roads(level)) if kind == "no_go" else road
    fork = _fork(gaps(path, ways))
    if kind == "no_go":
        added = piece(kind, _clear_of(ways, ahead(path, fork, NoGo.radius)))
    elif kind == "fan":
        place = ahead(path, fork, _DEEP_IN_A_DEAD_END)
        added = piece(kind, place, path[fork] - place)
    else:
        added = piece(kind, ahead(road, int(np.abs(road - path[fork]).argmin()), _PAST_A_FORK))
    more = _in_order(road, [*pieces, added])
    return _mended(level, road, more, kinds) if fits(level, more) else pieces


def _fork(strays: Floats) -> int:
    """Where a path left the road for its farthest excursion; its end, if it never left."""
    if strays.max() < _OFF_THE_ROAD:
        return len(strays) - 1
    return int(np.flatnonzero(strays[: strays.argmax()] < _OFF_THE_ROAD)[-1])


def _clear_of(ways: Points, place: complex) -> complex:
    """A zone's place, pushed into the rock as far as it takes to leave the ways open."""
    nearest = complex(ways[np.abs(ways - place).argmin()])
    away = np.exp(1j * np.angle(place - nearest))
    return complex(nearest + away * max(abs(place - nearest), NoGo.radius + 30))


def _in_order(road: Points, pieces: Pieces) -> Pieces:
    return sorted(pieces, key=lambda each: np.abs(road - complex(*each.get("center", (0, 0)))).argmin())


def straight_line(level: Level) -> Iterator[Pieces]:
    line = np.linspace(complex(*level.start), complex(*level.target.center), 200)
    for count in range(1, level.tray.beacon + 1):
        yield _those_that_fit(level, _spread(line, "beacon", count))


def along_the_road(level: Level) -> Iterator[Pieces]:
    """Everything but zones, evenly along the road and pointing along it."""
    counts = level.tray.counts()
    for road in roads(level):
        spread = [each for kind in counts if kind != "no_go" for each in _spread(road, kind, counts[kind])]
        yield _those_that_fit(level, _switches(level) + spread)


def keys_and_bends(level: Level) -> Iterator[Pieces]:
    """A beacon on each key, and at each bend or just past it; then a zone in each dead end."""
    if not level.tray.beacon:
        return
    keys = [complex(*key.center) for key in level.keys]
    for road, past, lures in product(roads(level), (0, _JUST_PAST), {(), tuple(keys)}):
        helpers = _helpers(level, road)
        beacons = _beacons(level, road, _room_for(level, "beacon", helpers), past, lures)
        yield _mended(level, road, helpers + beacons, ("no_go",))
    for order in permutations(keys, min(len(keys), level.tray.beacon, level.tray.allowed)):
        yield [piece("beacon", place) for place in order]


def against_the_wind(level: Level) -> Iterator[Pieces]:
    """A fan for each wind on a road; and every fan against the same wind."""
    for road in roads(level) if level.tray.fan else ():
        yield _helpers(level, road)
        for fan in _against_the_winds(level, road):
            heading = 1j ** (fan["angle"] / 90)
            places = complex(*fan["center"]) - 55 * heading * np.arange(level.tray.fan)
            yield _those_that_fit(level, [piece("fan", place, heading) for place in places])


def dead_ends(level: Level) -> Iterator[Pieces]:
    """A zone just inside each dead end, or a beacon just past its fork, as the swarm finds them."""
    for road in roads(level) if level.tray.beacon or level.tray.no_go else ():
        for kinds in ("no_go", "beacon"), ("beacon", "no_go"):
            yield _mended(level, road, _helpers(level, road), kinds)


def plugs(level: Level) -> Iterator[Pieces]:
    """Beacons at the sharpest bends; then a zone in each dead end, or a fan that blows out of it."""
    for road in roads(level) if level.tray.fan else ():
        switches = _switches(level)
        beacons = _beacons(level, road, _room_for(level, "beacon", switches), _JUST_PAST)
        for kinds in ("no_go", "fan"), ("fan", "no_go"):
            yield _mended(level, road, switches + beacons, kinds)


def flat_bumpers(level: Level) -> Iterator[Pieces]:
    """A flat bumper at each bend; and one just before each crash, launch after launch."""
    if not level.tray.bumper:
        return
    for road in roads(level):
        yield _those_that_fit(level, [piece("bumper", road[at]) for at in bends(road, level.tray.bumper)])
    for back in _BEFORE_A_CRASH:
        pieces = _switches(level)
        for _ in range(level.tray.bumper):
            if (path := _lost_path(with_pieces(level, pieces))) is not None:
                pieces = _those_that_fit(level, [*pieces, piece("bumper", ahead(path, len(path), -back))])
        yield pieces


def at_each_turn(level: Level) -> Iterator[Pieces]:
    """A bumper like a mirror at each bend, or a magnet inside it; and a magnet by the target."""
    for road in roads(level) if level.tray.bumper or level.tray.magnet else ():
        mirrors, magnets = [], []
        for at in bends(road, max(level.tray.bumper, level.tray.magnet)):
            before, after = road[at] - ahead(road, at, -150), ahead(road, at, 150) - road[at]
            inward = np.exp(1j * np.angle(after / (abs(after) or 1) - before / (abs(before) or 1)))
            mirrors.append(piece("bumper", road[at] - _INSIDE_A_BEND * inward, 1j * inward))
            magnets.append(piece("magnet", road[at] + _INSIDE_A_BEND * inward))
        for wanted in mirrors + magnets, [piece("magnet", ahead(road, len(road), -100))]:
            pieces = _those_that_fit(level, _helpers(level, road) + wanted)
            yield _those_that_fit(level, pieces + _beacons(level, road, level.tray.beacon, _JUST_PAST))


def with_the_spares(level: Level, solution: Pieces) -> Iterator[Pieces]:
    """A winning layout, with the fans and magnets that it left over added along its flight."""
    flight = flown(attempt(with_pieces(level, solution), SEEDS[0]).run)
    for part in flight, flight[: len(flight) // 2], flight[len(flight) // 2 :]:
        spares = [
            each
            for kind in ("fan", "magnet")
            for each in _spread(part, kind, _room_for(level, kind, solution))
        ]
        pieces = _those_that_fit(level, solution + spares + _switches(level))
        if pieces != solution:
            yield pieces


def at_random(level: Level, seed: int) -> Pieces:
    """As much of the tray as may be used, anywhere that it may stand."""
    rng, pieces = random.Random(f"{level.name} {seed}"), Pieces()
    kinds = [kind for kind, count in level.tray.counts().items() for _ in range(count)]
    for kind in rng.sample(kinds, level.tray.allowed):
        wanted = len(pieces) + 1
        while len(pieces) < wanted:
            place = complex(*(rng.uniform(0, side) for side in level.size))
            pieces = _those_that_fit(level, [*pieces, piece(kind, place, 1j ** rng.uniform(0, 4))])
    return pieces


def tried(recipe: Recipe, level: Level) -> Iterator[Pieces]:
    """A recipe's layouts with both switches taken, and with each alone."""
    yield from recipe(level)
    if level.tray.elitism and level.tray.mutation:
        for switch in "elitism", "mutation":
            yield from recipe(level.but(tray=level.tray.model_copy(update={switch: 0})))


RECIPES: dict[str, Recipe] = {
    "Line": straight_line,
    "Road": along_the_road,
    "Bends": keys_and_bends,
    "Winds": against_the_wind,
    "Dead ends": dead_ends,
    "Plugs": plugs,
    "Flat": flat_bumpers,
    "Turns": at_each_turn,
}
