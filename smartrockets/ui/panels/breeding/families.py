"""The drawer's page of families over time, the spread of end points, and the champion's family tree."""

from collections.abc import Callable

import numpy as np

from smartrockets.arrays import Array
from smartrockets.errors import counted
from smartrockets.evolution.brood import NO_PARENT
from smartrockets.evolution.families import COLORS, LINE, ancestors
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.families import FAMILY_COLORS
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.panels.charts import generation_axis
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.chart import SHORTEST_AXIS, Chart, Line, chart, plain_number, sample
from smartrockets.ui.widgets.headings import caption

END_SPREAD = Chart("Spread of end points", {"": lambda rows: rows["end_spread"]}, "{:.0f} px", span=(0, 0))
_TREE_ROW = 2.5 * UNIT
_ABOUT = (
    "Children take a parent's colour, so each colour is a family. A band that widens is outbreeding the rest."
)


def families_page(ui: Ui, rows: Rect, run: Run | None, show_breeding: Callable[[], None]) -> None:
    """`run` is as far as it has been shown."""
    if button(ui, rows.cut_bottom(HEIGHT, UNIT), "Watch a rocket being bred", keys.BREEDING):
        show_breeding()
    height = ui.paint.paragraph_height(_ABOUT, rows.width, theme.SMALL)
    ui.paint.paragraph(rows.cut_top(height, UNIT), _ABOUT, size=theme.SMALL)
    if run is None or not len(run.census):
        ui.paint.text(rows, "After the first generation", theme.FAINT, align=CENTER)
        return
    if run.settings.optimiser == "genetic":
        _tree(ui, rows.cut_bottom((LINE + 2.5) * _TREE_ROW, UNIT), run)
    generation_axis(ui, rows.cut_bottom(2 * UNIT), run.generation, int(run.census["generation"][0]))
    if run.settings.optimiser == "genetic":
        _families(ui, rows.cut_top(0.55 * rows.height, UNIT), run.census)
    lines = [Line("", END_SPREAD.lines[""], run.census, theme.WARNING)]
    chart(ui, rows, END_SPREAD, lines)


def _families(ui: Ui, rect: Rect, census: Array) -> None:
    """Each family's share of the swarm, stacked."""
    title, living = rect.cut_top(2.5 * UNIT), np.count_nonzero(census["families"][-1])
    ui.paint.text(title, "Each family's share of the swarm", theme.MUTED, theme.SMALL)
    ui.paint.text(title, f"{living} alive", theme.TEXT, theme.SMALL, RIGHT)
    axis = rect.cut_left(40, 4)
    for label, cell in (("100%", axis.cut_top(14)), ("0%", axis.cut_bottom(14))):
        ui.paint.text(cell, label, theme.FAINT, theme.SMALL - 2, RIGHT)
    ui.paint.box(rect, theme.SPACE, 4)
    if not ui.paint.on:
        return
    plot, picks = rect.inset(5, 4), sample(len(census)) if len(census) > 1 else np.array([0, 0])
    x = plot.x + plot.width * picks / (max(len(census), SHORTEST_AXIS) - 1)
    x[-1] = max(x[-1], x[0] + 4)
    stacked = np.pad(census["families"][picks], ((0, 0), (1, 0))).cumsum(axis=1)
    edges = x[:, None] + 1j * (plot.bottom - plot.height * stacked)
    low, next_low, high, next_high = edges[:-1, :-1], edges[1:, :-1], edges[:-1, 1:], edges[1:, 1:]
    corners = np.stack([low, next_low, high, next_low, next_high, high], axis=-1).reshape(-1, 3)
    colors = np.tile(FAMILY_COLORS.repeat(2, axis=0), (len(picks) - 1, 1))
    has_area = np.stack([low != high, next_low != next_high], axis=-1).ravel()
    ui.paint.marks(m.triangles(corners[has_area], colors[has_area]))


def _tree(ui: Ui, rows: Rect, run: Run) -> None:
    """From the founder at the top down to the champion. A second parent joins from the right."""
    paint, line = ui.paint, ancestors(run.champion.line)
    by_distance = run.settings.fitness == Settings.fitness  # under which 1 means an arrival
    caption(ui, rows, "The champion's family tree")
    if not len(line):
        paint.paragraph(rows, "It was bred before this run kept its families.", theme.FAINT, theme.SMALL)
        return
    heading = rows.cut_top(_TREE_ROW)
    for cell, text in zip(_columns(heading), ("Born", "", "How it was made (green: arrived)")):
        paint.text(cell, text, theme.FAINT, theme.SMALL - 2, RIGHT)
    above, gap = None, len(line) == LINE
    for place, ancestor in enumerate(line[::-1]):
        born, nodes, making = _columns(rows.cut_top(_TREE_ROW))
        here, is_champion = nodes.center - UNIT, place == len(line) - 1
        if above is not None:
            _descent(ui, above, here, ancestor, dashed=gap and place == 1)
        paint.dot(here, theme.FAMILIES[ancestor["family"] % COLORS], 5)
        if is_champion:
            paint.marks(m.trail(here + 9 * 1j ** np.arange(5), theme.CHAMPION, 1.3))
        ink = theme.TEXT if is_champion else theme.MUTED
        paint.text(born, f"{ancestor['born']:,}", ink, theme.SMALL, RIGHT)
        arrived = by_distance and ancestor["fitness"] == 1
        paint.text(
            making, _making(ancestor, first=place == 0), theme.GOOD if arrived else ink, theme.SMALL, RIGHT
        )
        if ui.over(making):
            ui.tip = (
                making,
                "It arrived" if arrived else f"Its fitness: {plain_number(float(ancestor['fitness']))}",
            )
        above = here


def _making(ancestor: Array, *, first: bool) -> str:
    mutations = int(ancestor["mutations"])
    if first and not mutations:
        return "founder of the line"
    parents = "copied" if ancestor["mate_family"] == NO_PARENT else "crossed"
    return f"{parents}, {counted(mutations, 'gene')} mutated" if mutations else parents


def _columns(row: Rect) -> list[Rect]:
    return [row.cut_left(6 * UNIT), row.cut_left(11 * UNIT), row]


def _descent(ui: Ui, parent: complex, child: complex, ancestor: Array, *, dashed: bool) -> None:
    """A dashed line stands for generations that the line no longer holds."""
    if dashed:
        ui.paint.marks(m.dashes(np.linspace(parent + 6j, child - 6j, 4), theme.FAINT, 1))
    else:
        ui.paint.line(parent + 5j, child, theme.MUTED, 1.4)
    if ancestor["mate_family"] != NO_PARENT:
        mate, color = (parent + child) / 2 + 4 * UNIT, theme.FAMILIES[ancestor["mate_family"] % COLORS]
        ui.paint.line(mate, child, theme.FAINT)
        ui.paint.dot(mate, color, 3.5)
        if ui.over(spot := Rect(mate.real - 8, mate.imag - 8, 16, 16)):
            ui.tip = spot, f"Second parent, of fitness {plain_number(float(ancestor['mate_fitness']))}"
