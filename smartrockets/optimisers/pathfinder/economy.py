"""Making fuel last: how a flight stands against its budget, and a change to a genome that wastes less."""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Floats, Ints
from smartrockets.evolution import Origin
from smartrockets.fitness import Fitness
from smartrockets.flight.genes import to_genes, to_vectors
from smartrockets.level import Level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.pathfinder.litter import Litter

_HOVERING = 0.6
"""The share of the time left for which a rocket is expected to hold itself up against gravity."""
_LEAST_FOR_TURNS = 0.15
_NARROWEST, _WIDEST = 3, 20
"""The genes in a window. In a longer flight, it may span all of them."""


def fuel_budget(level: Level, arrived: bool) -> float:
    """The tank; or the par in fuel, once a rocket has arrived. Infinite where fuel does not matter."""
    limits = (level.rocket.fuel, level.par.fuel if arrived else None)
    return max(min((limit for limit in limits if limit is not None), default=math.inf), 1e-3)


def endurance(level: Level, budget: float, genes: int) -> float:
    """How many of the genes a flight can last: in gravity, a hover on all the fuel and then a fall."""
    if not (gravity := math.hypot(*level.gravity)):
        return genes
    drop = float(np.abs(level.gravity) @ level.size) / gravity
    fall = max(math.sqrt(2 * drop / gravity), drop * drag_of(level) / gravity)
    return min((budget * level.rocket.thrust / gravity + fall) / GENE_TIME, genes)


def drag_of(level: Level) -> float:
    """The deceleration for each px/s of speed."""
    return -math.log(max(level.rocket.damping, 1e-6))


def overspend(
    fitness: Fitness, budget: float, used: Floats, distance: Floats, gene: Ints, genes: int
) -> Floats:
    """By what share of the budget rockets look set to overspend it, as they begin a gene.

    The budget is taken to be just enough. Drag costs fuel by the px, and gravity by the second. The rest is
    for speeding up and turning, which costs more the faster a rocket must go to be in time.
    """
    level = fitness.world.level
    horizon = endurance(level, budget, genes)
    time_left = np.maximum(1 - gene / horizon, min(1 / horizon, 1))
    push = max(level.rocket.thrust, 1) * budget
    drag = min(drag_of(level) * fitness.whole_way / push, 1)
    gravity = _HOVERING * min(math.hypot(*level.gravity) * horizon * GENE_TIME / push, 1)
    turns = max(1 - drag - gravity, _LEAST_FOR_TURNS)
    way_left = distance / fitness.whole_way
    needed = drag * way_left + gravity * time_left + turns * way_left**2 / time_left
    return used / budget + needed / (drag + gravity + turns) - 1


def smooth(rng: Generator, litter: Litter, used: Ints, damping: float) -> None:
    """Even out each child's thrust over some of the genes that its parent used.

    Thrusts that partly cancel waste fuel. Those of a window are moved toward the gentlest that leave a rocket
    in the same place at the same velocity, so the flight after the window stays as it was.
    """
    count, length = litter.origins.shape
    widest = np.maximum(used[:, None], _WIDEST)
    width = np.exp(rng.uniform(math.log(_NARROWEST), np.log(widest))).astype(int)
    first = np.maximum(rng.integers(used[:, None] + 2) - width // 2 - 1, 0)
    to_go = first + width - np.arange(length)
    window = (to_go > 0) & (to_go <= width)
    # How far the push of each gene has moved a rocket by the end of the window.
    leverage = np.cumsum(damping ** (GENE_TIME * np.arange(width.max())))[np.clip(to_go, 1, width) - 1]
    thrusts = np.where(window, to_vectors(litter.genomes), 0)
    # Weighting by strength gathers thrust into fewer burns, which is what saves fuel where a rocket coasts.
    weight = np.where(window, (np.abs(thrusts) + 0.02) ** rng.uniform(0, 2, (count, 1)), 0)
    leverage -= np.average(leverage, axis=1, weights=weight, keepdims=True)
    mean = thrusts.sum(axis=1) / weight.sum(axis=1)
    slope = (thrusts * leverage).sum(axis=1) / np.maximum((weight * leverage**2).sum(axis=1), 1e-12)
    gentlest = weight * (mean[:, None] + slope[:, None] * leverage)
    thrusts += (gentlest - thrusts) * np.minimum(rng.uniform(0.1, 1.5, (count, 1)), 1)
    litter.genomes[window], litter.origins[window] = to_genes(thrusts[window]), Origin.MUTATED
