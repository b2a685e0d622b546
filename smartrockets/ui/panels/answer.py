"""An experiment's answer: how soon each row's runs arrive, and its figures."""

from typing import Any

import numpy as np

from smartrockets.game.questions import Answer
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.training.comparison import Row
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.rect import Rect

ROW_HEIGHT = 3 * UNIT
_HEADINGS = "Arrived", "95% interval", "Median flights", "95% interval", "Median time"


def _color(index: int) -> Color:
    return theme.SERIES[index % len(theme.SERIES)]


def arrivals_chart(ui: Ui, rect: Rect, rows: list[Row], budget: int) -> None:
    """The share of runs that have arrived, against flights. Higher and further left is better."""
    paint = ui.paint
    ui.drawings.append(rect.inset())
    title = "Runs that have arrived. Higher and sooner is better"
    paint.text(rect.cut_top(3 * UNIT), title, theme.MUTED, theme.SMALL)
    bottom, left = rect.cut_bottom(2.5 * UNIT), rect.cut_left(5 * UNIT, 4)
    paint.box(rect, theme.SPACE, 6)
    plot = rect.inset(1.5 * UNIT)
    for share in (0, 0.25, 0.5, 0.75, 1):
        x, y = plot.x + share * plot.width, plot.bottom - share * plot.height
        paint.line(complex(plot.x, y), complex(plot.right, y), theme.PANEL)
        paint.text(Rect(left.x, y - 8, left.width, 16), f"{share:.0%}", theme.FAINT, theme.SMALL, RIGHT)
        label = Rect(min(x - 50, rect.right - 100), bottom.y, 100, bottom.height)
        text = f"{budget:,} flights" if share == 1 else f"{share * budget:,.0f}"
        paint.text(label, text, theme.FAINT, theme.SMALL, RIGHT if share == 1 else CENTER)
    for index, row in enumerate(rows):
        arrivals = np.sort([flights for flights in row.flights if flights <= budget]) / budget
        across = np.concatenate([[0], arrivals.repeat(2), [row.budget / budget]])
        up = np.arange(len(arrivals) + 1).repeat(2) / len(row.trials)
        apart = 2 * (index - len(rows) / 2)  # so that equal rows do not hide each other
        points = plot.x + across * plot.width + 1j * (plot.bottom - up * plot.height + apart)
        paint.marks(m.joined(m.trail(points, _color(index), 2.2), m.discs(points[-1], _color(index), grow=3)))
        label = Rect(plot.right - 220, plot.bottom - (len(rows) - index) * 20 - UNIT, 210, 20)
        paint.text(label, row.label, _color(index), theme.SMALL, RIGHT, bold=True)


def figures_table(ui: Ui, rect: Rect, answer: Answer) -> None:
    def line(cells: list[str], color: Color, first_color: Color) -> None:
        row = rect.cut_top(ROW_HEIGHT)
        ui.paint.text(row.cut_left(22 * UNIT), cells[0], first_color, theme.SMALL, bold=True)
        for cell, text in zip(row.columns(len(cells) - 1), cells[1:]):
            ui.paint.text(cell, text, color, theme.SMALL, RIGHT)

    line(["", *_HEADINGS], theme.MUTED, theme.MUTED)
    for index, (row, report) in enumerate(zip(answer.comparison.rows, answer.report["rows"])):
        line([row.label, *_figures(report)], theme.TEXT, _color(index))


def _figures(report: dict[str, Any]) -> list[str]:
    def flights(value: float | None) -> str:
        return f"over {report['budget']:,}" if value is None else f"{value:,.0f}"

    low, high = report["solved_interval"]
    return [
        f"{report['solved']} of {report['runs']}",
        f"{low:.0%} to {high:.0%}",
        flights(report["flights"]),
        " to ".join(dict.fromkeys(map(flights, report["flights_interval"] or ()))) or "–",
        "–" if report["time"] is None else f"{report['time']:.2f} s",
    ]
