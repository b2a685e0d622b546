"""How a game of Stump the pilot stands: the wall used, the medals, and the pilot's tries."""

import numpy as np

from smartrockets.game.pilots.stump import Stump
from smartrockets.game.pilots.stump_rules import GAP, MEDALS, WIDE, is_novice
from smartrockets.game.pilots.tries import TRIES
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT, faded
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels.medal import medal_on_ribbon
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.headings import caption


def walls(ui: Ui, row: Rect, game: Stump) -> None:
    now = game.attempt
    gap = "–" if now is None else "wide" if now.gap == WIDE else f"{now.gap} px"
    figures = (
        ("Your wall", f"{now.wall:,} px" if now else "–", theme.TEXT),
        ("Tightest gap", gap, theme.WARNING if now and now.gap < GAP else theme.TEXT),
        ("Record", "–" if game.record is None else f"{game.record:,} px", theme.ELITE),
    )
    for cell, (label, value, color) in zip(row.columns(len(figures), UNIT / 2), figures):
        ui.paint.box(cell, theme.PANEL, 8)
        inside = cell.inset(2, UNIT / 2)
        ui.paint.text(inside.cut_top(2.5 * UNIT), label, theme.MUTED, theme.SMALL, CENTER)
        ui.paint.text(inside, value, color, 20, CENTER, bold=True)


def medals(ui: Ui, row: Rect, game: Stump) -> None:
    """Those that the record has won are lit."""
    record, novice = game.record, is_novice(game.pilot)
    for cell, name in zip(row.columns(len(MEDALS) + 1, UNIT / 2), ("bronze", *reversed(MEDALS))):
        most = MEDALS.get(name)
        won = record is not None and (most is None or (record <= most and not novice))
        color = theme.KEY_NAMES[name]
        ui.paint.box(cell, theme.mixed(theme.PANEL, color, 0.2 if won else 0), 8)
        medal_on_ribbon(ui, cell.cut_left(4 * UNIT).center + 3j, color if won else theme.FAINT, 8)
        cell = cell.inset(0, UNIT / 2)
        ui.paint.text(cell.cut_top(2 * UNIT), name.capitalize(), color if won else theme.TEXT, theme.SMALL)
        terms = "any win" if most is None else "locked" if novice else f"{most:,} px"
        ui.paint.text(cell, terms, theme.MUTED, theme.SMALL)


def tally(ui: Ui, rows: Rect, game: Stump) -> None:
    """A cross for each failure, then a dot for each arrival, and a speck for each try still to fly."""
    flown, failed = sum(len(each.arrived) for each in game.rounds), game.failures
    caption(
        ui, rows, f"It failed {failed} of {flown} tries; you need {game.to_win}" if flown else "Its tries"
    )
    places = np.array([cell.center for cell in rows.cut_top(4.5 * UNIT, UNIT).grid(2, TRIES // 2, 0)])
    arrivals = m.discs(places[failed:flown], theme.TARGET, 4)
    ui.paint.marks(
        m.joined(hulls.crosses(places[:failed], 3.5, 1), arrivals, m.discs(places[flown:], theme.FAINT, 2))
    )


def tries_on_the_field(game: Stump, scale: float) -> Marks:
    """The ways that got through, which show where a trap leaks, and where the other tries ended."""
    color = faded(hulls.color_of(game.pilot.look), 0.16)
    tries = [(arrived, path) for each in game.rounds for arrived, path in zip(each.arrived, each.paths)]
    ends = np.array([path[-1] for arrived, path in tries if not arrived], complex)
    lines = (m.trail(path, color, 1) for arrived, path in tries if arrived)
    return m.joined(*lines, hulls.crosses(ends, 3.5 / scale, 0.9))
