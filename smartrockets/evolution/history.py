"""A compact record of every generation."""

import math

import numpy as np

from smartrockets.arrays import Array
from smartrockets.evolution.genes import Genes
from smartrockets.evolution.scores import Scores

DIVERSITY_SAMPLE = 500
ROW = np.dtype(
    [
        ("best_fitness", "<f8"),
        ("mean_fitness", "<f8"),
        ("diversity", "<f8"),
        ("population", "<i4"),
        ("solved", "<i4"),
        ("best_cost", "<f8"),  # of the cheapest solution, such as a flight time; NaN without one
    ]
)


class History:
    """One row for each generation, and marks on those before which something was changed."""

    def __init__(self, rows: Array | None = None, marks: tuple[tuple[int, str], ...] = ()) -> None:
        self.rows: Array = np.empty(0, ROW) if rows is None else rows
        self.marks = marks
        self._store = self.rows

    def __len__(self) -> int:
        return len(self.rows)

    def record(self, genes: Genes, genomes: Array, scores: Scores) -> None:
        """Add a row for a generation that has been scored."""
        population = len(genomes)
        diversity = genes.diversity(genomes[:: math.ceil(population / DIVERSITY_SAMPLE)])
        best, mean = scores.fitness.max(), (scores.fitness / population).sum()
        costs = np.empty(0) if scores.cost is None else scores.cost[~np.isnan(scores.cost)]
        best_cost = costs.min() if len(costs) else np.nan
        self.append((best, min(mean, best), diversity, population, len(costs), best_cost))

    def append(self, row: tuple[float, ...]) -> None:
        count = len(self)
        if count == len(self._store):  # room for many rows at once, so that few appends copy anything
            self._store = np.concatenate([self.rows, np.empty(count // 2 + 64, ROW)])
        self._store[count] = row
        self.rows = self._store[: count + 1]

    def mark(self, text: str) -> None:
        """Note a change that takes effect with the next generation."""
        if (mark := (len(self) + 1, text)) not in self.marks[-1:]:
            self.marks += (mark,)
