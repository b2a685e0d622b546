"""The charts of each problem."""

from collections.abc import Sequence
from dataclasses import replace

from smartrockets.arrays import Array
from smartrockets.evolution import History
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, LEFT, RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.chart import SHORTEST_AXIS, Chart, Line, chart

FITNESS = Chart(
    "Fitness",
    {"best": lambda rows: rows["best_fitness"], "mean": lambda rows: rows["mean_fitness"]},
    "{:.2g}",
    log=True,
    span=(1, 1),
    empty="after the first generation",
    meaning="How near the target they ended: 1 is an arrival. Equal steps up the axis multiply it equally",
)
DIVERSITY = Chart(
    "Diversity",
    {"": lambda rows: rows["diversity"]},
    "{:.2f}",
    span=(0, 1),
    meaning="How unlike their genes are: 1 is random, and 0 is all the same",
)
ARRIVING = Chart("Arriving", {"": lambda rows: rows["solved"] / rows["population"]}, "{:.1%}", span=(0, 1))
BEST_TIME = Chart(
    "Best time",
    {"": lambda rows: rows["best_cost"]},
    "{:.2f} s",
    empty="no arrival yet",
    meaning="The fastest arrival of each generation",
)
LETTERS = replace(FITNESS, title="Letters right", meaning="", format="{:.0%}", log=False, span=(0, 1))
MOVES = replace(BEST_TIME, title="The best dot's moves", meaning="", format="{:.0f}")
MARKS = replace(FITNESS, title="Marks in class", meaning="", format="{:.2f}", log=False, span=(0, 1))
TEST_SCORE = Chart("Arrives on unseen levels", {}, "{:.0%}", span=(0, 1), empty="the first test is under way")
ROCKET_CHARTS = FITNESS, DIVERSITY, ARRIVING, BEST_TIME

_LAST_TRY = theme.mixed(theme.SPACE, theme.WARNING, 0.45)
_COLORS = {DIVERSITY.title: theme.ATTRACTOR, ARRIVING.title: theme.GOOD, BEST_TIME.title: theme.CHAMPION}


def generation_axis(ui: Ui, row: Rect, last: int, first: int = 1) -> None:
    row.cut_left(48)
    last = max(last, first + SHORTEST_AXIS - 1)
    for text, align in ((f"{first:,}", LEFT), ("generation", CENTER), (f"{last:,}", RIGHT)):
        ui.paint.text(row, text, theme.FAINT, theme.SMALL - 2, align)


def history_charts(
    ui: Ui,
    rect: Rect,
    kinds: Sequence[Chart],
    history: History | None,
    goals: dict[str, tuple[float, str]] | None = None,
    marks: Sequence[tuple[int, str]] = (),
    last_try: Array | None = None,
) -> None:
    """One above the other. `goals` are lines to draw across, by the chart's title. `last_try` is its rows."""
    rows = (history or History()).rows
    # A long try must not squeeze the present one into a sliver.
    before = rows[:0] if last_try is None else last_try[: max(2 * len(rows), 3 * SHORTEST_AXIS)]
    generation_axis(ui, rect.cut_bottom(2 * UNIT), max(len(rows), len(before)))
    if len(before):
        key = rect.cut_top(2 * UNIT, UNIT / 2)
        ui.paint.text(
            key.cut_right(ui.paint.width("your last try", theme.SMALL - 1), UNIT),
            "your last try",
            theme.MUTED,
            theme.SMALL - 1,
        )
        sample = key.cut_right(3 * UNIT)
        ui.paint.line(sample.center - 1.5 * UNIT, sample.center + 1.5 * UNIT, _LAST_TRY, 1.6)
    for cell, kind in zip(rect.rows(len(kinds), UNIT), kinds):
        colors = _COLORS.get(kind.title, theme.ACCENT), theme.MUTED
        lines = [Line(name, values, rows, color) for (name, values), color in zip(kind.lines.items(), colors)]
        earlier = [line._replace(rows=before, color=_LAST_TRY) for line in lines[:1]]
        chart(ui, cell, kind, lines, marks, (goals or {}).get(kind.title), earlier)
