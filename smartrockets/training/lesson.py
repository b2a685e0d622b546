"""A class of pilots on one level, and the mark that each gets."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Floats
from smartrockets.controllers.pilot.network import Brains
from smartrockets.controllers.pilot.steering import coasting, steer
from smartrockets.flight import Flights, Outcome, World
from smartrockets.level import Level

_PATIENCE = 32
"""A flight that finds no new ground for so many genes is ended."""
_WELL_EXPLORED = 40
"""In genes spent on new ground."""
ARRIVAL, HASTE, CRASH = 1.5, 0.75, -1.5
"""The mark for an arrival, the most that speed adds to it, and what a crash adds to any other mark."""


class Lesson(NamedTuple):
    level: Level
    flights: Flights
    marks: Floats
    """From CRASH to ARRIVAL + HASTE."""


def fly_lesson(level: Level, brains: Brains, rockets: int, senses: Collection[str]) -> Lesson:
    """A pilot that does not arrive gets up to 1, for the ground that it covered and how near it came."""
    world = World.of(level)
    flights = coasting(world, rockets, level.genes)
    explored, last_explored = np.zeros(rockets), np.zeros(rockets)
    for gene, flying, reading, _, _ in steer(world, flights, brains, senses):
        explored[flying[reading.exploring]] += 1
        last_explored[flying[reading.exploring]] = gene
        lost = flying[gene - last_explored[flying] > _PATIENCE]
        flights.outcome[lost[flights.outcome[lost] == Outcome.FLYING]] = Outcome.TIMED_OUT
    effort = (_progress(world, flights) + 1 - np.exp(-explored / _WELL_EXPLORED)) / 2
    failing = np.where(flights.crashed, effort + CRASH, effort)
    arriving = ARRIVAL + HASTE * (1 - flights.genes_used / level.genes)
    return Lesson(level, flights, np.where(flights.arrived, arriving, failing))


def _progress(world: World, flights: Flights) -> Floats:
    """From 0 to 1: the goals touched, and the nearest approach to the next, in a straight line."""
    goals = world.goals
    goal = goals.centers[goals.nearest(flights.stage, flights.last)]
    flown = np.arange(len(flights.states))[:, None] < flights.genes_used
    nearest = np.where(flown, np.abs(flights.states[:, :, 0] - goal), np.inf).min(axis=0)
    approach = 1 - nearest / np.maximum(np.abs(world.start - goal), 1)
    return (flights.checkpoints + flights.keys.sum(axis=1) + approach) / len(goals.centers)
