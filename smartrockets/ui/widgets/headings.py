"""The heading of a screen, and those within a panel."""

from collections.abc import Sequence

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

Stat = tuple[str, str, Color]
"""A figure's name, its value and its colour."""
MEANINGS = {
    "Generation": "Each generation is bred from the best rockets of the one before",
    "Flights": "A flight is one rocket's try. This counts them all, in every generation",
    "Arrived": "The rockets of this generation that reached the target",
    "Crashed": "The rockets of this generation that hit something",
    "Best time": "The fastest flight to the target so far",
    "Random seed": "It fixes every throw of the dice, so the same seed gives the same run",
    "Swarm": "Each swarm evolves on its own. You watch the one whose result is in the middle",
    "Flight clock": "The time since this generation took off. Moving parts start afresh each time",
}
"""The tips of figures, by name."""


def shortened(name: str, most: int = 20) -> str:
    """For a place that grows to fit its text."""
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def _stat_width(ui: Ui, stat: Stat) -> float:
    name, value, _ = stat
    return max(ui.paint.width(name, theme.SMALL), ui.paint.width(value, 17, bold=True), 50) + 1.75 * UNIT


def figures_width(ui: Ui, stats: Sequence[Stat]) -> float:
    return sum(_stat_width(ui, stat) for stat in stats)


def figures(ui: Ui, row: Rect, stats: Sequence[Stat]) -> None:
    """Named figures, cut from the right of a row."""
    for stat in reversed(stats):
        (name, value, color), cell = stat, row.cut_right(_stat_width(ui, stat))
        if name in MEANINGS and ui.over(cell):
            ui.tip = cell.inset(), MEANINGS[name]
        ui.paint.text(cell.cut_top(16), name, theme.MUTED, theme.SMALL)
        ui.paint.text(cell, value, color, 17, bold=True)


def heading(ui: Ui, row: Rect, title: str, stats: Sequence[Stat] = ()) -> None:
    """A title on the left, and named figures on the right."""
    figures(ui, row, stats)
    ui.paint.text(row, title, size=theme.HEADING + 2, bold=True)


def caption(ui: Ui, rows: Rect, text: str, color: Color = theme.MUTED) -> None:
    """A heading within a panel."""
    row = rows.cut_top(3 * UNIT, UNIT / 2)
    width = ui.paint.width(text, theme.SMALL, bold=True)
    ui.paint.text(row.cut_left(width, UNIT), text, color, theme.SMALL, bold=True)
    ui.paint.box(row.centered(max(row.width, 0), max(1, 1 / ui.paint.scale)), theme.RULE, 0)
