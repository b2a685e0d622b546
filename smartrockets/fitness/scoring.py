"""Scoring flights."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from smartrockets.arrays import Floats, Ints, Points
from smartrockets.evolution import Scores
from smartrockets.fitness.guide import Guide
from smartrockets.fitness.plan import GoalPlan
from smartrockets.fitness.route import Route
from smartrockets.fitness.straight import StraightLine
from smartrockets.fitness.tour import Tour
from smartrockets.flight import GENE_STEPS, Flights, World
from smartrockets.level import Level
from smartrockets.settings import FITNESSES, Settings

SPEED_POWER = 6
"""With reward speed on, an arrival's slice of the wheel is (flight time allowed / time taken) to this."""
_THRIFT = 0.15
"""A whole tank, burnt, counts as this share of the whole way."""
_OVERSHOOT = 2.0
"""Each px by which a rocket would overshoot a landing counts as so many px of the way."""

_routes: WeakKeyDictionary[World, Route] = WeakKeyDictionary()


def route_in(world: World) -> Route:
    if world not in _routes:
        _routes[world] = Route(world)
    return _routes[world]


@dataclass(frozen=True)
class Fitness:
    """A level's distances and scores, as some settings measure them."""

    world: World
    settings: Settings

    @cached_property
    def guide(self) -> Guide[Any]:
        """The route, or straight lines with x weighted. Where there is no route, plain straight lines."""
        world, goals, by_route = self.world, self.world.goals, self.settings.route
        if by_route and math.isfinite(route_in(world).length):
            return route_in(world)
        plan = GoalPlan(goals, route_in(world).lattice if goals.door_keys else None, reachable_only=True)
        return StraightLine(plan, goals.centers, 1 if by_route else self.settings.x_weight)

    @cached_property
    def tour(self) -> Tour | None:
        """On a mission, the way through its beacons, by which flights are scored unless the route is on."""
        level = self.world.level
        return Tour(level) if level.is_mission and not self.settings.route else None

    @cached_property
    def whole_way(self) -> float:
        """The distance from the start."""
        return self.distance(np.array([self.world.start])).item()

    def distance(self, points: Points, stage: Ints | int = 0, *, rough: bool = False) -> Floats:
        """To the target's centre, by way of the goals that a rocket in that stage has yet to touch."""
        return self.guide.distance(points, stage, rough=rough)

    def remaining(self, points: Points, stage: Ints | int = 0, *, rough: bool = False) -> Floats:
        """The distance as a share of the start's: d / d0."""
        return self.distance(points, stage, rough=rough) / self.whole_way

    def next_goal(self, points: Points, stage: Ints | int = 0) -> Ints:
        """The number, in `world.goals`, of the goal that fitness leads to from each point."""
        return self.guide.next_goal(points, stage)

    def speeding(self, distance: Floats, speed: Floats) -> Floats:
        """The px that rockets are marked down for being too fast to brake to the landing speed in time."""
        level, goals = self.world.level, self.world.goals
        thrust = level.rocket.thrust
        braking = max(thrust - math.hypot(*level.gravity), thrust / 4, 1)
        needed = np.maximum(speed**2 - goals.max_speed**2, 0) / (2 * braking)
        stretch = 1 if self.settings.route else max(self.settings.x_weight, 1)
        room = np.maximum(distance / stretch - self.world.target_reach, 0)
        return _OVERSHOOT * np.maximum(needed - room, 0)

    def scores(self, flights: Flights) -> Scores:
        return FITNESSES[self.settings.fitness](self, flights)


def by_distance(fitness: Fitness, flights: Flights) -> Scores:
    """1 for an arrival. For the others it falls exponentially with the distance that was left."""
    settings, arrived = fitness.settings, flights.arrived
    if fitness.tour:
        shortfall, peak = fitness.tour.at_best(flights)
    else:
        shortfall, peak = _shortfall(fitness, flights), None
    # Logarithms keep the order and the wheel's proportions where fitness itself would underflow.
    log_fitness = np.where(arrived, 0, -settings.sharpness * shortfall)
    merit = _merit(fitness.world.level, flights)
    log_weight = log_fitness
    if settings.reward_speed:
        log_weight = np.where(
            arrived, SPEED_POWER * np.log(merit / merit[arrived].min(initial=1)), log_fitness
        )
    return Scores(
        fitness=np.exp(log_fitness),
        weight=np.exp(log_weight - log_weight.max()),
        rank=np.where(arrived, merit, log_fitness),
        cost=np.where(arrived, flights.time, np.nan),
        peak=peak,
    )


def _shortfall(fitness: Fitness, flights: Flights) -> Floats:
    """The share of the way that was left, and more for a rocket that was too fast to land or burnt much."""
    goals = fitness.world.goals
    distance = fitness.distance(flights.last, flights.stage if goals.staged else 0)
    if goals.max_speed < math.inf:
        distance[flights.too_fast] = fitness.world.target_reach  # only their speed tells them apart
        distance += fitness.speeding(distance, flights.end_speed)
    share = distance / fitness.whole_way
    if 0 < goals.tank < math.inf:
        share += _THRIFT * flights.fuel_used / goals.tank
    return share


def _merit(level: Level, flights: Flights) -> Floats:
    """Of an arrival: 1 or more, by its speed. Over the par in fuel it is less than 1, by its fuel."""
    speed = flights.genes.shape[1] * GENE_STEPS / np.maximum(flights.exact_steps, 1e-3)
    if level.par.fuel is None:
        return speed
    used = flights.fuel_used
    return np.where(used <= level.par.fuel, speed, (level.par.fuel + 1e-3) / (used + 1e-3))
