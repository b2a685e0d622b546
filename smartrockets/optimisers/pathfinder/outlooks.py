"""Which niches to breed from. No one rule suits every level, so several outlooks share the children.

The route can lie: a moving part or a force may close the way that it shows. So the outlooks differ in how
soon they give up on a spot where effort brings nothing, and one of them does not look at distance at all.
Costs are in cells.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from smartrockets.arrays import Array, FloatRow, Floats
from smartrockets.compiled import compiled, inlined, jit
from smartrockets.fitness import Fitness
from smartrockets.level import Level
from smartrockets.optimisers.pathfinder.dynamics import overpowered
from smartrockets.optimisers.pathfinder.visits import Records, cell_of, cells_in, spot_end


class _Outlook(NamedTuple):
    share: float
    doubt: float
    """Each unit of effort spent on a spot makes it count as so much farther off."""
    spread: float
    """A niche that costs this much more is drawn e times less often."""


_BY_DISTANCE = _Outlook(0.6, 0.0, 0.12), _Outlook(0.25, 0.05, 0.3), _Outlook(0.15, 0.5, 1.0)
_ONWARD, _ONWARD_SPREAD = 15, 0.25
"""The share, while progress is brisk, of the niches that are near and well placed to go on."""
_STRIDES = 0, 1.5
"""The cells by which a generation got nearer: where progress begins to count as brisk, and where fully."""
_CURIOUS = 0.08, 0.5
"""The share of curiosity: while the nearest spot is fresh, and once the swarm is stuck there."""
_ENERGETIC, _ENERGETIC_SPREAD = 1.1, 0.5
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
_HOPELESS = 40
"""In spreads. A weight so far down would be lost in rounding."""


class _Stakes(NamedTuple):
    whole_way: float
    genes: int
    """In a genome."""
    to_beat: int
    """0 until there is an arrival."""
    brisk: float
    sloth: FloatRow
    """What each niche lacks in energy. It is empty where that is not needed."""


def chances(fitness: Fitness, records: Array, length: int, to_beat: int | None, brisk: float = 0) -> Floats:
    """Each niche's chance of a child. `to_beat` is the genes that the best arrival took, if there is one."""
    level, mixed = fitness.world.level, np.zeros(len(records))
    sloth = _sloth(level, records, length) if not to_beat and overpowered(level) else np.empty(0)
    _mix(records, _Stakes(cells_in(fitness), length, to_beat or 0, brisk, sloth), mixed)
    return mixed


@compiled
def _mix(records: Records, stakes: _Stakes, mixed: FloatRow) -> None:
    count, nearest = len(records), 0
    spent, costs, efforts, seen = np.empty(count), np.empty(count), np.empty(count), np.empty(count)
    haste, wear = (
        (_RIVALRY / stakes.to_beat, _WEAR_IN_A_RACE) if stakes.to_beat else (_LATENESS / stakes.genes, _WEAR)
    )
    for row in range(count):
        niche = records[row]
        spent[row] = haste * stakes.whole_way * niche.gene + wear * niche.tries
        lag = 0.0 if stakes.to_beat else max(behind_time(niche, stakes.whole_way, stakes.genes), 0.0)
        costs[row], efforts[row] = niche.distance + spent[row] + _BEHIND * lag, niche.effort
        nearest = row if niche.distance < records[nearest].distance else nearest
    for outlook in _BY_DISTANCE:
        for row in range(count):
            seen[row] = costs[row] + outlook.doubt * efforts[row]
        _add(mixed, outlook.share, _favouring(seen, outlook.spread))
    if stakes.brisk:
        for row in range(count):
            seen[row] = costs[row] + records[row].handicap
        _add(mixed, stakes.brisk * _ONWARD, _favouring(seen, _ONWARD_SPREAD))
    if len(stakes.sloth):
        for row in range(count):
            seen[row] = spent[row] + stakes.sloth[row]
        _add(mixed, _ENERGETIC, _favouring(seen, _ENERGETIC_SPREAD))
    fresh, stuck = _CURIOUS
    _add(mixed, fresh + (stuck - fresh) * stuckness(records[nearest]), _curious(records, costs))
    total = _total(mixed)
    for row in range(count):
        mixed[row] *= 1 / total


@inlined
def behind_time(records: Array, whole_way: float, length: int) -> Any:
    """By how many cells each niche lags a steady flight that would arrive with a little time to spare."""
    return records["distance"] - whole_way * (1 - _SCHEDULE * records["gene"] / length)


def briskness(records: Array) -> float:
    """From 0 to 1, by how far the nearest niche is beyond any that has been bred from."""
    distance = records["distance"]
    stride = distance.min(initial=np.inf, where=records["tries"] > 0) - distance.min()
    return float(np.interp(stride, _STRIDES, (0, 1)))


@inlined
def stuckness(records: Array) -> Any:
    """From 0 for a fresh spot toward 1, as effort is spent on it."""
    return records["effort"] / (records["effort"] + _STUCK)


@jit
def _add(mixed: Floats, share: float, weights: Floats) -> None:
    scale = share / _total(weights)
    for row in range(len(mixed)):
        mixed[row] += weights[row] * scale


@inlined
def _total(weights: Floats) -> float:
    total = 0.0
    for weight in weights:
        total += weight
    return total


@jit
def _favouring(costs: Floats, spread: float) -> Floats:
    """Turn costs, in place, into weights that fall as they rise."""
    least = math.inf
    for cost in costs:
        least = min(least, cost)
    for row in range(len(costs)):
        excess = (costs[row] - least) * (1 / spread)
        costs[row] = math.exp(-excess) if excess < _HOPELESS else 0.0
    return costs


@jit
def _curious(records: Array, costs: Floats) -> Floats:
    """The same, into weights for the spots with least effort, wherever they are, and for the best in each."""
    first = 0
    while first < len(records):
        end = spot_end(records, first)
        total = _total(_favouring(costs[first:end], 1.0))
        for row in range(first, end):
            costs[row] /= total * (1 + records[row].effort) ** 2
        first = end
    return costs


def _sloth(level: Level, records: Array, length: int) -> Floats:
    """It is least for the niches that have gathered most energy, soonest. Distance only breaks ties."""
    gravity, thrust = complex(*level.gravity), max(level.rocket.thrust, 1)
    if abs(gravity) > thrust:  # speed across the level is easily had, and lifts nothing
        fall = (records["velocity"] * gravity.conjugate()).real / abs(gravity)
        energy = fall**2 / 2 - (records["at"] * gravity.conjugate()).real
    else:
        energy = np.abs(records["velocity"]) ** 2 / 2
    cells = energy / (thrust * cell_of(level))  # over which full thrust would give it
    expected = np.ptp(cells) / 2 * records["gene"] / length
    return 0.1 * records["distance"] + expected - cells
