"""Gentler tails, for levels where full throttle would empty the tank or wreck the landing."""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.flight.genes import to_genes, to_vectors
from smartrockets.level import Level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.pathfinder.economy import endurance
from smartrockets.optimisers.pathfinder.litter import Litter
from smartrockets.optimisers.pathfinder.regrow import Tails

_PACED, _FOR_LANDING = 0.85, 0.5
"""The share of tails that are made gentle: where fuel matters, and where only the landing does."""
_PACE = math.log(2.5), 0.7
"""The power of a tail, as a log-normal multiple of what would make the fuel last. Only its start is kept."""
_LANDING_POWER = math.log(0.03), 0
_HOVERING = 0.5
"""The share of gentle tails that also push against gravity, without which they would only fall."""
_LIFT = 0.6, 1.2


def soften(rng: Generator, litter: Litter, tails: Tails, level: Level, budget: float) -> None:
    """Turn down some of the fresh tails. `budget` is the fuel to make do with."""
    if budget == math.inf and level.target.max_speed is None:
        return
    count, gene = len(tails.children), np.arange(litter.genomes.shape[1])
    fresh = (gene >= tails.keep[:, None]) & (gene < tails.end[:, None])
    thrusts = to_vectors(litter.genomes[tails.children])
    if budget < math.inf:
        left = np.maximum(budget / GENE_TIME - np.abs(thrusts).sum(axis=1, where=~fresh), 0)
        to_go = np.maximum(endurance(level, budget, fresh.shape[1]) - (~fresh).sum(axis=1), 1)
        share, power = _PACED, np.minimum(left / to_go * rng.lognormal(*_PACE, count), 1)
    else:
        share, power = _FOR_LANDING, np.exp(rng.uniform(*_LANDING_POWER, count))
    lift = np.where(rng.random(count) < _HOVERING, rng.uniform(*_LIFT, count), 0)
    against_gravity = -complex(*level.gravity) / max(level.rocket.thrust, 1)
    row, gene = np.nonzero(fresh & (rng.random((count, 1)) < share))
    gentle = thrusts[row, gene] * power[row] + against_gravity * lift[row]
    litter.genomes[tails.children[row], gene] = to_genes(gentle)
