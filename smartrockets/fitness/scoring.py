"""Scoring flights."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.evolution import Scores
from smartrockets.fitness.route import Route
from smartrockets.flight import GENE_STEPS, Flights, World
from smartrockets.settings import FITNESSES, Settings

SPEED_POWER = 6
"""With reward speed on, an arrival's slice of the wheel is (flight time allowed / time taken) to this."""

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

    def distance(self, points: Points, *, rough: bool = False) -> Floats:
        """To the target's centre, by the chosen measure: the route, or the straight line with x weighted."""
        if self.settings.route:
            return route_in(self.world).distance(points, rough=rough)
        offset = points - self.world.target
        return np.hypot(self.settings.x_weight * offset.real, offset.imag)

    def remaining(self, points: Points, *, rough: bool = False) -> Floats:
        """The distance as a share of the start's: d / d0."""
        return self.distance(points, rough=rough) / self.distance(np.array([self.world.start]))[0]

    def scores(self, flights: Flights) -> Scores:
        return FITNESSES[self.settings.fitness](self, flights)


def by_distance(fitness: Fitness, flights: Flights) -> Scores:
    """1 for an arrival. For the others it falls exponentially with the distance that was left."""
    settings, arrived = fitness.settings, flights.arrived
    # Logarithms keep the order and the wheel's proportions where fitness itself would underflow.
    log_fitness = np.where(arrived, 0, -settings.sharpness * fitness.remaining(flights.last))
    speed = flights.genes.shape[1] * GENE_STEPS / np.maximum(flights.exact_steps, 1e-3)
    log_weight = log_fitness
    if settings.reward_speed:
        log_weight = np.where(arrived, SPEED_POWER * np.log(speed), log_fitness)
    return Scores(
        fitness=np.exp(log_fitness),
        weight=np.exp(log_weight - log_weight.max()),
        rank=np.where(arrived, speed, log_fitness),
        cost=np.where(arrived, flights.time, np.nan),
    )
