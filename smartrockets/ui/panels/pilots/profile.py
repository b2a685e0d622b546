"""One pilot's name, look and record."""

from collections.abc import Callable

from smartrockets.controllers.pilot.hangar import KeptPilot
from smartrockets.controllers.pilot.pilot import Look, Pilot
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.pilots.stump_rules import medal
from smartrockets.picture import hulls, theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.panels.pilots.picker import portrait
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, choice
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.headings import caption


def profile(ui: Ui, rows: Rect, roster: Roster, kept: KeptPilot, changed: Callable[[], None]) -> None:
    if (pilot := kept.pilot) is None:
        ui.paint.paragraph(rows.cut_top(20 * UNIT), f"{kept.path.name}: {kept.fault}", theme.BAD)
        return
    top = rows.cut_top(13 * UNIT, UNIT)
    ui.paint.box(stand := top.cut_left(13 * UNIT, UNIT), theme.SPACE, 10)
    portrait(ui, stand.center + 3 - 3j, pilot.look, 19, throttle=0.45)
    name = top.cut_top(HEIGHT, UNIT)
    if kept.bundled:
        ui.paint.text(name, pilot.name, size=theme.HEADING, bold=True)
        ui.paint.paragraph(
            top, "It comes with the game. Copy it to make it your own.", theme.MUTED, theme.SMALL
        )
    elif (typed := field(ui, name, "Pilot name", pilot.name)) is not None:
        roster.rename(kept, typed)
        changed()
    elif (look := _look(ui, top, pilot.look)) != pilot.look:
        roster.change(kept, lambda filed: filed.but(look=look))
        changed()
    caption(ui, rows, "Record")
    for label, value in _record(roster, kept, pilot).items():
        row = rows.cut_top(3 * UNIT)
        ui.paint.text(row, label, theme.MUTED, theme.SMALL + 1)
        ui.paint.text(row, value, align=RIGHT)


def _look(ui: Ui, rows: Rect, look: Look) -> Look:
    if picked := choice(ui, rows.cut_top(3.5 * UNIT, UNIT), "Hull", list(hulls.HULLS), look.hull):
        look = look.but(hull=picked)
    for cell, color in zip(rows.columns(len(hulls.COLORS), 2), hulls.COLORS):
        if color == look.color:
            ui.paint.dot(cell.center, theme.TEXT, 11.5)
            ui.paint.dot(cell.center, theme.BACKGROUND, 10)
        ui.paint.dot(cell.center, hulls.color_of(Look(color=color)), 9 if ui.over(cell) else 8)
        if ui.clicked(f"Colour {color}", cell):
            look = look.but(color=color)
    return look


def _record(roster: Roster, kept: KeptPilot, pilot: Pilot) -> dict[str, str]:
    record, log = roster.with_exams(kept, pilot).record, roster.log(kept)
    return {
        "Flights at school": f"{record.flights:,}",
        "Latest test": f"{log.tests[-1]:.0%}" if log.tests else "none taken",
        "Levels arrived on": f"{record.arrivals:,} of {record.exams:,}" if record.exams else "none flown yet",
        "Least wall to stump it": "not stumped yet"
        if log.least_wall is None
        else f"{log.least_wall:,} px, {medal(pilot, log.least_wall)}",
    }
