"""Finding room for a tip or a notice, among all that the frame has already drawn."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from smartrockets.arrays import Floats
from smartrockets.level import Level
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.placement import landmarks
from smartrockets.ui.rect import Rect

_CELL = UNIT / 2
_READ, _CONTROL, _WALL, _SKY = 2000, 3, 3, 0.15
"""What it costs to hide one cell, as the points that a box would rather move."""
_NEXT_SHAPE = 24
"""And what it costs to take the next size on offer."""
_MOST_EDGES = 4000

Size = tuple[float, float]


def _cells(rect: Rect) -> tuple[slice, slice]:
    def span(low: float, high: float) -> slice:
        return slice(max(math.floor(low / _CELL), 0), max(math.ceil(high / _CELL), 0))

    return span(rect.y, rect.bottom), span(rect.x, rect.right)


def add_level(level: Level, camera: Camera, costs: Floats) -> None:
    view = camera.level_rect
    costs[_cells(view)] += _SKY
    edges = list(islice((edge for each in level.obstacles for edge in each.outline().edges()), _MOST_EDGES))
    if edges:
        starts, ends = np.array(edges).T
        along = np.linspace(starts, ends, max(_MOST_EDGES // len(edges), 2)).ravel()
        points = camera.to_screen(0) + (along * camera.scale).conjugate()
        rows, columns = (points.imag // _CELL).astype(int), (points.real // _CELL).astype(int)
        down, across = _cells(view)
        on_view, rows, columns = costs[down, across], rows - down.start, columns - across.start
        seen = (rows >= 0) & (rows < on_view.shape[0]) & (columns >= 0) & (columns < on_view.shape[1])
        on_view[rows[seen], columns[seen]] += _WALL
    if camera.zoom == 1:
        for mark in landmarks(level, camera.rect):
            costs[_cells(mark)] += _READ


def _costs(ui: Ui, area: Rect) -> Floats:
    costs = np.zeros((int(area.height / _CELL), int(area.width / _CELL)))
    for add in ui.levels:
        add(costs)
    for rect in (*ui.controls.values(), *ui.panels):
        costs[_cells(rect.inset(-_CELL / 2))] += _CONTROL
    for rect in (*ui.paint.text_rects, *ui.drawings):
        if rect.width and rect.height:
            costs[_cells(rect)] += _READ
            costs[_cells(rect.inset(-UNIT, -_CELL))] += _CONTROL  # and it should not crowd them
    for edge in (costs[0], costs[-1], costs[:, 0], costs[:, -1]):
        edge += _READ
    return costs


def free_room(ui: Ui, area: Rect, sizes: Sequence[Size], near: Rect, *, beside: bool = False) -> Rect:
    """A box of one of the sizes, as near to a rectangle as it can be without hiding what is read.

    With `beside`, it keeps off that rectangle too.
    """
    costs = _costs(ui, area)
    if beside:
        costs[_cells(near.inset(-_CELL / 2))] += _READ
    sums = np.pad(costs.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    found = []
    for rank, (width, height) in enumerate(sizes):
        across, down = math.ceil(width / _CELL), math.ceil(height / _CELL)
        hidden = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
        aside = abs(np.arange(hidden.shape[1]) * _CELL + width / 2 - near.center.real)
        apart = abs(np.arange(hidden.shape[0]) * _CELL + height / 2 - near.center.imag)[:, None]
        gap = np.hypot(
            np.maximum(aside - (width + near.width) / 2, 0), np.maximum(apart - (height + near.height) / 2, 0)
        )
        total = hidden + 2 * gap + 0.3 * (aside + apart)
        row, column = np.unravel_index(total.argmin(), total.shape)
        box = Rect(float(column * _CELL), float(row * _CELL), width, height)
        found.append((total[row, column] + rank * _NEXT_SHAPE, box))
    return min(found, key=lambda each: each[0])[1]
