"""Learners to compare. All fly in the game's own flight model, and are judged by the flights they use."""

import math
from functools import partial

import numpy as np

from smartrockets import Settings, fly, train
from smartrockets.evolution import Breeding, Evolution
from smartrockets.flight.genes import ThrustGenes

POPULATION = 200


def best_times(flown):
    """From each generation's flights, the best time so far; infinite until the first arrival."""
    return np.minimum.accumulate([flights.time[flights.arrived].min(initial=math.inf) for flights in flown])


def nature_of_code(level, seed, generations):
    """Daniel Shiffman's recipe: roulette on 1/d^4, a crash costs a factor of 10, one-point crossover."""
    settings = Breeding(population=POPULATION, elitism=0, mutation=0.01, crossover="one_point")
    evolution, target = Evolution(ThrustGenes(), level.genes, settings, seed), complex(*level.target.center)

    def generation():
        flights = fly(level, evolution.ask())
        evolution.tell(np.abs(flights.last - target) ** -4 * np.where(flights.crashed, 0.1, 1))
        return flights

    return best_times(generation() for _ in range(generations))


def ours(level, seed, generations, until_arrival=False, **switches):
    run = train(
        level,
        Settings(population=POPULATION, **switches),
        seed=seed,
        generations=generations,
        until_arrival=until_arrival,
    )
    return np.minimum.accumulate(np.nan_to_num(run.history.rows["best_cost"], nan=math.inf))


SWITCHES = dict.fromkeys(("route", "regrow", "niches", "refine"), True)
PEERS = {
    "Nature of Code": nature_of_code,
    "classic": ours,
    "classic + route": partial(ours, route=True),
    "CMA-ES": partial(ours, optimiser="cma"),
    "CMA-ES + route": partial(ours, optimiser="cma", route=True),
}
PATHFINDER = partial(ours, **SWITCHES)
