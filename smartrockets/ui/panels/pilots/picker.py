"""Choosing one of the hangar's pilots, in a single row."""

import math

from smartrockets.controllers.pilot.hangar import KeptPilot, as_setting, hangar
from smartrockets.controllers.pilot.pilot import Look, Pilot
from smartrockets.picture import hulls, theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button

_STALE_SECONDS = 1


def portrait(ui: Ui, center: complex, look: Look, size: float, throttle: float = 0) -> None:
    if ui.paint.on:
        ui.paint.marks(hulls.ship(look, center, 0.7071 - 0.7071j, throttle, size))


class PilotPicker:
    def __init__(self) -> None:
        self._pilots: list[tuple[KeptPilot, Pilot]] = []
        self._read_at = -math.inf

    def pilots(self, ui: Ui) -> list[tuple[KeptPilot, Pilot]]:
        """Those whose files can be read."""
        if ui.time - self._read_at > _STALE_SECONDS:
            self._pilots, self._read_at = [(kept, kept.pilot) for kept in hangar() if kept.pilot], ui.time
        return self._pilots

    def show(self, ui: Ui, row: Rect, name: str, look: Look | None) -> int:
        """Returns 1 where the player asks for the next pilot, -1 for the one before, or 0."""
        step = 0
        ui.paint.box(row, theme.SPACE)
        if button(ui, row.cut_left(4 * UNIT), "Previous pilot", icon="back"):
            step = -1
        if button(ui, row.cut_right(4 * UNIT), "Next pilot", icon="forward"):
            step = 1
        if look:
            portrait(ui, row.cut_left(4.5 * UNIT).center, look, 7)
            row.cut_right(4.5 * UNIT)
        ui.paint.text(row, name, align=CENTER)
        return step

    def setting(self, ui: Ui, row: Rect, value: str) -> str | None:
        """For the setting `pilot`, which may also be nobody. Returns the value that the player picked."""
        pilots = self.pilots(ui)
        name = value.partition("\n")[0]
        places = [
            place for place, (_, pilot) in enumerate(pilots, 1) if pilot.name.casefold() == name.casefold()
        ]
        here = places[0] if places else 0
        pilot = pilots[here - 1][1] if here else None
        step = self.show(
            ui, row, pilot.name if pilot else name or "Nobody: random weights", pilot.look if pilot else None
        )
        if not step:
            return None
        values = ["", *(kept.path.stem if kept.bundled else as_setting(each) for kept, each in pilots)]
        return values[(here + step) % len(values)]
