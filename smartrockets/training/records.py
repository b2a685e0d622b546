"""The counts that a run keeps of its work, and its history as plain data."""

from typing import Any, NamedTuple

import numpy as np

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


def contradiction(history: History, first: FirstArrival | None, flights: int) -> str:
    """What a run claims of its flights and its first arrival that its history denies, if anything."""
    spent = np.cumsum(history.rows["population"], dtype=np.int64)
    if flights < spent[-1]:
        return "it claims fewer flights than its history holds"
    # A change may fly the swarm again, which adds flights and may bring an arrival that no row shows.
    changed = min((generation - 1 for generation, _ in history.marks), default=len(history) + 1)
    solved = (np.flatnonzero(history.rows["solved"]) + 1).tolist()
    if solved and solved[0] <= changed:
        agrees = first == (solved[0], spent[solved[0] - 1])
    elif first is None:
        agrees = not solved or len(history.marks) > 1  # a change that was undone takes its arrivals with it
    else:
        agrees = first.generation in solved or first.generation + 1 in dict(history.marks)
    if first and agrees:
        agrees = (
            0 < first.generation <= len(spent) and spent[first.generation - 1] <= first.flights <= flights
        )
    return "" if agrees else "its first arrival contradicts its history"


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
