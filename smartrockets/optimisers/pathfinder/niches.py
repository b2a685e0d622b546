"""Niches: for each spot reached, and each way of moving there, the genome that was soonest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.recfunctions import require_fields
from numpy.random import Generator

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.evolution.brood import NO_PARENT, elder_of
from smartrockets.evolution.families import blank_lines, checked_lines, joined_lines
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights, fly_on, launch
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.optimisers.pathfinder.outlooks import chances
from smartrockets.optimisers.pathfinder.visits import NICHE, runs_of, spots_of, visits

MOST_NICHES = 2000
_MOST_IN_A_RACE = 1000
"""After an arrival, only those that are ahead of it matter."""
_KEPT = 0.8
"""When there are too many, this share of the most is kept, so that it is not needed every generation."""
_PASSING = 0.5
"""The effort that a rocket counts as by beginning a gene in a spot. A child bred there counts as 1."""
_TIRING = 0.005
"""Each child tried adds this to a niche's price, so a holder that leads nowhere is replaced at last."""
_FORMAT_1 = np.dtype(NICHE.descr[:5])
"""Niches as runs of format 1 hold them, each with a genome of its own."""


class Holder(NamedTuple):
    """A genome that holds niches."""

    genome: Floats
    states: Points
    """Shape (genes, 2): its position and velocity as each gene began."""

    @classmethod
    def of(cls, flights: Flights, rocket: int) -> Self:
        return cls(flights.genes[rocket].copy(), flights.states[:-1, rocket].copy())


@dataclass(frozen=True)
class Niches:
    records: Array
    """Of type NICHE, sorted by key."""
    holders: tuple[Holder, ...]
    lines: Array
    """The ancestors of each holder."""

    @classmethod
    def none(cls) -> Self:
        return cls(np.empty(0, NICHE), (), blank_lines(0))

    @classmethod
    def restored(cls, task: Task, state: Mapping[str, Array]) -> Self:
        """From what `state` gave. Raises ValueError where that makes no sense."""
        records, genomes = state["niches"], task.controller.checked(state["niche_genomes"])
        if records.dtype == _FORMAT_1 and records.ndim == 1:
            records = require_fields(records, NICHE)
            records["price"], records["holder"] = records["gene"], np.arange(len(records))
        if not _fit(records, genomes):
            raise ValueError("its niches do not fit the rest")
        world, records = task.fitness.world, records.copy()
        flights = fly_on(world, launch(world, genomes))
        records["at"], records["velocity"] = flights.states[records["gene"], records["holder"]].T
        holders = tuple(Holder.of(flights, rocket) for rocket in range(len(genomes)))
        return cls(records, holders, checked_lines(state["niche_lines"], len(genomes)))

    def state(self) -> dict[str, Array]:
        genomes = np.array([holder.genome for holder in self.holders])
        return {"niches": self.records, "niche_genomes": genomes, "niche_lines": self.lines}

    def __len__(self) -> int:
        return len(self.records)

    @property
    def out_of_time(self) -> bool:
        """The nearest place is reached only as the genes run out."""
        return bool(
            self.records["gene"][self.records["distance"].argmin()] >= len(self.holders[0].genome) - 4
        )

    def flown(self, drawn: Ints) -> tuple[Floats, Points]:
        """The genomes of some niches, and their states."""
        genomes, states = zip(*(self.holders[each] for each in self.records["holder"][drawn].tolist()))
        return np.array(genomes), np.array(states)

    def as_parents(self, drawn: Ints) -> Ints:
        """The genomes of some niches, as a brood names its parents."""
        places = self.records["place"][drawn]
        return np.where(places == NO_PARENT, elder_of(self.records["holder"][drawn]), places)

    def updated(
        self, fitness: Fitness, generation: Generation, budget: float, since: Ints | int, to_beat: int | None
    ) -> "Niches":
        """With what some flights reached, from the genes `since` on. `budget` is the fuel to make do with."""
        flights, known = generation.flights, len(self.holders)
        new = visits(fitness, flights, budget, since)
        new["holder"] = known + new["place"]
        records = _merged(self.records, new)
        records["place"][records["holder"] < known] = NO_PARENT
        if to_beat:  # no child of a later one could arrive sooner
            records = records.take(np.flatnonzero(records["gene"] < to_beat))
        most = _MOST_IN_A_RACE if to_beat else MOST_NICHES
        if len(records) > most:
            likely = np.argsort(-chances(fitness, records, flights.genes.shape[1], to_beat), kind="stable")
            records = records.take(np.sort(likely[: int(most * _KEPT)]))
        holding = np.zeros(known + len(flights), bool)
        holding[records["holder"]] = True
        records["holder"] = np.cumsum(holding)[records["holder"]] - 1
        staying, joining = np.flatnonzero(holding[:known]), np.flatnonzero(holding[known:])
        holders = [self.holders[each] for each in staying.tolist()]
        holders += [Holder.of(flights, rocket) for rocket in joining.tolist()]
        lines = joined_lines(self.lines.take(staying, axis=0), generation.brood.lines.take(joining, axis=0))
        return Niches(records, tuple(holders), lines)

    def aged(self) -> "Niches":
        """After a generation that they took no part in."""
        records = self.records.copy()
        records["place"] = NO_PARENT
        return replace(self, records=records)

    def without(self, fitness: Fitness, flights: Flights, budget: float) -> "Niches":
        """Without those that some flights passed through."""
        reached = visits(fitness, flights, budget)["key"]
        return replace(self, records=self.records[~np.isin(self.records["key"], reached)])

    def draw(
        self, rng: Generator, fitness: Fitness, count: int, to_beat: int | None, brisk: float = 0
    ) -> tuple[Ints, "Niches"]:
        """Choose the niches to breed from. Returns them, and the niches with these tries counted."""
        records = self.records.view(np.uint8).copy().view(NICHE)  # bytes copy faster
        drawn = rng.choice(
            len(self), count, p=chances(fitness, records, len(self.holders[0].genome), to_beat, brisk)
        )
        tries, (spot, begins) = np.bincount(drawn, minlength=len(self)), spots_of(records["key"])
        records["tries"] += tries
        records["effort"] += np.add.reduceat(tries, begins)[spot]
        return drawn, replace(self, records=records)


def _fit(records: Array, genomes: Floats) -> bool:
    if records.dtype != NICHE or records.ndim != 1:
        return False
    count, length = genomes.shape[:2]
    limits = {"gene": length, "holder": count, "tries": np.inf, "effort": np.inf}
    within = all(np.all((records[name] >= 0) & (records[name] < limit)) for name, limit in limits.items())
    return within and bool(np.isfinite(records["distance"] + records["price"] + records["handicap"]).all())


def _merged(old: Array, new: Array) -> Array:
    """The record with the lowest price for each key, with the visits of `new` counted as effort."""
    both = np.concatenate([old.view(np.uint8), new.view(np.uint8)]).view(NICHE)  # bytes copy faster
    order = np.argsort(both["key"], kind="stable")
    keys, prices = both["key"][order], (both["price"] + _TIRING * both["tries"])[order]
    niche, begins = runs_of(keys)
    cheapest = np.flatnonzero(prices == np.minimum.reduceat(prices, begins)[niche])
    best = cheapest[runs_of(niche[cheapest])[1]]  # of equals, the one that came first
    spot, begins = spots_of(keys)
    effort = np.maximum.reduceat(both["effort"][order], begins) + _PASSING * np.bincount(
        spot, order >= len(old)
    )
    records = both.take(order[best])
    records["effort"] = effort[spot[best]]
    return records
