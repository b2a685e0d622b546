"""The best flights of a run."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from smartrockets.arrays import Array, Floats, Points
from smartrockets.evolution.families import blank_lines
from smartrockets.flight import STEPS_PER_SECOND, Flights, Outcome, World, fly_on, launch, path_of
from smartrockets.flight.fuel import burnt
from smartrockets.flight.goals import NEVER
from smartrockets.level import Level

MOST_CHAMPIONS = 100


@dataclass(frozen=True)
class Champion:
    """The best flight of a run, as of the generation that flew it."""

    generation: int
    genome: Array
    """What evolved."""
    genes: Floats
    """The thrusts that it flew. A blind rocket's are its genome."""
    outcome: Outcome
    steps: int
    end: complex
    rank: float
    checkpoints: int
    keys: int
    """How many it passed, and how many it picked up."""
    tank: float
    end_speed: float
    too_fast: bool
    line: Array
    """Its ancestors: see `evolution.families`."""

    @classmethod
    def of(
        cls,
        genomes: Array,
        flights: Flights,
        index: int,
        generation: int,
        rank: float,
        lines: Array | None = None,
    ) -> Self:
        touched = (flights.touched[index] < NEVER).tolist()
        return cls(
            generation,
            genomes[index].copy(),
            flights.genes[index].copy(),
            Outcome(flights.outcome[index]),
            int(flights.steps[index]),
            complex(flights.last[index]),
            float(rank),
            checkpoints=sum(touched[: flights.goals.checkpoints]),
            keys=sum(touched[flights.goals.checkpoints :]),
            tank=flights.goals.tank,
            end_speed=float(flights.end_speed[index]),
            too_fast=bool(flights.too_fast[index]),
            line=blank_lines(1)[0] if lines is None else lines[index].copy(),
        )

    @property
    def arrived(self) -> bool:
        return self.outcome == Outcome.ARRIVED

    @property
    def time(self) -> float:
        return self.steps / STEPS_PER_SECOND

    @cached_property
    def fuel_used(self) -> float:
        return min(burnt(self.genes[None], np.zeros(1, int), self.steps).item(), self.tank)

    def facts(self, level: Level) -> list[str]:
        """How it did with each kind of goal that the level has."""
        facts = []
        if level.checkpoints and not self.arrived:
            facts.append(f"{self.checkpoints} of {len(level.checkpoints)} checkpoints")
        if level.keys:
            facts.append(f"{self.keys} of {len(level.keys)} keys")
        if level.target.max_speed and (self.arrived or self.too_fast):
            verdict = "landed" if self.arrived else "too fast"
            facts.append(f"{verdict} at {self.end_speed:.0f} px/s")
        if level.counts_fuel:
            facts.append(f"{self.fuel_used:.2f} s of fuel")
        return facts

    def path(self, world: World) -> Points:
        """Its position at every step."""
        return path_of(world, fly_on(world, launch(world, self.genes[None])), 0)

    def report(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.name.lower(),
            "time": self.time,
            "end": [self.end.real, self.end.imag],
            "checkpoints": self.checkpoints,
            "keys": self.keys,
            "fuel_used": self.fuel_used,
            "end_speed": self.end_speed,
            "too_fast": self.too_fast,
            "genes": self.genes.tolist(),
        }


def challenged(champions: tuple[Champion, ...], challenger: Champion) -> tuple[Champion, ...]:
    """The line of champions, with the challenger at its end if it beats the last."""
    if champions and challenger.rank <= champions[-1].rank:
        return champions
    if champions and champions[-1].arrived and champions[-1].steps == challenger.steps:
        champions = champions[:-1]  # better by less than a step, which is not worth a place of its own
    if len(champions) >= MOST_CHAMPIONS:
        champions = champions[::2]
    return (*champions, challenger)
