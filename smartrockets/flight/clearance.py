"""A cache of how far points are from any shape, which spares pymunk most contact queries."""

from typing import Any

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.flight.shapes import Shapes

_ZERO = np.array(0.0)


def _cell_along(places: Floats, low: Floats, scale: Floats, last: Floats) -> Any:
    """In place, on one unbroken array, which numpy works through many numbers at a time."""
    cells = places - low
    cells *= scale
    np.maximum(cells, _ZERO, out=cells)
    return np.minimum(cells, last, out=cells).astype(np.intp)


class Clearance:
    """Grids over one or more boxes. A cell is measured by pymunk when a rocket first comes to it."""

    def __init__(self, shapes: Shapes, low: Points, high: Points, cell: float, most: int, limit: float):
        """`cell` is widened where a box would need `most` cells. Distances are exact up to `limit`."""
        extent = high - low
        self._shapes, self._low = shapes, low
        self._cell = np.maximum(cell, np.sqrt(extent.real * extent.imag / most))
        self._cell = np.maximum(self._cell, (extent.real + extent.imag) / most)
        self._columns = (extent.real / self._cell).astype(np.intp) + 1
        self._rows = (extent.imag / self._cell).astype(np.intp) + 1
        sizes = self._columns * self._rows
        self._first = np.cumsum(sizes) - sizes
        self._grids = low, 1 / self._cell, self._columns - 1.0, self._rows - 1.0, self._rows, self._first
        self._only_grid = [column.squeeze() for column in self._grids] if len(low) == 1 else None
        self._limit = limit + float(self._cell.max())
        self._values = np.zeros(sizes.sum(), np.float32)  # 0 is unknown, so unvisited pages take no memory

    def at(self, points: Points, box: Any = 0) -> Floats:
        """A distance that each point keeps from all shapes in its box. `box` may be an array."""
        low, scale, right, top, rows, first = self._only_grid or [column[box] for column in self._grids]
        index = _cell_along(points.real, low.real, scale, right)
        index *= rows
        index += _cell_along(points.imag, low.imag, scale, top)
        if not self._only_grid:
            index += first
        values = self._values.take(index)
        if np.count_nonzero(unknown := values == 0):
            self._measure(np.unique(index[unknown]))
            values = self._values.take(index)
        return values

    def _measure(self, index: Any) -> None:
        box = np.searchsorted(self._first, index, side="right") - 1
        column, row = np.divmod(index - self._first[box], self._rows[box])
        centers = self._low[box] + (column + 0.5 + (row + 0.5) * 1j) * self._cell[box]
        # Less half the cell's diagonal, and a little for rounding to single precision.
        self._values[index] = self._shapes.distances(centers, self._limit) - 0.71 * self._cell[box] - 0.01
