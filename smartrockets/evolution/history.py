"""A compact record of every generation."""

import numpy as np

from smartrockets.arrays import Array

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

    def append(self, row: tuple[float, ...]) -> None:
        count = len(self)
        if count == len(self._store):
            self._store = np.concatenate([self.rows, np.empty(count // 2 + 64, ROW)])
        self._store[count] = row
        self.rows = self._store[: count + 1]

    def mark(self, text: str) -> None:
        """Note a change that takes effect with the next generation."""
        if (mark := (len(self) + 1, text)) not in self.marks[-1:]:
            self.marks += (mark,)
