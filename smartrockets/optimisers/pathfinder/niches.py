"""Niches: for each place that rockets have reached, the genome that got there soonest and flew on."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.lib.recfunctions import require_fields
from numpy.random import Generator

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.evolution.brood import NO_PARENT, elder_of
from smartrockets.evolution.families import blank_lines, checked_lines, joined_lines
from smartrockets.fitness import Fitness
from smartrockets.flight import GENE_STEPS, Flights
from smartrockets.level import Level
from smartrockets.level.model import GENE_TIME
from smartrockets.optimisers.pathfinder.economy import drag_of, overspend

MOST_NICHES = 3000
NICHE = np.dtype(
    [
        ("key", "<i8"),
        ("gene", "<i8"),  # how many genes it took to get there
        ("distance", "<f8"),  # from there to the target, in cells; more if too fast or short of fuel
        ("tries", "<i8"),  # children bred from it
        ("place", "<i8"),  # of its genome in the latest generation, or NO_PARENT
        ("price", "<f8"),  # of getting there: the lowest holds the niche. Without goals, it is `gene`
        ("at", "<c16"),  # where its genome got to; 0 where that was not kept
    ]
)
_UNPRICED = np.dtype(NICHE.descr[:-2])
"""As runs of format 1 hold them."""
_BAND = 3.5
"""Distances this many cells apart are different niches, so a cell with a wall through it is two."""
_LATENESS = 0.15
"""Using all the flight time counts as this share of the whole way."""
_RIVALRY = 1.1
"""Using as much time as the best arrival counts as this share of the whole way."""
_WEAR = 0.1
"""Each child tried makes a niche count as this many cells farther off, so dead ends are given up."""
_TEMPERATURES = np.array([0.09, 0.3, 1.0])[:, None]
"""In cells. A third of the draws each go to the very best niches, the good ones, and a wider field."""
_ANYWHERE = 0.08
"""The share of draws that go to little-tried niches, however far off."""
_APPROACH = 3
"""Within so many cells of a landing, slow and fast rockets have niches of their own."""
_LANDING_HASTE = 0.3
"""Like _LATENESS, but for the price of a niche on the way to a landing."""
_OVERSPEND = 0.4
"""Overspending by the whole budget of fuel counts as this share of the whole way."""
_HEAD_START = 0.3
"""In the price of a niche where fuel matters, the weight of being farther along within it."""
_TOO_LATE = 5
"""Among checkpoints and keys, the way that there is no time left to fly counts so many times more.

