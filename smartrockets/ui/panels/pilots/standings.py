"""How a race between pilots stands."""

import math
from collections.abc import Callable, Sequence

from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.picture import hulls, theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.panels.pilots.field import FlightField
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_ROW = 2.75 * UNIT


def standings(
    ui: Ui, place: Callable[[float, float], Rect], field: FlightField, flights: Sequence[PilotFlight]
) -> None:
    """Those that have arrived, in order; then those that fly, the nearest first; then those that failed."""

    def distance(ghost: Ghost) -> float:
        return float(abs(ghost.pose(field.clock).place[0] - complex(*ghost.level.target.center)))

    def order(flight: PilotFlight) -> tuple[int, float]:
        ghost = flight.ghost
        if field.clock < ghost.steps:
            return 1, distance(ghost)
        return (0, ghost.flight.exact_steps[0]) if ghost.arrived else (2, -ghost.steps)

    down = math.ceil(len(flights) / 2)
    glass(ui, card := place(78 * UNIT, down * _ROW + UNIT))
    columns = card.inset(1.5 * UNIT, UNIT / 2).columns(2, 5 * UNIT)
    for index, (pilot, ghost) in enumerate(sorted(flights, key=order)):
        row, name = columns[index // down].cut_top(_ROW), f"{index + 1}.  {pilot.name}"
        ui.paint.text(row.cut_left(17 * UNIT), name, hulls.color_of(pilot.look), theme.SMALL, bold=True)
        standing = f"{distance(ghost):,.0f} px away" if field.clock < ghost.steps else ghost.ending
        ui.paint.text(row, standing, size=theme.SMALL, align=RIGHT)
