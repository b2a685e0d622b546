"""A level's stars."""

import math

from smartrockets.game.stars import NO_STARS, Stars, earned, goals, lost, time_that_counts
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.rect import Rect


def _star(ui: Ui, center: complex, won: bool, gone: bool) -> None:
    if won:
        ui.paint.marks(icon("star", center, 8, theme.ELITE))
    elif gone:
        ui.paint.marks(icon("lost star", center, 8, theme.FAINT))
    else:
        ui.paint.marks(icon("no star", center, 8, theme.FAINT))


def star_row(ui: Ui, rect: Rect, level: Level, stars: Stars, losses: Stars = NO_STARS) -> None:
    """From the left of a rectangle. Those that the level has no par for are left out."""
    for goal, won, gone in zip(goals(level), stars, losses):
        if goal:
            _star(ui, rect.cut_left(16, 3).center, won, gone)


def star_list(
    ui: Ui, rows: Rect, level: Level, stars: Stars, run: Run | None, flown: int, population: int
) -> None:
    """The player's stars, what each takes, and how this run stands. Those that it has earned are bright.

    `flown` takes in the generation that is in the air, of which `run` does not yet tell.
    """
    by_this_run, losses = (earned(run), lost(run)) if run else (NO_STARS, NO_STARS)
    for goal, won, bright, gone, figure in zip(
        goals(level), stars, by_this_run, losses, _standing(run, flown)
    ):
        if goal:
            row = rows.cut_top(2.75 * UNIT)
            _star(ui, row.cut_left(16, UNIT).center, won, gone)
            ui.paint.text(row, goal, theme.TEXT if bright else theme.MUTED, theme.SMALL)
            ui.paint.text(row, figure, theme.MUTED, theme.SMALL, RIGHT)
    if level.par.flights:
        cost = f"A flight is one rocket’s try: {population:,} a generation."
        ui.paint.text(rows.cut_top(2.75 * UNIT), cost, theme.MUTED, theme.SMALL)


def _standing(run: Run | None, flown: int) -> tuple[str, str, str]:
    """The run's figure for each star."""
    if run is None:
        return "", f"{flown:,}" if flown else "", ""
    par, champion, figures = run.level.par, run.champion, []
    if par.time is not None and math.isfinite(time := time_that_counts(run)):
        figures.append(f"{time:.2f} s")
    if champion.arrived and par.fuel is not None:
        figures.append(f"{champion.fuel_used:.2f} s")
    if first := run.first_arrival:
        return f"generation {first.generation:,}", f"{first.flights:,}", ", ".join(figures)
    return "", f"{flown:,}", ", ".join(figures)