Otherwise a dawdler that strays into a checkpoint as its time runs out would draw all the children.
"""
_SCATTER = 0x1E3779B97F4A7C15
"""A large odd number. A stage times this, added to a key, gives each stage keys of its own."""


def _cell(level: Level) -> float:
    """About half of what a rocket at speed covers in one gene."""
    pace = level.rocket.thrust * np.mean(level.rocket.damping ** np.linspace(0, 1, 30)) * GENE_TIME
    return float(min(max(pace / 2, 10), 50, min(level.size) / 6))


@dataclass(frozen=True)
class Niches:
    records: Array
    """Of type NICHE, sorted by key."""
    genomes: Floats
    lines: Array
    """The ancestors of each genome."""

    @classmethod
    def none(cls, length: int) -> Self:
        return cls(np.empty(0, NICHE), np.empty((0, length, 3)), blank_lines(0))

    @classmethod
    def checked(cls, records: Array, genomes: Floats, lines: Array) -> Self:
        """Niches from a file. Raises ValueError where they make no sense."""
        if records.dtype == _UNPRICED:
            records = require_fields(records, NICHE)
            records["price"] = records["gene"]
        if (records.dtype, records.shape) == (NICHE, (len(genomes),)):
            reached = (records["gene"] >= 0) & (records["gene"] < genomes.shape[1])
            if np.all(
                reached & np.isfinite(records["distance"] + records["price"]) & (records["tries"] >= 0)
            ):
                return cls(records, genomes, checked_lines(lines, len(genomes)))
        raise ValueError("its niches do not fit the rest")

    def __len__(self) -> int:
        return len(self.records)

    @property
    def out_of_time(self) -> bool:
        """The nearest place is reached only as the genes run out."""
        return bool(self.records["gene"][self.records["distance"].argmin()] >= self.genomes.shape[1] - 4)

    def updated(self, fitness: Fitness, flights: Flights, lines: Array, budget: float) -> "Niches":
        """With the places that some flights reached. `budget` is the fuel to make do with."""
        old, new = self.records.copy(), _visits(fitness, flights, budget, self.records)
        both = np.concatenate([old, new])
        order = np.lexsort((both["distance"], both["price"], both["key"]))
        best = order[np.unique(both["key"][order], return_index=True)[1]]
        if len(best) > MOST_NICHES:
            costs = _costs(fitness, both[best], _LATENESS / self.genomes.shape[1])
            best = best[np.sort(np.argsort(costs, kind="stable")[:MOST_NICHES])]
        records, kept = both[best], best < len(old)
        genomes = np.empty((len(best), *self.genomes.shape[1:]))
        genomes[kept], genomes[~kept] = self.genomes[best[kept]], flights.genes[records["place"][~kept]]
        holders = np.where(kept, best, len(old) + records["place"])
        records["place"][kept] = NO_PARENT
        return Niches(records, genomes, joined_lines(self.lines, lines).take(holders, axis=0))

    def aged(self) -> "Niches":
        """After a generation that they took no part in."""
        records = self.records.copy()
        records["place"] = NO_PARENT
        return replace(self, records=records)

    def without(self, fitness: Fitness, flights: Flights, budget: float) -> "Niches":
        """Without the places that some flights reached."""
        reached = _visits(fitness, flights, budget, self.records[:0])["key"]
        left = ~np.isin(self.records["key"], reached)
        return Niches(self.records[left], self.genomes[left], self.lines[left])

    def as_parents(self, drawn: Ints) -> Ints:
        """The genomes of some niches, as a brood names its parents."""
        places = self.records["place"][drawn]
        return np.where(places == NO_PARENT, elder_of(drawn), places)

    def draw(
        self, rng: Generator, fitness: Fitness, count: int, to_beat: int | None
    ) -> tuple[Ints, "Niches"]:
        """Choose the niches to breed from. Returns them, and the niches with these tries counted.

        Those near the target, reached early and little tried are favoured. `to_beat` is the number of genes
        that the best arrival took, if there is one; being early then matters much more.
        """
        haste = _RIVALRY / to_beat if to_beat else _LATENESS / self.genomes.shape[1]
        costs = _costs(fitness, self.records, haste)
        by_cost, by_tries = np.exp((costs.min() - costs) / _TEMPERATURES), (1.0 + self.records["tries"]) ** -2
        weights = np.vstack([by_cost, by_tries])
        shares = np.append(np.full(len(_TEMPERATURES), (1 - _ANYWHERE) / len(_TEMPERATURES)), _ANYWHERE)
        chances = (weights * (shares / weights.sum(axis=1))[:, None]).sum(axis=0)
        drawn, records = rng.choice(len(self), count, p=chances), self.records.copy()
        records["tries"] += np.bincount(drawn, minlength=len(self))
        return drawn, replace(self, records=records)


def _costs(fitness: Fitness, records: Array, haste: float) -> Floats:
    """Lower is better. Each gene taken counts as the share `haste` of the whole way."""
    whole_way = fitness.whole_way / _cell(fitness.world.level)
    return records["distance"] + haste * whole_way * records["gene"] + _WEAR * records["tries"]


def _visits(fitness: Fitness, flights: Flights, budget: float, known: Array) -> Array:
    """Where rockets began a gene that they lived through, unless a known niche has a lower price."""
    lived = np.maximum((flights.steps - flights.crashed) // GENE_STEPS, 1)
    gene, rocket = np.nonzero(np.arange(lived.max())[:, None] < lived)
    if budget < math.inf:  # nothing can grow from a place reached with no fuel left
        fuelled = (flights.fuel_used_at(rocket, gene * GENE_STEPS) < budget) | (gene == 0)
        gene, rocket = gene[fuelled], rocket[fuelled]
    key, distance, price = _rated(fitness, flights, budget, gene, rocket)
    news: Array | slice = slice(None)
    if len(known):
        rival = np.minimum(np.searchsorted(np.ascontiguousarray(known["key"]), key), len(known) - 1)
        news = np.flatnonzero((known["key"][rival] != key) | (price <= known["price"][rival]))
    visits = np.zeros(len(key[news]), NICHE)
    for name, values in {
        "key": key,
        "gene": gene,
        "distance": distance,
        "place": rocket,
        "price": price,
    }.items():
        visits[name] = values[news]
    visits["at"] = flights.states[visits["gene"], visits["place"], 0]
    return visits


def _rated(
    fitness: Fitness, flights: Flights, budget: float, gene: Ints, rocket: Ints
) -> tuple[Ints, Floats, Floats]:
    """The key, the distance and the price of each rocket's place as it began a gene."""
    world, goals, cell = fitness.world, flights.goals, _cell(fitness.world.level)
    places = flights.states[gene, rocket, 0]
    stage = flights.stage_at(rocket, gene * GENE_STEPS) if goals.staged else 0
    way = fitness.distance(places, stage)
    distance, price = way / cell, gene.astype(float)
    column, row = (places.real / cell).astype(np.int64), (places.imag / cell).astype(np.int64)
    moment = gene // 2 if world.movers else 0  # among moving obstacles, timing matters too
    band = (distance / _BAND).astype(np.int64)
    key = column << 47 | row << 35 | moment << 26 | band  # one number that sorts, with room for each part
    whole_way, elapsed = fitness.whole_way / cell, gene / flights.genes.shape[1]
    if goals.max_speed < math.inf:
        speed = np.abs(flights.states[gene, rocket, 1])
        pace = np.minimum(1 + np.log2(1 + speed / goals.max_speed), 63).astype(np.int64)
        key |= np.where(way < world.target_reach + _APPROACH * cell, pace, 0) << 20
        distance += fitness.speeding(way, speed) / cell
        price = distance + _LANDING_HASTE * whole_way * elapsed
    if budget < math.inf:
        used = flights.fuel_used_at(rocket, gene * GENE_STEPS)
        over = whole_way * overspend(fitness, budget, used, way, gene, flights.genes.shape[1])
        distance, price = distance + _OVERSPEND * over, over + _HEAD_START * distance
    if goals.staged:
        distance += _TOO_LATE * _beyond_reach(fitness, way, gene, flights.genes.shape[1]) / cell
        key += fitness.guide.simplified(np.asarray(stage)) * _SCATTER
    return key, distance, price


def _beyond_reach(fitness: Fitness, way: Floats, gene: Ints, genes: int) -> Floats:
    """The px that would be left at the end, at top speed or twice the average pace, whichever is less."""
    level = fitness.world.level
    top_speed = level.rocket.thrust / max(drag_of(level), 1e-6)
    pace = min(top_speed * GENE_TIME, 2 * fitness.whole_way / genes)
    return np.maximum(way - fitness.world.target_reach - pace * (genes - gene), 0)
