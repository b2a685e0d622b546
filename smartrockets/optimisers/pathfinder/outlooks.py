"""Which niches to breed from. No one rule suits every level, so several outlooks share the children.

The route can lie: a moving part or a force may close the way that it shows. So the outlooks differ in how
soon they give up on a spot where effort brings nothing, and one of them does not look at distance at all.
Costs are in cells.
"""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats
from smartrockets.fitness import Fitness
from smartrockets.level import Level
from smartrockets.optimisers.pathfinder.dynamics import overpowered
from smartrockets.optimisers.pathfinder.visits import cell_of, spots_of


class _Outlook(NamedTuple):
    share: float
    doubt: float
    """Each unit of effort spent on a spot makes it count as so much farther off."""
    spread: float
    """A niche that costs this much more is drawn e times less often."""


_BY_DISTANCE = _Outlook(0.6, 0, 0.12), _Outlook(0.25, 0.05, 0.3), _Outlook(0.15, 0.5, 1)
_ONWARD, _ONWARD_SPREAD = 15, 0.25
"""The share, while progress is brisk, of the niches that are near and well placed to go on."""
_STRIDES = 0, 1.5
"""The cells by which a generation got nearer: where progress begins to count as brisk, and where fully."""
_CURIOUS = 0.08, 0.5
"""The share of curiosity: while the nearest spot is fresh, and once the swarm is stuck there."""
_ENERGETIC = 1.1
"""The share of gathering energy, where that is needed. All shares are relative to each other."""
_STUCK = 100
"""The effort at which a spot counts as half stuck."""
_LATENESS = 0.15
"""Using all the flight time counts as this share of the whole way."""
_RIVALRY = 1.1
"""Using as much time as the best arrival counts as this share of the whole way."""
_SCHEDULE, _BEHIND = 1.1, 0.7
"""A flight on time would cover the way so many times over. Each cell that it lags counts as so many more."""
_WEAR, _WEAR_IN_A_RACE = 0.02, 0.1
"""Each child tried makes a niche count as this much farther off: before an arrival, and after."""


def chances(fitness: Fitness, records: Array, length: int, to_beat: int | None, brisk: float = 0) -> Floats:
    """Each niche's chance of a child. `to_beat` is the genes that the best arrival took, if there is one."""
    level = fitness.world.level
    haste, wear = (_RIVALRY / to_beat, _WEAR_IN_A_RACE) if to_beat else (_LATENESS / length, _WEAR)
    spent = haste * fitness.whole_way / cell_of(level) * records["gene"] + wear * records["tries"]
    costs = records["distance"] + spent
    if not to_beat:
        costs += _BEHIND * np.maximum(behind_time(fitness, records, length), 0)
    outlooks = [
        (each.share, _favouring(costs + each.doubt * records["effort"], each.spread)) for each in _BY_DISTANCE
    ]
    if brisk:
        outlooks.append((brisk * _ONWARD, _favouring(costs + records["handicap"], _ONWARD_SPREAD)))
    at_the_front = stuckness(records[records["distance"].argmin()])
    outlooks.append((float(np.interp(at_the_front, (0, 1), _CURIOUS)), _curious(records, costs)))
    if not to_beat and overpowered(level):
        outlooks.append((_ENERGETIC, _energetic(level, records, spent, length)))
    mixed = np.sum([weights * (share / weights.sum()) for share, weights in outlooks], axis=0)
    return mixed / mixed.sum()


def behind_time(fitness: Fitness, records: Array, length: int) -> Floats:
    """By how many cells each niche lags a steady flight that would arrive with a little time to spare."""
    whole_way = fitness.whole_way / cell_of(fitness.world.level)
    return records["distance"] - whole_way * (1 - _SCHEDULE * records["gene"] / length)


def briskness(records: Array) -> float:
    """From 0 to 1, by how far the nearest niche is beyond any that has been bred from."""
    distance = records["distance"]
    stride = distance.min(initial=np.inf, where=records["tries"] > 0) - distance.min()
    return float(np.interp(stride, _STRIDES, (0, 1)))


def stuckness(records: Array) -> Floats:
    """From 0 for a fresh spot toward 1, as effort is spent on it."""
    return records["effort"] / (records["effort"] + _STUCK)


def _favouring(costs: Floats, spread: float) -> Floats:
    """Weights that fall with the cost. They stop short of underflow, which is slow."""
    return np.exp(np.maximum((costs.min() - costs) / spread, -300))


def _curious(records: Array, costs: Floats) -> Floats:
    """Weights for the spots with least effort, wherever they are, and in each for its best niches."""
    spot, begins = spots_of(records["key"])
    within = _favouring(costs - np.minimum.reduceat(costs, begins)[spot], 1)
    return within / np.add.reduceat(within, begins)[spot] / (1 + records["effort"]) ** 2


def _energetic(level: Level, records: Array, spent: Floats, length: int) -> Floats:
    """Weights for the niches that have gathered most energy, soonest. Distance only breaks ties."""
    gravity, thrust = complex(*level.gravity), max(level.rocket.thrust, 1)
    if abs(gravity) > thrust:  # speed across the level is easily had, and lifts nothing
        fall = (records["velocity"] * gravity.conjugate()).real / abs(gravity)
        energy = fall**2 / 2 - (records["at"] * gravity.conjugate()).real
    else:
        energy = np.abs(records["velocity"]) ** 2 / 2
    cells = energy / (thrust * cell_of(level))  # over which full thrust would give it
    expected = np.ptp(cells) / 2 * records["gene"] / length
    return _favouring(spent + 0.1 * records["distance"] + expected - cells, 0.5)
