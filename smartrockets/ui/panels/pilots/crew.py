"""The hangar's row of pilots, a card each."""

import math
from collections.abc import Sequence
from pathlib import Path

from smartrockets.controllers.pilot.hangar import KeptPilot
from smartrockets.picture import hulls, theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.pilots.picker import portrait
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button, switch
from smartrockets.ui.widgets.scroll import PageWheel

MOST_RIVALS = 7
_CARD = 20 * UNIT


class Crew:
    """One pilot is chosen, and any others may race it."""

    def __init__(self) -> None:
        self.pilots: Sequence[KeptPilot] = []
        self._chosen, self._rivals = Path(), list[Path]()
        self._page: int | None = None
        """None turns to that of the chosen pilot."""
        self._wheel = PageWheel()

    @property
    def chosen(self) -> KeptPilot:
        return next((kept for kept in self.pilots if kept.path == self._chosen), self.pilots[0])

    @property
    def rivals(self) -> list[KeptPilot]:
        return [kept for kept in self.pilots if kept.path in self._rivals and kept is not self.chosen]

    def choose(self, kept: KeptPilot) -> None:
        self._chosen, self._page = kept.path, None

    def show(self, ui: Ui, row: Rect) -> None:
        room = int((row.width - 8 * UNIT) // _CARD)
        page = self.pilots.index(self.chosen) // room if self._page is None else self._page
        pages = math.ceil(len(self.pilots) / room)
        if pages > 1:
            page += self._wheel.turn(ui, row)
            if button(ui, row.cut_left(3.5 * UNIT, UNIT / 2), "Earlier pilots", icon="back"):
                page -= 1
            if button(ui, row.cut_right(3.5 * UNIT, UNIT / 2), "Later pilots", icon="forward"):
                page += 1
        self._page = page = page % pages
        cells = row.columns(room, UNIT / 2)
        for cell, kept in zip(cells, self.pilots[page * room :]):
            self._card(ui, cell, kept)
        if len(self.pilots) == 1:
            row.cut_left(cells[0].width, 2 * UNIT)
            ui.paint.text(
                row, "Your own pilots will line up here. New pilot sends one to school.", theme.MUTED
            )

    def _card(self, ui: Ui, rect: Rect, kept: KeptPilot) -> None:
        pilot, chosen = kept.pilot, kept is self.chosen
        color = hulls.color_of(pilot.look) if pilot else theme.BAD
        ui.paint.box(rect, theme.HOVER if ui.over(rect) else theme.PANEL, 8)
        if chosen:
            ui.paint.box(rect, color, 8, stroke=1.5)
        upper = rect.inset(UNIT, UNIT / 2)
        lower, name = upper.cut_bottom(3 * UNIT), upper.inset()
        if pilot:
            portrait(ui, name.cut_left(4.5 * UNIT, UNIT / 2).center, pilot.look, 9, 0.3 if chosen else 0)
        ui.paint.text(name, pilot.name if pilot else kept.path.name, bold=True)
        if pilot is None or chosen:
            ui.paint.text(lower, "Flying" if pilot else "Cannot be read", color, theme.SMALL)
        elif switch(ui, lower, "Race", kept.path in self._rivals, name=f"Race {kept.path.name}"):
            others = [path for path in self._rivals if path != kept.path]
            self._rivals = others if kept.path in self._rivals else [*others, kept.path][-MOST_RIVALS:]
        if ui.clicked(f"Pilot {kept.path.name}{' (bundled)' if kept.bundled else ''}", upper):
            self.choose(kept)
