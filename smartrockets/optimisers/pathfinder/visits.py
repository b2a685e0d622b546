"""Which niche a rocket is in as it begins a gene, and how good a holder of that niche it would be."""

import math
from functools import lru_cache
from typing import Annotated

import numpy as np

from smartrockets.arrays import Array, BoolRow, FloatRow, Floats, IntRow, Ints, States, layout
from smartrockets.compiled import Record, compiled, inlined
from smartrockets.compiled.numbers import length
from smartrockets.fitness import Fitness
from smartrockets.flight import GENE_STEPS, Flights
from smartrockets.level import Level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.pathfinder.dynamics import Dynamics
from smartrockets.optimisers.pathfinder.economy import drag_of, overspend

NICHE = np.dtype(
    [
        ("key", "<i8"),  # its spot, and in the last bits the kind of motion
        ("gene", "<i8"),  # how many genes it took to get there
        ("distance", "<f8"),  # from there to the target, in cells; more if too fast or short of fuel
        ("tries", "<i8"),  # children bred from it
        ("place", "<i8"),  # of its genome in the latest generation, or NO_PARENT
        ("price", "<f8"),  # of getting there: the lowest holds the niche
        ("at", "<c16"),  # where its genome got to
        ("velocity", "<c16"),
        ("holder", "<i8"),  # the number of its genome, which may hold others too
        ("effort", "<f8"),  # spent on its whole spot, by children bred there and rockets passing through
        ("handicap", "<f8"),  # in cells, for being about to crash or heading the wrong way
    ]
)
Records = Annotated[Array, layout(NICHE)]
_MOTION_BITS = 8
_SPOT = 1.1
"""The side of a spot, in cells."""
_SLOW, _GEAR = 0.1, 2.5
"""Speeds are sorted by powers of `_GEAR`, in units of this share of what one gene of thrust would give."""
_ROOM_TO_TURN = 7
"""A rocket that crashed within so many steps of beginning a gene was past saving as it began."""
_BAND = 3.5
"""Distances this many cells apart are different spots, so a cell with a wall through it is two."""
_LANDING_HASTE = 0.3
"""In the price of a niche on the way to a landing, all the flight time counts as this share of the way."""
_OVERSPEND = 0.4
"""Overspending by the whole budget of fuel counts as this share of the whole way."""
_HEAD_START = 0.3
"""In the price of a niche where fuel matters, the weight of being farther along within it."""
_TOO_LATE = 5
"""Among checkpoints and keys, the way that there is no time left to fly counts so many times more.

Otherwise a dawdler that strays into a checkpoint as its time runs out would draw all the children.
"""
_PERIL, _PERIL_FADES = 1.4, 15
"""The handicap, for each kick of speed, of a rocket with barely room to turn. It fades over so many steps."""
_ASTRAY, _SLOPE_OVER = 0.9, 6
"""The same, of one flying straight back along the route, as judged over so many px."""
_SCATTER = 0x1E3779B97F4A7C15
"""A large odd number. A stage times this, added to a spot, gives each stage spots of its own."""


def cell_of(level: Level) -> float:
    """About half of what a rocket at speed covers in one gene."""
    pace = level.rocket.thrust * _kept_at_first(level.rocket.damping) * GENE_TIME
    return min(max(pace / 2, 10), 50, min(level.size) / 6)


@lru_cache(maxsize=16)
def _kept_at_first(damping: float) -> float:
    """The mean share of its speed that a rocket keeps, over a second."""
    return float(np.mean(damping ** np.linspace(0, 1, 30)))


def cells_in(fitness: Fitness) -> float:
    """The whole way."""
    return fitness.whole_way / cell_of(fitness.world.level)


@inlined
def spot_of(niche: Record) -> int:
    return niche.key >> _MOTION_BITS


@inlined
def spot_end(records: Array, first: int) -> int:
    """In records sorted by key, where the run of those in the same spot as `first` ends."""
    end = first + 1
    while end < len(records) and spot_of(records[end]) == spot_of(records[first]):
        end += 1
    return end


def visits(fitness: Fitness, flights: Flights, budget: float, since: Ints, *, rushing: bool = False) -> Array:
    """A NICHE record for each gene, from `since` on, that a rocket began and did not crash early in.

    Only a swarm that is `rushing` has a use for handicaps.
    """
    counts = np.empty(len(flights), np.int64)
    found = np.zeros(_count(flights.steps, flights.crashed, since, counts), NICHE)
    _list(flights.states, since, counts, found)
    if budget < math.inf:  # nothing can grow from a place reached with no fuel left
        used = flights.fuel_used_at(found["place"], found["gene"] * GENE_STEPS)
        found = found.compress((used < budget) | (found["gene"] == 0))
    stage = flights.stage_at(found["place"], found["gene"] * GENE_STEPS) if flights.goals.staged else 0
    level, way = fitness.world.level, fitness.distance(found["at"], stage)
    _rate(found, way, cell_of(level), max(level.rocket.thrust, 1) * GENE_TIME * _SLOW)
    _rate_for_goals(fitness, flights, budget, found, stage, way)
    if rushing:
        found["handicap"] = _handicaps(fitness, flights, found, stage, way)
    return found


