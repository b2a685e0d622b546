"""What is drawn over every screen: notices, tips and the help."""

import math
from collections.abc import Sequence

from smartrockets.game.notices import Notice
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.layout import SIDE
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.dialog import sheet

_TIP_DELAY = 0.45
_WIDEST_NOTICE = 900


def show_notices(ui: Ui, area: Rect, notices: Sequence[Notice]) -> None:
    """One below the other, under the header."""
    rows = area.inset(0, 8 * UNIT)
    for notice in notices:
        width = ui.paint.width(notice.text) + 5 * UNIT
        height = 5 * UNIT if width <= _WIDEST_NOTICE else 10 * UNIT
        box = rows.cut_top(height, UNIT / 2).centered(min(width, _WIDEST_NOTICE), height)
        news = notice.kind == "news"
        ui.paint.box(box, theme.CONTROL, 10)
        ui.paint.box(box, theme.ACCENT if news else theme.WARNING, 10, stroke=1)
        ink = theme.TEXT if news else theme.WARNING
        ui.paint.paragraph(box.inset(2 * UNIT, UNIT), notice.text, ink, anchor=0.5)


class Tips:
    def __init__(self) -> None:
        self._text, self._since = "", 0.0

    def show(self, ui: Ui, area: Rect) -> None:
        rect, text = ui.tip or (area, "")
        if text != self._text:
            self._text, self._since = text, ui.time
        if text and ui.time - self._since > _TIP_DELAY:
            width = min(ui.paint.width(text, theme.SMALL) + 3 * UNIT, 700)
            x = min(max(rect.center.real - width / 2, UNIT), area.right - width - UNIT)
            box = Rect(x, rect.y - 32 if rect.y > 60 else rect.bottom + 6, width, 26)
            # Beside the side panel, where it would hide the row above.
            if rect.x > area.right - SIDE - 4 * UNIT and 60 < rect.y < area.bottom - 60:
                box = Rect(area.right - SIDE - 5 * UNIT - width, rect.center.imag - 13, width, 26)
            ui.paint.box(box, theme.HOVER)
            ui.paint.text(box, text, size=theme.SMALL, align=CENTER)


def show_help(ui: Ui, area: Rect, guide: str) -> bool:
    """The keys that the screen beneath listens for. Returns whether to stay open."""
    names: dict[str, list[str]] = {}
    for key in (*ui.keys, keys.NEXT_CONTROL, keys.HELP):
        names.setdefault(key.help, []).append(key.name)
    columns = 3 if len(names) > 16 else 2
    rows = math.ceil(len(names) / columns)
    words = ui.paint.paragraph_height(guide, 390 * columns - 6 * UNIT)
    inside = sheet(ui, area, 390 * columns, 26 * rows + words + 106, "Help")
    close = button(ui, Rect(inside.right - 32, inside.y - 40, 32, 32), "Close", keys.BACK, icon="close")
    ui.paint.paragraph(inside.cut_top(words, 2 * UNIT), guide, theme.MUTED)
    cells = [cell for column in inside.columns(columns, UNIT) for cell in column.rows(rows)]
    for cell, (text, listed) in zip(cells, names.items()):
        name = f"{listed[0]} to {listed[-1]}" if len(listed) > 2 else listed[0]
        ui.paint.text(cell.cut_left(96, 1.5 * UNIT), name, theme.ACCENT, theme.SMALL, RIGHT, bold=True)
        ui.paint.text(cell, text, size=theme.SMALL + 1)
    return not (close or ui.pressed(keys.HELP) or ui.take("press"))
