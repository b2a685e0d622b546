"""The flight model. Nothing outside this package imports pymunk."""

from smartrockets.rockets.flight.clock import DT, GENE_STEPS, STEPS_PER_SECOND
from smartrockets.rockets.flight.flights import Flights, Outcome
from smartrockets.rockets.flight.swarm import fly, fly_on, launch, path_of, retrace
from smartrockets.rockets.flight.world import World

__all__ = [
    "DT",
    "GENE_STEPS",
    "STEPS_PER_SECOND",
    "Flights",
    "Outcome",
    "World",
    "fly",
    "fly_on",
    "launch",
    "path_of",
    "retrace",
]
