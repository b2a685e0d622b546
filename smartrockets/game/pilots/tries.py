"""A pilot's many tries at one level, each a little different. Any one flight turns on a pixel."""

from typing import NamedTuple, Self

import numpy as np

from smartrockets.arrays import Bools, Points
from smartrockets.controllers.pilot.network import Networks
from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.controllers.pilot.steering import coasting, steer
from smartrockets.editor.things import refs_in
from smartrockets.editor.transforms import Transform, transformed
from smartrockets.flight import World
from smartrockets.level import Level

PILOT_TIME = 60
_WALL_SHIFT, _START_SHIFT = 3, 20
"""The most that a try moves each, in px along either axis."""
_WALL_SHIFTS = _WALL_SHIFT * np.array([0, 1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j])
_STARTS_A_ROUND = 8
ROUNDS = len(_WALL_SHIFTS)
TRIES = ROUNDS * _STARTS_A_ROUND


def _scattered(rng: np.random.Generator, count: int, reach: float) -> Points:
    x, y = rng.uniform(-reach, reach, (2, count))
    return x + 1j * y


def _shifted(level: Level, walls: complex, start: complex = 0) -> Level:
    moved = transformed(level, refs_in(level, "obstacles"), Transform(offset=complex(walls)))
    start += complex(*level.start)
    return moved.but(start=(start.real, start.imag), flight_time=PILOT_TIME)


def practice_copies(level: Level, count: int) -> list[Level]:
    """For a school. They vary as the tries do, and none is one of the tries."""
    rng = np.random.default_rng(ROUNDS)
    shifts = zip(_scattered(rng, count, _WALL_SHIFT), _scattered(rng, count, _START_SHIFT))
    return [_shifted(level, walls, start) for walls, start in shifts]


class Round(NamedTuple):
    """The tries that share one place of the walls. They fly as a swarm, for about the cost of one."""

    arrived: Bools
    paths: list[Points]
    """Where each was as each gene began, and at the end."""

    @classmethod
    def of(cls, pilot: Pilot, level: Level, number: int) -> Self:
        level = _shifted(level, _WALL_SHIFTS[number])
        world = World.of(level)
        flights = coasting(world, _STARTS_A_ROUND, level.genes)
        flights.states[0, :, 0] += _scattered(np.random.default_rng(number), len(flights), _START_SHIFT)
        for _ in steer(world, flights, Networks(np.tile(pilot.genome, (len(flights), 1))), pilot.senses):
            pass
        ends = enumerate(zip(flights.genes_used, flights.last))
        return cls(
            flights.arrived, [np.append(flights.states[:used, i, 0], last) for i, (used, last) in ends]
        )


def arrivals(pilot: Pilot, level: Level) -> int:
    """On how many of the tries it arrives."""
    return sum(int(Round.of(pilot, level, number).arrived.sum()) for number in range(ROUNDS))
