"""Learners to compare. All fly in the game's own flight model, and are judged by the flights they use.

A learner takes a level and a seed, and yields the flights of one generation after another.
"""

import math
from functools import partial
from itertools import islice

import numpy as np

from smartrockets import Run, Settings, fly
from smartrockets.arrays import to_points
from smartrockets.evolution import Breeding, Evolution
from smartrockets.fitness import Fitness
from smartrockets.flight import World
from smartrockets.flight.genes import ThrustGenes, to_genes

POPULATION = 200
_LARGEST_MATRIX = 128
"""With more numbers than this in a genome, CMA-ES learns only the diagonal of the covariance."""


def best_times(learner, level, seed, generations, until_arrival=True):
    """For each generation, the best time so far; infinite until the first arrival."""
    times = np.full(generations, math.inf)
    for generation, flights in enumerate(islice(learner(level, seed), generations)):
        times[generation] = flights.time[flights.arrived].min(initial=math.inf)
        if until_arrival and flights.arrived.any():
            break
    return np.minimum.accumulate(times)


def ours(level, seed, **switches):
    run = Run(level, Settings(population=POPULATION, **switches), seed, workers=1)
    while True:
        run.step()
        yield run.latest.flights


def nature_of_code(level, seed):
    """Daniel Shiffman's recipe: roulette on 1/d^4, a crash costs a factor of 10, one-point crossover."""
    settings = Breeding(population=POPULATION, elitism=0, mutation=0.01, crossover="one_point")
    evolution, target = Evolution(ThrustGenes(), level.genes, settings, seed), complex(*level.target.center)
    while True:
        flights = fly(level, evolution.ask())
        evolution.tell(np.abs(flights.last - target) ** -4 * np.where(flights.crashed, 0.1, 1))
        yield flights


class HeldThrusts:
    """A level as a problem in real numbers: each pair is a thrust, held for so many genes."""

    def __init__(self, level, route, x_weight, hold):
        self.level, self.hold = level, hold
        self.size = 2 * math.ceil(level.genes / hold)
        self.fitness = Fitness(World.of(level), Settings(route=route, x_weight=x_weight))

    def judged(self, vectors):
        """The flights, and for each a score that is higher for a better one."""
        thrusts = to_points(np.reshape(vectors, (len(vectors), -1, 2)))
        flights = fly(self.level, to_genes(thrusts).repeat(self.hold, axis=1)[:, : self.level.genes])
        return flights, self.fitness.scores(flights).rank


def cma_es(level, seed, route, hold, sigma, x_weight=1):
    """Nikolaus Hansen's `cma` package, begun again whenever it stops."""
    import cma

    problem, rng = HeldThrusts(level, route, x_weight, hold), np.random.default_rng(seed)
    options = {"popsize": POPULATION, "CMA_diagonal": problem.size > _LARGEST_MATRIX, "verbose": -9}
    while True:
        seeded = options | {"seed": int(rng.integers(1, 2**31))}
        strategy = cma.CMAEvolutionStrategy(np.zeros(problem.size), sigma, seeded)
        while not strategy.stop():
            vectors = strategy.ask()
            flights, scores = problem.judged(vectors)
            yield flights
            strategy.tell(vectors, (-scores).tolist())


def map_elites(level, seed, route, hold, sigma, cell, emitter, x_weight=1):
    """pyribs, with a cell of its archive for each place where a flight may end."""
    from ribs.archives import GridArchive
    from ribs.schedulers import Scheduler

    problem = HeldThrusts(level, route, x_weight, hold)
    archive = GridArchive(
        solution_dim=problem.size,
        dims=[math.ceil(side / cell) for side in level.size],
        ranges=[(0, side) for side in level.size],
        seed=seed,
    )
    scheduler = Scheduler(archive, _emitters(emitter, archive, sigma, seed))
    while True:
        flights, scores = problem.judged(scheduler.ask())
        yield flights
        scheduler.tell(scores, flights.end)


def _emitters(name, archive, sigma, seed):
    """Plain MAP-Elites, its Iso+LineDD variation, or CMA-ME with a ranker of that name."""
    from ribs.emitters import EvolutionStrategyEmitter, GaussianEmitter, IsoLineEmitter

    shared = {"archive": archive, "x0": np.zeros(archive.solution_dim)}
    if name == "gaussian":
        return [GaussianEmitter(**shared, sigma=sigma, batch_size=POPULATION, seed=seed)]
    if name == "line":
        return [IsoLineEmitter(**shared, iso_sigma=sigma, batch_size=POPULATION, seed=seed)]
    shared |= {"sigma0": sigma, "ranker": name, "es": "sep_cma_es", "batch_size": POPULATION // 4}
    shared |= {"selection_rule": "mu" if name == "obj" else "filter"}
    return [EvolutionStrategyEmitter(**shared, seed=4 * seed + each) for each in range(4)]


EMITTERS = "gaussian", "line", "2imp", "obj"
CHOICES = {
    "hold": (2, 3, 4, 6, 8),
    "sigma": (0.3, 0.6, 1, 2, 4),
    "cell": (30, 60, 120, 240),
    "x_weight": (1, 2, 4),
}
"""What `learning.py tune` chooses among. The weight of x plays no part in the route."""
TUNED = {
    "CMA-ES": partial(cma_es, route=False, hold=4, sigma=4, x_weight=1),
    "CMA-ES + route": partial(cma_es, route=True, hold=3, sigma=0.6),
    "MAP-Elites": partial(map_elites, route=False, emitter="2imp", hold=6, sigma=1, cell=120, x_weight=2),
    "MAP-Elites + route": partial(map_elites, route=True, emitter="obj", hold=6, sigma=0.3, cell=60),
}
PEERS = {
    "Nature of Code": nature_of_code,
    "classic": ours,
    "classic + route": partial(ours, route=True),
} | TUNED
SWITCHES = dict.fromkeys(("route", "regrow", "niches", "refine"), True)
PATHFINDER = partial(ours, **SWITCHES)
