"""Flying whole genomes. A child takes over the part of a parent's flight that it would only repeat."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from smartrockets.arrays import Floats, Ints
from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.flights import RESULTS, Flights, run_task
from smartrockets.flight.goals import NEVER
from smartrockets.flight.tables import Outcome, Task
from smartrockets.flight.world import World
from smartrockets.level.library import AnyLevel, load_level

_ALL = slice(None)
_GENES_A_TASK = 200_000


def fly(level: AnyLevel, genomes: ArrayLike) -> Flights:
    """Fly genomes of shape (rockets, level.genes, 3). A gene is a direction (x, y) and a throttle."""
    level = load_level(level)
    world = World.of(level)
    return fly_on(world, launch(world, checked_genomes(genomes, level.genes)))


def checked_genomes(values: ArrayLike, genes: int) -> Floats:
    genomes = np.asarray(values)
    if genomes.dtype.kind not in "fiu":
        raise ValueError(f"genomes must be real numbers; found {genomes.dtype}")
    if genomes.ndim != 3 or genomes.shape[1:] != (genes, 3):
        raise ValueError(f"genomes must have shape (rockets, {genes}, 3) here; found {genomes.shape}")
    if not np.isfinite(genomes).all():
        raise ValueError("genomes must be finite; found NaN or infinity")
    if genomes.size and not 0 <= genomes[..., 2].min() <= genomes[..., 2].max() <= 1:
        raise ValueError("the throttle, a gene's third number, must be from 0 to 1")
    return np.ascontiguousarray(genomes, dtype=np.float64)


class Heritage(NamedTuple):
    """Earlier flights, which some new genomes may partly repeat."""

    known: Flights
    parents: Ints
    """Shape (rockets, 2): places in `known`. A wrong place only costs time."""
    head_start: Callable[[Flights, Ints], None] | None = None
    """Moves rockets farther on, by flights of their `parents` that are kept elsewhere."""


def launch(world: World, genomes: Floats, heritage: Heritage | None = None) -> Flights:
    """Rockets ready to fly: on the start or, given a heritage, at the first gene unlike a parent's."""
    count, genes = genomes.shape[:2]
    states = np.zeros((genes + 1, count, 2), complex)
    states[0, :, 0] = world.start
    flights = Flights(
        genes=genomes,
        outcome=np.zeros(count, np.int8),
        steps=np.zeros(count, np.int64),
        unused=np.zeros(count),
        last=np.full(count, world.start),
        states=states,
        last_velocity=np.zeros(count, complex),
        too_fast=np.zeros(count, bool),
        touched=np.full((count, len(world.goals.gains)), NEVER, np.int32),
        goals=world.goals,
        level=world.level,
    )
    if heritage:
        known, parents, head_start = heritage
        _inherit(flights, known, np.minimum(np.maximum(parents, 0), len(known) - 1))
        if head_start:
            head_start(flights, parents)
    return flights


def _inherit(flights: Flights, known: Flights, parents: Ints) -> None:
    used = known.genes_used
    children, each = np.arange(len(parents)), 1 if (parents[:, 0] == parents[:, 1]).all() else 2
    both = parents[:, :each].ravel()
    shared = _shared(flights.genes, children.repeat(each), known.genes, both, used[both])
    closer = each * children + (shared[each - 1 :: each] > shared[::each])
    shared, parent = shared[closer], both[closer]
    depth = shared.max() + 1
    known.states[:depth].take(parent, axis=1, out=flights.states[:depth], mode="wrap")
    flights.steps[:] = shared * GENE_STEPS
    if flights.goals.staged:
        touched = known.touched[parent]
        flights.touched[:] = np.where(touched <= flights.steps[:, None], touched, NEVER)
    same = (shared == used[parent]).nonzero()[0]
    repeated = parent[same]
    for column in RESULTS:
        getattr(flights, column)[same] = getattr(known, column)[repeated]


def _shared(genomes: Floats, child: Ints, pool: Floats, parent: Ints, used: Ints) -> Ints:
    """How many leading genes each child has in common with its parent, up to those that the parent used."""
    shared, rows = np.zeros(len(child), np.int64), np.arange(len(child))
    start, width = 0, max(4, 16_000 // len(child))
    while len(rows) and start < (longest := used[rows].max()):  # most differ early, so look in widening parts
        part = slice(start, min(start + width, longest))
        differ = (genomes[child[rows], part] != pool[parent[rows], part]).reshape(len(rows), -1)
        place = differ.argmax(axis=1)
        same = ~differ[np.arange(len(rows)), place]
        shared[rows] = np.where(same, part.stop, start + place // 3)
        rows, start, width = rows[same], part.stop, width * 2
    return np.minimum(shared, used)


def fly_on(world: World, flights: Flights, until_gene: int | None = None, part: slice = _ALL) -> Flights:
    """Carry on the flights that have not ended, to their ends or to the beginning of a gene."""
    stop = flights.genes.shape[1] if until_gene is None else until_gene
    for some in in_tasks(unfinished(flights, stop, part), stop):
        flights.integrated += fly_to(world, flights, some, stop)
    return flights


def unfinished(flights: Flights, stop: int, part: slice = _ALL) -> Ints:
    """The rockets that have some way to fly before a gene begins."""
    flying = (flights.outcome[part] == Outcome.FLYING.value) & (flights.steps[part] < stop * GENE_STEPS)
    return np.arange(len(flights))[part][flying]


def in_tasks(rockets: Ints, genes: int) -> list[Ints]:
    """Parts that are soon flown, since Ctrl+C is heard only between them."""
    size = _GENES_A_TASK // max(genes, 1)
    return [rockets[first : first + size] for first in range(0, len(rockets), size)]


def fly_to(world: World, flights: Flights, rockets: Ints, stop: Ints | int) -> int:
    """Fly rockets that have not ended, each to the beginning of a gene. Returns how many steps that took."""
    first = flights.steps[rockets] // GENE_STEPS
    return run_task(world, flights, Task(rockets, first, np.full(len(rockets), stop)))
