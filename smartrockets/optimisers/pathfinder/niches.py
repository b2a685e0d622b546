"""Niches: for each spot reached, and each way of moving there, the genome that was soonest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.lib.recfunctions import require_fields
from numpy.random import Generator

from smartrockets.arrays import Array, FloatRow, Floats, IntRow, Ints
from smartrockets.compiled import Record, compiled, inlined, jit
from smartrockets.evolution.brood import NO_PARENT
from smartrockets.evolution.families import checked_lines
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights, fly_on, launch
from smartrockets.optimisers.optimiser import Task
from smartrockets.optimisers.pathfinder.holders import Holders
from smartrockets.optimisers.pathfinder.luck import spin
from smartrockets.optimisers.pathfinder.outlooks import chances
from smartrockets.optimisers.pathfinder.standing import Standing
from smartrockets.optimisers.pathfinder.visits import NICHE, Records, spot_end, spot_of, visits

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


@dataclass(frozen=True)
class Niches:
    records: Array
    """Of type NICHE, sorted by key."""
    holders: Holders

    @classmethod
    def none(cls, like: Flights) -> Self:
        return cls(np.empty(0, NICHE), Holders.none(like))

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
        # Where a run was saved by another game, a holder may no longer get as far as it did there.
        records["gene"] = np.minimum(records["gene"], flights.genes_used[records["holder"]] - 1)
        records["at"], records["velocity"] = flights.states[records["gene"], records["holder"]].T
        return cls(records, Holders.of(flights, checked_lines(state["niche_lines"], len(genomes))))

    def state(self) -> dict[str, Array]:
        return {
            "niches": self.records,
            "niche_genomes": self.holders.genomes,
            "niche_lines": self.holders.lines,
        }

    def __len__(self) -> int:
        return len(self.records)

    @property
    def out_of_time(self) -> bool:
        """The nearest place is reached only as the genes run out."""
        return bool(self.records["gene"][self.records["distance"].argmin()] >= self.holders.length - 4)

    def updated(self, fitness: Fitness, standing: Standing, since: Ints) -> "Niches":
        """With what the last flights reached, from the genes `since` on."""
        last, to_beat = standing.last, standing.to_beat
        new = visits(fitness, last.flights, standing.budget, since, rushing=standing.rushing)
        records, order = np.empty(len(self) + len(new), NICHE), new["key"].argsort(kind="stable")
        latest = to_beat or self.holders.length  # no child of a later one could arrive sooner
        records = records[: _merge(self.records, new, order, len(self.holders.rows), latest, records)]
        most = _MOST_IN_A_RACE if to_beat else MOST_NICHES
        if len(records) > most:
            likely = np.argsort(-chances(fitness, records, self.holders.length, to_beat), kind="stable")
            records = records.take(np.sort(likely[: int(most * _KEPT)]))
        return Niches(records, self.holders.of_niches(records, last))

    def aged(self) -> "Niches":
        """After a generation that they took no part in."""
        records = self.records.copy()
        records["place"] = NO_PARENT
        return replace(self, records=records)

    def without(self, fitness: Fitness, flights: Flights, budget: float) -> "Niches":
        """Without those that some flights passed through."""
        reached = visits(fitness, flights, budget, np.zeros(len(flights), np.int64))["key"]
        return replace(self, records=self.records[~np.isin(self.records["key"], reached)])

    def draw(
        self, rng: Generator, fitness: Fitness, count: int, to_beat: int | None, brisk: float = 0
    ) -> tuple[Array, "Niches"]:
        """Choose the niches to breed from. Returns their records, and the niches with these tries counted."""
        wheel = chances(fitness, self.records, self.holders.length, to_beat, brisk)
        drawn, records = np.empty(count, NICHE), np.empty(len(self), NICHE)
        _draw(rng, self.records, wheel, drawn, records)
        return drawn, Niches(records, self.holders)


def _fit(records: Array, genomes: Floats) -> bool:
    if records.dtype != NICHE or records.ndim != 1:
        return False
    count, length = genomes.shape[:2]
    limits = {"gene": length, "holder": count, "tries": np.inf, "effort": np.inf}
    within = all(np.all((records[name] >= 0) & (records[name] < limit)) for name, limit in limits.items())
    return within and bool(np.isfinite(records["distance"] + records["price"] + records["handicap"]).all())


@compiled
def _merge(old: Records, new: Records, order: IntRow, holders: int, latest: int, both: Records) -> int:
    _interleave(old, new, order, holders, both)
    return _keep_cheapest(both, latest)


@jit
def _interleave(old: Array, new: Array, order: Ints, holders: int, both: Array) -> None:
    """`order` sorts the new records. Their rockets are numbered after the present holders."""
    before = after = 0
    for row in range(len(both)):
        if after == len(new) or (before < len(old) and old[before].key <= new[order[after]].key):
            both[row], before = old[before], before + 1
            both[row].place = NO_PARENT
        else:
            both[row], after = new[order[after]], after + 1
            both[row].holder = holders + both[row].place


@jit
def _keep_cheapest(records: Array, latest: int) -> int:
    """Move the cheapest of each key to the front, if it is before the gene `latest`. Returns how many."""
    count = first = 0
    while first < len(records):
        end, effort, passed = spot_end(records, first), 0.0, 0
        for row in range(first, end):
            effort, passed = max(effort, records[row].effort), passed + (records[row].place != NO_PARENT)
        best = first
        for row in range(first + 1, end + 1):
            if row == end or records[row].key != records[best].key:
                records[best].effort = effort + _PASSING * passed
                if records[best].gene < latest:
                    records[count], count = records[best], count + 1
                best = row
            elif _price(records[row]) < _price(records[best]):
                best = row
        first = end
    return count


@inlined
def _price(niche: Record) -> float:
    return niche.price + _TIRING * niche.tries


@compiled
def _draw(rng: Generator, before: Records, wheel: FloatRow, drawn: Records, after: Records) -> None:
    """`wheel` holds the chances, and is overwritten by their running sum."""
    for row in range(len(before)):
        after[row] = before[row]
        wheel[row] += wheel[row - 1] if row else 0.0
    for child in range(len(drawn)):
        row = spin(rng, wheel)
        drawn[child] = before[row]
        after[row].tries += 1
        while row and spot_of(before[row - 1]) == spot_of(before[row]):
            row -= 1
        for neighbour in range(row, spot_end(before, row)):
            after[neighbour].effort += 1
