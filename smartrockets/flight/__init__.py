"""The flight model. Nothing outside this package imports pymunk."""

from smartrockets.flight.clock import DT, GENE_STEPS, STEPS_PER_SECOND
from smartrockets.flight.flights import Flights, path_of, retrace
from smartrockets.flight.flying import Heritage, fly, fly_on, launch
from smartrockets.flight.tables import Outcome
from smartrockets.flight.world import World

__all__ = [
    "DT",
    "GENE_STEPS",
    "STEPS_PER_SECOND",
    "Flights",
    "Heritage",
    "Outcome",
    "World",
    "fly",
    "fly_on",
    "launch",
    "path_of",
    "retrace",
]
