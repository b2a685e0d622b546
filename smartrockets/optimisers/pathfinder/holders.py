"""The genomes that hold niches."""

from typing import Annotated, NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array, Floats, IntRow, Ints, layout
from smartrockets.compiled import compiled, jit
from smartrockets.evolution.brood import NO_PARENT, elder_of
from smartrockets.evolution.families import ANCESTOR, LINE, blank_lines
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation
from smartrockets.optimisers.pathfinder.litter import Flown, Litter
from smartrockets.optimisers.pathfinder.visits import Records

Lines = Annotated[Array, layout(ANCESTOR, 2)]


class Holders(NamedTuple):
    flown: Flown
    """It has rows to spare, so that those who stay need not be copied when others join."""
    rows: IntRow
    """Where each holder is in `flown`."""
    lines: Lines
    """The ancestors of each."""

    @classmethod
    def none(cls, genes: int) -> Self:
        return cls(_room(0, genes), np.empty(0, np.int64), blank_lines(0))

    @classmethod
    def of(cls, flights: Flights, lines: Array) -> Self:
        return cls(
            Flown(flights.genes.copy(), flights.states), np.arange(len(flights)), np.ascontiguousarray(lines)
        )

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

    def of_niches(self, records: Array, newest: Generation) -> "Holders":
        """The holders that some records name, which are numbered afresh there.

        Those of the newest generation were numbered after these. These stay good until the next time.
        """
        flights, known = newest.flights, len(self.rows)
        most, flown = known + min(len(flights), len(records)), self.flown
        if most > len(flown.genes):
            flown = _room(2 * most, self.length)
            flown.genes[self.rows], flown.states[:, self.rows] = self.genomes, self.flown.states[:, self.rows]
        after = Holders(flown, np.empty(most, np.int64), np.empty((most, LINE), ANCESTOR))
        count = _seat(
            records, self.rows, self.lines, Flown(flights.genes, flights.states), newest.brood.lines, after
        )
        return Holders(flown, after.rows[:count], after.lines[:count])


def _room(count: int, genes: int) -> Flown:
    """A genome's states lie together, so that rows not yet used take no memory."""
    return Flown(np.zeros((count, genes, 3)), np.zeros((count, genes + 1, 2), complex).swapaxes(0, 1))


@compiled
def _seat(
    records: Records, rows: IntRow, lines: Lines, newest: Flown, new_lines: Lines, after: Holders
) -> int:
    """Returns how many holders there are."""
    # For each, how many genes' states it needs; and later its new number.
    needs, taken = np.zeros(len(rows) + len(new_lines), np.int64), np.zeros(len(after.flown.genes), np.int64)
    for niche in records:
        needs[niche.holder] = max(needs[niche.holder], niche.gene + 1)
    for row in rows:
        taken[row] = 1
    count = spare = 0
    for holder in range(len(needs)):
        if not needs[holder]:
            continue
        rocket = holder - len(rows)
        if rocket < 0:
            after.rows[count] = rows[holder]
        else:
            while taken[spare]:
                spare += 1
            after.rows[count], taken[spare] = spare, 1
            _copy(newest, rocket, needs[holder], after.flown, spare)
        for place in range(LINE):
            after.lines[count, place] = lines[holder, place] if rocket < 0 else new_lines[rocket, place]
        needs[holder], count = count, count + 1
    for niche in records:
        niche.holder = needs[niche.holder]
    return count


@jit
def _copy(source: Flown, rocket: int, states: int, target: Flown, row: int) -> None:
    for gene in range(source.genes.shape[1]):
        for part in range(3):
            target.genes[row, gene, part] = source.genes[rocket, gene, part]
    for gene in range(states):
        for part in range(2):
            target.states[gene, row, part] = source.states[gene, rocket, part]
