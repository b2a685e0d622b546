"""The genomes that hold niches."""

from typing import Annotated, NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array, Floats, IntRow, IntRows, Ints, layout
from smartrockets.compiled import compiled, inlined, jit
from smartrockets.compiled.rows import copy_row, filled
from smartrockets.evolution.brood import NO_PARENT, elder_of
from smartrockets.evolution.families import ANCESTOR, LINE, blank_lines
from smartrockets.flight import GENE_STEPS, Flights
from smartrockets.optimisers.optimiser import Generation
from smartrockets.optimisers.pathfinder.litter import Flown, Litter
from smartrockets.optimisers.pathfinder.visits import Records

Lines = Annotated[Array, layout(ANCESTOR, 2)]
inlined(elder_of)


class Holders(NamedTuple):
    flown: Flown
    """It has rows to spare, so that those who stay need not be copied when others join."""
    rows: IntRow
    """Where each holder is in `flown`."""
    lines: Lines
    """The ancestors of each."""

    @classmethod
    def none(cls, like: Flights) -> Self:
        return cls(_room(0, Flown.of(like)), np.empty(0, np.int64), blank_lines(0))

    @classmethod
    def of(cls, flights: Flights, lines: Array) -> Self:
        flown = Flown.of(flights)._replace(genes=flights.genes.copy())
        return cls(flown, np.arange(len(flights)), np.ascontiguousarray(lines))

    @property
    def length(self) -> int:
        """The genes in a genome."""
        return self.flown.genes.shape[1]

    @property
    def genomes(self) -> Floats:
        return self.flown.genes[self.rows]

    def copy_to(self, litter: Litter, records: Array) -> Ints:
        """Make a litter copies of the holders of some niches. Returns their rows in `flown`."""
        holder, place = records["holder"], records["place"]
        rows = self.rows[holder]
        litter.copy(self.flown.genes, rows, np.where(place == NO_PARENT, elder_of(holder), place))
        return rows

    def head_start(self, records: Array, flights: Flights, parents: Ints) -> None:
        """Move on their children, as far as they would only repeat the way to the niches."""
        _head_start(records, self, np.ascontiguousarray(parents, np.int64), Flown.of(flights), flights.steps)

    def of_niches(self, records: Array, newest: Generation) -> "Holders":
        """The holders that some records name, which are numbered afresh there.

        Those of the newest generation were numbered after these. These stay good until the next time.
        """
        most, flown, rows = len(self.rows) + min(len(newest.flights), len(records)), self.flown, self.rows
        if most > len(flown.genes):
            flown, depth = _room(2 * most, flown), records["gene"].max() + 1
            flown.genes[rows], flown.touched[rows] = self.genomes, self.flown.touched[rows]
            flown.states[:depth, rows] = self.flown.states[:depth, rows]
        after = Holders(flown, np.empty(most, np.int64), np.empty((most, LINE), ANCESTOR))
        count = _seat(records, rows, self.lines, Flown.of(newest.flights), newest.brood.lines, after)
        return Holders(flown, after.rows[:count], after.lines[:count])


def _room(count: int, like: Flown) -> Flown:
    """A genome's states lie together, so that rows not yet used take no memory."""
    genes, goals = like.genes.shape[1], like.touched.shape[1]
    states = np.zeros((count, genes + 1, 2), complex).swapaxes(0, 1)
    return Flown(np.zeros((count, genes, 3)), states, np.zeros((count, goals), np.int32))


@compiled
def _seat(
    records: Records, rows: IntRow, lines: Lines, newest: Flown, new_lines: Lines, after: Holders
) -> int:
    """Returns how many holders there are."""
    last, numbers = _last_genes(records, len(rows) + len(new_lines)), filled(len(rows) + len(new_lines), 0)
    taken, count, spare = filled(len(after.flown.genes), 0), 0, 0
    for held in rows:
        taken[held] = 1
    for holder in range(len(last)):
        if last[holder] < 0:
            continue
        rocket = holder - len(rows)
        if rocket < 0:
            after.rows[count] = rows[holder]
            copy_row(lines, holder, after.lines, count)
        else:
            while taken[spare]:
                spare += 1
            after.rows[count], taken[spare] = spare, 1
            copy_row(newest.genes, rocket, after.flown.genes, spare)
            copy_row(new_lines, rocket, after.lines, count)
            _copy_flight(newest, rocket, last[holder], after.flown, spare)
        numbers[holder], count = count, count + 1
    for niche in records:
        niche.holder = numbers[niche.holder]
    return count


@compiled
def _head_start(records: Records, holders: Holders, parents: IntRows, swarm: Flown, steps: IntRow) -> None:
    last = _last_genes(records, len(holders.rows))
    for child in range(len(parents)):
        holder = elder_of(parents[child, 0])
        if holder < 0:
            continue
        row, gene = int(holders.rows[holder]), 0
        while gene < last[holder] and _alike(swarm.genes[child, gene], holders.flown.genes[row, gene]):
            gene += 1
        if gene * GENE_STEPS > steps[child]:
            _copy_flight(holders.flown, row, gene, swarm, child)
            steps[child] = gene * GENE_STEPS


@inlined
def _alike(one: Floats, other: Floats) -> bool:
    return bool(one[0] == other[0] and one[1] == other[1] and one[2] == other[2])


@jit
def _last_genes(records: Array, holders: int) -> Ints:
    """At which each is in a niche of its own; -1 where it has none. Only so far is its flight kept."""
    last = filled(holders, -1)
    for niche in records:
        last[niche.holder] = max(last[niche.holder], niche.gene)
    return last


@jit
def _copy_flight(source: Flown, rocket: int, last: int, target: Flown, row: int) -> None:
    """Up to the beginning of the gene `last`."""
    for gene in range(last + 1):
        for part in range(2):
            target.states[gene, row, part] = source.states[gene, rocket, part]
    copy_row(source.touched, rocket, target.touched, row)
