"""The best flights of a run."""

from dataclasses import dataclass
from typing import Any, Self

from smartrockets.arrays import Array, Floats, Points
from smartrockets.flight import STEPS_PER_SECOND, Flights, Outcome, World, fly_on, launch, path_of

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

    @classmethod
    def of(cls, genomes: Array, flights: Flights, index: int, generation: int, rank: float) -> Self:
        return cls(
            generation,
            genomes[index].copy(),
            flights.genes[index].copy(),
            Outcome(flights.outcome[index]),
            int(flights.steps[index]),
            complex(flights.last[index]),
            float(rank),
        )

    @property
    def arrived(self) -> bool:
        return self.outcome == Outcome.ARRIVED

    @property
    def time(self) -> float:
        return self.steps / STEPS_PER_SECOND

    def path(self, world: World) -> Points:
        """Its position at every step."""
        return path_of(world, fly_on(world, launch(world, self.genes[None])), 0)

    def report(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.name.lower(),
            "time": self.time,
            "end": [self.end.real, self.end.imag],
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
