"""How a race between pilots stands."""

from collections.abc import Callable, Sequence

from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.picture import hulls, theme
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
    """Those that have arrived, in order; then those that fly; then those that have failed."""

    def order(flight: PilotFlight) -> tuple[int, int]:
        if field.clock < flight.ghost.steps:
            return 1, 0
        return (0, flight.ghost.steps) if flight.ghost.arrived else (2, -flight.ghost.steps)

    glass(ui, card := place(32 * UNIT, len(flights) * _ROW + UNIT))
    rows = card.inset(1.5 * UNIT, UNIT / 2)
    for pilot, ghost in sorted(flights, key=order):
        row = rows.cut_top(_ROW)
        ui.paint.text(row.cut_left(11 * UNIT), pilot.name, hulls.color_of(pilot.look), theme.SMALL, bold=True)
        ui.paint.text(row, field.standing(ghost), size=theme.SMALL, align=RIGHT)
