"""A mission's fitness: straight lines through the player's beacons. It never looks at an obstacle."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from smartrockets.arrays import Bools, Floats, Ints, Points
from smartrockets.fitness.guide import GOAL_WORTH
from smartrockets.flight import GENE_STEPS, Flights
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon, NoGo

_GENE_COST = 8.0
"""Each gene spent counts as this many px, so that a swarm does not dawdle its flight time away."""
_BRAKING = 2.0
"""For each px from a landing pad, a rocket may be this many px/s over the landing speed."""
_SPEEDING = 0.6
"""Each px/s more counts as this many px."""


class Stop(NamedTuple):
    kind: Literal["beacon", "key", "checkpoint", "target"]
    number: int
    """Among the level's stops of its kind, from 0."""
    center: complex
    name: str = ""
    """Of one that the level shows with no number."""

    @classmethod
    def of_key(cls, level: Level, number: int) -> "Stop":
        key = level.keys[number]
        return cls("key", number, complex(*key.center), f"the {key.name} key")

    def __str__(self) -> str:
        return self.name or f"{self.kind} {self.number + 1}"


class Progress(NamedTuple):
    """Flights as each gene begins, and as they end. Arrays have shape (genes + 1, rockets)."""

    places: Points
    speeds: Floats
    legs: Ints
    """The number of the stop that each is heading for."""
    left: Floats
    """The way left. It is infinite after the flight's end, and once it has entered a no-go zone."""


class Tour:
    """The stops that fitness leads through. Leg `n` is the way to `stops[n]` from the stop before it."""

    def __init__(self, level: Level) -> None:
        self.stops = _stops(level)
        self.corners = np.array([complex(*level.start), *(stop.center for stop in self.stops)])
        """The start, and then the stops."""
        self._zones = [piece.place for piece in level.pieces if isinstance(piece, NoGo)]
        self._checkpoints, self._target = len(level.checkpoints), level.target
        onward = np.append(np.abs(np.diff(self.corners[1:])) + GOAL_WORTH, 0)
        self._beyond = np.cumsum(onward[::-1])[::-1]
        self.length = float(self.distance(self.corners[:1], 0)[0])

    def distance(self, points: Points, legs: Ints | int) -> Floats:
        """The way left for rockets on those legs."""
        return np.abs(points - self.corners[1:][legs]) + self._beyond[legs]

    def nearest_legs(self, points: Points) -> Ints:
        gaps = [_gap(start, end, points) for start, end in zip(self.corners, self.corners[1:])]
        # Where two legs meet they are equally near, and the later one is the one that matters there.
        return len(gaps) - 1 - np.argmin(np.round(gaps[::-1], 6), axis=0)

    def at_best(self, flights: Flights) -> tuple[Floats, Ints]:
        """The share of the way that was left at each flight's best moment, and the genes flown by then."""
        _, speeds, legs, left = self.progress(flights)
        if (limit := self._target.max_speed) is not None:
            landing = legs == len(self.stops) - 1
            allowed = limit + _BRAKING * np.maximum(left[landing] - self._target.radius, 0)
            left[landing] += _SPEEDING * np.maximum(speeds[landing] - allowed, 0)
        left += _GENE_COST * np.arange(len(left))[:, None]
        return left.min(axis=0) / self.length, left.argmin(axis=0)

    def progress(self, flights: Flights) -> Progress:
        used = flights.genes_used
        gene = np.arange(used.max() + 1)[:, None]
        states, flying = flights.states[: len(gene)], gene < used
        places = np.where(flying, states[..., 0], flights.last)
        speeds = np.where(flying, np.abs(states[..., 1]), flights.end_speed)
        legs = self._legs(flights, places)
        counts = gene <= used
        for zone in self._zones:
            counts &= ~_so_far(_gap(places[:-1], places[1:], zone) <= NoGo.radius)
        return Progress(places, speeds, legs, np.where(counts, self.distance(places, legs), np.inf))

    def _legs(self, flights: Flights, places: Points) -> Ints:
        steps = np.arange(len(places))[:, None] * GENE_STEPS
        legs = np.zeros(places.shape, np.intp)
        for leg, stop in enumerate(self.stops[:-1]):
            if stop.kind == "beacon":
                near = _gap(places[:-1], places[1:], stop.center) <= Beacon.radius
                passed = _so_far(near & (legs[1:] == leg))
            elif stop.kind == "key":
                passed = (flights.touched[:, self._checkpoints + stop.number] <= steps) & (legs == leg)
            else:  # a checkpoint counts even for a rocket that missed the beacons before it
                passed = flights.touched[:, stop.number] <= steps
            legs[passed] = leg + 1
        return legs


def _so_far(during: Bools) -> Bools:
    """From what happens during each gene, whether it has happened by the time that each one begins."""
    return np.pad(np.logical_or.accumulate(during), ((1, 0), (0, 0)))


def _gap(starts: Points | complex, ends: Points | complex, points: Points | complex) -> Floats:
    """From points to the straight lines between starts and ends."""
    way, offset = np.subtract(ends, starts), np.subtract(points, starts)
    along = (offset * way.conjugate()).real / np.maximum(np.abs(way) ** 2, 1e-12)
    return np.abs(offset - way * np.clip(along, 0, 1))


def _stops(level: Level) -> tuple[Stop, ...]:
    """Beacons and checkpoints, each in their own order, merged into the shortest way to the target."""
    beacons = [piece for piece in level.pieces if isinstance(piece, Beacon)]
    lures = [_lure(level, beacon, number) for number, beacon in enumerate(beacons)]
    gates = [Stop("checkpoint", n, complex(*each.center)) for n, each in enumerate(level.checkpoints)]
    target = Stop("target", 0, complex(*level.target.center), "the target")

    @cache
    def shortest(here: complex, lured: int, gated: int) -> tuple[float, tuple[Stop, ...]]:
        if lured == len(lures) and gated == len(gates):
            return abs(target.center - here), (target,)
        moves = []
        if lured < len(lures) and beacons[lured].after in (None, gated):
            moves.append((lures[lured], lured + 1, gated))
        if gated < len(gates):
            moves.append((gates[gated], lured, gated + 1))
        ways: list[tuple[float, tuple[Stop, ...]]] = []
        for stop, *done in moves:
            length, rest = shortest(stop.center, *done)
            ways.append((abs(stop.center - here) + length, (stop, *rest)))
        return min(ways, key=lambda way: round(way[0], 6), default=(np.inf, (target,)))

    return shortest(complex(*level.start), 0, 0)[1]


def _lure(level: Level, beacon: Beacon, number: int) -> Stop:
    """What a beacon leads to: the nearest key that it covers, or else itself."""
    keys = [Stop.of_key(level, index) for index in range(len(level.keys))]
    covered = [key for key in keys if abs(key.center - beacon.place) <= beacon.radius]
    itself = Stop("beacon", number, beacon.place, "the beacon" if level.tray.beacon == 1 else "")
    return min(covered, key=lambda key: abs(key.center - beacon.place), default=itself)