@compiled
def _count(steps: IntRow, crashed: BoolRow, since: IntRow, counts: IntRow) -> int:
    """Each rocket's visits. Returns their sum."""
    total = 0
    for rocket in range(len(counts)):
        latest = steps[rocket] - (1 + _ROOM_TO_TURN if crashed[rocket] else GENE_STEPS)
        counts[rocket] = max(max(latest // GENE_STEPS, 0) + 1 - since[rocket], 0)
        total += counts[rocket]
    return total


@compiled
def _list(states: States, since: IntRow, counts: IntRow, found: Records) -> None:
    row = 0
    for rocket in range(len(counts)):
        for gene in range(since[rocket], since[rocket] + counts[rocket]):
            visit, row = found[row], row + 1
            visit.gene, visit.place = gene, rocket
            visit.at, visit.velocity = states[gene, rocket, 0], states[gene, rocket, 1]


@compiled
def _rate(found: Records, way: FloatRow, cell: float, slow: float) -> None:
    """Fill in each key, distance and price. A kind of motion is a gear and a quarter of the compass."""
    for row in range(len(found)):
        visit = found[row]
        gear = int(min(math.log1p(length(visit.velocity) / slow) / math.log(_GEAR), 63.0))
        across, up = visit.velocity.real, visit.velocity.imag
        quarter = (0 if across > 0 else 2) if abs(across) >= abs(up) else (1 if up > 0 else 3)
        # The price is the gene at which it would arrive, if it could keep up its speed.
        stride = slow * _GEAR ** (gear + 0.5) * GENE_TIME
        visit.distance, visit.price = way[row] / cell, visit.gene + way[row] / stride
        column, line = int(visit.at.real / (_SPOT * cell)), int(visit.at.imag / (_SPOT * cell))
        spot = column << 39 | line << 27 | int(visit.distance / _BAND)  # with room for each part
        visit.key = spot << _MOTION_BITS | (4 * gear + quarter if gear else 0)


def _rate_for_goals(
    fitness: Fitness, flights: Flights, budget: float, found: Array, stage: Ints | int, way: Floats
) -> None:
    """Amend the ratings where there is a landing to make, fuel to save, or checkpoints and keys to touch."""
    goals, cell, whole_way = flights.goals, cell_of(fitness.world.level), cells_in(fitness)
    gene, distance, genes = found["gene"], found["distance"], flights.genes.shape[1]
    if goals.max_speed < math.inf:
        distance += fitness.speeding(way, np.abs(found["velocity"])) / cell
        found["price"] = distance + _LANDING_HASTE * whole_way * (gene / genes)
    if budget < math.inf:
        used = flights.fuel_used_at(found["place"], gene * GENE_STEPS)
        over = whole_way * overspend(fitness, budget, used, way, gene, genes)
        found["price"] = over + _HEAD_START * distance
        distance += _OVERSPEND * over
    if goals.staged:
        distance += _TOO_LATE * _beyond_reach(fitness, way, gene, genes) / cell
        found["key"] += fitness.guide.simplified(np.asarray(stage)) * _SCATTER << _MOTION_BITS


def _handicaps(fitness: Fitness, flights: Flights, found: Array, stage: Ints | int, way: Floats) -> Floats:
    """How ill placed each rocket was to go on. The faster it was, the more that matters."""
    rocket, speed = found["place"], np.abs(found["velocity"])
    spare = np.maximum(flights.steps[rocket] - found["gene"] * GENE_STEPS - _ROOM_TO_TURN, 0)
    peril = flights.crashed[rocket] * np.exp(-spare / _PERIL_FADES)
    ahead = found["at"] + _SLOPE_OVER * found["velocity"] / np.maximum(speed, 1e-9)
    slope = np.clip((fitness.distance(ahead, stage) - way) / _SLOPE_OVER, -1, 1)
    return (_PERIL * peril + _ASTRAY * slope) * speed / Dynamics.of(fitness.world.level).kick


def _beyond_reach(fitness: Fitness, way: Floats, gene: Ints, genes: int) -> Floats:
    """The px that would be left at the end, at top speed or twice the average pace, whichever is less."""
    level = fitness.world.level
    top_speed = level.rocket.thrust / max(drag_of(level), 1e-6)
    pace = min(top_speed * GENE_TIME, 2 * fitness.whole_way / genes)
    return np.maximum(way - fitness.world.target_reach - pace * (genes - gene), 0)
