"""Flying by the senses: sense, decide, and let the flight model fly that gene."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Ints
from smartrockets.controllers.pilot.network import Brains, Decision
from smartrockets.controllers.pilot.senses import Reading, Senses
from smartrockets.controllers.pilot.trail import Trail
from smartrockets.flight import GENE_STEPS, Flights, Outcome, World, fly_on, launch
from smartrockets.flight.genes import to_genes

BATCH = 256
"""The most rockets that are steered at once. Each has a memory of the whole level."""


class Moment(NamedTuple):
    """One gene of the rockets that flew it."""

    gene: int
    rockets: Ints
    reading: Reading
    decision: Decision
    trail: Trail


def steer(world: World, flights: Flights, brains: Brains, working: Collection[str]) -> Iterator[Moment]:
    """Fly rockets that have just been launched, and write each gene that they choose into `flights`."""
    for first in range(0, len(flights), BATCH):
        part = slice(first, first + BATCH)
        rockets = np.arange(len(flights))[part]
        senses, heading = Senses(world, len(rockets), working), np.zeros(len(rockets), complex)
        for gene in range(flights.genes.shape[1]):
            stage = (
                flights.stage_at(rockets, gene * GENE_STEPS) if world.goals.staged else np.zeros_like(rockets)
            )
            reading = senses.read(rockets - first, flights.states[gene, rockets], stage, heading, gene)
            decision = brains.decide(rockets, reading.inputs)
            flights.genes[rockets, gene] = to_genes(decision.thrust)
            fly_on(world, flights, gene + 1, part)
            yield Moment(gene, rockets, reading, decision, senses.trail)
            flying = flights.outcome[rockets] == Outcome.FLYING
            rockets, heading = rockets[flying], decision.heading[flying]
            if not len(rockets):
                break


def coasting(world: World, rockets: int, genes: int) -> Flights:
    """Rockets on the start, with no gene chosen yet."""
    return launch(world, np.zeros((rockets, genes, 3)))


def fly_by_senses(
    world: World, brains: Brains, rockets: int, genes: int, working: Collection[str]
) -> Flights:
    flights = coasting(world, rockets, genes)
    for _ in steer(world, flights, brains, working):
        pass
    return flights
