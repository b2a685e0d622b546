"""The picture of an evolving phrase."""

import math

import numpy as np

from smartrockets.arrays import Array
from smartrockets.demos.text import TextRun
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.headings import caption

_SAMPLE = 12


def phrase_panel(ui: Ui, rect: Rect, run: TextRun | None) -> None:
    ui.paint.box(rect, theme.SPACE, 8)
    if run is None or not ui.paint.on:
        return
    rows, length = rect.inset(2 * UNIT, UNIT), len(run.phrase)
    # Characters of the scripts of East Asia are as wide as they are high.
    shape = 1.0 if max(run.phrase) >= "\u2e80" else 0.72
    caption(ui, rows, "The best phrase so far")
    size = 44
    while size > 8 and math.ceil(length / (rows.width // (size * shape))) * size * 1.35 > rect.height * 0.42:
        size -= 2
    size = max(min(size, int(rows.width / length / shape)), min(size, 26))
    across = int(rows.width // (size * shape))
    for start in range(0, length, across):
        row, part = rows.cut_top(size * 1.35), slice(start, start + across)
        _letters(ui, row, run, run.best, part, size, shape, best=True)
    rows.cut_top(UNIT)
    caption(ui, rows, "A sample of the population, from fittest to least fit")
    order, count = run.scores.order, min(_SAMPLE, int(rows.height // 21))
    for member in order[np.unique(np.linspace(0, len(order) - 1, count).astype(int))].tolist():
        row = rows.cut_top(min(rect.height / 19, 28) if count == _SAMPLE else 21)
        fitness = run.scores.fitness[member]
        ui.paint.text(row.cut_left(48), f"{fitness:.0%}", theme.MUTED, theme.SMALL)
        size = 20 if length * 20 * shape < row.width and row.height > 22 else 16
        shown = slice(min(int(row.width // (size * shape)), 60))
        _letters(ui, row, run, run.brood.genomes[member], shown, size, shape, best=False)


def _letters(
    ui: Ui, row: Rect, run: TextRun, genome: Array, part: slice, size: int, shape: float, best: bool
) -> None:
    wrong: Color = theme.BAD if best else theme.FAINT
    for letter, right in zip(run.spell(genome[part]), (genome[part] == run.goal[part]).tolist()):
        cell = row.cut_left(size * shape)
        fitted = int(size * cell.width / max(ui.paint.width(letter, size), cell.width))  # W and @ are wide
        ui.paint.text(cell.inset(-size, 0), letter.strip(), theme.GOOD if right else wrong, fitted, CENTER)
        if best and not right:  # so that wrong letters, and wrong spaces, show by more than colour
            ui.paint.box(cell.inset(1, 0).cut_bottom(max(size / 14, 1)), theme.BAD, 0)
