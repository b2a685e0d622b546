"""One pilot, as a value that can be named, kept and sent to any level."""

import math
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, field_validator

from smartrockets.arrays import Array, Floats, Points
from smartrockets.controllers.pilot.network import LARGEST_WEIGHT, WEIGHTS, Networks
from smartrockets.controllers.pilot.sight import DIRECTIONS
from smartrockets.controllers.pilot.steering import coasting, fly_by_senses, steer
from smartrockets.controllers.pilot.trail import Memory
from smartrockets.errors import suggestion
from smartrockets.flight import Flights, World
from smartrockets.flight.genes import to_vectors
from smartrockets.level import Level
from smartrockets.level.model import GENE_TIME
from smartrockets.level.values import MAX_FLIGHT_TIME
from smartrockets.settings import SENSES

MAX_NAME = 100
Count = Annotated[int, Field(ge=0, lt=2**63)]


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are checked."""
        return self.model_validate(vars(self) | changes)


class Look(_Value):
    color: str = Field(default="#5ad1e6", pattern=r"^#[0-9a-fA-F]{6}$")
    hull: Literal["dart", "delta", "pod", "saucer"] = "dart"


class Record(_Value):
    flights: Count = 0
    """Those flown in its schooling, by it and its classmates."""
    exams: Count = 0
    """The levels that it has been sent to."""
    arrivals: Count = 0
    """Those of them on which it arrived."""


class Mind(NamedTuple):
    """A pilot at the start of one gene."""

    position: complex
    rays: Points
    """Where each ray ends: the place at which the hull would touch something, or the limit of sight."""
    votes: Array
    """Each ray's share of the vote."""
    thrust: complex
    """Of length 1 at full throttle."""
    memory: Memory


class Pilot(_Value):
    name: str = Field(default="Pilot", min_length=1, max_length=MAX_NAME)
    look: Look = Field(default_factory=Look)
    record: Record = Field(default_factory=Record)
    senses: tuple[str, ...] = SENSES
    """Those that are switched on."""
    weights: tuple[Annotated[float, Field(ge=-LARGEST_WEIGHT, le=LARGEST_WEIGHT)], ...] = Field(
        min_length=WEIGHTS, max_length=WEIGHTS, repr=False
    )

    @field_validator("senses")
    @classmethod
    def _known_senses(cls, senses: tuple[str, ...]) -> tuple[str, ...]:
        for sense in senses:
            if sense not in SENSES:
                raise ValueError(f"unknown sense {sense!r:.40}; {suggestion(sense, SENSES)}")
        return tuple(sense for sense in SENSES if sense in senses)

    @classmethod
    def of(cls, genome: Floats, senses: tuple[str, ...] = SENSES) -> Self:
        """A pilot from a run of pilots, such as `Pilot.of(run.champion.genome)`."""
        return cls(weights=tuple(genome.tolist()), senses=senses)

    @property
    def genome(self) -> Floats:
        return np.array(self.weights)

    def fly(self, level: Level, flight_time: float | None = None) -> Flights:
        """Its one flight on a level, with so many seconds allowed; by default, the level's own."""
        return fly_by_senses(
            World.of(level), Networks(self.genome[None]), 1, _genes(level, flight_time), self.senses
        )

    def minds(self, level: Level, flight_time: float | None = None) -> list[Mind]:
        """What it senses and decides at each gene of that flight."""
        world = World.of(level)
        flights, minds = coasting(world, 1, _genes(level, flight_time)), []
        for gene, _, reading, decision, trail in steer(
            world, flights, Networks(self.genome[None]), self.senses
        ):
            position, thrust = (
                complex(flights.states[gene, 0, 0]),
                complex(to_vectors(flights.genes[0, gene])),
            )
            rays = position + DIRECTIONS * reading.ranges[0]
            minds.append(Mind(position, rays, decision.votes[0], thrust, trail.memory(0, gene)))
        return minds


def _genes(level: Level, flight_time: float | None) -> int:
    if flight_time is None:
        return level.genes
    if not 0 < flight_time <= MAX_FLIGHT_TIME:
        raise ValueError(f"flight_time must be above 0 and at most {MAX_FLIGHT_TIME}; found {flight_time}")
    return math.ceil(flight_time / GENE_TIME)
