"""The counts that a run keeps of its work, and its history as plain data."""

from typing import Any, NamedTuple

from smartrockets.evolution import History
from smartrockets.flight import Flights


class FirstArrival(NamedTuple):
    generation: int
    flights: int


class Tally(NamedTuple):
    """The work that a run has done."""

    flights: int = 0
    rocket_steps: int = 0
    steps_integrated: int = 0
    seconds: float = 0.0

    def plus(self, flights: Flights) -> "Tally":
        return self._replace(
            flights=self.flights + len(flights),
            rocket_steps=self.rocket_steps + int(flights.steps.sum()),
            steps_integrated=self.steps_integrated + flights.integrated,
        )


def history_entries(history: History) -> list[dict[str, Any]]:
    """A row for each generation, under the names of `train --json`."""
    return [
        {
            "generation": generation,
            "best_fitness": best,
            "mean_fitness": mean,
            "arrived": arrived,
            "diversity": diversity,
            "population": population,
            "best_time": best_time if arrived else None,
        }
        for generation, (best, mean, diversity, population, arrived, best_time) in enumerate(
            history.rows.tolist(), 1
        )
    ]
