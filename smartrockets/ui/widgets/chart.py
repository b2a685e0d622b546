"""A line chart by generation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color, faded
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.rect import Rect

SHORTEST_AXIS = 10
_MOST_POINTS = 200
_SMALLEST = 1e-99


def plain_number(value: float, least: float = 1e-6) -> str:
    """To two figures, and with no exponent, which not every player can read."""
    if 0 < value < 0.99 * least:
        return "near 0"
    return (
        np.format_float_positional(value, 2, fractional=False, trim="-")
        if abs(value) < 1e6
        else f"{value:.2g}"
    )


@dataclass(frozen=True)
class Chart:
    title: str
    lines: dict[str, Callable[[Array], Floats]]
    """For each line's name, how to get it from rows of a History."""
    format: str
    log: bool = False
    span: tuple[float, float] | None = None
    """Values that the axis always takes in."""
    empty: str = ""
    meaning: str = ""
    """The tip of its title."""

    def scaled(self, values: Array | float) -> Array:
        return np.log10(np.maximum(values, _SMALLEST)) if self.log else np.asarray(values)

    def written(self, value: float) -> str:
        return plain_number(value) if self.log else self.format.format(value)

    def axis_label(self, scaled: float) -> str:
        if self.log:
            return plain_number(10**scaled, least=0.001)
        return self.format.format(scaled).removesuffix(" s").replace(".0%", "%")


class Line(NamedTuple):
    name: str
    values: Callable[[Array], Floats]
    rows: Array
    color: Color


def chart(
    ui: Ui,
    rect: Rect,
    kind: Chart,
    lines: Sequence[Line],
    marks: Sequence[tuple[int, str]] = (),
    goal: tuple[float, str] | None = None,
    earlier: Sequence[Line] = (),
) -> None:
    """`marks` are the changes made to the run; `goal` is a level to draw across, and its name.

    The `earlier` lines lie behind the others, and have no figure in the heading.
    """
    if not ui.paint.on:
        return
    paint, area = ui.paint, rect.inset()
    ui.drawings.append(rect.inset())
    _heading(ui, area.cut_top(2.5 * UNIT), kind, lines)
    lines = [*lines, *earlier]
    count = max(len(line.rows) for line in lines)
    axis, plot = area.cut_left(40, 4), area.inset(5, 6)
    paint.box(area, theme.SPACE, 4)
    picks = [sample(len(line.rows)) for line in lines]
    series = [np.asarray(line.values(line.rows[pick]), float) for line, pick in zip(lines, picks)]
    known = np.concatenate(series)
    if not np.isfinite(known).any():
        paint.text(area, kind.empty, theme.FAINT, theme.SMALL, CENTER)
        return
    if kind.log and np.nanmin(known) < 0:  # a plug-in's fitness may be negative
        kind = replace(kind, log=False, span=None)
    known = kind.scaled(np.concatenate([known, kind.span or (), goal[:1] if goal else ()]))
    low, high = np.nanmin(known), np.nanmax(known)
    if kind.log:
        low, high = np.floor(low), np.ceil(high)
    if low == high:
        low -= 1 if kind.log else 0.1

    def place(generation: Array | int, values: Array | float) -> Array:
        x = plot.x + plot.width * (generation - 1) / (max(count, SHORTEST_AXIS) - 1)
        return x + 1j * (plot.bottom - plot.height * (kind.scaled(values) - low) / (high - low))

    for value, label in ((high, axis.cut_top(14)), (low, axis.cut_bottom(14))):
        paint.text(label, kind.axis_label(value), theme.FAINT, theme.SMALL - 2, RIGHT)
    for generation, text in marks[-40:]:
        x = min(float(place(generation, 1).real), plot.right)
        paint.line(complex(x, area.y + 2), complex(x, area.bottom - 2), faded(theme.WARNING, 0.5))
        if ui.over(band := Rect(x - 4, area.y, 8, area.height)):
            ui.tip = band, f"Generation {generation:,}: {text}"
    if goal:
        y = float(place(1, goal[0]).imag)
        paint.marks(m.dashes(np.linspace(plot.x, plot.right, 50) + 1j * y, faded(theme.ELITE, 0.7), 1))
        label = Rect(plot.x, y - 16 if y > plot.y + 14 else y, plot.width, 16)
        paint.text(label, goal[1], theme.ELITE, theme.SMALL - 2)
    for line, pick, values in reversed(list(zip(lines, picks, series))):
        points = place(pick + 1, values)
        drawn = m.joined(m.trail(points, line.color, 1.6), m.discs(points[-1:], line.color, grow=2.4))
        paint.marks(drawn[np.isfinite(drawn[:, :4]).all(axis=1)])


def sample(count: int) -> Ints:
    """The rows to draw: every first, second or fourth, so that the past holds still, and the latest."""
    stride = 1 << (max(count - 1, 0) // _MOST_POINTS).bit_length()
    return np.append(np.arange(0, count - 1, stride), np.arange(count)[-1:])


def _heading(ui: Ui, row: Rect, kind: Chart, lines: Sequence[Line]) -> None:
    """The title, and each line's latest value."""
    for line in reversed(lines):
        latest = line.values(line.rows[-1:])
        if len(latest) and not np.isnan(latest[0]):
            text = f"{line.name} {kind.written(latest[0])}".strip()
            cell = row.cut_right(ui.paint.width(text, theme.SMALL), UNIT)
            ui.paint.text(cell, text, line.color, theme.SMALL, RIGHT)
    ui.paint.text(row, kind.title, theme.MUTED, theme.SMALL)
    if kind.meaning and ui.over(row):
        ui.tip = row, kind.meaning
