"""Painting and erasing the squares of a grid."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array, Points
from smartrockets.editor import edits
from smartrockets.editor.things import Data, Edit, Ref, pair
from smartrockets.errors import InputError
from smartrockets.level import Level
from smartrockets.level.grid import SOLID
from smartrockets.level.obstacles import Grid
from smartrockets.level.values import MAX_GRID_SIDE

OPEN = "."
_CELL = 40

Block = tuple[complex, complex]
"""The opposite corners of a box of squares. A square is its column + its row * 1j, from the origin."""


def letters_of(rows: Sequence[str]) -> Array:
    """A grid's letters, indexed by [row from the top, column]."""
    width = max(map(len, rows))
    return np.array([row.ljust(width, OPEN) for row in rows]).view("U1").reshape(len(rows), width)


def rows_of(letters: Array) -> list[str]:
    return np.ascontiguousarray(letters).view(f"U{letters.shape[1]}").ravel().tolist()


class Sheet(NamedTuple):
    """The squares that a brush works on: those of a grid in the level, or of one that is yet to be made."""

    ref: Ref | None
    origin: complex
    cell: float

    @classmethod
    def of(cls, level: Level, refs: Sequence[Ref]) -> Self:
        """The first grid among some things, or else the level's last plain one, or else a new one."""
        grids = {
            Ref("obstacles", place): obstacle
            for place, obstacle in enumerate(level.obstacles)
            if isinstance(obstacle, Grid)
        }
        wanted = [ref for ref in refs if ref in grids]
        plain = [ref for ref, grid in grids.items() if not grid.moves and not grid.door]
        if not wanted and not plain:
            return cls(None, 0j, _CELL)
        ref = wanted[0] if wanted else plain[-1]
        return cls(ref, complex(*grids[ref].origin), grids[ref].cell)

    def square_at(self, point: complex) -> complex:
        offset = (point - self.origin) / self.cell
        return complex(offset.real // 1, offset.imag // 1)

    def boxes(self, blocks: Sequence[Block]) -> tuple[Points, Points]:
        """The bottom left and the top right corner of each block, in the level."""
        low, high = _extents(blocks)
        return self.origin + (low @ [1, 1j]) * self.cell, self.origin + (high @ [1, 1j]) * self.cell


def line_of(start: complex, end: complex) -> list[complex]:
    """The squares after one, up to another. Each shares a side with the last, so that a wall has no gaps."""
    way, square, found = end - start, start, []
    across, up = complex(np.sign(way.real)), 1j * float(np.sign(way.imag))
    while square != end:
        steps = [step for step in (across, up) if ((end - square) * step.conjugate()).real > 0]
        square = min((square + step for step in steps), key=lambda each: abs(((each - start) / way).imag))
        found.append(square)
    return found


def _extents(blocks: Sequence[Block]) -> tuple[Array, Array]:
    """Each block's first column and row, and those just past its last."""
    corners = np.array(blocks, complex)
    squares = np.stack([corners.real, corners.imag], axis=-1).astype(int)
    return squares.min(axis=1), squares.max(axis=1) + 1


def painted(level: Level, sheet: Sheet, blocks: Sequence[Block], solid: bool) -> Edit:
    """Make some squares solid or open. The grid grows to hold them, and is removed with its last square."""
    grid = level.obstacles[sheet.ref.place] if sheet.ref else None
    low, high = _extents(blocks)
    if isinstance(grid, Grid):
        letters, shift = np.flipud(letters_of(grid.rows)).T, np.zeros(2, int)
    else:
        letters, shift = np.full((1, 1), OPEN), low.min(axis=0)
    if solid:
        letters, shift = _grown(letters, shift, low.min(axis=0), high.max(axis=0))
    for (left, bottom), (right, top) in zip(np.maximum(low - shift, 0), np.maximum(high - shift, 0)):
        block = letters[left:right, bottom:top]
        if solid:
            block[:] = SOLID
        else:
            block[block == SOLID] = OPEN  # other letters, which are open too, stay as they were typed
    if not (letters == SOLID).any():
        return Edit(edits.without(level, [sheet.ref] if sheet.ref else []), [])
    values: Data = {"rows": rows_of(np.flipud(letters.T))}
    if shift.any():
        values["origin"] = pair(sheet.origin + complex(*shift) * sheet.cell)
    if sheet.ref is None or not isinstance(grid, Grid):
        return edits.added(level, {"obstacles": [{"type": "grid", "cell": sheet.cell} | values]})
    if grid.turns and letters.shape != (grid.columns, len(grid.rows)):
        values["pivot"] = pair(grid.turns_about)  # or else it would follow the middle as the grid grows
    if np.array_equal(np.flipud(letters.T), letters_of(grid.rows)):
        return Edit(level, [sheet.ref])
    return Edit(edits.changed(level, {sheet.ref: values}), [sheet.ref])


def _grown(letters: Array, shift: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """Letters indexed by [column, row], whose first is the square `shift`, padded to cover low to high."""
    before, after = np.maximum(shift - low, 0), np.maximum(high - shift - letters.shape, 0)
    if (before + after + letters.shape).max() > MAX_GRID_SIDE:
        raise InputError(f"a grid may be at most {MAX_GRID_SIDE:,} squares across; use larger squares")
    return np.pad(letters, np.column_stack([before, after]), constant_values=OPEN), shift - before
