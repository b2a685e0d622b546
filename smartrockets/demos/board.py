"""The grid that the dots walk on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from smartrockets.arrays import Bools, Floats, Ints
from smartrockets.errors import InputError

WIDTH, HEIGHT = 120, 80
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1), (0, 0), (-1, 1), (1, 1), (1, -1), (-1, -1))
"""Left, up, right, down and wait; then the diagonals."""
SMALLEST_GOAL = 3
"""With less, a dot beside the goal would outscore a slow arrival."""

Cell = tuple[int, int]


def _block(left: int, right: int, bottom: int, top: int) -> frozenset[Cell]:
    return frozenset((x, y) for x in range(left, right + 1) for y in range(bottom, top + 1))


WALLS = {
    "none": frozenset[Cell](),
    "line": _block(49, 50, 8, 72),
    "cup": _block(39, 40, 14, 66) | _block(41, 78, 14, 15) | _block(41, 78, 65, 66),
    "gates": _block(51, 52, 26, 79) | _block(27, 28, 0, 50),
}


@dataclass(frozen=True)
class Board:
    """Cells are numbered x * HEIGHT + y."""

    start: Cell = (70, 40)
    goal: Cell = (5, 40)
    radius: float = 5
    walls: frozenset[Cell] = frozenset()
    diagonal: bool = False

    def __post_init__(self) -> None:
        walls = (("wall", cell) for cell in self.walls)
        for name, (x, y) in (("start", self.start), ("goal", self.goal), *walls):
            if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
                raise InputError(f"the {name} ({x}, {y}) is outside the {WIDTH}x{HEIGHT} grid")
        if self.radius < SMALLEST_GOAL:
            raise InputError(f"the goal's radius must be at least {SMALLEST_GOAL} cells")
        if self.in_goal[self.home]:
            raise InputError("the goal covers the start; move it away")

    @property
    def home(self) -> int:
        return self.start[0] * HEIGHT + self.start[1]

    @property
    def move_count(self) -> int:
        return len(MOVES) if self.diagonal else 5

    @cached_property
    def straight(self) -> Floats:
        """From each cell to the goal's centre."""
        x, y = np.divmod(np.arange(WIDTH * HEIGHT), HEIGHT)
        return np.hypot(x - self.goal[0], y - self.goal[1])

    @cached_property
    def in_goal(self) -> Bools:
        return self.straight <= self.radius

    @cached_property
    def leads_to(self) -> Ints:
        """The cell that each move leads to from each cell, shape (cells, moves). The goal keeps its dots."""
        free = np.pad(np.ones((WIDTH, HEIGHT), bool), 1)
        for x, y in self.walls - {self.start}:
            free[x + 1, y + 1] = self.in_goal[x * HEIGHT + y]

        def open_at(dx: int, dy: int) -> Bools:
            return free[1 + dx : 1 + dx + WIDTH, 1 + dy : 1 + dy + HEIGHT].ravel()

        cells, columns = np.arange(WIDTH * HEIGHT), []
        for dx, dy in MOVES[: self.move_count]:
            # A diagonal move may round a corner, but not slip between two walls that touch at theirs.
            allowed = open_at(0, 0) & open_at(dx, dy) & (open_at(dx, 0) | open_at(0, dy)) & ~self.in_goal
            columns.append(np.where(allowed, cells + dx * HEIGHT + dy, cells))
        return np.column_stack(columns)

    @cached_property
    def moves_left(self) -> Floats:
        """The fewest moves from each cell into the goal; infinite where there is no way."""
        moves = np.where(self.in_goal, 0, np.inf)
        ways = np.ascontiguousarray(self.leads_to.T)
        while not np.array_equal(better := np.minimum(moves, moves[ways].min(axis=0) + 1), moves):
            moves = better
        return moves

    @property
    def shortest(self) -> int | None:
        return int(moves) if np.isfinite(moves := self.moves_left[self.home]) else None
