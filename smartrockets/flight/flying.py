"""Flying whole genomes. A child takes over the part of a parent's flight that it would only repeat."""

import numpy as np
from numpy.typing import ArrayLike

from smartrockets.arrays import Floats, Ints
from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.flights import RESULTS, Flights, Outcome
from smartrockets.flight.fuel import powered_steps
from smartrockets.flight.goals import NEVER, checkpoints_in
from smartrockets.flight.shapes import Touch
from smartrockets.flight.world import Advance, Rockets, World
from smartrockets.level.library import AnyLevel, load_level

_ALL = slice(None)
_BATCH = 4096
"""The most rockets whose paths are held at once."""
_GENES_A_ROUND = 800
"""A round of contact checks has a fixed cost, so a small swarm flies several genes between two."""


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


def launch(
    world: World, genomes: Floats, known: Flights | None = None, parents: Ints | None = None
) -> Flights:
    """Rockets ready to fly: on the start or, given `known` flights, at the first gene unlike a parent's.

    `parents` has shape (rockets, 2), and holds places in `known`. A wrong place only costs time.
    """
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
    if known is not None and parents is not None:
        _inherit(flights, known, np.clip(parents, 0, len(known) - 1))
    return flights


def _inherit(flights: Flights, known: Flights, parents: Ints) -> None:
    used = known.genes_used
    first, second = (_shared(flights.genes, known.genes, parent, used[parent]) for parent in parents.T)
    shared, parent = np.maximum(first, second), np.where(second > first, parents[:, 1], parents[:, 0])
    depth = shared.max() + 1
    known.states[:depth].take(parent, axis=1, out=flights.states[:depth], mode="wrap")
    flights.steps[:] = shared * GENE_STEPS
    if flights.goals.staged:
        touched = known.touched[parent]
        flights.touched[:] = np.where(touched <= flights.steps[:, None], touched, NEVER)
    same = np.flatnonzero(shared == used[parent])
    for column in RESULTS:
        getattr(flights, column)[same] = getattr(known, column)[parent[same]]


def _shared(genomes: Floats, pool: Floats, parent: Ints, used: Ints) -> Ints:
    """How many leading genes each child has in common with a parent, up to those that the parent used."""
    shared, rows = np.zeros(len(genomes), np.int64), np.arange(len(genomes))
    start, width = 0, max(4, 8000 // len(genomes))
    while len(rows) and start < (longest := used[rows].max()):  # most differ early, so look in widening parts
        part = slice(start, min(start + width, longest))
        differ = (genomes[rows, part] != pool[parent[rows], part]).reshape(len(rows), -1)
        place = differ.argmax(axis=1)
        same = ~differ[np.arange(len(rows)), place]
        shared[rows] = np.where(same, part.stop, start + place // 3)
        rows, start, width = rows[same], part.stop, width * 2
    return np.minimum(shared, used)


def fly_on(world: World, flights: Flights, until_gene: int | None = None, part: slice = _ALL) -> Flights:
    """Carry on the flights that have not ended, to their ends or to the beginning of a gene."""
    stop = flights.genes.shape[1] if until_gene is None else until_gene
    rockets, powered = np.arange(len(flights))[part], None
    if world.level.rocket.fuel is not None and stop > 0:
        powered = np.empty(len(flights))
        powered[part] = powered_steps(flights.genes[part, :stop], world.goals.tank)
    while True:
        rockets = rockets[(flights.outcome[rockets] == 0) & (flights.steps[rockets] < stop * GENE_STEPS)]
        if not len(rockets):
            return flights
        left = stop - int(flights.steps[rockets].min()) // GENE_STEPS
        genes = 1 if world.bounces else min(max(_GENES_A_ROUND // len(rockets), 1), 16, left)
        for batch in range(0, len(rockets), _BATCH):
            _advance(world, flights, rockets[batch : batch + _BATCH], powered, genes, stop)


def fly_one_gene(world: World, flights: Flights, rockets: Ints) -> None:
    """Fly the next gene of some rockets that have not ended. Each may be at a gene of its own."""
    powered = None if world.level.rocket.fuel is None else powered_steps(flights.genes, world.goals.tank)
    if len(rockets):
        _advance(world, flights, rockets, powered, 1, flights.genes.shape[1])


def _advance(
    world: World, flights: Flights, rockets: Ints, powered: Floats | None, count: int, stop: int
) -> None:
    """Fly some rockets on by `count` genes, each from wherever it has got to, but not into gene `stop`."""
    length, states = flights.genes.shape[1], flights.states.reshape(-1, 2)
    clock = flights.steps[rockets]
    # A rocket that gets to the stop within this round repeats its last gene; what follows is thrown away.
    gene = clock // GENE_STEPS + np.arange(count)[:, None]
    genes = flights.genes.reshape(-1, 3).take(np.minimum(gene, stop - 1) + rockets * length, axis=0)
    places = gene * len(flights) + rockets
    state = states.take(places[0], axis=0)
    stage = flights.stage_at(rockets, clock) if world.goals.staged else None
    lasting = None if powered is None else powered[rockets]
    flown = world.advance(Rockets(state[:, 0], state[:, 1], clock, stage, lasting), genes)
    path, velocities = flown.path, flown.velocities
    flights.integrated += flown.integrated

    real, cells = gene < stop, states.ravel()
    places = 2 * (places[real] + len(flights))
    cells[places], cells[places + 1] = path[GENE_STEPS::GENE_STEPS][real], velocities[1:][real]
    flights.steps[rockets] = steps = np.minimum(clock + count * GENE_STEPS, stop * GENE_STEPS)
    if len(done := np.flatnonzero(steps == stop * GENE_STEPS)):
        flights.last[rockets[done]], velocity = flights.states[stop, rockets[done]].T
        flights.last_velocity[rockets[done]] = velocity
        flights.outcome[rockets[done]] = Outcome.TIMED_OUT if stop == length else Outcome.FLYING
    if len(flown.touches.rocket):
        touches = flown.touches
        steps = clock[touches.rocket] + touches.step + 1
        real = steps <= stop * GENE_STEPS
        flights.touched[rockets[touches.rocket[real]], touches.touch[real]] = steps[real]
    if len(flown.ends):
        _end_flights(world, flights, rockets, clock, flown, stop)


def _end_flights(
    world: World, flights: Flights, rockets: Ints, clock: Ints, flown: Advance, stop: int
) -> None:
    contacts, goals = flown.contacts, world.goals
    steps = clock[contacts.rocket] + contacts.step + 1
    real = steps <= stop * GENE_STEPS
    ended, steps, (position, velocity) = rockets[contacts.rocket[real]], steps[real], flown.ends[real].T
    flights.outcome[ended] = Outcome.CRASHED
    flights.steps[ended], flights.last[ended] = steps, position
    flights.last_velocity[ended] = velocity
    flights.unused[ended] = 1 - contacts.fraction[real]

    tied = np.abs(position - world.target) <= world.target_reach + 1e-9  # with an obstacle, the target wins
    if goals.checkpoints:
        tied &= checkpoints_in(flights.stage_at(ended, steps - 1)) == goals.checkpoints
    if len(landed := ended[(contacts.touch[real] == Touch.TARGET) | tied]):
        too_fast = np.abs(flights.last_velocity[landed]) > goals.max_speed + 1e-9
        flights.too_fast[landed], flights.outcome[landed[~too_fast]] = too_fast, Outcome.ARRIVED
