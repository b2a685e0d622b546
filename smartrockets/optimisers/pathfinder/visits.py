"""Which niche a rocket is in as it begins a gene, and how good a holder of that niche it would be."""

import math

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.fitness import Fitness
from smartrockets.flight import GENE_STEPS, Flights
from smartrockets.level import Level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.pathfinder.dash import suits_dashes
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
_MOTION_BITS = 8
_SPOT = 1.1
"""The side of a spot, in cells."""
_SLOW, _GEAR = 0.1, 2.5
"""Speeds are sorted by powers of `_GEAR`, in units of this share of what one gene of thrust would give."""
_ROOM_TO_TURN = 7
"""A rocket that crashed within so many steps of beginning a gene was past saving as it began."""
_FIRST_SECOND = np.linspace(0, 1, 30)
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
    pace = level.rocket.thrust * np.mean(level.rocket.damping**_FIRST_SECOND) * GENE_TIME
    return float(min(max(pace / 2, 10), 50, min(level.size) / 6))


def runs_of(values: Ints) -> tuple[Ints, Ints]:
    """For sorted values: the number of the run of equals that each is in, and where each run begins."""
    begins = np.concatenate([[True], values[1:] != values[:-1]])
    return np.cumsum(begins) - 1, np.flatnonzero(begins)


def spots_of(keys: Ints) -> tuple[Ints, Ints]:
    """The runs of sorted keys that share a spot."""
    return runs_of(keys >> _MOTION_BITS)


def visits(fitness: Fitness, flights: Flights, budget: float, since: Ints | int = 0) -> Array:
    """A NICHE record for each gene, from `since` on, that a rocket began and did not crash early in."""
    latest = np.where(flights.crashed, flights.steps - 1 - _ROOM_TO_TURN, flights.steps - GENE_STEPS)
    last = np.maximum(latest // GENE_STEPS, 0)
    genes = np.arange(last.max() + 1)[:, None]
    gene, rocket = np.nonzero((genes >= since) & (genes <= last))
    if budget < math.inf:  # nothing can grow from a place reached with no fuel left
        fuelled = (flights.fuel_used_at(rocket, gene * GENE_STEPS) < budget) | (gene == 0)
        gene, rocket = gene[fuelled], rocket[fuelled]
    found = np.zeros(len(gene), NICHE)
    found["gene"], found["place"] = gene, rocket
    found["at"], found["velocity"] = flights.states[gene, rocket].T
    stage = flights.stage_at(rocket, gene * GENE_STEPS) if flights.goals.staged else 0
    way = fitness.distance(found["at"], stage)
    found["key"], found["distance"], found["price"] = _rated(fitness, flights, budget, found, stage, way)
    if suits_dashes(fitness) and not flights.arrived.any():
        found["handicap"] = _handicaps(fitness, flights, found, stage, way)
    return found


def _motions(level: Level, velocity: Points) -> tuple[Ints, Floats]:
    """The kind of each velocity, by its speed and its quarter of the compass; and that kind's px a gene."""
    slow = max(level.rocket.thrust, 1) * GENE_TIME * _SLOW
    gear = np.minimum(np.log1p(np.abs(velocity) / slow) / math.log(_GEAR), 63).astype(np.int64)
    quarter = np.round(np.angle(velocity) / (np.pi / 2)).astype(np.int64) % 4
    return np.where(gear > 0, 4 * gear + quarter, 0), slow * _GEAR ** (gear + 0.5) * GENE_TIME


def _rated(
    fitness: Fitness, flights: Flights, budget: float, found: Array, stage: Ints | int, way: Floats
) -> tuple[Ints, Floats, Floats]:
    """The key, the distance and the price of each rocket's state as it began a gene."""
    level, goals, cell = fitness.world.level, flights.goals, cell_of(fitness.world.level)
    gene, rocket, places, velocity = found["gene"], found["place"], found["at"], found["velocity"]
    motion, stride = _motions(level, velocity)
    # The price is the gene at which it would arrive, if it could keep up its speed.
    distance, price = way / cell, gene + way / stride
    column, row = ((side / (_SPOT * cell)).astype(np.int64) for side in (places.real, places.imag))
    spot = column << 39 | row << 27 | (distance / _BAND).astype(np.int64)  # with room for each part
    whole_way, elapsed = fitness.whole_way / cell, gene / flights.genes.shape[1]
    if goals.max_speed < math.inf:
        distance += fitness.speeding(way, np.abs(velocity)) / cell
        price = distance + _LANDING_HASTE * whole_way * elapsed
    if budget < math.inf:
        used = flights.fuel_used_at(rocket, gene * GENE_STEPS)
        over = whole_way * overspend(fitness, budget, used, way, gene, flights.genes.shape[1])
        distance, price = distance + _OVERSPEND * over, over + _HEAD_START * distance
    if goals.staged:
        distance += _TOO_LATE * _beyond_reach(fitness, way, gene, flights.genes.shape[1]) / cell
        spot += fitness.guide.simplified(np.asarray(stage)) * _SCATTER
    return spot << _MOTION_BITS | motion, distance, price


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
