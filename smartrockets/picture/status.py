"""How a rocket or a swarm stands with a level's goals, and the signs on the field that show it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from smartrockets.arrays import Bools, Ints, Points
from smartrockets.flight import Flights
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import symbols, theme
from smartrockets.picture.goals import key_colors, lock_place
from smartrockets.picture.marks import Marks
from smartrockets.picture.scene import Reached
from smartrockets.picture.theme import Color, faded

_LOW_FUEL = 0.2
_MOST_TANKS = 200
"""A larger swarm's fuel is taken from a sample, since it is worked out for every frame."""
_MOST_SHAPES = 150
"""In a larger crowd of key holders, each key has a plain dot in the place of its shape."""


class Status(NamedTuple):
    """For a swarm, the fuel and the speed are means."""

    reached: Reached
    fuel_used: float
    speed: float
    stage: int
    """That of the rocket which has touched the most."""
    too_fast: int
    """How many have crashed into the target so far."""
    alone: bool

    @classmethod
    def of(cls, flights: Flights, rockets: Ints, step: float, speed: float) -> Self:
        touched = flights.touched[rockets] <= step
        shares, stage = touched.mean(axis=0), int(touched[touched.sum(axis=1).argmax()] @ flights.goals.gains)
        too_fast = int(np.count_nonzero(flights.too_fast & (flights.steps <= step)))
        checkpoints = flights.goals.checkpoints
        sample = rockets[:: len(rockets) // _MOST_TANKS + 1]
        fuel_used = float(flights.fuel_used_at(sample, int(step)).mean())
        reached = Reached(shares[:checkpoints], shares[checkpoints:])
        return cls(reached, fuel_used, speed, stage, too_fast, alone=len(flights) == 1)


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def fuel_color(left: float) -> Color:
    return theme.BAD if left < _LOW_FUEL else theme.FLAME


def held_keys(level: Level, places: Points, held: Bools, size: float) -> Marks:
    """Little keys, in a row above the rockets that hold it. `held` has shape (rockets, keys)."""
    parts = []
    slots = np.cumsum(held, axis=1) - (held.sum(axis=1, keepdims=True) + 1) / 2
    crowded = np.count_nonzero(held) > _MOST_SHAPES
    for key, color in enumerate(key_colors(level.keys)):
        holders = held[:, key]
        centers = places[holders] + size * (3 * slots[holders, key] + 2.3j)
        # One for each spot, or they would hide a swarm that flies together.
        centers = centers[np.unique(np.round(centers / (8 * size)), return_index=True)[1]]
        if len(centers):
            if crowded:
                bow = m.discs(-0.7 * size, color, size * 0.6)
            else:
                bow = symbols.key_shape(key, -0.7 * size, size * 0.65, color)
            shaft = m.lines(-0.2 * size, 1.3 * size, color, size * 0.17)
            tooth = m.lines(1.05 * size, (1.05 - 0.65j) * size, color, size * 0.17)
            shape = m.joined(bow, shaft, tooth)
            parts.append(m.moved(np.tile(shape, (len(centers), 1)), np.repeat(centers, len(shape))))
    return m.joined(*parts)


def fuel_bar(place: complex, left: float, size: float) -> Marks:
    """Under one rocket, the share of its tank that is left."""
    start, length = place - size * (2.4 + 4j), size * 4.8
    track = m.lines(start, start + length, faded(theme.BAD if left <= 0 else theme.MUTED, 0.5), size * 0.3)
    if left <= 0:
        return track
    return m.joined(track, m.lines(start, start + length * left, fuel_color(left), size * 0.3))


def door_shares(level: Level, reached: Reached, unit: float, places: Sequence[complex] = ()) -> Marks:
    """For each still door that is open for only some of a swarm, how many of them that is.

    Without `places`, one for each such door, they stand over the locks.
    """
    parts, colors, shares = [], key_colors(level.keys), reached.keys
    doors = [each for each in level.obstacles if each.door and not each.moves]
    for door, center in zip(doors, places or [lock_place(each) + 25j * unit for each in doors]):
        key = level.key_index(door.door)
        if key is not None and 0 < shares[key] < 1:
            text = percent(shares[key])
            half = symbols.number_width(text, 10 * unit) / 2 - 4 * unit
            parts += [
                m.lines(center - half, center + half, colors[key], 10 * unit, 1),
                m.lines(center - half, center + half, theme.SPACE, 10 * unit),
                symbols.number(text, center, 10 * unit, colors[key]),
            ]
    return m.joined(*parts)
